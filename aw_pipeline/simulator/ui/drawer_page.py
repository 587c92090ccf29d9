"""A screen that is one of the destinations of a navigation drawer."""

import functools
from collections.abc import Sequence
from typing import ClassVar

from aw_pipeline.simulator.ui.activity import Activity
from aw_pipeline.simulator.ui.app import App
from aw_pipeline.simulator.ui.overlays import Action


class DrawerPage(Activity[App]):
    """The first of `pages` is the start page: going to it closes all the others."""

    title: ClassVar[str]
    icon: ClassVar[str]
    entry_id: ClassVar[str]
    keeps_history: ClassVar[bool] = False  # Back returns to this page, not to the start page

    def __init__(
        self, app: App, pages: Sequence[type["DrawerPage"]], below: "DrawerPage | None" = None
    ) -> None:
        super().__init__(app)
        self.pages, self._below = pages, below

    def entries(self) -> list[Action]:
        return [
            Action(page.title, functools.partial(self.go_to, page), page.icon, id=page.entry_id)
            for page in self.pages
        ]

    def go_to(self, page: type["DrawerPage"]) -> None:
        if page is type(self):
            return
        if self._below and (page is self.pages[0] or not self.keeps_history):
            self.finish()
            self._below.go_to(page)
        else:
            self.open(page(self.app, self.pages, self))
