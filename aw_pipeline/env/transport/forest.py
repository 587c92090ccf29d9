"""Reads an accessibility forest: one tree of nodes for each window on the screen."""

from collections.abc import Iterator
from typing import Any

from aw_pipeline.env.ui_element import BoundingBox, UIElement


def nodes(forest: Any) -> Iterator[Any]:
    for window in forest.windows:
        yield from window.tree.nodes


def flatten(forest: Any, *, include_invisible: bool = False) -> list[UIElement]:
    """Leaves, described nodes and scrollable nodes, numbered as AndroidWorld numbers them."""
    return [
        _element(node)
        for node in nodes(forest)
        if (not node.child_ids or node.content_description or node.is_scrollable)
        and (node.is_visible_to_user or include_invisible)
    ]


def progress_bars(forest: Any) -> set[tuple[str, str, int]]:
    """The package, id and position of each visible progress bar."""
    return {
        (node.package_name, node.view_id_resource_name, node.bounds_in_screen.top)
        for node in nodes(forest)
        if node.class_name == "android.widget.ProgressBar" and node.is_visible_to_user
    }


def front_windows(forest: Any) -> list[Any]:
    """The apps' windows, and an active system window such as the notification shade."""
    return [
        window
        for window in forest.windows
        if window.tree.nodes and (window.is_active or window.window_type == window.TYPE_APPLICATION)
    ]


def front_window_ids(forest: Any) -> list[int]:
    """Each activity has a window of its own, so the same ids mean the same activity."""
    return [window.id for window in front_windows(forest)]


def shows_an_app(forest: Any) -> bool:
    return any(window.window_type == window.TYPE_APPLICATION for window in front_windows(forest))


def is_splash_screen(forest: Any) -> bool:
    """The system draws a splash screen, so the forest then holds the status bar alone."""
    return not front_windows(forest)


def is_blank(forest: Any) -> bool:
    """Whether there is nothing to read or to use, as in the first frame of an app that loads."""
    return not any(
        node.text or node.content_description or node.is_clickable or node.is_scrollable
        for window in front_windows(forest)
        for node in window.tree.nodes
    )


def shows_keyboard(forest: Any) -> bool:
    return any(window.window_type == window.TYPE_INPUT_METHOD for window in forest.windows)


def _element(node: Any) -> UIElement:
    box = node.bounds_in_screen
    return UIElement(
        text=node.text or None,
        content_description=node.content_description or None,
        class_name=node.class_name or None,
        bbox_pixels=BoundingBox(box.left, box.right, box.top, box.bottom),
        hint_text=node.hint_text or None,
        is_checked=node.is_checked,
        is_checkable=node.is_checkable,
        is_clickable=node.is_clickable,
        is_editable=node.is_editable,
        is_enabled=node.is_enabled,
        is_focused=node.is_focused,
        is_focusable=node.is_focusable,
        is_long_clickable=node.is_long_clickable,
        is_scrollable=node.is_scrollable,
        is_selected=node.is_selected,
        is_visible=node.is_visible_to_user,
        package_name=node.package_name or None,
        resource_name=node.view_id_resource_name or None,
    )
