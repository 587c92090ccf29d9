"""Chrome's main menu: a row of icons above the entries."""

from collections.abc import Sequence

from aw_pipeline.simulator.ui import (
    Action,
    IconButton,
    ListView,
    Menu,
    Row,
    Widget,
    action_row,
)

_ICON_IDS = ("button_one", "button_two", "button_three", "button_four", "button_five")


class MainMenu(Menu):
    def __init__(self, icons: Sequence[Action], entries: Sequence[Action]) -> None:
        super().__init__(entries, top=143, right=1048, width=677, radius=16)
        self._icons = icons

    def build(self) -> Widget:
        icons = [
            IconButton(
                action.icon or "circle",
                description=action.label,
                enabled=action.enabled,
                flex=1,
                id=id,
                on_click=action.handler(self),
            )
            for action, id in zip(self._icons, _ICON_IDS, strict=False)
        ]
        rows = [action_row(self, action, title_id="menu_item_text") for action in self._actions]
        return ListView([Row(icons) if icons else None, *rows], cls="ListView", id="app_menu_list")
