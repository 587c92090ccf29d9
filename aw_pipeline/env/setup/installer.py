"""Installs APKs, and keeps their hashes on the device so that every later run can report them."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from aw_pipeline.env.controls.snapshots import STORE
from aw_pipeline.env.errors import DeviceError, SetupError
from aw_pipeline.env.setup.downloads import Downloads, sha256

if TYPE_CHECKING:
    from aw_pipeline.env.transport.adb import Adb

_RECORD = f"{STORE}/installed_files.json"
# Version 0.1 kept it here, where it lasts until the next boot.
_OLD_RECORD = "/data/data/android_world/installed_files.json"


def installed_hashes(adb: Adb) -> dict[str, str]:
    """The SHA-256 of each file that set-up has put on the device, by file name."""
    try:
        return dict(json.loads(adb.pull(_RECORD) or adb.pull(_OLD_RECORD) or b"{}"))
    except (ValueError, TypeError):
        return {}


class Installer:
    def __init__(self, adb: Adb, downloads: Downloads) -> None:
        self._adb = adb
        self.downloads = downloads

    def install(self, package: str, file_names: Sequence[str], flags: str = "") -> None:
        """Installs afresh, from the first of the files that fits the device's processor."""
        for name in file_names:
            content = self.downloads.get(name)
            # Unlike `pm clear`, this also forgets all-files access and default-app roles.
            self._adb.run(f"pm uninstall {package}", timeout_s=120)
            reply = self._adb.install(content, flags)
            if reply.startswith("Success"):
                self.record(name, content)
                return
            if "NO_MATCHING_ABIS" not in reply:
                break
        raise DeviceError(f"Android refused {name}: {reply[:300]}")

    def install_file(self, path: str) -> None:
        """Installs or updates a user's own app, with all its permissions."""
        file = Path(os.path.expanduser(path))
        content = file.read_bytes()
        if not (reply := self._adb.install(content, "-r -t -g")).startswith("Success"):
            raise SetupError(f"Android refused {file.name}: {reply[:300]}")
        self.record(file.name, content)

    def record(self, name: str, content: bytes) -> None:
        hashes = installed_hashes(self._adb) | {name: sha256(content)}
        self._adb.push(json.dumps(hashes, sort_keys=True).encode(), _RECORD, 0)
