"""The first screen: a tile for each folder that holds media."""

import functools

from aw_pipeline.simulator.apps.file_actions import changing_files
from aw_pipeline.simulator.apps.gallery import tiles
from aw_pipeline.simulator.apps.gallery.albums import Album, FileSearch
from aw_pipeline.simulator.apps.gallery.grid_screen import GridScreen
from aw_pipeline.simulator.apps.gallery.library import ALL, RECYCLE_BIN, Library, title_of
from aw_pipeline.simulator.apps.gallery.operations import Operations
from aw_pipeline.simulator.apps.simple_tools import AboutScreen, confirmation, placeholder
from aw_pipeline.simulator.ui import Action, Activity, App, Widget


class Folders(GridScreen):
    def __init__(self, library: Library) -> None:
        super().__init__(library, "folders", "Search folders")

    def or_all_files(self) -> Activity[App]:
        """The screen to start with: the choice to see all files outlasts the process."""
        if self.app.preferences.get("show_all", False):
            return Album(self.library, ALL, on_folder_view=lambda: Folders(self.library))
        return self

    def build(self) -> Widget:
        wanted = self.search.text.casefold()
        self._albums = {
            album: media
            for album, media in self.library.albums().items()
            if wanted in title_of(album).casefold()
        }
        cells = [
            self.selectable(
                tiles.folder_tile(self.library, name, media, self.tile_side, name in self.selected),
                name,
                functools.partial(self._open, name),
            )
            for name, media in self._albums.items()
        ]
        link = placeholder(
            "Switch to file search across all visible folders",
            "directories_switch_searching",
            self._search_files,
        )
        rows = tiles.tile_rows(cells, self.options.columns)
        return self.page([*self._albums], rows, link if self.search.is_open else None)

    def bar(self) -> Widget:
        options = self.options
        show_all = Action(
            "Show all folders content", self._show_all, "image-multiple", id="show_all"
        )
        menu = [
            Action("Sort by", options.sort().on_click),
            options.filter(),
            options.view_type(),
            options.hidden(),
            options.excluded(),
            options.new_folder(),
            Action("Open the Recycle Bin", lambda: self._open(RECYCLE_BIN)),
            *options.column_count(),
            options.settings(),
            Action("About", lambda: self.open(AboutScreen(self.app))),
        ]
        return self.search.build(options.camera(), show_all, menu=menu)

    def selection_actions(self) -> tuple[list[Action], list[Action]]:
        library, chosen = self.library, self.selected
        inside = [entry.path for album in chosen for entry in self._albums[album]]
        files = Operations(self, library, inside or chosen, self.end_selection)
        folders = Operations(self, library, chosen, self.end_selection)
        pinned = chosen[0] in library.pinned

        def pin() -> None:
            library.pinned.set(chosen, not pinned)
            self.end_selection()

        def exclude() -> None:
            question = "Leave the selected folders, and those in them, out of the gallery?"
            self.show(confirmation(question, lambda: library.excluded.set(chosen, True)))

        pin_label = "Unpin folder" if pinned else "Pin to the top"
        buttons = [
            Action("Delete", files.ask_to_delete, "delete", id="cab_delete"),
            Action(
                "Properties", folders.show_properties, "information-outline", id="cab_properties"
            ),
            Action(pin_label, pin, "pin", id="cab_unpin" if pinned else "cab_pin"),
        ]
        if not all(album.startswith("/") for album in chosen):
            return buttons[::2], files.transfers()
        return buttons, [
            Action("Reorder folders by dragging"),
            *([Action("Rename", folders.ask_to_rename)] if len(chosen) == 1 else []),
            Action("Hide folder", self._hide),
            *(files.transfers() if inside else []),
            Action("Create shortcut"),
            Action("Exclude", exclude),
            Action("Lock folder"),
            Action("Change cover image", submenu=[Action("Select photo"), Action("Use default")]),
        ]

    def _open(self, album: str) -> None:
        self.open(Album(self.library, album))

    def _search_files(self) -> None:
        self.search.close()
        self.open(FileSearch(self.library))

    def _show_all(self) -> None:
        self.app.preferences.put("show_all", True)
        self.open(self.or_all_files())
        self.finish()

    def _hide(self) -> None:
        def hide() -> None:
            with changing_files(self):
                for folder in self.selected:
                    self.system.files.write_bytes(f"{folder}/.nomedia", b"")

        self.show(confirmation("A .nomedia file will hide this folder from all apps. Go on?", hide))
