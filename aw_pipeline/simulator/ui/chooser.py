"""The system's "Open with" and "Share" sheets."""

import functools
from collections.abc import Callable, Sequence

from aw_pipeline.simulator.ui.app import App
from aw_pipeline.simulator.ui.components import app_icon, list_item
from aw_pipeline.simulator.ui.content import Text
from aw_pipeline.simulator.ui.controls import Button
from aw_pipeline.simulator.ui.layout import Row
from aw_pipeline.simulator.ui.sheets import BottomSheet
from aw_pipeline.simulator.ui.widget import Widget


class Chooser(BottomSheet):
    """Sharing takes one tap. Opening takes a tap on the app, then "Just once" or another tap."""

    def __init__(
        self, apps: Sequence[type[App]], on_choose: Callable[[type[App]], object], *, sharing: bool
    ) -> None:
        super().__init__(self._rows)
        self._apps, self._on_choose, self._sharing = apps, on_choose, sharing
        self._marked: type[App] | None = None

    def _rows(self) -> list[Widget | None]:
        once = Button("Just once", style="text", enabled=bool(self._marked), on_click=self._choose)
        return [
            Text("Share" if self._sharing else "Open with", size=18, weight="Medium", padding=16),
            *(
                list_item(
                    app.label,
                    leading=app_icon(app.icon, app.icon_color),
                    selected=app is self._marked,
                    on_click=functools.partial(self._mark, app),
                )
                for app in self._apps
            ),
            None if self._sharing else Row([once], justify="end", padding=(16, 8)),
        ]

    def _mark(self, app: type[App]) -> None:
        marked_before, self._marked = self._marked, app
        if self._sharing or marked_before is app:
            self._choose()

    def _choose(self) -> None:
        if self._marked:
            self.dismiss()
            self._on_choose(self._marked)
