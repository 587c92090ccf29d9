"""The `lag` fault: a display that shows the effect of each input late.

What is shown depends on the wall clock alone, and no timer has to fire. A busy host can therefore
delay a look at the screen, but cannot stretch the lag beyond the limits below.
"""

import contextlib
import dataclasses
import functools
import itertools
import random
import time
from collections.abc import Callable, Iterator
from typing import Literal

from PIL import Image, ImageDraw

from aw_pipeline.simulator.faults.wrapper import DisplayWrapper
from aw_pipeline.simulator.system.display import HEIGHT, WIDTH, Display, Node, RecentTask, Window
from aw_pipeline.simulator.system.frame import Frame
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.system.keycodes import KEYCODES

_BEGINS_AFTER_S = 0.05, 0.4
_OUT_OF_STEP_S = 0.02, 0.15
_LOADS_FOR_S = 0.3, 2.0
_LOADING_CHANCE = 0.1
_SPLASH_S = 0.3, 2.5
# Some apps draw a first frame with nothing in it, and load after that.
_EMPTY_FRAME_S = 0.3, 1.5
_EMPTY_FRAME_CHANCE = 0.25
# The keys of a longer text can overtake each other.
_ORDERLY_TEXT_LENGTH = 48
_SYSTEM_KEYS = KEYCODES["HOME"], KEYCODES["BACK"]
_SPINNER = WIDTH // 2 - 63, HEIGHT // 2 - 63, WIDTH // 2 + 63, HEIGHT // 2 + 63
_SPLASH_ICON = WIDTH // 2 - 210, HEIGHT // 2 - 210, WIDTH // 2 + 210, HEIGHT // 2 + 210

Point = tuple[int, int]
Stage = Literal["splash", "empty", "spinner"]


@dataclasses.dataclass(frozen=True)
class _Change:
    """The old screen stays until its time, then each loading stage, then the present screen."""

    old_frame: Frame
    old_windows: list[Window]
    frame_at: float
    tree_at: float
    # Each stage in turn, and how many seconds it lasts.
    stages: dict[Stage, float]
    # The app that is in front afterwards.
    package: str
    moves_focus: bool
    touched: Point | None

    @property
    def begins_at(self) -> float:
        return min(self.frame_at, self.tree_at)

    @property
    def loading_s(self) -> float:
        return sum(self.stages.values())

    def stage_after(self, past_s: float) -> Stage:
        ends = zip(self.stages, itertools.accumulate(self.stages.values()), strict=True)
        return next((stage for stage, end_s in ends if past_s < end_s), "spinner")

    @functools.cached_property
    def frames(self) -> dict[Stage, Frame]:
        frames = {stage: Image.new("RGB", (WIDTH, HEIGHT), "#fafafa") for stage in self.stages}
        for stage, frame in frames.items():
            for bar in self._bars:
                frame.paste(self.old_frame.image.crop(bar.root.bounds), bar.root.bounds)
            if stage == "splash":
                ImageDraw.Draw(frame).ellipse(_SPLASH_ICON, "#1a73e8")
            elif stage == "spinner":
                ImageDraw.Draw(frame).arc(_SPINNER, 0, 270, "#1a73e8", 11)
        return {stage: Frame.of(frame) for stage, frame in frames.items()}

    @functools.cached_property
    def windows(self) -> dict[Stage, list[Window]]:
        def app_showing(*children: Node) -> list[Window]:
            root = Node("android.widget.FrameLayout", (0, 0, WIDTH, HEIGHT), children=[*children])
            return [Window("application", self.package, root, active=True), *self._bars]

        spinner = Node("android.widget.ProgressBar", _SPINNER)
        # A splash screen is drawn by the system, and is in no accessibility tree.
        return {"splash": self._bars, "empty": app_showing(), "spinner": app_showing(spinner)}

    @property
    def _bars(self) -> list[Window]:
        return [each for each in self.old_windows if each.kind == "system" and not each.active]


class LaggingDisplay(DisplayWrapper):
    """Input that comes too early is lost, as on Android."""

    def __init__(
        self, display: Display, seed: int, now: Callable[[], float] = time.monotonic
    ) -> None:
        super().__init__(display)
        self._random = random.Random(f"lag {seed}")
        self._now = now
        self._change: _Change | None = None

    def frame(self) -> Frame:
        change = self._change
        if change is None or (past_s := self._now() - change.frame_at) >= change.loading_s:
            return self._display.frame()
        return change.old_frame if past_s < 0 else change.frames[change.stage_after(past_s)]

    def windows(self) -> list[Window]:
        change = self._change
        if change is None or (past_s := self._now() - change.tree_at) >= change.loading_s:
            return self._display.windows()
        return change.old_windows if past_s < 0 else change.windows[change.stage_after(past_s)]

    def tap(self, x: int, y: int) -> None:
        if self._takes_touch((x, y)):
            with self._shown_late(moves_focus=True, touched=(x, y)):
                self._display.tap(x, y)

    def swipe(self, x1: int, y1: int, x2: int, y2: int, duration_ms: int) -> None:
        if self._takes_touch((x1, y1)):
            with self._shown_late(moves_focus=True):
                self._display.swipe(x1, y1, x2, y2, duration_ms)

    def key(self, keycode: int, *, ctrl: bool = False, shift: bool = False) -> None:
        if keycode in _SYSTEM_KEYS or self._has_focus():
            with self._shown_late(moves_focus=False):
                self._display.key(keycode, ctrl=ctrl, shift=shift)

    def type_text(self, text: str) -> None:
        if len(text) > _ORDERLY_TEXT_LENGTH:
            late = self._random.randrange(len(text) - 1)
            text = text[:late] + text[late + 1] + text[late] + text[late + 2 :]
        if self._has_focus():
            with self._shown_late(moves_focus=False):
                self._display.type_text(text)

    def commit_text(self, text: str) -> None:
        if self._has_focus():
            with self._shown_late(moves_focus=False):
                self._display.commit_text(text)

    def start(self, intent: Intent) -> RecentTask | None:
        with self._shown_late(moves_focus=True):
            return self._display.start(intent)

    def _has_focus(self) -> bool:
        change = self._change
        return not (change and change.moves_focus and self._now() < change.begins_at)

    def _takes_touch(self, point: Point) -> bool:
        change = self._change
        if change is None or self._now() >= change.begins_at + change.loading_s:
            return True
        return point == change.touched  # the second half of a double tap

    @contextlib.contextmanager
    def _shown_late(self, *, moves_focus: bool, touched: Point | None = None) -> Iterator[None]:
        frame, windows = self.frame(), self.windows()
        running = {task.package for task in self.recent_tasks()}
        yield
        draw, package = self._random, self.recent_tasks()[0].package
        first = self._now() + draw.uniform(*_BEGINS_AFTER_S)
        frame_at, tree_at = draw.sample([first, first + draw.uniform(*_OUT_OF_STEP_S)], 2)
        stages: dict[Stage, float] = {}
        if package not in running:
            stages["splash"] = draw.uniform(*_SPLASH_S)
            if draw.random() < _EMPTY_FRAME_CHANCE:
                stages["empty"] = draw.uniform(*_EMPTY_FRAME_S)
        if draw.random() < _LOADING_CHANCE:
            stages["spinner"] = draw.uniform(*_LOADS_FOR_S)
        self._change = _Change(
            frame, windows, frame_at, tree_at, stages, package, moves_focus, touched
        )
