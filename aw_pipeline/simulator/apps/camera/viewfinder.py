"""The camera's one screen: the preview, the shutter, the options and the list of modes."""

import functools
import math

from aw_pipeline.simulator.apps.camera import shots
from aw_pipeline.simulator.apps.camera.filmstrip import Filmstrip
from aw_pipeline.simulator.apps.file_actions import changing_files
from aw_pipeline.simulator.apps.playback import Playhead, time_text
from aw_pipeline.simulator.system import codecs
from aw_pipeline.simulator.ui import (
    ROUND,
    SCREEN,
    Action,
    Activity,
    Aligned,
    App,
    Bitmap,
    Button,
    Canvas,
    Icon,
    IconButton,
    Pager,
    Picture,
    PreferenceScreen,
    Rect,
    Row,
    Scene,
    Stack,
    Text,
    Widget,
    preference_switch,
)

_PREVIEW, _SHUTTER = Rect(0, 582, 1080, 2022), Rect(0, 2022, 1080, 2337)
_WHITE, _VEIL, _RED = "#ffffff", "#0000004c", "#db4437"
_MAX_ZOOM = 4
# Each option's states, as description and icon. A tap goes to the next.
_OPTIONS = {
    "countdown": (
        ("Countdown timer is off", "timer-off-outline"),
        ("Countdown timer duration is set to 3 seconds", "timer-3"),
        ("Countdown timer duration is set to 10 seconds", "timer-10"),
    ),
    "grid_lines": (("Grid lines off", "grid-off"), ("Grid lines on", "grid")),
    "camera": (("Back camera", "camera-rear"), ("Front camera", "camera-front")),
}
_COUNTDOWNS_S = (0, 3, 10)


class Viewfinder(Activity[App]):
    fullscreen = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._recording: Playhead | None = None
        self._countdown: Playhead | None = None
        self._panel: str | None = None  # "modes" or "options", while it is open
        self._taken = ""
        self._zoom = 0

    @property
    def is_moving(self) -> bool:
        return bool(self._recording or self._countdown)

    @property
    def _films(self) -> bool:
        return self.app.preferences.get("video_mode", False)

    @property
    def _view(self) -> Bitmap:
        return shots.scenery(mirrored=bool(self._state("camera")), zoom=self._zoom)

    def on_pause(self) -> None:
        self._stop()
        self._panel, self._taken = None, ""

    def on_back(self) -> None:
        if self.is_moving:
            self._stop()
        elif self._panel:
            self._panel = None
        else:
            self.finish()

    def build(self) -> Widget:
        if self._countdown and not self._countdown.is_playing:
            self._countdown = None
            self._take_photo()
        preview = [
            Picture(self._view, crop=True, at=_PREVIEW),
            Canvas(_draw_grid, at=_PREVIEW) if self._state("grid_lines") else None,
            Widget(on_click=self._close_panel, in_tree=False),
        ]
        return Stack(
            [
                Pager(Stack(preview), self._on_swipe, in_tree=False),
                self._status(),
                self._options(),
                self._shutter(),
                *(self._modes() if self._panel == "modes" else []),
                self._accessibility_buttons(),
            ]
        )

    def _state(self, option: str) -> int:
        return self.app.preferences.get(option, 0) % len(_OPTIONS[option])

    def _status(self) -> Widget | None:
        if self._recording:
            time = Text(time_text(self._recording.position), size=23, id="recording_time")
            return Row([Icon("circle", size=16, color=_RED), time], gap=8, at=(60, 620, 500, 720))
        if self._countdown:
            left = math.ceil(self._countdown.length - self._countdown.position)
            return Text(str(left), size=160, align="center", id="remaining_seconds", at=_PREVIEW)
        if not self._taken:
            return None
        return Icon(
            "image",
            color=_WHITE,
            background="#69b45f",
            border=_WHITE,
            radius=ROUND,
            description=self._taken,
            cls="View",
            id="rounded_thumbnail_view",
            at=Rect.around(985, 1740, 147, 147),
            on_click=self._show_filmstrip,
        )

    def _options(self) -> Widget | None:
        area = _PREVIEW._replace(top=1833)
        if self.is_moving:
            return None
        if self._panel != "options":
            dots = Icon("dots-horizontal", color=_WHITE, background=_VEIL, radius=ROUND, margin=12)
            dots.description, dots.id = "Options", "three_dots"
            toggle = Stack([dots], description="Options", cls="LinearLayout")
            toggle.id, toggle.at = "mode_options_toggle", area._replace(left=891)
            toggle.on_click = functools.partial(self._toggle_panel, "options")
            return toggle
        buttons = [
            IconButton(
                states[self._state(option)][1],
                description=states[self._state(option)][0],
                id=f"{option}_toggle_button",
                on_click=functools.partial(
                    self.app.preferences.put, option, self._state(option) + 1
                ),
            )
            for option, states in _OPTIONS.items()
            if not (self._films and option == "countdown")
        ]
        return Row(buttons, gap=40, justify="center", background=_VEIL, at=area)

    def _shutter(self) -> Widget:
        icon = "stop" if self._recording else "video" if self._films else "camera"
        disc = Icon(
            "close" if self._countdown else icon, size=40, color=_WHITE, width=72, height=72
        )
        disc.radius, disc.background = ROUND, _RED if self._recording else None
        return Aligned(
            disc,
            background="#262626",
            description="Cancel" if self._countdown else "Shutter",
            cls="ImageView",
            id="shutter_cancel_button" if self._countdown else "shutter_button",
            at=_SHUTTER,
            on_click=self._stop if self.is_moving else self._shoot,
        )

    def _accessibility_buttons(self) -> Widget:
        """The app shows these because an accessibility service reads the screen."""
        modes = functools.partial(self._toggle_panel, "modes")
        entries = (
            ("Mode list", "Toggle mode list", "mode_toggle", modes),
            ("Filmstrip", "Toggle filmstrip", "filmstrip_toggle", self._show_filmstrip),
            ("Z-", "Zoom out", "zoom_minus", functools.partial(self._zoom_by, -1)),
            ("Z+", "Zoom in", "zoom_plus", functools.partial(self._zoom_by, 1)),
        )
        buttons = [
            Button(
                text,
                background="#5a595b",
                width=86,
                margin=(4, 0),
                padding=0,
                description=description,
                id=f"accessibility_{name}_button",
                on_click=on_click,
            )
            for text, description, name, on_click in entries
        ]
        return Row(buttons, at=(0, 128, 1080, 254))

    def _modes(self) -> list[Widget]:
        def mode(label: str, description: str, icon: str, color: str, top: int) -> Widget:
            films = label == "Video"
            disc = Icon(icon, color=_WHITE, width=48, height=48, radius=ROUND, margin=(16, 0))
            disc.background = color if films == self._films else _VEIL
            text = Text(label, color=_WHITE, id="selector_text")
            row = Row([disc, text], description=description, cls="FrameLayout")
            row.at, row.on_click = (0, top, 412, top + 158), lambda: self._set_mode(films)
            return row

        veil = Widget(background="#00000099", on_click=self._close_panel, in_tree=False)
        settings = IconButton("cog", description="Settings", id="settings_button")
        settings.at, settings.on_click = (922, 614, 1048, 740), self._show_settings
        return [
            Pager(veil, lambda direction: self._close_panel(), at=SCREEN, in_tree=False),
            mode("Camera", "Switch to Camera Mode", "camera", "primary", 1145),
            mode("Video", "Switch to Video Camera", "video", _RED, 1303),
            settings,
        ]

    def _toggle_panel(self, panel: str) -> None:
        if not self.is_moving:
            self._panel = None if self._panel == panel else panel

    def _close_panel(self) -> None:
        self._panel = None

    def _set_mode(self, films: bool) -> None:
        self.app.preferences.put("video_mode", films)
        self._panel, self._taken = None, ""

    def _zoom_by(self, steps: int) -> None:
        self._zoom = min(max(self._zoom + steps, 0), _MAX_ZOOM)

    def _on_swipe(self, direction: int) -> None:
        if direction < 0:
            self._toggle_panel("modes")
        else:
            self._show_filmstrip()

    def _show_filmstrip(self) -> None:
        if not self.is_moving and shots.newest_first(self.system):
            self.open(Filmstrip(self.app))

    def _show_settings(self) -> None:
        def entries() -> list[Action]:
            location = preference_switch(self.app, "Save location", "save_location", True)
            return [Action("Resolution & quality"), location, Action("Advanced")]

        self.open(PreferenceScreen(self.app, "Settings", entries))

    def _shoot(self) -> None:
        self._panel = None
        if self._films:
            self._recording = Playhead(self.system.clock, codecs.MAX_RECORDING_S)
            self._recording.play()
        elif seconds := _COUNTDOWNS_S[self._state("countdown")]:
            self._countdown = Playhead(self.system.clock, seconds)
            self._countdown.play()
        else:
            self._take_photo()

    def _take_photo(self) -> None:
        with changing_files(self):
            shots.save_photo(self.system, self._view)
            self._taken = "Photo taken"

    def _stop(self) -> None:
        """Saves a recording, and drops a countdown."""
        recording, self._recording, self._countdown = self._recording, None, None
        if recording:
            with changing_files(self):
                shots.save_clip(self.system, self._view, recording.position)
                self._taken = "Video taken"


def _draw_grid(scene: Scene, rect: Rect) -> None:
    for third in (1, 2):
        x, y = rect.left + rect.width * third // 3, rect.top + rect.height * third // 3
        scene.box(Rect.sized(x, rect.top, 2, rect.height), _WHITE)
        scene.box(Rect.sized(rect.left, y, rect.width, 2), _WHITE)
