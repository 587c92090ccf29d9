"""A display that passes everything on to another, for a fault to override."""

from aw_pipeline.simulator.system.display import Display, RecentTask, Window
from aw_pipeline.simulator.system.frame import Frame
from aw_pipeline.simulator.system.intent import BroadcastResult, Intent


class DisplayWrapper:
    def __init__(self, display: Display) -> None:
        self._display = display

    def frame(self) -> Frame:
        return self._display.frame()

    def windows(self) -> list[Window]:
        return self._display.windows()

    def is_moving(self) -> bool:
        return self._display.is_moving()

    def invalidate(self) -> None:
        self._display.invalidate()

    def tap(self, x: int, y: int) -> None:
        self._display.tap(x, y)

    def swipe(self, x1: int, y1: int, x2: int, y2: int, duration_ms: int) -> None:
        self._display.swipe(x1, y1, x2, y2, duration_ms)

    def key(self, keycode: int, *, ctrl: bool = False, shift: bool = False) -> None:
        self._display.key(keycode, ctrl=ctrl, shift=shift)

    def type_text(self, text: str) -> None:
        self._display.type_text(text)

    def commit_text(self, text: str) -> None:
        self._display.commit_text(text)

    def start(self, intent: Intent) -> RecentTask | None:
        return self._display.start(intent)

    def broadcast(self, intent: Intent) -> BroadcastResult:
        return self._display.broadcast(intent)

    def force_stop(self, package: str) -> None:
        self._display.force_stop(package)

    def recent_tasks(self) -> list[RecentTask]:
        return self._display.recent_tasks()

    def remove_task(self, task_id: int) -> None:
        self._display.remove_task(task_id)
