"""Stand-in APKs, which hold only a package's name, and a loopback server that hands them out."""

import contextlib
import functools
import http.server
import threading
import zipfile
from pathlib import Path

from aw_pipeline.env import app_catalog
from aw_pipeline.env.setup.downloads import FORWARDER_APK
from aw_pipeline.env.transport import forwarder


def write_apks(folder):
    folder.mkdir(exist_ok=True)
    packages = {name: app.package for app in app_catalog.APPS for name in app.apks}
    for name, package in (packages | {FORWARDER_APK: forwarder.PACKAGE}).items():
        with zipfile.ZipFile(folder / name, "w") as apk:
            apk.writestr("AndroidManifest.xml", package)
    for path in (path for app in app_catalog.APPS for path in app.data_files):
        (folder / Path(path).name).write_bytes(b"a stand-in map")
    return folder


class _Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path.lstrip("/"))
        super().do_GET()

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serving_apks(folder):
    """The server has `url`, `folder` and the names that were asked for, as `requests`."""
    handler = functools.partial(_Handler, directory=write_apks(folder))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.folder, server.requests = folder, []
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
