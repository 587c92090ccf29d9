"""The MiniWoB app: one page of the `miniwob` package at a time, driven by intents."""

import json
import re

from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.intent import BroadcastResult, Intent
from aw_pipeline.simulator.ui import Activity, App, Column, Host, Theme, Widget, empty_state
from aw_pipeline.simulator.ui.fonts import package_folder
from aw_pipeline.simulator.ui.geometry import GESTURE_BAR, STATUS_BAR, dp
from aw_pipeline.simulator.web import Site, WebActivity, WebPage, find_chromium

_PACKAGE = "com.google.androidenv.miniwob"
_SCALE = 5
_TOP_MARGIN = 10
_PAGE_HEIGHT = GESTURE_BAR.top - STATUS_BAR.bottom - dp(_TOP_MARGIN)
_RESULT_OK = -1
_RENAMED_PAGES = {"drag-item": "drag-circle"}
_QUESTIONS = {
    f"{_PACKAGE}.app.GET_UTTERANCE_ACTION": "window.episodeUtterance ?? ''",
    f"{_PACKAGE}.app.GET_REWARD_ACTION": (
        "window.WOB_DONE_GLOBAL ? String(WOB_RAW_REWARD_GLOBAL) : ''"
    ),
}
# The Android app's pages are white, and have no start button, scoreboard or click marks.
_LOOK_AS_ON_ANDROID = b"""
body { background-color: white; }
#sync-task-cover, #click-canvas, #reward-display { display: none !important; }
"""
# The timers are cancelled but keep their ids: these pages give no reward without one.
_START_EPISODE = """
if (window.core) {
  Math.seedrandom(...%s);
  core.startEpisodeReal();
  clearTimeout(core.EP_TIMER);
  clearInterval(core.CD_TIMER);
  window.episodeUtterance = core.getUtterance().utterance ?? core.getUtterance();
}
"""


class MiniWob(App):
    package = _PACKAGE
    label = "Miniwob App"
    main_activity = f"{_PACKAGE}.app.MainActivity"
    icon = "web"
    icon_color = "#c9a800"
    theme = Theme(background="#ffffff", bar="#ffffff")

    def __init__(self, system: System, host: Host) -> None:
        super().__init__(system, host)
        self.page = WebPage(Site(_read_asset), system.clock, _SCALE, _PAGE_HEIGHT)

    @classmethod
    def can_run(cls) -> bool:
        return find_chromium() is not None

    def launch(self, intent: Intent) -> Activity[App]:
        return TaskPage(self, intent)

    def on_broadcast(self, intent: Intent, in_foreground: bool) -> BroadcastResult | None:
        if not in_foreground or intent.action not in _QUESTIONS:
            return None
        answer = self.page.read(_QUESTIONS[intent.action])
        return None if self.page.failure else BroadcastResult(_RESULT_OK, answer or "")

    def on_stop(self) -> None:
        self.page.close()


class TaskPage(WebActivity[MiniWob]):
    def __init__(self, app: MiniWob, intent: Intent) -> None:
        super().__init__(app, app.page)
        self._has_task = False
        self._configure(intent)

    def build(self) -> Widget:
        if not self._has_task:
            return empty_state("No task is loaded", "web")
        return Column([self.web_view()], padding=(0, _TOP_MARGIN, 0, 0))

    def on_new_intent(self, intent: Intent) -> bool:
        self._configure(intent)
        if "reset" in intent.extras:
            # The real app has no `seed` extra, and draws every problem at random.
            seed = [str(intent.extras["seed"])] if "seed" in intent.extras else []
            self.page.run(_START_EPISODE % json.dumps(seed))
        return True

    def on_back(self) -> None:
        """Does nothing, as in the real app."""

    def _configure(self, intent: Intent) -> None:
        if name := _task_in(str(intent.extras.get("RL_TASK_APP_CONFIG", ""))):
            self._has_task = True
            self.overlays.clear()
            self.focus(None)
            self.page.load(f"/miniwob/{_RENAMED_PAGES.get(name, name)}.html")


def _task_in(config: str) -> str | None:
    try:
        name = json.loads(config)["task"]
    except (ValueError, KeyError, TypeError):
        return None
    return name if isinstance(name, str) and re.fullmatch(r"[\w-]{1,100}", name) else None


def _read_asset(path: str) -> bytes:
    content = (package_folder("miniwob") / "html" / path.lstrip("/")).read_bytes()
    return content + _LOOK_AS_ON_ANDROID if path == "/core/core.css" else content
