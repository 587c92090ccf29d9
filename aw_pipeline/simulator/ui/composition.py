"""The whole screen at one moment: an activity, what is above it, the keyboard and the bars."""

import dataclasses
from collections.abc import Sequence

from PIL import Image

from aw_pipeline.simulator.system.display import Window, WindowKind
from aw_pipeline.simulator.ui.activity import Activity
from aw_pipeline.simulator.ui.app import App
from aw_pipeline.simulator.ui.geometry import APP_AREA, GESTURE_BAR, SCREEN, STATUS_BAR, Rect, dp
from aw_pipeline.simulator.ui.keyboard import Keyboard
from aw_pipeline.simulator.ui.keys import enter_label, focused_field
from aw_pipeline.simulator.ui.layout import Aligned
from aw_pipeline.simulator.ui.painter import Layer, Painter, dimmed
from aw_pipeline.simulator.ui.scene import Scene
from aw_pipeline.simulator.ui.surface import Overlay, Surface
from aw_pipeline.simulator.ui.system_bars import Status, screen_furniture, status_bar, toast_scene
from aw_pipeline.simulator.ui.text_toolbar import field_toolbar
from aw_pipeline.simulator.ui.theme import RGB, Theme, building_with

_SYSTEM_THEME = Theme()


@dataclasses.dataclass
class Composition:
    """Only the top surface takes input and, as on Android, only it is in the UI tree."""

    background: RGB
    layers: list[Layer]
    windows: list[Window]
    surface: Surface
    scene: Scene
    keyboard: Scene | None = None
    text_toolbar: Scene | None = None


def compose(
    activity: Activity[App],
    system_overlays: Sequence[Overlay],
    keyboard: Keyboard,
    status: Status,
    toast: str | None,
) -> Composition:
    now = _stack_surfaces(activity, system_overlays, keyboard)
    scene, view, theme = now.scene, now.surface.view, activity.theme
    if view.keyboard_shown:
        now.keyboard = keyboard.scene(view.keyboard_is_numeric, enter_label(scene))
        now.layers.append(Layer(now.keyboard.operations))
        now.windows.append(Window("input_method", now.keyboard.package, now.keyboard.root))
    else:
        keyboard.reset()
    if view.wants_text_menu:
        view.text_toolbar = field_toolbar(activity.system, scene, activity.share)
        view.wants_text_menu = False
    if view.text_toolbar:
        now.text_toolbar = view.text_toolbar.scene(scene.package, view)
        now.layers.append(Layer(now.text_toolbar.operations))
        now.windows.append(Window("application", scene.package, now.text_toolbar.root))

    covered = isinstance(now.surface, Overlay) and now.surface.covers_status_bar
    if not (covered or activity.fullscreen):
        bar = status_bar(status, theme.is_light("status_bar"))
        now.layers.append(Layer(bar.operations))
        now.windows.append(Window("system", bar.package, bar.root))
    on_light = view.keyboard_shown or (theme.is_light("navigation_bar") and not covered)
    now.layers.append(Layer(screen_furniture(on_light).operations))
    if toast:
        bubble = toast_scene(toast, activity.app.icon, activity.app.icon_color)
        now.layers.append(Layer(bubble.operations))
    return now


def picture_of(activity: Activity[App]) -> Image.Image:
    """What an activity looks like without the system's bars."""
    now = _stack_surfaces(activity, [], None)
    return Painter().paint(now.layers, now.background).image


def _stack_surfaces(
    activity: Activity[App], system_overlays: Sequence[Overlay], keyboard: Keyboard | None
) -> Composition:
    theme, package = activity.theme, activity.window_package or activity.app.package
    surfaces: list[tuple[Surface, str, Theme]] = [
        (activity, package, theme),
        *((one, one.package or package, one.own_theme or theme) for one in activity.overlays),
        *(
            (one, one.package or "android", one.own_theme or _SYSTEM_THEME)
            for one in system_overlays
        ),
    ]
    layers: list[Layer] = []
    for surface, its_package, its_theme in surfaces:
        if isinstance(surface, Overlay) and surface.dims_what_is_below:
            dim = its_theme.dim or (0.6 if its_theme.style == "appcompat" else 0.32)
            layers = [Layer(layer.operations, layer.brightness * (1 - dim)) for layer in layers]
        with building_with(its_theme):
            is_on_top = surface is surfaces[-1][0]
            scene = _lay_out(surface, its_package, its_theme, keyboard if is_on_top else None)
        layers.append(Layer(scene.operations))
    windows = [Window(_window_kind(surface), scene.package, scene.root, active=True)]
    background = dimmed(theme.rgb("background"), layers[0].brightness)
    return Composition(background, layers, windows, surface, scene)


def _window_kind(surface: Surface) -> WindowKind:
    return "system" if isinstance(surface, Overlay) and surface.covers_status_bar else "application"


def _lay_out(surface: Surface, package: str, theme: Theme, keyboard: Keyboard | None) -> Scene:
    """Only the surface on top makes room for the keyboard."""
    view = surface.view
    for _ in range(4):
        content = surface.build()
        bottom = (
            keyboard.top(view.keyboard_is_numeric) if keyboard and view.keyboard_shown else None
        )
        area = APP_AREA._replace(bottom=bottom) if bottom else APP_AREA
        if isinstance(surface, Overlay):
            area = surface.frame(content, area)
            scene = Scene(package, theme, view, area)
            _draw_window(scene, surface, area)
        else:
            assert isinstance(surface, Activity)
            area = _activity_area(surface, bottom)
            scene = Scene(package, theme, view)
            if not (surface.edge_to_edge or surface.fullscreen):
                scene.box(STATUS_BAR, "status_bar")
                scene.box(GESTURE_BAR, "navigation_bar")
        with scene.clipped(area):
            content.place(scene, area)
            if view.snackbar:
                Aligned(view.snackbar, y="end").place(scene, area.within(APP_AREA))
        field = focused_field(scene)
        if view.focus is not None and field is None:
            view.focus_on(None)
        elif field and view.keyboard_is_numeric != (field.kind != "text"):
            view.keyboard_is_numeric = not view.keyboard_is_numeric
        elif not scene.needs_another_pass:
            break
    view.reveal_cursor = False
    return scene


def _activity_area(activity: Activity[App], bottom: int | None) -> Rect:
    area = SCREEN if activity.edge_to_edge or activity.fullscreen else APP_AREA
    return area._replace(bottom=bottom) if bottom and activity.resizes_for_keyboard else area


def _draw_window(scene: Scene, overlay: Overlay, frame: Rect) -> None:
    if overlay.color is None:
        return
    by_theme = 28 if scene.theme.is_material3 else 4
    radius = dp(by_theme if overlay.radius is None else overlay.radius)
    if overlay.reaches_bottom:
        frame = frame._replace(bottom=SCREEN.bottom + radius)
    if not overlay.dims_what_is_below:
        scene.shadow(frame, radius, dp(3))
    scene.box(frame, overlay.color, radius)
    scene.color_behind = overlay.color
