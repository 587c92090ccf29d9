"""VLC asks everything in bottom sheets."""

import functools
from collections.abc import Callable, Sequence

from aw_pipeline.simulator.apps.vlc.library import Library, Playlist
from aw_pipeline.simulator.apps.vlc.look import thumbnail
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    BottomSheet,
    Button,
    Callback,
    Icon,
    ListView,
    Placed,
    Rect,
    Row,
    Text,
    TextField,
    TextValue,
    Widget,
)

_RADIUS = 16
_NAME_FIELD = Rect(21, 163, 868, 310)  # from the top of its sheet


def context_sheet(title: str, actions: Sequence[Action]) -> BottomSheet:
    def row(action: Action) -> Widget:
        parts = [
            Icon(action.icon or "play", size=28, width=40),
            Text(action.label, size=18, id="context_option_title"),
        ]
        return Row(
            parts,
            gap=24,
            height=56,
            padding=(16, 0),
            cls="ViewGroup",
            on_click=action.handler(sheet),
        )

    def body() -> list[Widget]:
        return [
            Text(
                title, size=18, weight="Medium", lines=1, id="ctx_title", height=56, padding=(16, 0)
            ),
            *map(row, actions),
        ]

    sheet = BottomSheet(body, padding=0, radius=_RADIUS)
    return sheet


def question_sheet(texts: dict[str, str], buttons: Sequence[Action]) -> BottomSheet:
    """`texts` has the title, then the message, each under its id."""

    def body() -> list[Widget]:
        (title_id, title), (message_id, message) = texts.items()
        row = [
            Button(one.label, style="text", id=one.id, on_click=one.handler(sheet))
            for one in buttons
        ]
        return [
            Text(title, size=22, id=title_id, padding=(0, 8)),
            Text(message, color="muted", id=message_id, padding=(0, 8)),
            Row(row, gap=8, justify="end"),
        ]

    sheet = BottomSheet(body, padding=16, radius=_RADIUS)
    return sheet


def delete_sheet(question: str, delete: Callback) -> BottomSheet:
    return question_sheet(
        {"title": question, "message": "There is no way to get it back."},
        [
            Action("Cancel", id="cancel_button"),
            Action("Delete forever", delete, id="delete_button"),
        ],
    )


def rename_sheet(old: str, rename: Callable[[str], object]) -> BottomSheet:
    name = TextValue(old, selected=True)

    def confirm() -> None:
        if name.text:
            sheet.dismiss()
            rename(name.text)

    def body() -> list[Widget]:
        field = TextField(name, "New title", id="new_name", action="Go", on_submit=confirm, flex=1)
        return [
            Text("Rename", size=18, weight="Medium", id="rename_title"),
            Text(old, size=12, color="muted", id="media_title", height=32),
            Row([field, Button("OK", style="text", id="rename_button", on_click=confirm)], gap=8),
        ]

    sheet = BottomSheet(body, padding=16, radius=_RADIUS)
    sheet.focus(name)
    return sheet


class PlaylistSheet(BottomSheet):
    """Adds files to a new playlist or an old one. Enter saves, as the button does."""

    def __init__(self, screen: Activity[App], paths: Sequence[str]) -> None:
        super().__init__(self._rows, padding=0, radius=_RADIUS)
        self._screen, self._paths = screen, paths
        self._library = Library(screen.system)
        self._name, self._error = TextValue(), ""

    def frame(self, content: Widget, area: Rect) -> Rect:
        if self.view.keyboard_shown:  # it moves up only until the field shows
            return area._replace(top=area.bottom - _NAME_FIELD.bottom)
        return super().frame(content, area)

    def _rows(self) -> list[Widget]:
        count = f"{len(self._paths)} media"
        form = [
            Text(
                "Add to new playlist",
                size=18,
                weight="Medium",
                id="textView9",
                at=(21, 21, 430, 86),
            ),
            Text(
                count, size=12, weight="Light", color="muted", id="medias2", at=(21, 86, 200, 130)
            ),
            TextField(
                self._name, "Playlist name", action="Send", on_submit=self._create, at=_NAME_FIELD
            ),
            Text(self._error, size=12, color="error", id="textinput_error", at=(63, 315, 868, 359))
            if self._error
            else None,
            Button(
                "Save",
                style="text",
                id="dialog_playlist_save",
                on_click=self._create,
                at=(889, 173, 1059, 299),
                padding=0,
            ),
            Text(
                "Add to existing playlist",
                size=18,
                weight="Medium",
                id="textView8",
                at=(21, 373, 510, 438),
            ),
            Text(
                count, size=12, weight="Light", color="muted", id="medias", at=(21, 438, 200, 482)
            ),
        ]
        rows = [self._row(playlist) for playlist in self._library.playlists()]
        empty = Text(
            "No playlist found.", size=14, color="muted", align="center", id="android:id/empty"
        )
        return [
            Placed((0, 0, 1080, 500), form),
            ListView(rows, id="android:id/list", key="playlists", flex=0) if rows else empty,
        ]

    def _row(self, playlist: Playlist) -> Widget:
        parts = [
            thumbnail("playlist-play", (42, 40, 168, 166)),
            Text(playlist.name, lines=1, id="textView16", at=(189, 52, 1038, 109)),
            Text(
                f"{len(self._library.items(playlist.id))} media",
                size=14,
                color="muted",
                id="subtitle",
                at=(189, 109, 1038, 160),
            ),
        ]
        return Placed(
            (0, 0, 1080, 187), parts, cls="ViewGroup", on_click=lambda: self._add(playlist.id)
        )

    def _create(self) -> None:
        name = self._name.text.strip()
        if name in (playlist.name for playlist in self._library.playlists()):
            self._error = f"Playlist {name} already exists"
        else:
            self._append(self._library.create(name), self._paths)

    def _add(self, playlist: int) -> None:
        present = self._library.items(playlist)
        new = [path for path in self._paths if path not in present]
        add_all = functools.partial(self._append, playlist, self._paths)
        if len(new) == len(self._paths):
            add_all()
            return
        buttons = [Action("Cancel", id="cancel_button")]
        if new:
            buttons.append(
                Action("Add new only", lambda: self._append(playlist, new), id="add_new_button")
            )
        buttons.append(Action("Add all" if new else "Add", add_all, id="add_all_button"))
        texts = {
            "primary_textview": "Add duplicated item(s)?",
            "secondary_textview": f"The playlist already has {len(self._paths) - len(new)}.",
        }
        self._screen.show(question_sheet(texts, buttons))

    def _append(self, playlist: int, paths: Sequence[str]) -> None:
        self.dismiss()
        self._library.set_items(playlist, [*self._library.items(playlist), *paths])
