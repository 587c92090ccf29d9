"""The one interface through which tasks and the runner reach a device."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from aw_pipeline.env.controls.actions import Actions
from aw_pipeline.env.controls.apps import Apps
from aw_pipeline.env.controls.clipboard import Clipboard
from aw_pipeline.env.controls.clock import Clock
from aw_pipeline.env.controls.contacts import Contacts
from aw_pipeline.env.controls.databases import Databases
from aw_pipeline.env.controls.files import Files
from aw_pipeline.env.controls.keyboard import Keyboard
from aw_pipeline.env.controls.observer import Observer, State
from aw_pipeline.env.controls.settings import Settings
from aw_pipeline.env.controls.sms import Sms
from aw_pipeline.env.errors import ConnectionLostError, DeviceError
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.env.ui_element import UIElement

if TYPE_CHECKING:
    from aw_pipeline.env.device_info import DeviceInfo
    from aw_pipeline.env.transport.adb import Adb
    from aw_pipeline.env.transport.console import Console
    from aw_pipeline.env.transport.emulator_grpc import EmulatorGrpc
    from aw_pipeline.env.transport.forwarder import Forwarder
    from aw_pipeline.env.transport.screencap import Screencap
    from aw_pipeline.env.transport.uiautomator import UiAutomator
    from aw_pipeline.env.waits import Waits

__all__ = ["AsyncEnv", "State"]


class AsyncEnv:
    """A connected device; get one from `open_device`.

    The name is AndroidWorld's: the device runs on between calls. Every method blocks, has a
    deadline, and raises DeviceError when the device fails.
    """

    def __init__(
        self,
        info: DeviceInfo,
        adb: Adb,
        emulator: EmulatorGrpc | Screencap,
        console: Console,
        forwarder: Forwarder | UiAutomator,
        waits: Waits,
    ) -> None:
        self.info = info
        self.adb = adb
        self.waits = waits
        self.grpc_endpoint = emulator.endpoint
        # The text of the agent's last `answer` action.
        self.interaction_cache = ""

        self._emulator = emulator
        self._forwarder = forwarder
        self._observer = observer = Observer(adb, emulator, forwarder, waits)

        self.files = Files(adb)
        self.databases = Databases(adb, self.files)
        self.apps = Apps(adb, observer)
        self.settings = Settings(adb, waits)
        self.clock = Clock(adb)
        self.clipboard = Clipboard(adb, emulator, self.apps, observer)
        self.keyboard = Keyboard(emulator, observer, waits)
        self._actions = Actions(observer, self.keyboard, self.apps, waits)
        self.sms = Sms(adb, console, self.databases, self._actions, waits)
        self.contacts = Contacts(adb, self._actions, waits)

    def get_state(self, wait_to_stabilize: bool = False) -> State:
        """The screen as it is now or, with `wait_to_stabilize`, once it has settled."""
        return self._observer.state(wait_to_stabilize)

    def get_ui_elements(
        self, wait_to_stabilize: bool = False, *, include_invisible: bool = False
    ) -> list[UIElement]:
        """The elements of `get_state`, without the cost of a screenshot."""
        return self._observer.elements(wait_to_stabilize, include_invisible=include_invisible)

    def execute_action(
        self, action: JSONAction, ui_elements: Sequence[UIElement] | None = None
    ) -> None:
        """Carries out an action; raises ActionError where the action is at fault.

        An index refers to `ui_elements`, or else to the list that was last returned.
        """
        if action.action_type == "answer":
            self.interaction_cache = action.text or ""
        else:
            self._actions.execute(action, ui_elements)

    def expect_reaction(self) -> None:
        """Says that another client has just sent an input, so that settling waits for it."""
        self._observer.note_outside_input()

    def click_label(self, *labels: str, timeout_s: float | None = None) -> bool:
        """Waits for an element with one of these texts or descriptions, and taps it."""
        return self._actions.click_label(*labels, timeout_s=timeout_s)

    def shell(self, command: str, timeout_s: float = 30.0) -> str:
        """Runs a command as root. Returns its output unstripped, or raises ShellError."""
        return self.adb.shell(command, timeout_s)

    @property
    def foreground_activity_name(self) -> str:
        """`package/activity` of what is in front, or "" between two activities."""
        return self._observer.foreground_activity()

    @property
    def foreground_package(self) -> str:
        return self.foreground_activity_name.partition("/")[0]

    def reset(self, go_home: bool = False) -> None:
        """Forgets the last answer and the last screen and, if asked, presses Home."""
        self.interaction_cache = ""
        self._observer.forget()
        if go_home:
            self.execute_action(JSONAction("navigate_home"))

    def check_health(self) -> None:
        """Raises DeviceError unless the root shell, the emulator and the UI tree all answer."""
        if (user := self._shell_user()) != "root":
            raise DeviceError(f"{self.info.serial} lost root access; its user is now {user}.")
        self._check_emulator_and_tree()

    def reconnect(self) -> None:
        """`check_health`, after waiting for a device that adb has lost, and regaining root.

        If this raises DeviceError, only a restart can help.
        """
        deadline = time.monotonic() + self.waits.reconnect_s
        while True:
            try:
                self._emulator.is_booted()
            except DeviceError as error:
                raise DeviceError(f"{self.info.serial} has stopped, or hangs.") from error
            try:
                if self._shell_user() != "root":
                    self.adb.become_root()
                return self._check_emulator_and_tree()
            except ConnectionLostError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.25)

    def wait_for_first_tree(self) -> None:
        """After a boot, the guest's network comes up late and the forwarder may crash."""
        self._observer.wait_for_first_tree()

    def close(self) -> None:
        """Disconnects. Leaving `open_device` does this, and stops what it started."""
        self._forwarder.close()
        self._emulator.close()

    def _shell_user(self) -> str:
        return self.adb.shell("whoami", timeout_s=10).strip()

    def _check_emulator_and_tree(self) -> None:
        if not self._emulator.is_booted():
            raise DeviceError(f"{self.info.serial} is rebooting.")
        self._observer.next_tree()
