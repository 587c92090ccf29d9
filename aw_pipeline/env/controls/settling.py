"""Decides, tree by tree, when a screen has finished reacting to an input."""

import re
import time
from typing import Any

from aw_pipeline.env.transport import forest
from aw_pipeline.env.waits import Waits

_NUMBER = re.compile(r"\d+")


class Settling:
    """One wait. Times are `time.monotonic()`.

    `before` is the last screen that settled. With `is_sole_cause`, one input is all that has
    happened to it since, so a change in it is that input's effect and need not be awaited longer.
    """

    def __init__(
        self, waits: Waits, input_at: float, before: Any | None, *, is_sole_cause: bool
    ) -> None:
        self._waits = waits
        self._reacts_by = input_at + waits.react_s
        self._gives_up_at = max(self._reacts_by, time.monotonic()) + waits.settle_limit_s
        self._unchanged = front_outline(before) if before and is_sole_cause else None
        # A bar that outlasted one wait is part of the screen, like a player's.
        self._lasting_bars = forest.progress_bars(before) if before else set()
        # Likewise a screen that stayed blank, like a full-screen picture.
        self._lasting_blank = (
            forest.front_window_ids(before) if before and forest.is_blank(before) else None
        )
        self._splash_ends_by = time.monotonic() + waits.splash_limit_s
        self._tree: Any = None
        self._outline: object = None
        self._as_of = self._changed_at = self._reshaped_at = 0.0
        self._is_loading = False
        self.has_begun = False

    def see(self, tree: Any, built_after: float) -> None:
        """A busy host delivers trees late, so only `built_after` proves that time has passed."""
        self._as_of = built_after
        if forest.is_splash_screen(tree):  # The time for settling starts once the app shows.
            after_splash = min(time.monotonic() + self._waits.settle_limit_s, self._splash_ends_by)
            self._gives_up_at = max(self._gives_up_at, after_splash)
        if tree == self._tree:
            return
        self._tree, self._changed_at = tree, time.monotonic()
        is_blank = forest.is_blank(tree) and forest.front_window_ids(tree) != self._lasting_blank
        self._is_loading = is_blank or bool(forest.progress_bars(tree) - self._lasting_bars)
        if (outline := _outline(tree.windows)) != self._outline:
            self._outline, self._reshaped_at = outline, self._changed_at
        if self._unchanged is not None and front_outline(tree) != self._unchanged:
            self.has_begun, self._reacts_by = True, 0.0

    def is_quiet(self, within_s: float = 0.0) -> bool:
        """Whether the tree has held still for long enough, or will have if nothing changes."""
        return self._has_held(self._changed_at + self._waits.quiet_s, within_s)

    def is_restless(self) -> bool:
        """Whether to stop waiting for stillness: only numbers or pixels move, or time is up."""
        ticking_s = max(self._waits.ticking_s, self._waits.quiet_s)
        keeps_its_shape = self._has_held(self._reshaped_at + ticking_s)
        return keeps_its_shape or self._as_of >= self._gives_up_at

    def _has_held(self, until: float, within_s: float = 0.0) -> bool:
        return not self._is_loading and self._as_of + within_s >= max(until, self._reacts_by)


def front_outline(tree: Any) -> object:
    """The outline of the active window, since the status bar changes by itself."""
    return _outline(window for window in tree.windows if window.is_active)


def _outline(windows: Any) -> object:
    """The layout and text, without the digits and widths that a running clock changes."""
    return [
        (
            node.class_name,
            node.view_id_resource_name,
            _NUMBER.sub("0", f"{node.text}\0{node.content_description}"),
            node.bounds_in_screen.top,
            node.bounds_in_screen.bottom,
            node.is_checked,
            node.is_selected,
            node.is_enabled,
            node.text_selection_start,
        )
        for window in windows
        for node in window.tree.nodes
    ]
