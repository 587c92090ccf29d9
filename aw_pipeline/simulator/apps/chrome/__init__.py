"""Chrome and the HTML Viewer. They show the pages in shared storage; there is no internet."""

from aw_pipeline.simulator.apps.chrome.browser import WEB_ADDRESS, Browser
from aw_pipeline.simulator.apps.chrome.html_viewer import HtmlViewer
from aw_pipeline.simulator.apps.chrome.page_viewer import PageViewer
from aw_pipeline.simulator.apps.chrome.welcome import PAGES
from aw_pipeline.simulator.system.intent import ACTION_VIEW, EXTRA_ORIGINATING_URI, Intent
from aw_pipeline.simulator.ui import Activity, App, Theme

__all__ = ["Chrome", "HtmlViewer"]


class Chrome(PageViewer):
    package = "com.android.chrome"
    label = "Chrome"
    main_activity = "com.google.android.apps.chrome.Main"
    icon = "google-chrome"
    icon_color = "#1a73e8"
    theme = Theme(
        primary="#00658e", background="#fcfcff", bar="#fcfcff", surface="#e5eff6", text="#191c1e"
    )
    permissions = ("POST_NOTIFICATIONS",)
    first_run = PAGES

    @classmethod
    def handles(cls, intent: Intent) -> bool:
        is_link = intent.action == ACTION_VIEW and WEB_ADDRESS.match(intent.data or "")
        return bool(is_link) or super().handles(intent)

    def outlasts_first_run(self, intent: Intent) -> bool:
        """As on an emulator, a page from Files is lost, and has to be opened again."""
        return EXTRA_ORIGINATING_URI not in intent.extras

    def launch(self, intent: Intent) -> Activity[App]:
        return Browser(self, intent)
