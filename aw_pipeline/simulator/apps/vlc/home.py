"""VLC's five tabs."""

import functools

from aw_pipeline.simulator.apps.file_actions import STORAGE
from aw_pipeline.simulator.apps.playback import length_of
from aw_pipeline.simulator.apps.vlc.folder import Folder, favorites, folder_actions
from aw_pipeline.simulator.apps.vlc.look import (
    browser_card,
    heading,
    name_of,
    nothing,
    title_of,
    track_row,
)
from aw_pipeline.simulator.apps.vlc.media_screen import APPEND, INSERT_NEXT, MediaScreen
from aw_pipeline.simulator.apps.vlc.playlists import playlist_rows
from aw_pipeline.simulator.apps.vlc.videos import GROUPINGS, video_rows, video_selection_bar
from aw_pipeline.simulator.ui import (
    Action,
    App,
    Button,
    Column,
    Icon,
    ListView,
    Placed,
    Row,
    ScrollView,
    SideScrollView,
    Text,
    Widget,
    app_bar,
    bottom_navigation,
    divider,
    fab,
    px,
    scaffold,
)

_TABS = {
    "Video": ("movie", "nav_video"),
    "Audio": ("music", "nav_audio"),
    "Browse": ("folder", "nav_directories"),
    "Playlists": ("playlist-play", "nav_playlists"),
    "More": ("dots-horizontal", "nav_more"),
}


class Home(MediaScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._tab = app.preferences.get("last_tab", "Video")

    def build(self) -> Widget:
        tabs = [
            Action(tab, functools.partial(self._go_to, tab), icon, id=id)
            for tab, (icon, id) in _TABS.items()
        ]
        navigation = bottom_navigation(tabs, list(_TABS).index(self._tab))
        play = None
        if self._tab == "Video" and (videos := self.library.files("video")):
            play = fab("Play", lambda: self.play(videos), "play", id="fab")
        return scaffold(
            video_selection_bar(self) or self.search_bar() or self._bar(),
            self._page(),
            fab=None if self.marks.items else play,
            bottom=Column([divider(), navigation]),
        )

    @property
    def _grouping(self) -> str:
        return self.app.preferences.get("video_grouping", GROUPINGS[0])

    def _go_to(self, tab: str) -> None:
        self._tab = tab
        self.app.preferences.put("last_tab", tab)
        self.marks.clear()
        self.end_search()

    def _bar(self) -> Widget:
        name = [
            Icon("traffic-cone", size=32, color="#ff8800"),
            Text("VLC", size=20, weight="Medium", color="on_bar"),
        ]
        as_list = Action("Display in list", icon="view-list", id="ml_menu_display_list")
        actions, menu = [self.search_action(), self.sort_action()], [Action(as_list.label)]
        if self._tab == "Video":
            choose = functools.partial(self.app.preferences.put, "video_grouping")
            groupings = [Action(one, functools.partial(choose, one)) for one in GROUPINGS]
            menu.insert(0, Action("Group videos", submenu=groupings))
        elif self._tab in ("Browse", "More"):
            actions, menu = [as_list] if self._tab == "Browse" else [], []
        logo = Row(name, gap=16, leaf=True, in_tree=False)
        return app_bar(self, logo, *actions, menu=[*menu, Action("Refresh")], navigation=None)

    def _page(self) -> Widget:
        if self._tab == "Browse":
            return self._places()
        if self._tab == "More":
            return _more()
        id, message = "audio_list", "No media files found."
        if self._tab == "Video":
            id, rows = (
                "video_grid",
                video_rows(self, self.listed(self.library.files("video")), self._grouping),
            )
        elif self._tab == "Audio":
            rows = [self._track(path) for path in self.listed(self.library.files("audio"))]
        else:
            id, message, rows = "playlist_list", "No playlist found.", playlist_rows(self)
        return (
            ListView(rows, key=f"{self._tab}?{self.wanted}", id=id, end_space=88)
            if rows
            else nothing(message)
        )

    def _track(self, path: str) -> Widget:
        actions = [
            APPEND,
            INSERT_NEXT,
            self.info_action(path),
            self.playlist_action([path]),
            self.delete_action([path]),
        ]
        row = track_row(
            path, length_of(self.system, path), lambda: self.context_menu(title_of(path), actions)
        )
        return self.marks.attach(row, path, lambda: self.play([path]), "highlight")

    def _places(self) -> Widget:
        def cards(noun: str, paths: list[str]) -> Widget:
            row = Row(
                [self._place(noun, path) for path in paths], gap=8, padding=(16, 0, 16, px(44))
            )
            return SideScrollView(
                row, noun, id="list", cls="androidx.recyclerview.widget.RecyclerView"
            )

        return ScrollView(
            [
                heading("Favorites"),
                cards("Favorite", favorites(self.app)),
                heading("Storages"),
                cards("Folder", [STORAGE]),
                heading("Local Network"),
                Text(
                    "Looking for network shares",
                    size=20,
                    color="muted",
                    align="center",
                    id="loadingTitle",
                    height=28,
                ),
            ],
            key="Browse",
        )

    def _place(self, noun: str, path: str) -> Widget:
        card = browser_card(
            self.system,
            path,
            noun,
            lambda: self.context_menu(name_of(path), folder_actions(self, path)),
        )
        card.on_click = lambda: self.open(Folder(self.app, path))
        return card


def _more() -> Widget:
    stream = [Icon("plus", size=32, color="primary"), Text("New stream")]
    parts = [
        Button(
            "Settings",
            style="outlined",
            id="settingsButton",
            node_clickable=True,
            at=(42, 338, 519, 464),
        ),
        Button(
            "About",
            style="outlined",
            id="aboutButton",
            node_clickable=True,
            at=(561, 338, 1038, 464),
        ),
        Text("Streams", weight="Medium", color="primary", id="title", at=(42, 552, 300, 612)),
        Column(
            stream,
            gap=24,
            align="center",
            justify="center",
            border="outline",
            radius=4,
            at=(42, 654, 460, 946),
        ),
    ]
    return Placed((0, 275, 1080, 1000), parts)
