"""The two pages that the launcher's icon opens first."""

from aw_pipeline.simulator.apps.open_tracks.list_screen import TrackList
from aw_pipeline.simulator.apps.open_tracks.store import PACKAGE
from aw_pipeline.simulator.ui import (
    ROUND,
    Activity,
    App,
    Column,
    Icon,
    IconButton,
    Stack,
    Text,
    Widget,
)

SHOW_INTRODUCTION = "showIntroduction"

_PAGES = (
    (None, "OpenTracks records your sport, and what it records stays on this phone."),
    ("#808080", "There is no map in OpenTracks. To see a track on one, you need OSMDashboard too."),
)


class Introduction(Activity[App]):
    class_name = f"{PACKAGE}.introduction.IntroductionActivity"
    _page = 0

    def build(self) -> Widget:
        backdrop, words = _PAGES[self._page]
        logo = Icon(
            "near-me", size=190, color="primary", width=200, height=200, background=backdrop
        )
        page = [logo, Text(words, size=30, color="muted", align="center")]
        button = IconButton(
            "play",
            at=(859, 1933, 1027, 2101),
            color="#ffffff",
            background="primary",
            radius=ROUND,
            id="next_button",
            on_click=self._next,
        )
        return Stack([Column(page, gap=12, padding=(0, 75, 0, 0), align="center"), button])

    def _next(self) -> None:
        if self._page + 1 < len(_PAGES):
            self._page += 1
            return
        self.app.preferences.put(SHOW_INTRODUCTION, False)
        self.open(TrackList(self.app))
        self.finish()
