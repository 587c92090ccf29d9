"""Debian's Firefox, driven by WebDriver BiDi. Playwright drives only a build of its own."""

import base64
import contextlib
import io
import itertools
import json
import re
import shutil
import subprocess

import pytest
from PIL import Image
from websockets.sync.client import connect

from aw_pipeline.env.launch.guarded_process import GuardedProcess
from aw_pipeline.env.waits import poll


class Tab:
    def __init__(self, socket):
        self._socket, self._ids = socket, itertools.count()
        self._call("session.new", capabilities={})
        self._context = self._call("browsingContext.create", type="tab")["context"]

    def goto(self, url):
        self._call("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, expression):
        target = {"context": self._context}
        reply = self._call(
            "script.evaluate", expression=expression, target=target, awaitPromise=False
        )
        return reply["result"].get("value")

    def screenshot(self):
        reply = self._call("browsingContext.captureScreenshot", context=self._context)
        return Image.open(io.BytesIO(base64.b64decode(reply["data"])))

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        reply = json.loads(self._socket.recv(120))
        assert reply["type"] == "success", reply
        return reply["result"]


@contextlib.contextmanager
def firefox_tab(folder):
    if not (program := shutil.which("firefox-esr")):
        pytest.skip("needs a Firefox that plays H.264: apt install firefox-esr libavcodec59")
    (folder / "user.js").write_text('user_pref("network.dns.disabled", true);\n')
    command = [program, "--headless", "--profile", str(folder), "--remote-debugging-port", "0"]
    with (log := folder / "log").open("w") as output:
        firefox = GuardedProcess(
            command,
            grace_s=0,
            env={"HOME": str(folder), "PATH": "/usr/bin:/bin"},
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        address = poll(lambda: re.search(r"ws://\S+(?=\n)", log.read_text()), 120)
        assert address, log.read_text()
        with connect(f"{address[0]}/session", proxy=None, max_size=None, open_timeout=120) as ws:
            yield Tab(ws)
    finally:
        firefox.kill()
