"""The screen that the file manager and the file picker share."""

import functools

from aw_pipeline.simulator.apps.documents import places
from aw_pipeline.simulator.apps.documents.items import Item
from aw_pipeline.simulator.apps.documents.places import Place, Root
from aw_pipeline.simulator.apps.documents.sheets import roots_drawer, sort_sheet
from aw_pipeline.simulator.apps.file_actions import changing_files
from aw_pipeline.simulator.system.files import FileInfo
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Canvas,
    Column,
    Icon,
    IconButton,
    ListView,
    Menu,
    Rect,
    Row,
    Scene,
    SearchableActivity,
    SideScrollView,
    Stack,
    Text,
    TextField,
    Widget,
    bar_button,
    px,
    text_dialog,
)
from aw_pipeline.simulator.ui.geometry import GESTURE_BAR

_BAR = Rect(0, 128, 1080, 254)
_HEADING_HEIGHT = 158
_WEEK = 7 * 24 * 3600
_LARGE_FILE = 10_000_000


class Browser(SearchableActivity[App]):
    """Subclasses say what a tap on a file does, and what stands at the bottom."""

    edge_to_edge = True
    drawer_title = "Files"
    has_chips = True

    def __init__(self, app: App, roots: list[Root], place: Place) -> None:
        super().__init__(app)
        self.roots, self.place = roots, place
        self._order = place.default_order
        self._chips: set[str] = set()
        self._as_grid, self._shows_hidden = True, False

    def item(self, entry: FileInfo) -> Item:
        return Item(self.system, entry, functools.partial(self.open_entry, entry))

    def open_entry(self, entry: FileInfo) -> None:
        if entry.is_dir:
            self.go_to(self.place.inside(entry.path))

    def bottom_bar(self) -> Widget | None:
        return None

    def menu(self) -> list[Action]:
        hidden = "Don\u2019t show hidden files" if self._shows_hidden else "Show hidden files"
        return [
            *([] if self.place.root.is_library else [Action("New folder", self.ask_for_folder)]),
            Action("Sort by...", self.ask_for_order),
            Action(hidden, lambda: setattr(self, "_shows_hidden", not self._shows_hidden)),
        ]

    def go_to(self, place: Place) -> None:
        if place.root is not self.place.root:
            self._order = place.default_order
        self.place, self._chips = place, set()
        self.end_search()

    def entries(self) -> list[FileInfo]:
        if self.wanted or self._chips:
            found = [entry for entry in self.place.everything(self.system) if self._fits(entry)]
        else:
            found = self.place.entries(self.system)
        shown = [entry for entry in found if self._shows_hidden or entry.name[0] != "."]
        return places.in_order(shown, self._order)

    def ask_for_order(self) -> None:
        self.show(sort_sheet(self._order, functools.partial(setattr, self, "_order")))

    def ask_for_folder(self) -> None:
        def create(name: str) -> None:
            with changing_files(self):
                path = places.free_path(self.system, self.place.folder, name)
                self.system.files.mkdir(path)
                self.on_folder_created(path)

        self.show(text_dialog("New folder", create, hint="Folder name", id="android:id/text1"))

    def on_folder_created(self, path: str) -> None:
        """The file manager stays where it is."""

    def on_back(self) -> None:
        if self.query or self._chips:
            self.go_to(self.place)
        elif self.place.trail:
            self.go_to(self.place.up_to(-1))
        else:
            self.finish()

    def build(self) -> Widget:
        page = Column([self.top_bar(), self._content(), self.bottom_bar()])
        is_typing = self.view.keyboard_shown and not self.overlays
        page.padding = (0, 0, 0, 0 if is_typing else px(GESTURE_BAR.height))
        return Stack(
            [
                Widget(id="drawer_edge", at=(0, 128, 32, 2400)),
                Stack([page], cls="ScrollView", node_scrollable=True, margin=(0, px(128), 0, 0)),
                Widget(id="container_save", cls="ViewGroup", at=(0, 2337, 1080, 2400)),
            ]
        )

    def top_bar(self) -> Widget:
        if self.query:
            field = TextField(self.query, "Search this phone", style="plain", action="Search")
            field.id, field.cls = "search_src_text", "AutoCompleteTextView"
            field.on_submit = functools.partial(setattr, self.view, "keyboard_shown", False)
            wipe = functools.partial(setattr, self.query, "text", "")
            clear = [Action("Clear query", wipe, "close", id="search_close_btn")]
            back = Action("Back", self.on_back, "arrow-left")
            return toolbar(self, back, field, clear if self.query.text else [], self.menu())
        drawer = functools.partial(roots_drawer, self.drawer_title, self.roots, self.place.root)
        roots = Action("Show roots", lambda: self.show(drawer(self.go_to)), "menu")
        search = Action("Search", self.start_search, "magnify", id="option_menu_search")
        title = Text(self.place.names[-1], size=20, lines=1)
        return toolbar(self, roots, title, [search], self.menu())

    def _content(self) -> Widget:
        """The path and the chips scroll away with the files; the heading stops under the bar."""
        heading_top = _BAR.bottom

        def note_top(scene: Scene, rect: Rect) -> None:
            nonlocal heading_top
            heading_top = max(rect.top, _BAR.bottom)

        def draw_heading(scene: Scene, rect: Rect) -> None:
            self._heading().place(scene, Rect.sized(0, heading_top, 1080, _HEADING_HEIGHT))

        rows = self._rows([self.item(entry) for entry in self.entries()])
        above = [
            None if self.query else self._breadcrumbs(),
            self._chip_row()
            if self.has_chips and self.place.root not in places.LIBRARIES
            else None,
            Canvas(note_top, height=px(_HEADING_HEIGHT)),
        ]
        key = f"{self.place} {self.wanted} {sorted(self._chips)}"
        files = ListView([*above, *(rows or [self._empty()])], key=key, id="dir_list")
        return Stack([files, Canvas(draw_heading)], flex=1)

    def _rows(self, items: list[Item]) -> list[Widget]:
        if not self._as_grid:
            return [item.row() for item in items]
        rows: list[Widget] = []
        for is_dir in (True, False):
            cards = [item.card() for item in items if item.entry.is_dir == is_dir]
            rows += [
                Row(cards[start : start + 2], gap=8, padding=(24, 4, 0, px(11 if is_dir else 10)))
                for start in range(0, len(cards), 2)
            ]
        return rows

    def _empty(self) -> Widget:
        searching = self.wanted or self._chips
        message = f"No matches in {self.place.root.title}" if searching else "No items"
        art = Icon("folder-open-outline", size=150, color="outline", height=px(480))
        text = Text(message, align="center", id="message", margin=(20, 0))
        return Column([art, text], padding=(0, px(308), 0, 0))

    def _heading(self) -> Widget:
        title = "Files" if self.wanted else self.place.heading
        name, id, icon = (
            ("List view", "sub_menu_list", "view-list-outline")
            if self._as_grid
            else ("Grid view", "sub_menu_grid", "view-grid-outline")
        )
        switch = IconButton(icon, description=name, id=id, cls="TextView", color="muted")
        switch.on_click = functools.partial(setattr, self, "_as_grid", not self._as_grid)
        text = Text(title, size=14, weight="Medium", lines=1, flex=1, height=60, id="header_title")
        heading = Row([text, switch], padding=(24, 0), background="background")
        heading.on_click, heading.in_tree = lambda: None, False  # it covers the files behind it
        return heading

    def _breadcrumbs(self) -> Widget:
        crumbs: list[Widget] = []
        for depth, name in enumerate(self.place.names):
            is_last = depth == len(self.place.trail)
            crumb = Text(name, size=14, weight="Medium", height=48, id="breadcrumb_text")
            crumb.color = "primary" if is_last else "muted"
            crumb.padding = (8 if depth else 24, 0, 16 if is_last else 8, 0)
            go = functools.partial(self.go_to, self.place.up_to(depth))
            crumbs += [Icon("chevron-right"), Row([crumb], on_click=go)]
        return SideScrollView(Row(crumbs[1:]), key="path", margin=(0, 1, 0, 0))

    def _chip_row(self) -> Widget:
        icons = {kind: icon for kind, (icon, _) in places.KINDS.items()}
        icons |= {"Large files": "tag-outline", "This week": "history"}
        chips = []
        for name, icon in icons.items():
            is_on = name in self._chips
            mark = Icon("check" if is_on else icon, size=18, color="primary")
            shape = Row([mark, Text(name, size=14)], gap=8, height=32, padding=(10, 0, 14, 0))
            shape.border, shape.radius = "outline", 8
            shape.background = "highlight" if is_on else None
            chip = Row([shape], height=48, leaf=True, node_text=name, node_checked=is_on)
            chip.cls = "CompoundButton"
            chip.on_click = functools.partial(self._chips.symmetric_difference_update, {name})
            chips.append(chip)
        return SideScrollView(Row(chips, gap=8, padding=(24, 0)), key="chips")

    def _fits(self, entry: FileInfo) -> bool:
        kinds = self._chips & places.KINDS.keys()
        is_old = entry.mtime < self.system.clock.time() - _WEEK
        return (
            self.matches(entry.name)
            and not (self._chips and entry.is_dir)
            and (not kinds or places.kind_of(entry) in kinds)
            and not ("Large files" in self._chips and entry.size < _LARGE_FILE)
            and not ("This week" in self._chips and is_old)
        )


def toolbar(
    screen: Activity[App],
    navigation: Action,
    title: Widget,
    actions: list[Action],
    menu: list[Action],
) -> Widget:
    """Lower than the usual app bar, with its menu below it."""
    drop_down = Menu(menu, top=_BAR.bottom, right=_BAR.right)
    more = Action("More options", lambda: screen.show(drop_down), "dots-vertical")
    if isinstance(title, TextField):
        title.flex = 1
    parts = [
        bar_button(navigation, width=56, cls="ImageView" if navigation.id else "ImageButton"),
        Row([title], flex=1, margin=(16, 0, 0, 0)),
        *(bar_button(action) for action in actions),
        bar_button(more, cls="ImageView") if menu else None,
    ]
    return Row(parts, height=48)
