"""What the tests of Dagster's pages share."""

import contextlib
import shutil
import socket
import urllib.error
import urllib.request

from playwright.sync_api import sync_playwright

CODE = "/locations/aw_pipeline.definitions"
EDITORS = "[...document.querySelectorAll('.CodeMirror')].map(node => node.CodeMirror)"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def fetch(url, **headers):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with opener.open(urllib.request.Request(url, headers=headers), timeout=60) as response:
            return response.status, response.read()
    except urllib.error.HTTPError as error:
        return error.code, b""
    except OSError:
        return None, b""


@contextlib.contextmanager
def open_page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell") or shutil.which("chromium"),
            # Not `page.route`, which holds every request back while the test polls for a file.
            args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        )
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        page.set_default_timeout(90_000)
        yield page
