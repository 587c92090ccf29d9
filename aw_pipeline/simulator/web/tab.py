"""One Chromium tab, driven over the DevTools protocol. Runs on the browser's thread."""

import base64
import functools
import json
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

from aw_pipeline.simulator.web.errors import WebError
from aw_pipeline.simulator.web.site import ORIGIN, Site

if TYPE_CHECKING:
    from playwright import async_api

Point = tuple[float, float]  # in CSS pixels, from the viewport's corner

_SCRIPTS = ("clock.js", "tree.js", "controls.js", "view.js")
_NO_PEER_CONNECTIONS = "delete window.RTCPeerConnection; delete window.webkitRTCPeerConnection;"
# Reopening a document drops its listeners, so that it stores nothing more as it unloads.
_LEAVE_NOTHING = """
    try { document.open(); document.close() } catch {}
    name = ''; try { sessionStorage.clear() } catch {}"""
_MOVES_IN_A_DRAG = 18  # as many as a swipe of 300 ms makes on Android
_NAVIGATIONS_FOLLOWED = 5


class Tab:
    def __init__(self, page: "async_api.Page", session: "async_api.CDPSession") -> None:
        self.page = page
        self.visits = 0
        self._session = session
        self._site: Site | None = None
        self._script_id: str | None = None
        self._touch_time = time.time()

    @classmethod
    async def open(cls, context: "async_api.BrowserContext") -> "Tab":
        page = await context.new_page()
        tab = cls(page, await context.new_cdp_session(page))
        await context.route("**/*", tab._answer)
        await context.add_init_script(_NO_PEER_CONNECTIONS)
        page.on("popup", lambda popup: popup.close())
        page.on("filechooser", lambda chooser: None)  # with a listener, the host's never opens
        await tab._session.send("Page.enable")
        return tab

    async def begin_visit(self, site: Site, now_ms: int, time_zone: str) -> "Tab":
        """Clears what earlier pages stored, and sets the files and the time for the next."""
        send = self._session.send
        if self._script_id is not None:
            await self.evaluate(_LEAVE_NOTHING)
            await send("Storage.clearDataForOrigin", {"origin": ORIGIN, "storageTypes": "all"})
            await send("Page.removeScriptToEvaluateOnNewDocument", {"identifier": self._script_id})
        source = f"(() => {{ const START_MS = {now_ms};\n{_script()} }})();"
        added = await send("Page.addScriptToEvaluateOnNewDocument", {"source": source})
        await send("Emulation.setTimezoneOverride", {"timezoneId": time_zone})
        self._site, self._script_id = site, added["identifier"]
        self.visits += 1
        return self

    async def go_to(self, url: str) -> None:
        await self.page.goto(url, timeout=0)  # the caller has the timeout
        await self._session.send("Page.resetNavigationHistory")

    async def evaluate(self, expression: str) -> Any:
        reply = await self._session.send(
            "Runtime.evaluate",
            {"expression": expression, "awaitPromise": True, "returnByValue": True},
        )
        if details := reply.get("exceptionDetails"):
            raise WebError(details.get("exception", {}).get("description", details["text"]))
        return reply["result"].get("value")

    async def settle(self, run_ms: int) -> Any:
        """Lets the page's clock run, and describes the page that is then showing."""
        from playwright.async_api import Error

        expression = f"__phone.settle({run_ms})"
        for _ in range(_NAVIGATIONS_FOLLOWED):
            try:
                return json.loads(await self.evaluate(expression))
            except Error:  # the page has given way to another
                await self.page.wait_for_load_state()
        return json.loads(await self.evaluate(expression))

    async def has_earlier_page(self) -> bool:
        history = await self._session.send("Page.getNavigationHistory")
        return bool(history["currentIndex"] > 0)

    async def resize(self, width: int, height: int, scale: float) -> None:
        metrics = {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": False}
        await self._session.send("Emulation.setDeviceMetricsOverride", metrics)

    async def screenshot(self) -> bytes:
        reply = await self._session.send("Page.captureScreenshot", {"optimizeForSpeed": True})
        return base64.b64decode(reply["data"])

    async def tap(self, point: Point) -> None:
        await self._touch("touchStart", point, after_s=1)
        await self._touch("touchEnd", None, after_s=0.05)

    async def drag(self, start: Point, end: Point) -> None:
        await self._touch("touchStart", start, after_s=1)
        for move in range(1, _MOVES_IN_A_DRAG + 1):
            part = move / _MOVES_IN_A_DRAG
            point = start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part
            await self._touch("touchMove", point, after_s=0.05)
        # The finger rests before it lifts, so that a scroll never turns into a fling.
        await self._touch("touchEnd", None, after_s=1)

    async def _answer(self, route: "async_api.Route") -> None:
        await (self._site.answer(route) if self._site else route.abort())

    async def _touch(self, kind: str, point: Point | None, after_s: float) -> None:
        # Stamped by us, so that the host's speed cannot make two taps into a double tap.
        self._touch_time = max(self._touch_time, time.time()) + after_s
        points = [{"x": point[0], "y": point[1]}] if point else []
        event = {"type": kind, "touchPoints": points, "timestamp": self._touch_time}
        await self._session.send("Input.dispatchTouchEvent", event)


@functools.cache
def _script() -> str:
    folder = Path(__file__).with_name("scripts")
    return "\n".join((folder / name).read_text("utf-8") for name in _SCRIPTS)
