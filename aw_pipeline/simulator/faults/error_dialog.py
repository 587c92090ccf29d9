"""Android's "isn't responding" and "keeps stopping" dialogs, which stay until they are closed."""

from PIL import ImageDraw, ImageEnhance, ImageFont

from aw_pipeline.simulator.faults.wrapper import DisplayWrapper
from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.display import Node, Window
from aw_pipeline.simulator.system.frame import Frame
from aw_pipeline.simulator.system.intent import BroadcastResult, Intent

_CLOSE_SYSTEM_DIALOGS = "android.intent.action.CLOSE_SYSTEM_DIALOGS"
_DIALOG = 70, 980, 1010, 1440
_TITLE = 133, 1030, 947, 1110
_BUTTONS = (
    ("Close app", "aerr_close", (70, 1150, 1010, 1276)),
    ("Wait", "aerr_wait", (70, 1276, 1010, 1402)),
)


class ErrorDialogDisplay(DisplayWrapper):
    """While a dialog shows, it takes every touch and key, and hides the app's tree."""

    def __init__(self, system: System) -> None:
        super().__init__(system.display)
        self._settings = system.settings
        self._dialog: Window | None = None

    def show(self, title: str) -> None:
        if self._settings.get_int("global", "hide_error_dialogs"):
            return
        heading = Node(
            "android.widget.TextView", _TITLE, title, resource_id="android:id/alertTitle"
        )
        buttons = [
            Node(
                "android.widget.Button", box, text, resource_id=f"android:id/{name}", clickable=True
            )
            for text, name, box in _BUTTONS
        ]
        root = Node("android.widget.FrameLayout", _DIALOG, children=[heading, *buttons])
        self._dialog = Window("system", "android", root, active=True)

    def frame(self) -> Frame:
        if self._dialog is None:
            return super().frame()
        frame = ImageEnhance.Brightness(super().frame().image).enhance(0.4)
        draw = ImageDraw.Draw(frame)
        draw.rounded_rectangle(_DIALOG, 70, "#f3f3fa")
        for node in self._dialog.root.children:
            middle = (node.bounds[1] + node.bounds[3]) // 2
            font = ImageFont.load_default(42 if node.clickable else 52)
            draw.text((_TITLE[0], middle), node.text, "#1b1b1f", font, anchor="lm")
        return Frame.of(frame)

    def windows(self) -> list[Window]:
        below = super().windows()
        if self._dialog is None:
            return below
        return [self._dialog, *(window for window in below if window.kind == "system")]

    def tap(self, x: int, y: int) -> None:
        if self._dialog is None:
            super().tap(x, y)
        elif any(left <= x < right and top <= y < end for *_, (left, top, right, end) in _BUTTONS):
            self._dialog = None

    def swipe(self, x1: int, y1: int, x2: int, y2: int, duration_ms: int) -> None:
        if self._dialog is None:
            super().swipe(x1, y1, x2, y2, duration_ms)

    def key(self, keycode: int, *, ctrl: bool = False, shift: bool = False) -> None:
        if self._dialog is None:
            super().key(keycode, ctrl=ctrl, shift=shift)

    def type_text(self, text: str) -> None:
        if self._dialog is None:
            super().type_text(text)

    def commit_text(self, text: str) -> None:
        if self._dialog is None:
            super().commit_text(text)

    def broadcast(self, intent: Intent) -> BroadcastResult:
        if intent.action == _CLOSE_SYSTEM_DIALOGS:
            self._dialog = None
        return super().broadcast(intent)
