"""The bars at the top of a screen."""

from collections.abc import Sequence

from aw_pipeline.simulator.apps.simple_tools.look import FADED
from aw_pipeline.simulator.ui import (
    ROUND,
    Action,
    Activity,
    App,
    Callback,
    IconButton,
    Menu,
    Overlay,
    Row,
    Text,
    TextField,
    TextValue,
    Widget,
    px,
)


class SearchBar:
    """The pill of a first screen. A search is open from the field's focus until `close`."""

    def __init__(
        self,
        activity: Activity[App],
        hint: str = "Search",
        *,
        described: bool = False,
        window: Overlay | None = None,
    ) -> None:
        """`window` is the dialog that shows it, if the activity itself does not."""
        self._activity, self._hint, self._described = activity, hint, described
        self._window = window or activity
        self.query = TextValue()
        self.is_open = False

    @property
    def text(self) -> str:
        return self.query.text

    def close(self) -> None:
        self.query.text, self.is_open = "", False
        self._window.focus(None)

    def build(
        self, *actions: Action, menu: Sequence[Action] = (), on_back: Callback | None = None
    ) -> Widget:
        """With `on_back`, the magnifier is an arrow even while no search is open."""
        back = self.close if self.is_open else on_back
        icon = IconButton(
            "arrow-left" if back else "magnify",
            description=("Back" if back else "Search") if self._described else "",
            color="on_bar",
            width=40,
            padding=(16, 0, 0, 0),
            cls="ImageView",
            id="top_toolbar_search_icon",
            on_click=back or self._open,
        )
        field = TextField(
            self.query,
            self._hint,
            style="plain",
            size=18,
            hint_color=FADED,
            inset=(16, 12, 0, 12),
            margin=(0, 0, 16, 0),
            flex=1,
            id="top_toolbar_search",
            on_focus=lambda: setattr(self, "is_open", True),
        )
        buttons = _buttons(self._activity, actions, menu, "on_bar", menu_right=1001)
        return Row(
            [icon, field, *buttons],
            height=48,
            margin=(16, 8),
            padding=(0, 0, 4, 0),
            radius=ROUND,
            background="highlight",
        )

    def _open(self) -> None:
        self.is_open = True
        self._window.focus(self.query)


def toolbar(
    activity: Activity[App],
    title: str,
    *actions: Action,
    menu: Sequence[Action] = (),
    back: bool = True,
) -> Widget:
    """The arrow finishes the screen at once, without what the Back key might ask."""
    arrow = IconButton(
        "arrow-left",
        description="Back",
        color="on_bar",
        width=56,
        height=56,
        on_click=activity.finish,
    )
    name = Text(title, size=22, color="on_bar", lines=1)
    heading = Row([name], flex=1, margin=(4 if back else 16, 0))
    buttons = _buttons(activity, actions, menu, "on_bar")
    return Row([arrow if back else None, heading, *buttons], height=64, background="bar")


def selection_bar(
    activity: Activity[App],
    count: int,
    total: int,
    *actions: Action,
    menu: Sequence[Action] = (),
    on_close: Callback,
    on_select_all: Callback,
) -> Widget:
    """A tap on the count selects everything, or ends a selection that has everything."""
    close = IconButton(
        "arrow-left",
        description="Done",
        color="on_primary",
        width=56,
        cls="ImageView",
        id="action_mode_close_button",
        on_click=on_close,
    )
    counter = Text(
        f"{count} / {total}",
        size=21,
        color="on_primary",
        height=64,
        margin=(16, 0),
        id="actionbar_title",
        on_click=on_close if count == total else on_select_all,
    )
    buttons = _buttons(activity, actions, menu, "on_primary")
    return Row([close, counter, Widget(flex=1), *buttons], height=64, background="primary")


def _buttons(
    activity: Activity[App],
    actions: Sequence[Action],
    menu: Sequence[Action],
    color: str,
    menu_right: int = 1080,
) -> list[Widget]:
    def show_menu() -> None:
        activity.show(Menu(menu, right=menu_right, top=275))

    buttons: list[Widget] = [
        IconButton(
            action.icon or "circle",
            description=action.label,
            color=color,
            width=px(127),
            cls="Button",
            id=action.id,
            enabled=action.enabled,
            on_click=action.on_click,
        )
        for action in actions
    ]
    more = IconButton(
        "dots-vertical",
        description="More options",
        color=color,
        width=40,
        cls="ImageView",
        on_click=show_menu,
        on_long_click=lambda: None,
    )
    return [*buttons, more] if menu else buttons
