"""The display's windows as the accessibility forwarder's message."""

import collections
import zlib
from typing import Any

from android_env.proto.a11y import android_accessibility_forest_pb2 as forest_messages
from android_env.proto.a11y import android_accessibility_window_info_pb2 as window_messages

from aw_pipeline.simulator.system.display import Bounds, Node, RecentTask, Window

_WindowInfo = window_messages.AndroidAccessibilityWindowInfo
_WINDOW_TYPES = {
    "application": _WindowInfo.TYPE_APPLICATION,
    "input_method": _WindowInfo.TYPE_INPUT_METHOD,
    "system": _WindowInfo.TYPE_SYSTEM,
}


def encode_forest(windows: list[Window], front: RecentTask) -> bytes:
    forest = forest_messages.AndroidAccessibilityForest()
    for layer, window in enumerate(windows):
        info = forest.windows.add(
            id=_window_id(window, front),
            layer=layer,
            bounds_in_screen=_rect(window.root.bounds),
            window_type=_WINDOW_TYPES[window.kind],
            is_active=window.active,
            is_focused=window.active,
        )
        _add_nodes(info, window)
    encoded: bytes = forest.SerializeToString()
    return encoded


def _window_id(window: Window, front: RecentTask) -> int:
    """As on Android, each activity, dialog and menu has an id of its own."""
    owner = front if window.kind == "application" else None
    return zlib.crc32(repr((owner, window.package, window.root.bounds)).encode()) >> 1


def _add_nodes(info: Any, window: Window) -> None:
    """Breadth-first, with ids from 0. Like the real forwarder, it never fills `is_focused`."""
    waiting: collections.deque[tuple[Node, int]] = collections.deque([(window.root, 0)])
    nodes, window_id = info.tree.nodes, info.id
    while waiting:
        node, depth = waiting.popleft()
        node_id = len(nodes)
        first_child = node_id + len(waiting) + 1
        waiting.extend((child, depth + 1) for child in node.children)
        nodes.add(
            unique_id=node_id,
            window_id=window_id,
            depth=depth,
            child_ids=range(first_child, first_child + len(node.children)),
            bounds_in_screen=_rect(node.bounds),
            class_name=node.class_name,
            package_name=window.package,
            text=_valid(node.text),
            content_description=_valid(node.description),
            hint_text=_valid(node.hint),
            view_id_resource_name=_valid(node.resource_id),
            text_selection_start=node.selection[0],
            text_selection_end=node.selection[1],
            is_checkable=node.checkable,
            is_checked=node.checked,
            is_clickable=node.clickable,
            is_long_clickable=node.long_clickable,
            is_editable=node.editable,
            is_enabled=node.enabled,
            is_focusable=node.clickable or node.editable,
            is_password=node.password,
            is_scrollable=node.scrollable,
            is_selected=node.selected,
            is_visible_to_user=node.visible,
        )


def _valid(text: str) -> str:
    """protobuf refuses lone surrogates, which a file name or a web page may hold."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def _rect(bounds: Bounds) -> dict[str, int]:
    return dict(zip(("left", "top", "right", "bottom"), bounds, strict=True))
