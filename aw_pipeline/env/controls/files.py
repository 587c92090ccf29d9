"""Files on the device. Paths may lack the leading slash, and may hold any character."""

from __future__ import annotations

import builtins
import dataclasses
import datetime
import posixpath
import re
import urllib.parse
from collections.abc import Mapping, Sequence
from shlex import quote
from typing import TYPE_CHECKING

from aw_pipeline.env import device_constants
from aw_pipeline.env.errors import DeviceError
from aw_pipeline.env.transport.batch import Query

if TYPE_CHECKING:
    from aw_pipeline.env.transport.adb import Adb

_APP_DATA = re.compile(r"/data/(?:data|user/0|user_de/0)/([^/]+)")
_APP_SHARED_DATA = re.compile(r"/(?:sdcard|storage/emulated/0|data/media/0)/Android/data/")
_FILES_PER_CALL = 50
_STORAGE = device_constants.EMULATOR_DATA.rstrip("/")
# Leaves the apps' own folders alone, since an app that is running may be using its files.
WIPE_SHARED_STORAGE = (
    f"find {_STORAGE}/ -path '*/Android/data' -prune -o -type f"
    " -exec rm -f {} + && content delete --uri content://media/external/downloads"
)


@dataclasses.dataclass(frozen=True)
class FileInfo:
    path: str
    is_dir: bool
    size: int
    # Seconds since the epoch.
    mtime: float
    # MD5 in hexadecimal, for a file listed with `digests=True`.
    digest: str | None = None

    @property
    def name(self) -> str:
        return posixpath.basename(self.path)


def absolute(path: str) -> str:
    if not path.strip():
        raise ValueError("A device path cannot be empty.")
    return posixpath.normpath("/" + path.lstrip("/"))


def owning_package(path: str) -> str | None:
    """The app in whose private folder a path lies."""
    match = _APP_DATA.match(absolute(path))
    return match[1] if match else None


class Files:
    def __init__(self, adb: Adb) -> None:
        self._adb = adb

    def read_bytes(self, path: str) -> bytes:
        """Raises FileNotFoundError if there is no such file."""
        content = self._adb.pull(absolute(path))
        if content is None:
            raise FileNotFoundError(f"{absolute(path)} is not on {self._adb.serial}.")
        return content

    def read_text(self, path: str) -> str:
        """UTF-8 without its byte order mark, with CRLF read as LF."""
        return self.read_bytes(path).decode("utf-8-sig", "replace").replace("\r\n", "\n")

    def write_bytes(
        self, path: str, data: bytes, mtime: float | datetime.datetime | None = None
    ) -> None:
        """Writes a file and the folders above it, dated `mtime` or now by the device's clock."""
        self.write_many({path: data}, mtime)

    def write_many(
        self, contents: Mapping[str, bytes], mtime: float | datetime.datetime | None = None
    ) -> None:
        """`write_bytes` for each path and its content, in far fewer round trips."""
        if isinstance(mtime, datetime.datetime):
            mtime = mtime.timestamp()
        files = [(absolute(path), data) for path, data in contents.items()]
        for start in range(0, len(files), _FILES_PER_CALL):
            self._write(dict(files[start : start + _FILES_PER_CALL]), mtime)

    def _write(self, files: dict[str, bytes], mtime: float | None) -> None:
        self._adb.push_many(files, int(mtime or 0))
        paths = " ".join(map(quote, files))
        commands = [f"touch -c {paths}"] if mtime is None else []
        commands += dict.fromkeys(command for path in files for command in _hand_to_app(path))
        output = self._adb.shell(" && ".join([*commands, f"stat -c %s {paths}"]))
        for (path, data), size in zip(files.items(), output.split()[-len(files) :], strict=True):
            if size != str(len(data)):
                raise DeviceError(f"{path} has {size} bytes after {len(data)} were written to it.")

    def write_text(
        self, path: str, text: str, mtime: float | datetime.datetime | None = None
    ) -> None:
        self.write_bytes(path, text.encode(), mtime)

    def exists(self, path: str) -> bool:
        return self._test("-e", path)

    def is_file(self, path: str) -> bool:
        return self._test("-f", path)

    def is_dir(self, path: str) -> bool:
        return self._test("-d", path)

    def list(
        self, folder: str, *, recursive: bool = True, digests: bool = False
    ) -> builtins.list[FileInfo]:
        """The files and folders below `folder`, sorted by path; none if it does not exist."""
        return listing(folder, recursive=recursive, digests=digests).run(self._adb)

    def mkdir(self, *folders: str) -> None:
        """Creates folders and those above them; existing ones are fine."""
        if paths := [absolute(folder) for folder in folders]:
            commands = [f"mkdir -p {' '.join(map(quote, paths))}"]
            commands += [command for path in paths for command in _hand_to_app(path)]
            self._adb.shell(" && ".join(commands))

    def remove(self, *paths: str) -> None:
        """Removes files or whole folders; missing ones are fine."""
        if paths:
            self._adb.shell(f"rm -rf {' '.join(quote(_below_root(path)) for path in paths)}")

    def clear_folder(self, folder: str) -> None:
        """Leaves the folder existing and empty, of dot files too."""
        path = quote(_below_root(folder) + "/")
        self._adb.shell(f"mkdir -p {path} && find {path} -mindepth 1 -delete")

    def wipe_shared_storage(self) -> None:
        """Deletes every file in shared storage outside the apps' own folders. Folders stay."""
        self._adb.shell(WIPE_SHARED_STORAGE, timeout_s=120)

    def scan_media(self, path: str = device_constants.EMULATOR_DATA) -> None:
        """Makes apps that list media see a file, or the files in a folder."""
        self._adb.shell(scan_media_command(path))

    def _test(self, flag: str, path: str) -> bool:
        return self._adb.run(f"[ {flag} {quote(absolute(path))} ]").exit_code == 0


def listing(
    folder: str, *, recursive: bool = True, digests: bool = False, skipping: Sequence[str] = ()
) -> Query[list[FileInfo]]:
    """As `Files.list`. `skipping` holds `find -path` patterns of folders to leave out."""
    folder = absolute(folder)
    # The slash makes find enter a folder that is a link, as /sdcard is.
    find = f"find {quote(folder + '/')}"
    find += "".join(f" -path {quote(pattern)} -prune -o" for pattern in skipping)
    # Last, since in toybox a depth holds only on its own side of an -o.
    find += " -mindepth 1" if recursive else " -mindepth 1 -maxdepth 1"
    command = rf"printf '\0\0' && {find} -printf '%M %s %T@ %p\0'"
    if digests:
        command += f" && {find} -type f -exec md5sum {{}} +"
    # find fails when a file goes while it works. Two NULs mark the start of each attempt.
    attempts = f"for attempt in 1 2 3 4 5; do {command} && break; done"
    return Query(f"if [ -d {quote(folder)} ]; then {attempts}; fi", _parse_listing)


def _parse_listing(output: str) -> list[FileInfo]:
    *records, sums = output.rpartition("\0\0")[2].split("\0")
    digest_of = {posixpath.normpath(line[34:]): line[:32] for line in sums.split("\n") if line}
    entries = []
    for record in records:
        mode, size, mtime, path = record.split(" ", 3)
        path = posixpath.normpath(path)
        is_dir = mode.startswith("d")
        # toybox does not pad the nanoseconds: 1.05 s is printed as 1.50000000.
        seconds, _, nanoseconds = mtime.partition(".")
        modified = int(seconds) + int(nanoseconds or 0) / 1e9
        entries.append(FileInfo(path, is_dir, int(size), modified, digest_of.get(path)))
    return sorted(entries, key=lambda entry: entry.path)


def scan_media_command(path: str = device_constants.EMULATOR_DATA) -> str:
    path = re.sub(r"^/sdcard\b", _STORAGE, absolute(path))
    return (
        "am broadcast -a android.intent.action.MEDIA_SCANNER_SCAN_FILE"
        f" -d {quote('file://' + urllib.parse.quote(path))}"
    )


def _below_root(path: str) -> str:
    if absolute(path) == "/":
        raise ValueError("Refusing to delete the device's root folder.")
    return absolute(path)


def _hand_to_app(path: str) -> list[str]:
    """Commands that let an app use what root has created in its folders."""
    if match := _APP_DATA.match(path):
        home = quote(match[0])
        return [f'chown -R "$(stat -c %u:%g {home})" {home}', f"restorecon -RD {home}"]
    if _APP_SHARED_DATA.match(path):
        return [label_command(path)]
    return []


def label_command(path: str) -> str:
    """Lets an app read a file in its folder of shared storage, where that takes a label."""
    return f"{{ chcon u:object_r:media_rw_data_file:s0 {quote(path)} || true; }}"
