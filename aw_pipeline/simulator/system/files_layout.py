"""Where things are on an Android 13 phone: path aliases, standard folders and users."""

import errno
import functools
import os
import re

SHARED_STORAGE = "/storage/emulated/0"
SHELL_TMP = "/data/local/tmp"
# Each app has a folder in both. The second is readable before the phone has been unlocked.
APP_DATA, DEVICE_PROTECTED_DATA = DATA_ROOTS = "/data/data", "/data/user_de/0"

# Symbolic links on Android, so `find /sdcard` does not descend while `find /sdcard/` does.
LINKS = {"/sdcard": "/storage/self/primary", "/storage/self/primary": SHARED_STORAGE}
_ALIASES = {
    "/sdcard": SHARED_STORAGE,
    "/storage/self/primary": SHARED_STORAGE,
    "/data/media/0": SHARED_STORAGE,
    "/data/user/0": "/data/data",
}
_SHARED_FOLDERS = (
    "Alarms Android/data Android/media Android/obb Audiobooks DCIM Documents Download Movies "
    "Music Notifications Pictures Podcasts Recordings Ringtones"
)
STANDARD_FOLDERS = (
    *DATA_ROOTS,
    SHELL_TMP,
    *(f"{SHARED_STORAGE}/{name}" for name in _SHARED_FOLDERS.split()),
    # Empty mount points, so that a listing of the parent shows each alias.
    *_ALIASES,
)

_SYSTEM_IDS = {
    "root": 0,
    "system": 1000,
    "radio": 1001,
    "bluetooth": 1002,
    "wifi": 1010,
    "sdcard_rw": 1015,
    "media_rw": 1023,
    "ext_data_rw": 1078,
    "shell": 2000,
    "everybody": 9997,
    "nobody": 9999,
}
_SYSTEM_NAMES = {number: name for name, number in _SYSTEM_IDS.items()}
_FIRST_APP_ID = 10000


def file_error(code: int, path: str) -> OSError:
    return OSError(code, os.strerror(code), path)


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip("/") + "/")


@functools.lru_cache(maxsize=1024)
def absolute(path: str, cwd: str = "/") -> str:
    """The path without `.`, `..` and doubled slashes. As on Linux, `/..` is `/`."""
    if not path or "\0" in path:
        raise file_error(errno.EINVAL if path else errno.ENOENT, path)
    parts: list[str] = []
    for part in (path if path[0] == "/" else f"{cwd}/{path}").split("/"):
        if part == "..":
            del parts[-1:]
        elif part and part != ".":
            parts.append(part)
    return "/" + "/".join(parts)


def without_alias(path: str) -> str:
    for alias, target in _ALIASES.items():
        if path.startswith(alias) and is_within(path, alias):
            return target + path[len(alias) :]
    return path


def user_id(name: str) -> int | None:
    """The number of a user or group, given by name or by number."""
    if app := re.fullmatch(r"u0_a([0-9]{1,4})", name):
        return _FIRST_APP_ID + int(app[1])
    return int(name) if re.fullmatch(r"[0-9]{1,9}", name) else _SYSTEM_IDS.get(name)


def user_name(number: int) -> str:
    if _FIRST_APP_ID <= number < 2 * _FIRST_APP_ID:
        return f"u0_a{number - _FIRST_APP_ID}"
    return _SYSTEM_NAMES.get(number, str(number))
