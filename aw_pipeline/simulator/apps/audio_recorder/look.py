"""Audio Recorder's colours, toolbar and dialogs. Most of its buttons have no label."""

from collections.abc import Callable, Sequence

from aw_pipeline.simulator.system.display import Bounds
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Button,
    Callback,
    Column,
    IconButton,
    Overlay,
    Rect,
    Row,
    Text,
    Theme,
    Widget,
    dark_theme,
)

YELLOW = "#ffd600"
THEME = dark_theme(
    primary=YELLOW,
    on_primary="#212121",
    background="#253343",
    bar="#253343",
    surface="#1c2733",
    navigation_bar="#1c2733",
    text="#ffffff",
    on_bar="#ffffff",
    muted="#b9bec3",
    outline="#51606f",
)

_DIALOG_THEME = Theme(primary=YELLOW, on_primary="#212121", dialog="#ffffff", dim=0.6)
_DIALOG_WIDTH = 930


def icon_button(
    icon: str, id: str, on_click: Callback | None, at: Bounds | None = None
) -> IconButton:
    return IconButton(icon, id=id, on_click=on_click, at=at, width=56, height=56)


def toolbar(
    screen: Activity[App], title: Widget, *buttons: Widget, back: str = "btn_back"
) -> Widget:
    title.flex = 1
    return Row([icon_button("arrow-left", back, screen.on_back), title, *buttons], height=56)


def heading(text: str, id: str = "txt_title") -> Widget:
    return Text(text, size=22, weight="Medium", id=id)


def wide_button(label: str, id: str, on_click: Callback, at: Bounds) -> Widget:
    return Button(label, id=id, on_click=on_click, at=at, size=16, radius=8, caps=False)


class Prompt(Overlay):
    """The app's own dialog: a title, some content, and two buttons that dismiss it."""

    radius = 2
    own_theme = _DIALOG_THEME

    def __init__(
        self, title: str, body: Callable[[], Sequence[Widget | None]], no: Action, yes: Action
    ) -> None:
        super().__init__()
        self._title, self._body, self._no, self._yes = title, body, no, yes

    def frame(self, content: Widget, area: Rect) -> Rect:
        return Rect.around(*area.center, _DIALOG_WIDTH, content.measure(_DIALOG_WIDTH)[1])

    def build(self) -> Widget:
        no, yes = (
            Button(action.label, id=id, on_click=self.closing(action.on_click), width=88, margin=8)
            for action, id in (
                (self._no, "dialog_negative_btn"),
                (self._yes, "dialog_positive_btn"),
            )
        )
        no.background, no.color, yes.radius = None, "text", 8
        title = Text(self._title, size=22, weight="Medium", id="dialog_title", padding=(4, 0))
        return Column([title, *self._body(), Row([no, yes], justify="end")], gap=4, padding=20)


def warning(question: str, on_yes: Callback) -> Prompt:
    return Prompt(
        "Warning!",
        lambda: [Text(question, size=18, id="dialog_content", padding=(4, 16))],
        Action("No"),
        Action("Yes", on_yes),
    )
