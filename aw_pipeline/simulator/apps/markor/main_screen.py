"""Markor's first screen, with its four tabs."""

import functools

from aw_pipeline.simulator.apps.markor import look
from aw_pipeline.simulator.apps.markor.browser import Browser
from aw_pipeline.simulator.apps.markor.editor import Note
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    ListView,
    Pager,
    Widget,
    app_bar,
    bottom_navigation,
    fab,
    preference,
    preference_category,
    scaffold,
)

_FILES, _TO_DO, _QUICK_NOTE, _MORE = range(4)
_TABS = (
    ("Files", "folder", "nav_notebook"),
    ("To-Do", "clipboard-check", "nav_todo"),
    ("QuickNote", "flash", "nav_quicknote"),
    ("More", "heart", "nav_more"),
)
_NOTES = {_TO_DO: "todo.txt", _QUICK_NOTE: "QuickNote.md"}
_SECONDS_FOR_A_SECOND_BACK = 2
_REPORT_BUGS = "Tell the makers about a fault that you have found, or ask them for a new feature"
_MAINTAINER = "Looks after the project, reviews its changes and makes the releases"
_CONTRIBUTORS = "Shows who has helped with this app. Those who contribute may add themselves"


class MainScreen(Activity[App]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._browser, self._tab = Browser(self), _FILES
        self._note: Note | None = None
        self._last_back = 0.0

    def build(self) -> Widget:
        settings = Action("Settings", lambda: self.open(Settings(self.app)), "cog")
        title, add = _TABS[self._tab][0], None
        if self._note:
            bar, body = self._note.bar(title), self._note.body()
        elif self._tab == _MORE:
            bar, body = look.bar(self, title, [], [settings]), _more(settings)
        else:
            bar, body = self._browser.bar(settings), self._browser.body()
            create = self._browser.ask_to_create
            add = fab("Create a new file or folder", create, id="fab_add_new_item", radius=16)
        tabs = [
            Action(label, functools.partial(self._select, index), icon, id=id)
            for index, (label, icon, id) in enumerate(_TABS)
        ]
        pager = Pager(body, lambda step: self._select(self._tab + step))
        pager.id = "main__view_pager_container"
        bottom = bottom_navigation(tabs, self._tab, background="bar", color="on_bar")
        return scaffold(bar, pager, fab=add, bottom=bottom)

    def on_pause(self) -> None:
        if self._note:
            self._note.autosave()

    def on_back(self) -> None:
        """Back does not end a selection, and leaves the app only when it is pressed twice."""
        now = self.system.clock.time()
        if 0 <= now - self._last_back < _SECONDS_FOR_A_SECOND_BACK:
            self.finish()
        elif not (self._tab == _FILES and self._browser.go_up()):
            self._last_back = now
            self.snackbar("Press back again to exit", Action("Exit", self.finish, color="primary"))

    def _select(self, tab: int) -> None:
        self.on_pause()
        self._browser.unselect()
        self._tab = min(max(tab, _FILES), _MORE)
        name = _NOTES.get(self._tab)
        self._note = Note(self, f"{look.NOTEBOOK}/{name}") if name else None


class Settings(Activity[App]):
    class_name = "net.gsantner.markor.activity.SettingsActivity"

    def build(self) -> Widget:
        groups = ("General", "File browser", "Edit mode", "View mode", "Other")
        rows = [preference("Notebook", look.NOTEBOOK), *map(preference, groups)]
        return scaffold(app_bar(self, "Settings"), ListView(rows, id="recycler_view"))


def _more(settings: Action) -> Widget:
    rows = [
        preference(
            "Markor", "net.gsantner.markor\nVersion v2.10.9 (146)", icon="language-markdown"
        ),
        preference("Rate this app", icon="star"),
        preference("Settings", icon="cog", on_click=settings.on_click),
        preference("Help / FAQ", icon="help-circle"),
        preference_category("Contribute"),
        preference("Report bugs", _REPORT_BUGS, icon="bug"),
        preference("Translate", "Bring this app and its texts to your language", icon="translate"),
        preference_category("Project Team"),
        preference("The maintainer of the app", _MAINTAINER, icon="account"),
        preference_category("Community"),
        preference("Join the community", icon="account-group"),
        preference("Contributors", _CONTRIBUTORS, icon="account-multiple"),
        preference_category("Licenses"),
        preference("Project License", icon="copyright"),
        preference("Open Source Licenses", icon="copyright"),
        preference("Source Code", "Anybody may contribute", icon="code-tags"),
        preference("Copy build information", icon="information"),
    ]
    return ListView(rows, key="more", id="recycler_view")
