"""A device that AndroidWorld drives: its observations, its actions and its waits."""

import dataclasses
import re
import subprocess
import time
from collections.abc import Sequence
from typing import Any

import numpy as np

from aw_pipeline.env import device_constants
from aw_pipeline.env.controls.gestures import Gestures
from aw_pipeline.env.errors import ActionError, DeviceChoiceError
from aw_pipeline.env.interface import AsyncEnv, State
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.env.launch.adb_server import find_adb
from aw_pipeline.env.transport import discovery, forwarder
from aw_pipeline.env.ui_element import BoundingBox, UIElement
from aw_pipeline.upstream.bridge import Bridge

_ELEMENT_FIELDS = {field.name for field in dataclasses.fields(UIElement)}
# What this project adds to AndroidWorld's actions.
_ADDED_TYPES = ("drag", "navigate_recents", "press_key")
_ADDED_FIELDS = {"to_x", "to_y", "press_enter", "duration_s"}


def hand_over(
    bridge: Bridge, env: AsyncEnv, *, adb_path: str | None = None, short_sleeps: bool = False
) -> "UpstreamDevice":
    """Lets AndroidWorld take an open device over. Of `env`, only the shell is of use after it."""
    server, serial = env.adb.server, env.info.serial
    if not discovery.is_local(server.host):
        raise DeviceChoiceError(f"AndroidWorld drives emulators of this host only, not {serial}.")
    if forwarder.PACKAGE not in env.apps.installed_packages():
        raise DeviceChoiceError(
            f"AndroidWorld needs the accessibility forwarder on {serial}. "
            "Run once with --perform_emulator_setup."
        )
    if short_sleeps and env.waits.quiet_s:
        raise DeviceChoiceError(
            f"--upstream_short_sleeps needs a simulated phone without faults; {serial} may lag."
        )
    adb = find_adb(adb_path)
    _refuse_other_version(adb, server.server_version())
    if (endpoint := env.grpc_endpoint) is None:
        raise DeviceChoiceError(f"AndroidWorld needs gRPC. {env.info.fallbacks[0]}")
    env.apps.prepare_for_upstream()
    env.close()  # The forwarder turns to a new listener only once the old one has gone.
    address = {
        "adb_path": adb,
        "adb_server_port": server.port,
        "console_port": discovery.console_port(serial),
        "grpc_port": endpoint.port,
        "grpc_token": endpoint.token,
    }
    bridge.call("connect", address=address, short_sleeps=short_sleeps)
    return UpstreamDevice(bridge, env)


class UpstreamDevice:
    def __init__(self, bridge: Bridge, env: AsyncEnv) -> None:
        self._bridge = bridge
        self._env = env
        self._screen_size = device_constants.SCREEN_WIDTH, device_constants.SCREEN_HEIGHT

    def get_state(self, wait_to_stabilize: bool = True) -> State:
        """How long to wait is AndroidWorld's decision."""
        seen, pixels = self._bridge.call_for_bytes("observe")
        self._screen_size = seen["shape"][1], seen["shape"][0]
        return State(
            np.frombuffer(pixels, np.uint8).reshape(seen["shape"]),
            forest=None,
            ui_elements=[_element(fields) for fields in seen["elements"]],
            activity=self._env.foreground_activity_name,
        )

    def execute_action(self, action: JSONAction, ui_elements: Sequence[UIElement] = ()) -> None:
        """In AndroidWorld's own actions, an index refers to the screen as it is now."""
        kind, is_timed = action.action_type, action.duration_s is not None
        if kind in _ADDED_TYPES or (kind in ("long_press", "scroll") and is_timed):
            self._env.shell(Gestures(*self._screen_size, ui_elements).command(action) or "")
        elif kind == "wait" and action.duration_s is not None:
            time.sleep(action.duration_s)
        elif kind == "input_text" and not (action.text and action.ends_with_enter):
            self._type_in_parts(action)
        elif kind == "status" and action.text:
            self._execute(JSONAction("answer", text=action.text))
        else:
            self._execute(action)

    def _type_in_parts(self, action: JSONAction) -> None:
        """AndroidWorld's `input_text` always presses Enter, and does nothing without text."""
        if action.text is None:
            raise ActionError("input_text needs text.")
        if not (action.text or action.clear_text or action.press_enter):
            return
        if action.has_target:
            self._execute(JSONAction("click", action.index, action.x, action.y))
        self._bridge.call(
            "type_text", text=action.text, after_tap=action.has_target, clear=action.clear_text
        )
        if action.press_enter:
            self._execute(JSONAction("keyboard_enter"))

    def _execute(self, action: JSONAction) -> None:
        fields = action.as_dict()
        self._bridge.call("execute", action={k: fields[k] for k in fields.keys() - _ADDED_FIELDS})


def _element(fields: dict[str, Any]) -> UIElement:
    boxes = {key: BoundingBox(**fields[key]) for key in ("bbox", "bbox_pixels") if fields.get(key)}
    known: dict[str, Any] = {key: fields[key] for key in fields.keys() & _ELEMENT_FIELDS} | boxes
    return UIElement(**known)


def _refuse_other_version(adb: str, server_version: int) -> None:
    """The adb program restarts a server of another protocol version, under all its devices."""
    try:
        said = subprocess.run([adb, "version"], capture_output=True, text=True, timeout=30).stdout
    except (OSError, subprocess.TimeoutExpired):
        said = ""
    if not re.search(rf"version 1\.0\.{server_version}\b", said):
        raise DeviceChoiceError(
            f"{adb} is not of the running adb server's version, 1.0.{server_version}. "
            "Name the program that started the server with --adb_path."
        )
