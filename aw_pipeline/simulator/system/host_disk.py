"""Notices when the host's disk fills. That is a failure of the whole phone, not of an app."""

import errno
import shutil
import sqlite3
from pathlib import Path

# SQLite gives back what a failed write took, so a disk that was full can have this much free.
_MIN_FREE_BYTES = 1 << 20


class HostDisk:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._has_refused = False

    def note(self, error: BaseException) -> None:
        """Remembers an error that came from a lack of room, since an app may swallow it."""
        if isinstance(error, OSError):
            self._has_refused |= error.errno in (errno.ENOSPC, errno.EDQUOT)
        else:
            self._has_refused |= getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL

    def is_full(self) -> bool:
        return self._has_refused or shutil.disk_usage(self.folder).free < _MIN_FREE_BYTES
