"""The phone's display: it sends input to what is on top, and draws the result."""

import contextlib
import math
import time
from collections.abc import Iterator

from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.display import RecentTask, Window
from aw_pipeline.simulator.system.frame import Frame
from aw_pipeline.simulator.system.intent import BroadcastResult, Intent
from aw_pipeline.simulator.ui import fling, keys
from aw_pipeline.simulator.ui.composition import Composition, compose
from aw_pipeline.simulator.ui.geometry import GESTURE_BAR, SCREEN, STATUS_BAR, Rect, dp
from aw_pipeline.simulator.ui.keyboard import Keyboard
from aw_pipeline.simulator.ui.painter import Painter
from aw_pipeline.simulator.ui.scene import Scene, TouchTarget
from aw_pipeline.simulator.ui.shade import Shade
from aw_pipeline.simulator.ui.surface import Overlay
from aw_pipeline.simulator.ui.system_bars import read_status
from aw_pipeline.simulator.ui.task_stack import TaskStack

_LONG_PRESS_MS = 400
_BACK_GESTURE_EDGE = dp(12)
_FRAMES_PER_SECOND = 10


class WindowManager:
    """Implements `Display`. Nothing is laid out or painted until someone looks."""

    def __init__(self, system: System, tasks: TaskStack) -> None:
        self.tasks = tasks
        self._system = system
        self._keyboard = Keyboard(self.type_text, self.key, system.settings)
        self._composition: Composition | None = None
        # While only a field's text has changed, the next word needs no new layout.
        self._typing_on: Composition | None = None
        self._composed_at = (0, 0)
        self._windows: list[Window] = []
        self._painter = Painter()
        tasks.open_shade = self.open_shade

    def frame(self) -> Frame:
        now = self._current()
        return self._painter.paint(now.layers, now.background)

    def windows(self) -> list[Window]:
        self._current()
        return self._windows

    def is_moving(self) -> bool:
        return self.tasks.foreground.is_moving

    def invalidate(self) -> None:
        self._composition = self._typing_on = None

    def tap(self, x: int, y: int) -> None:
        self._touch(x, y, long=False)

    def swipe(self, x1: int, y1: int, x2: int, y2: int, duration_ms: int) -> None:
        if math.dist((x1, y1), (x2, y2)) <= fling.TOUCH_SLOP:
            self._touch(x1, y1, long=duration_ms >= _LONG_PRESS_MS)
            return
        sideways = abs(x2 - x1) > abs(y2 - y1)
        if sideways and min(x1, SCREEN.right - x1) < _BACK_GESTURE_EDGE:
            self.key(keys.BACK)
            return
        with self._input() as now:
            if not sideways and y1 < STATUS_BAR.bottom and y2 > y1:
                self.open_shade()
            elif not sideways and y1 >= GESTURE_BAR.top:
                self._swipe_from_bottom()
            elif _is_outside_overlay(now, x1, y1) and _is_outside_overlay(now, x2, y2):
                now.surface.on_back()
            else:
                y1 = min(y1, GESTURE_BAR.top - 1)
                for target in _targets_at(now, x1, y1):
                    if drag := (target.drag_sideways if sideways else target.drag_upright):
                        if target.flings:
                            x2 = x1 + fling.travel(x2 - x1, duration_ms)
                            y2 = y1 + fling.travel(y2 - y1, duration_ms)
                        drag(x1, y1, x2, y2)
                        break

    def key(self, keycode: int, *, ctrl: bool = False, shift: bool = False) -> None:
        if keycode == keys.HOME:
            self._go_home()
            return
        with self._input() as now:
            activity = self.tasks.foreground
            if keycode == keys.APP_SWITCH:
                self.tasks.show_recents()
            elif keycode == keys.NOTIFICATION:
                self.open_shade()
            elif keycode in (keys.BACK, keys.ESCAPE):
                if now.keyboard:
                    now.surface.view.keyboard_shown = False
                elif not now.text_toolbar:
                    now.surface.on_back()
            elif not (now.surface is activity and activity.on_key(keycode, ctrl=ctrl, shift=shift)):
                keys.press(self._system, now.scene, keycode, ctrl=ctrl, shift=shift)

    def type_text(self, text: str) -> None:
        for number, line in enumerate(text.split("\n")):
            if number:
                self.key(keys.ENTER)
            typing_on = None
            with self._input(self._typing_on) as now:
                activity, field = self.tasks.foreground, keys.focused_field(now.scene)
                if not (now.surface is activity and activity.on_text(line)):
                    keys.type_into(now.scene, line)
                    typing_on = now if field and not field.on_change else None
            self._typing_on = typing_on

    def commit_text(self, text: str) -> None:
        with self._input() as now:
            activity, field = self.tasks.foreground, keys.focused_field(now.scene)
            if not (now.surface is activity and activity.on_text(text)) and field:
                keys.type_into(now.scene, text if field.multiline else text.replace("\n", " "))

    def start(self, intent: Intent) -> RecentTask | None:
        self.invalidate()
        self.tasks.toast = None
        return self.tasks.start(intent)

    def broadcast(self, intent: Intent) -> BroadcastResult:
        self.invalidate()
        return self.tasks.broadcast(intent)

    def force_stop(self, package: str) -> None:
        self.invalidate()
        self.tasks.force_stop(package)

    def recent_tasks(self) -> list[RecentTask]:
        return self.tasks.recent_tasks()

    def remove_task(self, task_id: int) -> None:
        self.invalidate()
        self.tasks.remove_task(task_id)

    def open_shade(self) -> None:
        """A second pull shows all of quick settings."""
        if shade := self._shade():
            shade.shows_all_tiles = True
        else:
            self.tasks.system_overlays.append(Shade(self._system, self.tasks))
        self.invalidate()

    def _shade(self) -> Shade | None:
        return next((one for one in self.tasks.system_overlays if isinstance(one, Shade)), None)

    def _swipe_from_bottom(self) -> None:
        if self._shade():
            self.tasks.system_overlays.clear()
        else:
            self._go_home()

    def _go_home(self) -> None:
        """Unlike other input, this does not depend on the screen, which need not be laid out."""
        self.tasks.toast = None
        with self.tasks.crash_guard():
            self.tasks.system_overlays.clear()
            self.tasks.go_home()
        self.invalidate()

    def _current(self) -> Composition:
        tick = int(time.monotonic() * _FRAMES_PER_SECOND) if self.is_moving() else 0
        moment = (int(self._system.clock.time() // 60), tick)
        if moment != self._composed_at:
            self._composition, self._composed_at = None, moment
        for _ in range(3):  # an app that crashes while drawing gives way to the one below
            if self._composition is not None:
                return self._composition
            with self.tasks.crash_guard():
                overlays = self.tasks.system_overlays
                overlays[:] = [overlay for overlay in overlays if not overlay.dismissed]
                status = read_status(self._system, self.tasks.notifications.shown())
                toast = self.tasks.toast
                now = compose(self.tasks.foreground, overlays, self._keyboard, status, toast)
                if now.windows != self._windows:
                    self._windows = now.windows
                self._composition = now
        raise RuntimeError(f"Nothing can be drawn: {self.tasks.crashes[-1]}")

    @contextlib.contextmanager
    def _input(self, now: Composition | None = None) -> Iterator[Composition]:
        now = now or self._current()
        self.tasks.toast = now.surface.view.text_toolbar = None
        self.tasks.foreground.view.snackbar = None
        with self.tasks.crash_guard():
            yield now
        self.invalidate()

    def _touch(self, x: int, y: int, *, long: bool) -> None:
        if not SCREEN.contains(x, y):
            return
        with self._input() as now:
            self.tasks.last_touch = (x, y)
            if _is_outside_overlay(now, x, y):
                now.surface.on_back()
                return
            targets = _targets_at(now, x, y)
            handlers = [(target, target.long_press) for target in targets if long]
            for target, handler in [*handlers, *((target, target.tap) for target in targets)]:
                if handler:
                    self.tasks.last_touched = target.rect
                    handler(x, y)
                    break


def _scene_at(now: Composition, x: int, y: int) -> Scene:
    for scene in (now.text_toolbar, now.keyboard):
        if scene and Rect(*scene.root.bounds).contains(x, y):
            return scene
    return now.scene


def _is_outside_overlay(now: Composition, x: int, y: int) -> bool:
    window = Rect(*_scene_at(now, x, y).root.bounds)
    return isinstance(now.surface, Overlay) and not window.contains(x, y)


def _targets_at(now: Composition, x: int, y: int) -> list[TouchTarget]:
    """The topmost first."""
    targets = reversed(_scene_at(now, x, y).targets)
    return [target for target in targets if target.rect.contains(x, y)]
