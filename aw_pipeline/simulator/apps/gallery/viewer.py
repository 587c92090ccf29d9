"""One picture or video over the whole screen. A swipe goes to the next."""

import dataclasses
import functools
import math
import posixpath

from aw_pipeline.simulator.apps.file_actions import changing_files, new_path
from aw_pipeline.simulator.apps.gallery.destinations import FolderPicker, readable_path
from aw_pipeline.simulator.apps.gallery.library import ACTIVITIES, Library, kind_of
from aw_pipeline.simulator.apps.gallery.operations import Operations, turns
from aw_pipeline.simulator.apps.gallery.options import AUTOPLAY, Options
from aw_pipeline.simulator.apps.gallery.tiles import shade
from aw_pipeline.simulator.apps.playback import Playhead, length_of, seek_bar, time_text
from aw_pipeline.simulator.apps.simple_tools import THEME, SimpleDialog, form_field
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Bitmap,
    Icon,
    IconButton,
    Menu,
    Pager,
    Picture,
    Rect,
    Stack,
    Text,
    TextValue,
    Theme,
    Widget,
)
from aw_pipeline.simulator.ui.full_screen_notice import announce_full_screen

_WHITE = "#ffffff"
_THEME = dataclasses.replace(THEME, status_bar="#000000", navigation_bar="#000000")
_ORIENTATIONS = ("Force portrait", "Force landscape", "Use default orientation")


class Viewer(Activity[App]):
    class_name = f"{ACTIVITIES}.ViewPagerActivity"
    edge_to_edge = True

    def __init__(self, library: Library, album: str, path: str) -> None:
        super().__init__(library.app)
        self._library, self._album = library, album
        self._go_to(path)

    @property
    def theme(self) -> Theme:
        return _THEME

    @property
    def is_moving(self) -> bool:
        return self._playhead.is_playing

    def on_pause(self) -> None:
        self._playhead.pause()

    def build(self) -> Widget:
        page = Pager(self._page(), self._on_upright_swipe, axis="upright", in_tree=False)
        pager = Pager(page, self._turn, id="view_pager", in_tree=len(self._paths()) > 1)
        if self.fullscreen:
            return pager
        files = Operations(self, self._library, [self._path], self._on_change)
        shades = [shade(120, at_top=True), shade(90)]
        return Stack([pager, *shades, *self._top_bar(files), *self._bottom_bar(files)])

    def _go_to(self, path: str) -> None:
        self._path, self._is_video = path, kind_of(path) == "Videos"
        self._angle = 0
        self._turned: Bitmap | None = None
        length = length_of(self.system, path) if self._is_video else 0
        self._playhead = Playhead(self.system.clock, length)
        if AUTOPLAY.is_on(self.app):
            self._playhead.play()
        paths = self._paths()
        self._position = paths.index(path) if path in paths else 0

    def _paths(self) -> list[str]:
        return [entry.path for entry in self._library.media(self._album)]

    def _page(self) -> Widget:
        playhead = self._playhead
        second = max(min(int(playhead.position), math.ceil(playhead.length) - 1), 0)
        bitmap = self._turned or self._library.picture(self._path, second)
        ids = ["video_surface_frame"] if self._is_video else ["gestures_view", "subsampling_view"]
        layers: list[Widget] = [Picture(bitmap) if bitmap else Icon("alert-outline", size=96)]
        layers += [Widget(cls="ImageView", id=id, on_click=self._toggle_bars) for id in ids]
        if self._is_video and not playhead.is_playing:
            play = Icon("play-circle-outline", size=96, color=_WHITE, at=(414, 1074, 666, 1326))
            play.id, play.on_click = "video_play_outline", playhead.play
            layers.append(play)
        return Stack(layers, background="#000000" if self._is_video or self.fullscreen else None)

    def _top_bar(self, files: Operations) -> list[Widget]:
        def more() -> None:
            self.show(Menu(self._menu(files), right=1080, top=275))

        def rotate() -> None:
            self.show(Menu(turns(self._rotate), right=975, top=275))

        properties = Action("Properties", files.show_properties, "information-outline")
        actions = {"menu_properties": properties}
        if not self._is_video:
            actions = {"menu_rotate": Action("Rotate", rotate, "rotate-right"), **actions}
        if self._turned:
            save = Action("Save as", lambda: self._ask_to_save(files), "check")
            actions = {"menu_save_as": save, "menu_rotate": actions["menu_rotate"]}
        left = 975 - 127 * len(actions)
        title = Text(posixpath.basename(self._path), size=22, color=_WHITE, lines=1)
        title.at = (157, 173, left - 10, 251)
        return [
            IconButton("arrow-left", color=_WHITE, on_click=self.finish, at=(0, 138, 147, 285)),
            title,
            *(
                _button(action, id, Rect.sized(left + 127 * index, 148, 127, 126), "Button")
                for index, (id, action) in enumerate(actions.items())
            ),
            _button(Action("More options", more, "dots-vertical"), "", Rect(975, 148, 1080, 274)),
        ]

    def _bottom_bar(self, files: Operations) -> list[Widget]:
        starred = self._path in self._library.favorites
        star = functools.partial(self._library.favorites.set, [self._path], not starred)
        actions = {
            "favorite": Action("Toggle favorite", star, "star" if starred else "star-outline"),
            "edit": Action("Edit", None, "pencil"),
            "share": Action("Share", files.share, "share-variant"),
            "delete": Action("Delete", files.ask_to_delete, "delete"),
        }
        buttons = [
            _button(action, f"bottom_{name}", Rect.sized(132 + 237 * index, 2190, 105, 105))
            for index, (name, action) in enumerate(actions.items())
        ]
        return [*buttons, *(self._video_controls() if self._is_video else [])]

    def _video_controls(self) -> list[Widget]:
        playhead = self._playhead

        def time(seconds: float, id: str, left: int) -> Widget:
            at = Rect.sized(left, 2030, 180, 126)
            return Text(time_text(seconds), size=14, color=_WHITE, align="center", id=id, at=at)

        toggle = Icon("pause" if playhead.is_playing else "play", size=36, color=_WHITE)
        toggle.id, toggle.at = "video_toggle_play_pause", (466, 1882, 614, 2030)
        toggle.on_click = playhead.toggle
        return [
            toggle,
            time(playhead.position, "video_curr_time", 0),
            seek_bar(playhead, "video_seekbar", (180, 2030, 900, 2156)),
            time(playhead.length, "video_duration", 900),
        ]

    def _menu(self, files: Operations) -> list[Action]:
        return [
            *files.file_entries(),
            *([Action("Restore this file", files.restore)] if files.in_bin else []),
            Action("Change orientation", submenu=[*map(Action, _ORIENTATIONS)]),
            *([] if self._is_video else [Action("Print"), Action("Resize")]),
            Action("Show on map", lambda: self.toast("Unknown location")),
            Action("Slideshow"),
            Options(self, self._library, "media").settings(),
        ]

    def _toggle_bars(self) -> None:
        self.fullscreen = not self.fullscreen
        if self.fullscreen:
            announce_full_screen(self)

    def _turn(self, direction: int) -> None:
        paths = self._paths()
        if 0 <= self._position + direction < len(paths):
            self._go_to(paths[self._position + direction])

    def _on_upright_swipe(self, direction: int) -> None:
        if direction < 0:
            self.finish()

    def _on_change(self, renamed: str | None) -> None:
        paths = self._paths()
        if renamed or paths:
            self._go_to(renamed or paths[min(self._position, len(paths) - 1)])
        else:
            self.finish()

    def _rotate(self, angle: int) -> None:
        """Turns only the view, until it is saved."""
        self._angle = (self._angle + angle) % 360
        bitmap = self._library.picture(self._path) if self._angle else None
        self._turned = bitmap and Bitmap(bitmap.image.rotate(self._angle, expand=True))

    def _ask_to_save(self, files: Operations) -> None:
        stem, ending = posixpath.splitext(posixpath.basename(self._path))
        name, extension = TextValue(f"{stem}_1"), TextValue(ending[1:])
        folders = [posixpath.dirname(self._path)]

        def browse() -> None:
            self.show(FolderPicker(self, folders[-1], folders.append))

        def save() -> None:
            with changing_files(self):
                path = new_path(self.system, folders[-1], name.text, f".{extension.text.strip()}")
                dialog.dismiss()
                files.save_turned(self._path, path, self._angle)
                self._go_to(self._path)

        dialog = SimpleDialog(
            lambda: [
                form_field(f"{readable_path(folders[-1])}/", "Path", "folder_value", browse),
                form_field(name, "Filename", "filename_value"),
                form_field(extension, "Extension", "extension_value"),
            ],
            [Action("Cancel"), Action("OK", save, keeps_open=True)],
            "Save as",
        )
        dialog.focus(name)
        self.show(dialog)


def _button(action: Action, id: str, at: Rect, cls: str = "ImageView") -> Widget:
    return Icon(
        action.icon or "circle",
        color=_WHITE,
        description=action.label,
        cls=cls,
        id=id,
        at=at,
        on_click=action.on_click or (lambda: None),
        on_long_click=lambda: None,
    )
