"""Settings' first screen."""

from aw_pipeline.simulator.apps.settings.collapsing_list import CollapsingList
from aw_pipeline.simulator.apps.settings.main_list import main_list
from aw_pipeline.simulator.apps.settings.page_screen import PageScreen
from aw_pipeline.simulator.apps.settings.rows import SUMMARY, TITLE, Page
from aw_pipeline.simulator.apps.settings.search import Result, Search
from aw_pipeline.simulator.ui import ROUND, Activity, App, Column, Icon, Row, Stack, Text, Widget

_LIST_TOP, _FOLD = 770, 421


class Homepage(Activity[App]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._search_history: list[Result] = []

    def build(self) -> Widget:
        return CollapsingList(
            self._header,
            [self._row(*entry) for entry in main_list(self.app)],
            _LIST_TOP,
            _FOLD,
            "main_content_scrollable_container",
            "ScrollView",
            id="settings_homepage_container",
        )

    def _header(self, folded: int) -> Widget:
        avatar = Icon(
            "account-circle",
            size=44,
            color="primary",
            at=(891, 275 - folded, 1017, 401 - folded),
            description="Profile picture, double tap to open Google Account",
            id="account_avatar",
            node_clickable=True,
        )
        title = Text("Settings", size=36, id="homepage_title")
        title.at = (63, 401 - folded, 408, 528 - folded)
        search = Row(
            [
                Icon("magnify", color="text"),
                Text("Search settings", size=20, color="muted", id="search_action_bar_title"),
            ],
            at=(42, 591 - folded, 1038, 728 - folded),
            gap=16,
            padding=(20, 0),
            radius=ROUND,
            background="surface",
            id="search_action_bar",
            on_click=lambda: self.open(Search(self.app, self._search_history)),
        )
        return Stack([avatar, title, search])

    def _row(self, page: Page, summary: str, icon: str) -> Widget:
        texts = [
            Text(page.title, size=20, id=TITLE),
            Text(summary, size=14, color="muted", id=SUMMARY),
        ]
        return Row(
            [Icon(icon, color="text"), Column(texts, flex=1, padding=(0, 16), align="start")],
            gap=16,
            min_height=88,
            padding=(32, 0, 24, 0),
            on_click=lambda: self.open(PageScreen(self.app, page)),
        )
