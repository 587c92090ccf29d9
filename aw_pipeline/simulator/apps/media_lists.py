"""What the lists of media players share: a search field, row menus and reordering."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from aw_pipeline.simulator.apps.file_actions import Selection
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    IconButton,
    Menu,
    SearchableActivity,
    TextField,
    Widget,
    app_bar,
)

T = TypeVar("T")


class BrowsableList(SearchableActivity[App]):
    """A screen whose rows can be selected, and filtered by a field in the app bar."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.selection = Selection(self)

    def on_back(self) -> None:
        if self.selection.paths:
            self.selection.clear()
        else:
            super().on_back()

    def search_bar(self, title: str, *, up: bool, menu: Sequence[Action] = ()) -> Widget:
        if self.query is not None:
            field = TextField(
                self.query, "Search", style="plain", on_submit=lambda: self.focus(None)
            )
            return app_bar(self, field)
        search = Action("Search", self.start_search, "magnify")
        return app_bar(self, title, search, menu=menu, navigation="up" if up else None)

    def reset(self) -> None:
        """Ends the search and the selection."""
        self.selection.clear()
        self.end_search()


def menu_button(screen: Activity[App], description: str, actions: Sequence[Action]) -> Widget:
    return IconButton(
        "dots-vertical",
        description=description,
        color="muted",
        on_click=lambda: screen.show(Menu(actions)),
    )


def moves(
    items: Sequence[T], index: int, save: Callable[[list[T]], object], remove_label: str
) -> list[Action]:
    """Menu entries that move an item of an ordered list, or take it out."""
    rest = [*items[:index], *items[index + 1 :]]

    def move(label: str, place: int) -> Action:
        return Action(label, lambda: save([*rest[:place], items[index], *rest[place:]]))

    places = {"Move up": index - 1, "Move down": index + 1}
    return [
        *(move(label, place) for label, place in places.items() if 0 <= place < len(items)),
        Action(remove_label, lambda: save(rest)),
    ]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
