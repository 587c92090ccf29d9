"""The UI tree by `uiautomator dump`, for a device whose forwarder cannot reach this computer.

A dump holds the active window alone, has no hints, and fails on a screen that keeps moving.
"""

import collections
import re
import time
from typing import Any
from xml.etree import ElementTree

from android_env.proto.a11y import android_accessibility_forest_pb2

from aw_pipeline.env.errors import DeviceError
from aw_pipeline.env.transport.adb import Adb

_PATH = "/data/local/tmp/aw-window.xml"
# A failed dump exits with 0 and leaves the last file in place.
_DUMP = f"rm -f {_PATH}; uiautomator dump {_PATH} && cat {_PATH}"
_FLAGS = (
    *("checkable", "checked", "clickable", "enabled", "focusable", "focused"),
    *("long-clickable", "password", "scrollable", "selected"),
)
_EDITABLE_CLASSES = ("EditText", "AutoCompleteTextView")


class UiAutomator:
    """The fallback for Forwarder. Each tree is dumped when it is asked for."""

    received = 0
    built_after = 0.0

    def __init__(self, adb: Adb) -> None:
        self._adb = adb

    def tree_after(self, received: int, timeout_s: float) -> Any | None:
        deadline = time.monotonic() + timeout_s
        while True:
            result = self._adb.run(_DUMP, timeout_s=60)
            if (start := result.stdout.find("<hierarchy")) >= 0:
                return parse_dump(result.stdout[start:])
            output = (result.stderr + result.stdout).strip()
            # There is no root while one window replaces another.
            if "null root" not in output or time.monotonic() > deadline:
                reason = output.partition("\n")[0][:200]
                raise DeviceError(f"uiautomator cannot capture {self._adb.serial}: {reason}")
            time.sleep(0.2)

    def enable(self) -> None:
        """Nothing runs between two dumps, so there is nothing to start or stop."""

    restart = close = enable


def parse_dump(xml: str) -> Any:
    """A forest of one window, numbered breadth first as the forwarder's is."""
    try:
        waiting = collections.deque(ElementTree.fromstring(xml))
    except ElementTree.ParseError as error:
        raise DeviceError(f"Cannot read uiautomator's dump: {error}.") from None
    forest = android_accessibility_forest_pb2.AndroidAccessibilityForest()
    nodes = forest.windows.add(is_active=True).tree.nodes
    while waiting:
        element = waiting.popleft()
        first_child = len(nodes) + 1 + len(waiting)
        class_name = element.get("class", "")
        edges = map(int, re.findall(r"-?\d+", element.get("bounds", "")))
        nodes.add(
            unique_id=len(nodes),
            child_ids=range(first_child, first_child + len(element)),
            bounds_in_screen=dict(zip(("left", "top", "right", "bottom"), edges, strict=False)),
            class_name=class_name,
            text=element.get("text"),
            content_description=element.get("content-desc"),
            package_name=element.get("package"),
            view_id_resource_name=element.get("resource-id"),
            is_editable=class_name.endswith(_EDITABLE_CLASSES),
            is_visible_to_user=True,
            **{f"is_{flag.replace('-', '_')}": element.get(flag) == "true" for flag in _FLAGS},
        )
        waiting.extend(element)
    return forest
