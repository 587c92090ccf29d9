"""What has been shot, the newest first."""

import functools

from aw_pipeline.simulator.apps.camera import shots
from aw_pipeline.simulator.apps.file_actions import changing_files, open_elsewhere, readable_size
from aw_pipeline.simulator.apps.playback import video_frame
from aw_pipeline.simulator.system.files import FileInfo
from aw_pipeline.simulator.system.intent import ACTION_SEND, Intent
from aw_pipeline.simulator.system.media import mime_type_of
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Button,
    Dialog,
    Icon,
    IconButton,
    Pager,
    Picture,
    Row,
    Stack,
    Text,
    Widget,
    app_bar,
    decode_bitmap,
    scaffold,
)


class Filmstrip(Activity[App]):
    """Delete asks nothing, but the file goes only when Undo is no longer offered."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._index = 0
        self._deleted: str | None = None
        self._awaits_player = False

    def on_pause(self) -> None:
        """The app comes back to its preview, unless it has itself opened a player."""
        self._remove_deleted()
        if not self._awaits_player:
            self.finish()
        self._awaits_player = False

    def build(self) -> Widget:
        kept = [shot for shot in shots.newest_first(self.system) if shot.path != self._deleted]
        self._index = max(min(self._index, len(kept) - 1), 0)
        menu, layers = [], []
        if kept:
            shot = kept[self._index]
            menu.append(Action("Details", functools.partial(self._show_details, shot)))
            layers += [self._page(shot), *self._controls(shot)]
        if self._deleted:
            undo = Button("Undo", style="text", color="text", id="camera_undo_deletion_button")
            undo.on_click = functools.partial(setattr, self, "_deleted", None)
            parts = [Text("Deleted", flex=1), undo]
            layers.append(
                Row(parts, padding=(16, 0), background="surface", at=(42, 2000, 1038, 2140))
            )
        return scaffold(
            app_bar(self, "", menu=menu), Pager(Stack(layers), self._turn, in_tree=False)
        )

    def _page(self, shot: FileInfo) -> Widget:
        is_clip, taken = shot.name.startswith("VID_"), self.system.clock.local(shot.mtime)
        if is_clip:
            bitmap = video_frame(self.system, shot.path, 0)
        else:
            bitmap = decode_bitmap(self.system.files.read_bytes(shot.path))
        play = Icon("play-circle-outline", size=72, color="text", at=(445, 1137, 635, 1327))
        play.id, play.on_click = "play_button", lambda: self._play(shot.path)
        when = f"{taken:%b} {taken.day}, {taken:%Y %H:%M:%S}"
        return Stack(
            [Picture(bitmap) if bitmap else None, play if is_clip else None],
            description=f"{'Video' if is_clip else 'Photo'} taken on {when}",
            at=(108, 656, 972, 1808),
        )

    def _controls(self, shot: FileInfo) -> list[Widget]:
        send = Intent(ACTION_SEND, f"file://{shot.path}", mime_type_of(shot.path))
        entries = (
            ("Share", "share-variant", 225, functools.partial(self.start, send)),
            ("Delete", "delete", 729, functools.partial(self._delete, shot.path)),
        )
        return [
            IconButton(
                icon,
                description=label,
                id=f"filmstrip_bottom_control_{label.lower()}",
                at=(left, 2169, left + 126, 2295),
                on_click=on_click,
            )
            for label, icon, left, on_click in entries
        ]

    def _play(self, path: str) -> None:
        self._awaits_player = True
        open_elsewhere(self, path)

    def _turn(self, direction: int) -> None:
        self._remove_deleted()
        self._index += direction
        if self._index < 0:
            self.finish()

    def _delete(self, path: str) -> None:
        self._remove_deleted()
        self._deleted = path

    def _remove_deleted(self) -> None:
        path, self._deleted = self._deleted, None
        if path:
            with changing_files(self):
                self.system.files.remove(path, missing_ok=True)

    def _show_details(self, shot: FileInfo) -> None:
        facts = f"Title: {shot.name}\nFile size: {readable_size(shot.size)}\nPath: {shot.path}"
        self.show(Dialog("Details", facts, [Action("Close")]))
