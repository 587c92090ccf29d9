"""The phone's file tree: real files under one host folder, addressed by device paths."""

from __future__ import annotations

import builtins
import contextlib
import copy
import errno
import os
import posixpath
import shutil
import stat
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from aw_pipeline.simulator.system import files_layout as layout
from aw_pipeline.simulator.system.files_layout import (
    SHARED_STORAGE,
    SHELL_TMP,
    file_error,
    is_within,
)
from aw_pipeline.simulator.system.host_disk import HostDisk

MAX_FILE_BYTES = 1 << 30
_MAX_DEPTH = 64
_MOUNT_POINTS = (SHARED_STORAGE, *layout.DATA_ROOTS, "/data/local", "/data/media", "/data/user")
_HAS_FD_LINKS = hasattr(os, "O_PATH") and os.path.isdir("/proc/self/fd")


class FileInfo(NamedTuple):
    path: str  # absolute, with aliases resolved
    is_dir: bool
    size: int
    mtime_ns: int  # on the phone's clock
    mode: int  # permission bits only
    owner: str
    group: str

    @property
    def name(self) -> str:
        return posixpath.basename(self.path)

    @property
    def mtime(self) -> float:
        return self.mtime_ns / 1e9

    @property
    def st_mode(self) -> int:
        return self.mode | (stat.S_IFDIR if self.is_dir else stat.S_IFREG)


class _Access(NamedTuple):
    mode: int
    owner: str
    group: str


class FileSystem:
    """Device paths in, `OSError` with the device path out.

    The instance that the system holds may do anything, and what it creates belongs to the owner
    of the enclosing folder, as an app's files do. `as_user` gives adb's view of the same tree.
    Owners and modes live in memory, since the host's user may not be able to set them.
    """

    def __init__(self, root: Path | str, now: Callable[[], float] = time.time) -> None:
        """`now` gives the phone's time in seconds since the epoch."""
        self.root = Path(root).resolve()
        self.now = now
        self.user: str | None = None
        self.cwd = "/"
        self.host_disk = HostDisk(self.root)
        self._root = str(self.root)
        self._access = {
            "/": _Access(0o755, "root", "root"),
            "/data": _Access(0o771, "system", "system"),
            SHELL_TMP: _Access(0o771, "shell", "shell"),
        }
        for folder in layout.STANDARD_FOLDERS:
            os.makedirs(self._root + folder, exist_ok=True)

    def as_user(self, user: str, cwd: str = "/") -> FileSystem:
        """The same tree with the rights of `root` or `shell`, and relative paths from `cwd`."""
        view = copy.copy(self)
        view.user, view.cwd = user, cwd
        return view

    def resolve(self, path: str, *, write: bool = False) -> str:
        """The one true device path of a file, which need not exist. All access goes through it."""
        given = layout.absolute(path, self.cwd)
        real = layout.without_alias(given)
        if self.user not in (None, "root"):
            is_app_data = any(is_within(real, root) for root in layout.DATA_ROOTS)
            private = is_app_data or is_within(given, "/data/media")
            if private or (write and not (_is_shared(real) or is_within(real, SHELL_TMP))):
                raise file_error(errno.EACCES, path)
        if write and not (_is_shared(real) or real.startswith("/data/")):
            raise file_error(errno.EROFS, path)
        parts = real.split("/")[1:]
        if len(parts) > _MAX_DEPTH:
            raise file_error(errno.ENAMETOOLONG, path)
        if self._is_stored_as(real):
            return real
        found = ""
        for index, part in enumerate(parts):
            try:
                name = self._stored_name(found, part)
            except OSError as error:
                raise file_error(error.errno or errno.EIO, path) from None
            if name is None:
                return "/".join([found, *parts[index:]])
            found = f"{found}/{name}"
        return found

    def host_path(self, path: str) -> Path:
        """Where the file is on the host, for libraries that open it themselves."""
        return Path(self._root + self.resolve(path))

    def exists(self, path: str) -> bool:
        return self._host_is(os.path.exists, path)

    def is_dir(self, path: str) -> bool:
        return self._host_is(os.path.isdir, path)

    def is_file(self, path: str) -> bool:
        return self._host_is(os.path.isfile, path)

    def link_target(self, path: str) -> str | None:
        """What `path` points to, if Android has a symbolic link there."""
        if path.endswith(("/", ".")):
            return None
        return layout.LINKS.get(layout.absolute(path, self.cwd))

    def stat(self, path: str) -> FileInfo:
        with self._blame(path):
            return self._info(self.resolve(path))

    def list(self, path: str) -> builtins.list[str]:
        """The names in a folder, sorted."""
        return self._names(self.resolve(path), path)

    def entries(self, path: str) -> builtins.list[FileInfo]:
        """What is in a folder, sorted by name."""
        folder = self.resolve(path).rstrip("/")
        found = []
        for name in self._names(folder, path):
            # SQLite's side files come and go while a folder is being read.
            with contextlib.suppress(FileNotFoundError):
                found.append(self._info(f"{folder}/{name}"))
        return found

    def walk(self, path: str) -> Iterator[FileInfo]:
        """Everything below a folder, parents first."""
        for entry in self.entries(path):
            yield entry
            if entry.is_dir:
                yield from self.walk(entry.path)

    def read_bytes(self, path: str) -> bytes:
        with self._blame(path), open(self._root + self.resolve(path), "rb", buffering=0) as file:
            return file.read()

    def read_text(self, path: str) -> str:
        return self.read_bytes(path).decode(errors="replace")

    def write_bytes(
        self,
        path: str,
        data: bytes,
        *,
        append: bool = False,
        parents: bool = False,
        mtime: float | None = None,
    ) -> None:
        real = self.resolve(path, write=True)
        host = self._root + real
        if parents:
            self.mkdir(posixpath.dirname(real), parents=True)
        is_new = not os.path.exists(host)
        with self._blame(path):
            if len(data) + (os.path.getsize(host) if append and not is_new else 0) > MAX_FILE_BYTES:
                raise file_error(errno.EFBIG, path)
            if real.endswith("-shm") and not (append or is_new):
                os.unlink(host)  # SQLite may have it mapped, so shortening it would be a bus error
            with open(host, "ab" if append else "wb") as file:
                file.write(data)
            self._stamp(real, mtime)
        if is_new:
            self._note_created(real, 0o666)

    def write_text(self, path: str, text: str, *, parents: bool = False) -> None:
        self.write_bytes(path, text.encode(errors="surrogateescape"), parents=parents)

    def mkdir(self, path: str, *, parents: bool = False) -> None:
        """With `parents`, acts as `mkdir -p`: an existing folder is no error."""
        if parents and self.is_dir(path):
            return
        real = self.resolve(path, write=True)
        with self._blame(path):
            if parents:
                self.mkdir(posixpath.dirname(real), parents=True)
            os.mkdir(self._root + real)
        self._stamp(real)
        self._note_created(real, 0o777)

    def remove(self, path: str, *, recursive: bool = False, missing_ok: bool = False) -> None:
        """Removes a file or an empty folder; with `recursive`, any folder."""
        real = self._movable(path)
        host = self._root + real
        with self._blame(path):
            if not os.path.isdir(host):
                if os.path.exists(host) or not missing_ok:
                    os.unlink(host)
            elif recursive:
                shutil.rmtree(host)
            else:
                os.rmdir(host)
        self._take_access(real)

    def rename(self, source: str, target: str) -> None:
        """Moves a file or folder to exactly `target`, replacing a file that is there."""
        old, new = self._movable(source), self._movable(target)
        if old == new:  # perhaps a change of letter case
            name = posixpath.basename(layout.absolute(target, self.cwd))
            new = posixpath.join(posixpath.dirname(new), name)
        with self._blame(source):
            self._info(old)  # pins the time, which the move would make unrecognisable
            os.rename(self._root + old, self._root + new)
        moved = self._take_access(old)
        self._take_access(new)
        self._access.update({new + key[len(old) :]: access for key, access in moved.items()})

    def copy(self, source: str, target: str, *, preserve: bool = False) -> None:
        """Copies a file, or merges a folder, to exactly `target`.

        `preserve` keeps times, modes and owners, as `cp -a` does.
        """
        info, new = self.stat(source), self.resolve(target, write=True)
        if is_within(new, info.path):
            raise file_error(errno.EINVAL, target)
        if info.is_dir:
            if not os.path.isdir(self._root + new):
                self.mkdir(target)
            for entry in self.entries(source):
                self.copy(entry.path, f"{new}/{entry.name}", preserve=preserve)
        else:
            self.write_bytes(target, self.read_bytes(source))
        if preserve:
            os.utime(self._root + new, ns=(info.mtime_ns, info.mtime_ns))
            self._access[new] = _Access(info.mode, info.owner, info.group)

    def set_mtime(self, path: str, mtime: float | None = None) -> None:
        """Sets the modification time, by default to the phone's present time."""
        with self._blame(path):
            self._stamp(self.resolve(path, write=True), mtime)

    def chmod(self, path: str, mode: int) -> None:
        """Has no visible effect on shared storage, where modes and owners are synthetic."""
        self.resolve(path, write=True)
        info = self.stat(path)
        self._access[info.path] = _Access(mode & 0o7777, info.owner, info.group)

    def chown(self, path: str, owner: str | None, group: str | None = None) -> None:
        """Owner and group are names such as `u0_a123`; `None` keeps the present one."""
        self.resolve(path, write=True)
        info = self.stat(path)
        if self.user not in (None, "root"):
            raise file_error(errno.EPERM, path)
        self._access[info.path] = _Access(info.mode, owner or info.owner, group or info.group)

    @contextlib.contextmanager
    def _blame(self, path: str) -> Iterator[None]:
        """Keeps host paths out of errors."""
        try:
            yield
        except OSError as error:
            self.host_disk.note(error)
            raise file_error(error.errno or errno.EIO, path) from None

    def _is_stored_as(self, real: str) -> bool:
        """A shortcut on Linux, which can name the file that a path leads to, links followed."""
        if not _HAS_FD_LINKS:
            return False
        try:
            handle = os.open(self._root + real, os.O_PATH)
        except OSError:
            return False
        try:
            return os.readlink(f"/proc/self/fd/{handle}") == self._root + real
        finally:
            os.close(handle)

    def _names(self, real: str, path: str) -> builtins.list[str]:
        with self._blame(path), os.scandir(self._root + real) as scan:
            return sorted(entry.name for entry in scan if not entry.is_symlink())

    def _stored_name(self, folder: str, name: str) -> str | None:
        try:
            mode = os.lstat(f"{self._root}{folder}/{name}").st_mode
        except FileNotFoundError:
            if _is_shared(folder):
                for other in os.listdir(self._root + folder):
                    if other != name and other.lower() == name.lower():
                        return self._stored_name(folder, other)
            return None
        if stat.S_ISLNK(mode):  # the phone makes none, so it was planted from the host
            raise file_error(errno.EACCES, name)
        return name

    def _host_is(self, predicate: Callable[[str], bool], path: str) -> bool:
        try:
            return predicate(self._root + self.resolve(path))
        except OSError:
            return False

    def _movable(self, path: str) -> str:
        real = self.resolve(path, write=True)
        if real in _MOUNT_POINTS:
            raise file_error(errno.EBUSY, path)
        return real

    def _info(self, real: str) -> FileInfo:
        status = os.lstat(self._root + real)
        mtime_ns = status.st_mtime_ns
        if mtime_ns == status.st_ctime_ns:
            # Last written by the host's kernel (SQLite, or a folder's change), not stamped by us.
            mtime_ns = self._stamp(real, self.now() - (time.time() - status.st_mtime))
        is_dir = stat.S_ISDIR(status.st_mode)
        size = 4096 if is_dir else status.st_size
        return FileInfo(real, is_dir, size, mtime_ns, *self._access_of(real, is_dir))

    def _stamp(self, real: str, mtime: float | None = None) -> int:
        mtime_ns = round((self.now() if mtime is None else mtime) * 1e6) * 1000
        os.utime(self._root + real, ns=(mtime_ns, mtime_ns))
        return mtime_ns

    def _access_of(self, real: str, is_dir: bool) -> _Access:
        if _is_shared(real):
            return _Access(0o2770 if is_dir else 0o660, "u0_a158", "media_rw")
        if real in self._access:
            return self._access[real]
        while real not in self._access:
            real = posixpath.dirname(real)
        return self._access[real]._replace(mode=0o771 if is_dir else 0o660)

    def _note_created(self, real: str, mode: int) -> None:
        if self.user is None or _is_shared(real):
            self._access.pop(real, None)
        else:
            self._access[real] = _Access(mode, self.user, self.user)

    def _take_access(self, real: str) -> dict[str, _Access]:
        prefix = real + "/"
        keys = [key for key in tuple(self._access) if key == real or key.startswith(prefix)]
        return {key: self._access.pop(key) for key in keys}


def _is_shared(real: str) -> bool:
    return is_within(real, SHARED_STORAGE)
