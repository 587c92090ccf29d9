"""The whole screen at one moment: an activity, what is above it, the keyboard and the bars."""

import dataclasses
from collections.abc import Sequence

from aw_pipeline.simulator.system.display import Window
from aw_pipeline.simulator.ui.activity import Activity
from aw_pipeline.simulator.ui.app import App
from aw_pipeline.simulator.ui.geometry import GESTURE_BAR, SCREEN, STATUS_BAR, Rect, dp
from aw_pipeline.simulator.ui.keyboard import KEYBOARD, Keyboard
from aw_pipeline.simulator.ui.keys import focused_field
from aw_pipeline.simulator.ui.painter import Layer, dimmed
from aw_pipeline.simulator.ui.scene import Scene
from aw_pipeline.simulator.ui.shade import Shade
from aw_pipeline.simulator.ui.surface import Overlay, Surface
from aw_pipeline.simulator.ui.system_bars import SYSTEM_UI, read_status, system_bars, toast_scene
from aw_pipeline.simulator.ui.theme import RGB, Theme, dark_theme

_BELOW_A_DIALOG = 0.55
_SYSTEM_THEME = dark_theme()


@dataclasses.dataclass
class Composition:
    """Only the top surface takes input and, as on Android, only it is in the UI tree."""

    background: RGB
    layers: list[Layer]
    windows: list[Window]
    surface: Surface
    scene: Scene
    keyboard: Scene | None


def compose(
    activity: Activity[App],
    system_overlays: Sequence[Overlay],
    keyboard: Keyboard,
    toast: str | None,
) -> Composition:
    theme, package = activity.theme, activity.app.package
    surfaces: list[tuple[Surface, str, Theme]] = [
        (activity, package, theme),
        *((overlay, package, theme) for overlay in activity.overlays),
        *((overlay, _owner(overlay), _SYSTEM_THEME) for overlay in system_overlays),
    ]
    layers: list[Layer] = []
    for surface, its_package, its_theme in surfaces:
        if isinstance(surface, Overlay) and surface.dims_what_is_below:
            layers = [Layer(layer.operations, _BELOW_A_DIALOG) for layer in layers]
        scene = _lay_out(surface, its_package, its_theme, surface is surfaces[-1][0])
        layers.append(Layer(scene.operations))
    windows = [Window("application", scene.package, scene.root, active=True)]

    keys = None
    if surface.view.keyboard_shown:
        field = focused_field(scene)
        keys = keyboard.scene(numeric=bool(field and field.kind != "text"))
        layers.append(Layer(keys.operations))
        windows.append(Window("input_method", keys.package, keys.root))
    else:
        keyboard.reset()
    bars = system_bars(read_status(activity.system), theme)
    layers.append(Layer(bars.operations))
    windows.append(Window("system", bars.package, bars.root))
    if toast:
        layers.append(Layer(toast_scene(toast).operations))
    background = dimmed(theme.rgb("background"), layers[0].brightness)
    return Composition(background, layers, windows, surface, scene, keys)


def _owner(system_overlay: Overlay) -> str:
    return SYSTEM_UI if isinstance(system_overlay, Shade) else "android"


def _lay_out(surface: Surface, package: str, theme: Theme, on_top: bool) -> Scene:
    view = surface.view
    for _ in range(3):
        content = surface.build()
        bottom = KEYBOARD.top if view.keyboard_shown and on_top else GESTURE_BAR.top
        area = Rect(0, STATUS_BAR.bottom, SCREEN.right, bottom)
        if isinstance(surface, Overlay):
            area = surface.frame(content, area)
            scene = Scene(package, theme, view, area)
            scene.box(area, "surface", dp(surface.radius))
            if not surface.dims_what_is_below:
                scene.box(area, "outline", dp(surface.radius), stroke=2)
        else:
            scene = Scene(package, theme, view)
            scene.box(STATUS_BAR, "bar")
        with scene.clipped(area):
            content.place(scene, area)
        if view.focus is not None and focused_field(scene) is None:
            view.focus_on(None)
        elif not scene.needs_another_pass:
            break
    view.reveal_cursor = False
    return scene
