"""Looks at the screen: a current UI tree, a screenshot, and waiting until both hold still."""

from __future__ import annotations

import dataclasses
import re
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from aw_pipeline.env import device_constants
from aw_pipeline.env.controls import network
from aw_pipeline.env.controls.settling import Settling, front_outline
from aw_pipeline.env.errors import ConnectionLostError, DeviceError
from aw_pipeline.env.transport import forest
from aw_pipeline.env.ui_element import UIElement
from aw_pipeline.env.waits import poll

if TYPE_CHECKING:
    import numpy as np
    import numpy.typing as npt

    from aw_pipeline.env.transport.adb import Adb
    from aw_pipeline.env.transport.emulator_grpc import EmulatorGrpc
    from aw_pipeline.env.transport.forwarder import Forwarder
    from aw_pipeline.env.transport.screencap import Screencap
    from aw_pipeline.env.transport.uiautomator import UiAutomator
    from aw_pipeline.env.waits import Waits

_TOP_ACTIVITY = re.compile(r"visible=true.*\{([^{}]*)\}")
# A blinking cursor changes less of the screen than this.
_STILL_FRACTION = 0.001
_TREE_PERIOD_S = 0.1
# When no tree comes for this long, the guest's network may be off.
_SILENCE_S = 1.0
_LOOK = "am stack list; settings get global airplane_mode_on"
_BEFORE_THE_LOOK = "--look--\n"
# A look that came with an input serves for this long. A stopwatch moves on by itself.
_FRESH_S = 0.05


@dataclasses.dataclass(frozen=True)
class State:
    """One look at the screen."""

    # Height x width x RGB. Read-only: copy it to draw on it.
    pixels: npt.NDArray[np.uint8]
    # The `AndroidAccessibilityForest` message that the elements come from.
    forest: Any
    ui_elements: list[UIElement]
    # `package/activity` of what is in front.
    activity: str = ""


class _Look(NamedTuple):
    """What an input's own adb call found, on a device that shows each effect at once."""

    requests: int  # `Adb.requests` after that call
    received: int  # `Forwarder.received` before it
    output: str


class Observer:
    def __init__(
        self,
        adb: Adb,
        emulator: EmulatorGrpc | Screencap,
        forwarder: Forwarder | UiAutomator,
        waits: Waits,
    ) -> None:
        self._adb = adb
        self._emulator = emulator
        self._forwarder = forwarder
        self._waits = waits
        self._last_input_at = -waits.react_s
        self._settled_tree: Any | None = None
        self._look_with_input: _Look | None = None
        # `Adb.requests` when the settled screen was last known to be untouched, and when it had
        # received exactly one input.
        self._undisturbed_until = self._one_input_until = -1
        # By the ids of the windows in front, the activity that they belong to.
        self._activities: dict[tuple[int, ...], str] = {}
        self.last_elements: list[UIElement] | None = None
        # Width and height, as of the last screenshot: they swap when the screen turns.
        self.screen_size = device_constants.SCREEN_WIDTH, device_constants.SCREEN_HEIGHT

    def forget(self) -> None:
        """Drops what is known of earlier screens."""
        self.last_elements = None
        self._activities.clear()

    def send_input(self, command: str, timeout_s: float = 30.0) -> str:
        """Runs a command that changes the screen, so that settling waits for its effect."""
        try:
            if self._waits.react_s or self._waits.quiet_s:
                return self._adb.shell(command, timeout_s)
            received, look = self._forwarder.received, f"echo {_BEFORE_THE_LOOK}{_LOOK}"
            both = self._adb.shell(f"{command} || exit; {look}", timeout_s)
            output, _, seen = both.rpartition(_BEFORE_THE_LOOK)
            self._look_with_input = _Look(self._adb.requests, received, seen)
            return output
        finally:
            self._last_input_at = time.monotonic()

    def note_outside_input(self) -> None:
        self._last_input_at = time.monotonic()
        self._undisturbed_until = self._one_input_until = -1
        self._look_with_input = None

    def send_one_input(self, command: str) -> None:
        """For a single touch or key, whose effect can be told from any other change."""
        is_alone = self._is_as_it_settled()
        self.send_input(command)
        if is_alone:
            self._one_input_until = self._adb.requests

    def state(self, settled: bool) -> State:
        tree, pixels = self._settle(with_pixels=True) if settled else (None, None)
        if tree is None:
            tree, activity = (settled and self._look_after_input()) or self.look()
        else:
            activity = self._activity_showing(tree)
        if pixels is None:
            pixels = self._emulator.screenshot()
        self.screen_size = pixels.shape[1], pixels.shape[0]
        self.last_elements = forest.flatten(tree)
        return State(pixels, tree, list(self.last_elements), activity)

    def elements(self, settled: bool, *, include_invisible: bool = False) -> list[UIElement]:
        tree = self.settle() if settled else self.next_tree()
        if include_invisible:
            return forest.flatten(tree, include_invisible=True)
        self.last_elements = forest.flatten(tree)
        return list(self.last_elements)

    def foreground_activity(self) -> str:
        return _top_activity(self._read("am stack list"))

    def look(self) -> tuple[Any, str]:
        """A forest that arrived after this call began, and the foreground activity."""
        forwarder = self._forwarder

        def reconnect() -> None:
            self._adb.shell(network.RECONNECT)
            forwarder.enable()

        # Android switches a stopped service off a moment later, hence the last remedy.
        for remedy in (None, reconnect, forwarder.restart, forwarder.enable):
            if remedy:
                remedy()
            received = forwarder.received
            activity = self._read_activity_and_stay_online()
            if (tree := self._tree_after(received, self._waits.tree_timeout_s)) is not None:
                return tree, activity
        raise DeviceError(
            f"{self._adb.serial} sends no UI tree, even after its accessibility forwarder was "
            "restarted. Restart the emulator."
        )

    def wait_for_first_tree(self) -> None:
        """Starts the forwarder. After a boot, the guest's network comes up late."""
        self.forget()  # Window ids start again at each boot.
        deadline = time.monotonic() + self._waits.first_tree_s
        self._adb.shell(network.RECONNECT)
        poll(lambda: not self._adb.run(network.HAS_ROUTE).exit_code, self._waits.first_tree_s)
        while True:
            try:
                self._forwarder.enable()
                self.look()
                return
            except DeviceError as error:
                if isinstance(error, ConnectionLostError) or time.monotonic() > deadline:
                    raise
                time.sleep(_SILENCE_S)

    def next_tree(self) -> Any:
        """As `look`, but with no adb call while a device that lags keeps sending trees."""
        if self._waits.quiet_s and (tree := self._tree_after(self._forwarder.received, _SILENCE_S)):
            return tree
        return self.look()[0]

    def settle(self) -> Any:
        """The forest, once it has reacted to the last input and held still for a while."""
        return self._settle(with_pixels=False)[0] or (self._look_after_input() or self.look())[0]

    def wait_for_focus(self) -> None:
        """After a tap on a field. A keyboard that comes up proves focus, and saves the wait."""
        had_keyboard = self._settled_tree is None or forest.shows_keyboard(self._settled_tree)
        self._settle(with_pixels=False, until=None if had_keyboard else forest.shows_keyboard)

    def _settle(
        self, *, with_pixels: bool, until: Callable[[Any], bool] | None = None
    ) -> tuple[Any | None, npt.NDArray[np.uint8] | None]:
        """The settled tree and pixels. Either is None if the wait did not need to read it."""
        if not self._waits.quiet_s:
            time.sleep(max(0.0, self._last_input_at + self._waits.react_s - time.monotonic()))
            return None, None
        is_sole_cause = self._adb.requests == self._one_input_until
        settling = Settling(
            self._waits, self._last_input_at, self._settled_tree, is_sole_cause=is_sole_cause
        )
        tree, pixels = self.next_tree(), None
        while True:
            settling.see(tree, self._forwarder.built_after)
            if until and settling.has_begun and until(tree):
                return tree, None
            earlier, pixels = pixels, None
            # The first of the two screenshots is taken while the last tree is still to come.
            if with_pixels and settling.is_quiet(within_s=_TREE_PERIOD_S):
                pixels = self._emulator.screenshot()
            is_still = settling.is_quiet() and (not with_pixels or _looks_alike(earlier, pixels))
            if is_still or settling.is_restless():
                self._settled_tree = tree
                self._undisturbed_until = self._adb.requests if settling.is_quiet() else -1
                return tree, pixels
            tree = self.next_tree()

    def _look_after_input(self) -> tuple[Any, str] | None:
        """As `look`, with no adb call, if nothing has happened since an input."""
        look, self._look_with_input = self._look_with_input, None
        if look is None or look.requests != self._adb.requests or _is_in_flight(look.output):
            return None
        if time.monotonic() - self._last_input_at > _FRESH_S:
            return None
        tree = self._forwarder.tree_after(look.received, 0)
        return (tree, _top_activity(look.output)) if tree and any(forest.nodes(tree)) else None

    def _activity_showing(self, tree: Any) -> str:
        window_ids = tuple(forest.front_window_ids(tree))
        # The system's windows, such as the notification shade, show over any activity.
        if not (forest.shows_an_app(tree) and self._activities.get(window_ids)):
            self._activities[window_ids] = self._read_activity_and_stay_online()
        return self._activities[window_ids]

    def _read_activity_and_stay_online(self) -> str:
        output = self._read(_LOOK)
        if _is_in_flight(output):
            self._adb.shell(network.END_AIRPLANE_MODE)
        return _top_activity(output)

    def _is_as_it_settled(self) -> bool:
        if self._adb.requests != self._undisturbed_until:
            return False
        newest = self._forwarder.tree_after(0, 0)
        return front_outline(newest) == front_outline(self._settled_tree)

    def _read(self, command: str) -> str:
        """For a command that changes nothing, and so, unlike an input, can be sent again."""
        was_undisturbed = self._adb.requests == self._undisturbed_until
        try:
            output = self._adb.shell(command)
        except ConnectionLostError:
            output = self._adb.shell(command)
        if was_undisturbed:
            self._undisturbed_until = self._adb.requests
        return output

    def _tree_after(self, received: int, timeout_s: float) -> Any | None:
        """Skips the empty trees that come while one window replaces another."""
        deadline = time.monotonic() + timeout_s
        while (left_s := deadline - time.monotonic()) > 0:
            tree = self._forwarder.tree_after(received, left_s)
            if tree is None or any(window.tree.nodes for window in tree.windows):
                return tree
            received = self._forwarder.received
        return None


def _top_activity(stack_list: str) -> str:
    match = _TOP_ACTIVITY.search(stack_list)
    return match[1] if match else ""


def _is_in_flight(look: str) -> bool:
    return look.split()[-1] == "1"


def _looks_alike(before: npt.NDArray[np.uint8] | None, after: npt.NDArray[np.uint8] | None) -> bool:
    if before is None or after is None or before.shape != after.shape:
        return False
    return bool((before[::4, ::4] != after[::4, ::4]).mean() < _STILL_FRACTION)
