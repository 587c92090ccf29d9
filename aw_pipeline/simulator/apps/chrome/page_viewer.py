"""What Chrome and the HTML Viewer share: a web page from shared storage."""

import errno
import functools
import re
import urllib.parse

from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.files_layout import SHARED_STORAGE
from aw_pipeline.simulator.system.intent import ACTION_VIEW, Intent
from aw_pipeline.simulator.ui import App, Host
from aw_pipeline.simulator.web import Site, WebPage, find_chromium

MAX_FILE_BYTES = 20 << 20

_DOCUMENT = re.compile(r"content://[\w.]+/document/(?:raw|(primary))(?::|%3A)(.+)")


class PageViewer(App):
    in_system_image = True

    def __init__(self, system: System, host: Host) -> None:
        super().__init__(system, host)
        self.page = WebPage(Site(functools.partial(_read_shared_file, system)), system.clock)

    @classmethod
    def can_run(cls) -> bool:
        return find_chromium() is not None

    @classmethod
    def handles(cls, intent: Intent) -> bool:
        is_page = intent.mime_type == "text/html" and path_in(intent.data) is not None
        return intent.action == ACTION_VIEW and is_page

    def show_file(self, path: str) -> None:
        """The path may be escaped, as in a URL, or bare."""
        self.page.load(path if self.system.files.exists(path) else urllib.parse.unquote(path))

    def on_stop(self) -> None:
        self.page.close()


def path_in(address: str | None) -> str | None:
    """The file that a file or document address names, still escaped."""
    if address and address.lower().startswith("file:///"):
        return address[len("file://") :]
    if document := _DOCUMENT.fullmatch(address or ""):
        return f"{SHARED_STORAGE}/{document[2]}" if document[1] else document[2]
    return None


def _read_shared_file(system: System, path: str) -> bytes:
    if not system.files.resolve(path).startswith(f"{SHARED_STORAGE}/"):
        raise PermissionError(errno.EACCES, "Outside shared storage", path)
    if system.files.stat(path).size > MAX_FILE_BYTES:
        raise OSError(errno.EFBIG, "Too large", path)
    return system.files.read_bytes(path)
