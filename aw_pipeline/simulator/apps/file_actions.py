"""What file managers share: listing, naming and opening files."""

import contextlib
import posixpath
from collections.abc import Iterator

from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.files import FileInfo
from aw_pipeline.simulator.system.files_layout import SHARED_STORAGE
from aw_pipeline.simulator.system.intent import ACTION_VIEW, Intent
from aw_pipeline.simulator.system.media import mime_type_of
from aw_pipeline.simulator.ui import (
    Activity,
    App,
)

STORAGE = SHARED_STORAGE


def visible_entries(system: System, folder: str) -> list[FileInfo]:
    """Folders first, then by name; nothing when the folder is gone."""
    entries = system.files.entries(folder) if system.files.is_dir(folder) else []
    shown = [entry for entry in entries if not entry.name.startswith(".")]
    return sorted(shown, key=lambda entry: (not entry.is_dir, entry.name.casefold()))


def media_files(system: System, *kinds: str) -> list[FileInfo]:
    """Shared storage's files of these kinds, such as "video", but for hidden and apps' own ones."""
    return [
        entry
        for entry in system.files.walk(STORAGE)
        if not entry.is_dir and mime_type_of(entry.path).partition("/")[0] in kinds
        if "/." not in entry.path and not entry.path.startswith(f"{STORAGE}/Android/")
    ]


def readable_size(size: int) -> str:
    if size < 1000:
        return f"{size} B"
    return f"{size / 1000:.1f} kB" if size < 1e6 else f"{size / 1e6:.1f} MB"


def open_elsewhere(screen: Activity[App], path: str) -> None:
    if not screen.start(Intent(ACTION_VIEW, f"file://{path}", mime_type_of(path))):
        screen.toast("Cannot open file")


def new_path(system: System, folder: str, name: str, ending: str = "") -> str:
    """Raises OSError, in words for the user, unless the name is valid and free."""
    path = _named_path(folder, name, ending)
    if system.files.exists(path):
        raise OSError(0, f"{posixpath.basename(path)} already exists")
    return path


def rename_file(system: System, path: str, name: str, ending: str = "") -> str:
    """Returns the new path, or raises as `new_path` does."""
    folder = posixpath.dirname(path)
    target = _named_path(folder, name, ending)
    # Shared storage ignores letter case, so a file would stand in its own way.
    if system.files.resolve(target) != system.files.resolve(path):
        target = new_path(system, folder, name, ending)
    system.files.rename(path, target)
    return target


def is_valid_name(name: str) -> bool:
    return name not in ("", ".", "..") and not any(one in name for one in '/\\:*?"<>|\0')


def _named_path(folder: str, name: str, ending: str) -> str:
    name = name.strip()
    if not is_valid_name(name):
        raise OSError(0, "Invalid name")
    return f"{folder}/{name}{ending}"


@contextlib.contextmanager
def changing_files(screen: Activity[App]) -> Iterator[None]:
    """Shows a failure as a toast, and keeps the media index current."""
    try:
        yield
    except OSError as error:
        screen.toast(error.strerror or "Something went wrong")
    screen.system.media.scan()
