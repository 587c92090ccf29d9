"""Android's HTML Viewer: a page under a title bar."""

from aw_pipeline.simulator.apps.chrome.page_viewer import PageViewer, path_in
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui import Activity, App, Column, Widget, app_bar
from aw_pipeline.simulator.web import WebActivity


class HtmlViewer(PageViewer):
    package = "com.android.htmlviewer"
    label = "HTML Viewer"
    main_activity = "com.android.htmlviewer.HTMLViewerActivity"
    icon = "code-tags"
    icon_color = "#3ddc84"
    in_launcher = False

    def launch(self, intent: Intent) -> Activity[App]:
        return ViewedFile(self, intent)


class ViewedFile(WebActivity[HtmlViewer]):
    def __init__(self, app: HtmlViewer, intent: Intent) -> None:
        super().__init__(app, app.page)
        self.on_new_intent(intent)

    def build(self) -> Widget:
        return Column([app_bar(self, self.page.snapshot.title or self.app.label), self.web_view()])

    def on_new_intent(self, intent: Intent) -> bool:
        self.app.show_file(path_in(intent.data) or "/")
        return True

    def on_back(self) -> None:
        self.page.close()
        self.finish()
