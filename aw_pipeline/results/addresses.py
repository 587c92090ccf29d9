"""Where the viewer serves a results folder, and whether it is running."""

import hashlib
import http.client
import os
import zlib
from pathlib import Path
from urllib.parse import quote

from aw_pipeline.results.home import Home

LOOPBACK = "127.0.0.1"
FOLDER_ID_ROUTE = "/folder-id"
_PROBE_TIMEOUT_S = 2


def files_port(home: Home) -> int:
    """The same for a results folder every time, because links are stored with past runs."""
    chosen = os.environ.get("AW_FILES_PORT", "").strip()
    if chosen.isdecimal() and 0 < int(chosen) < 2**16:
        return int(chosen)
    return 20_000 + zlib.crc32(bytes(home.root)) % 10_000


def viewer_url(home: Home) -> str:
    """The viewer's first page, which shows the devices that are playing."""
    return f"http://{LOOPBACK}:{files_port(home)}/"


def url_of(home: Home, path: Path) -> str:
    """Where the viewer serves a file of the results folder."""
    return viewer_url(home) + quote(home.relative(path))


def folder_id(home: Home) -> str:
    """Tells this folder's viewer from anything else on its port, without giving the path away."""
    return hashlib.sha256(bytes(home.root)).hexdigest()


def viewer_is_running(home: Home, port: int | None = None) -> bool:
    """Whether the viewer of this very folder answers, by default on the folder's own port."""
    connection = http.client.HTTPConnection(LOOPBACK, port or files_port(home), _PROBE_TIMEOUT_S)
    try:
        connection.request("GET", FOLDER_ID_ROUTE)
        return connection.getresponse().read(100) == folder_id(home).encode()
    except (OSError, http.client.HTTPException):
        return False
    finally:
        connection.close()
