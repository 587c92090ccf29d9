"""What all widgets share: size, spacing, decoration, clicks and a node in the UI tree."""

import dataclasses
from typing import ClassVar

from aw_pipeline.simulator.system.display import Bounds, Node
from aw_pipeline.simulator.ui.geometry import Insets, Rect, dp, sides
from aw_pipeline.simulator.ui.scene import Callback, Scene, TouchTarget

ROUND = 1000  # a radius that makes a disc or a pill


@dataclasses.dataclass(kw_only=True, eq=False)
class Widget:
    """Sizes are in dp. By itself it is an empty box, such as a spacer or a swatch."""

    class_name: ClassVar[str] = "android.view.View"
    # As on Android, a plain container is left out of the UI tree.
    always_in_tree: ClassVar[bool] = False

    width: float | None = None
    height: float | None = None
    min_width: float = 0
    min_height: float = 0
    flex: float = 0  # its share of the room left in a Row or Column
    at: Bounds | None = None  # exact pixels, for a child of Stack or Placed
    padding: Insets = 0
    margin: Insets = 0
    background: str | None = None
    border: str | None = None
    border_width: float = 1
    radius: float = 0
    elevation: float = 0
    on_click: Callback | None = None
    on_long_click: Callback | None = None
    description: str = ""
    id: str = ""  # the app's own, unless it names a package: "android:id/title"
    cls: str = ""  # the node's class; a short name is the framework's
    selected: bool = False
    enabled: bool = True
    node_text: str | None = None
    node_checked: bool | None = None
    node_clickable: bool | None = None
    node_scrollable: bool = False
    in_tree: bool | None = None  # by default, when it has something to say
    leaf: bool = False  # its children are drawn and take touches, but have no nodes
    _sizes: dict[int, tuple[int, int]] = dataclasses.field(default_factory=dict, init=False)

    def content_size(self, max_width: int) -> tuple[int, int]:
        """The pixels that the content wants, without padding."""
        return 0, 0

    def place_content(self, scene: Scene, rect: Rect) -> None:
        """Draws the content inside the padding."""

    def describe(self, node: Node) -> None:
        """Fills in what is special about this widget's node."""

    def measure(self, max_width: int) -> tuple[int, int]:
        """The pixels that it wants, margin included."""
        if max_width not in self._sizes:
            padding, margin = sides(self.padding), sides(self.margin)
            across, down = padding[0] + padding[2], padding[1] + padding[3]
            room = max_width - margin[0] - margin[2] if self.width is None else dp(self.width)
            width, height = self.content_size(max(room - across, 1))
            width = max(width + across, dp(self.min_width))
            width = min(width, room) if self.width is None else room
            height = max(height + down, dp(self.min_height))
            if self.height is not None:
                height = dp(self.height)
            self._sizes[max_width] = width + margin[0] + margin[2], height + margin[1] + margin[3]
        return self._sizes[max_width]

    def place(self, scene: Scene, rect: Rect) -> None:
        """Takes exactly this rectangle, margin included."""
        if self.margin:
            rect = rect.inset(*sides(self.margin))
        self.decorate(scene, rect)
        if self.on_click or self.on_long_click:
            scene.touch(self._touch_target(rect))
        content = rect.inset(*sides(self.padding)) if self.padding else rect
        if not (self._has_node or self.always_in_tree or self.leaf):
            self.place_content(scene, content)
            return
        node = self._make_node(scene.package, rect)
        if self.in_tree is False and not self.leaf:
            self.place_content(scene, content)
            return
        with scene.inside(node, add=self.in_tree is not False):
            self.place_content(scene, content)
        if self.leaf:
            node.children.clear()

    def decorate(self, scene: Scene, rect: Rect) -> None:
        """Draws what is behind the content."""
        if self.elevation:
            scene.shadow(rect, dp(self.radius), dp(self.elevation))
        if self.background:
            scene.box(rect, self.background, dp(self.radius))
        if self.border:
            scene.box(rect, self.border, dp(self.radius), stroke=dp(self.border_width))

    @property
    def _has_node(self) -> bool:
        return bool(
            self.in_tree
            or self.on_click
            or self.on_long_click
            or self.description
            or self.id
            or self.cls
            or self.node_text
            or self.node_checked is not None
        )

    def _make_node(self, package: str, rect: Rect) -> Node:
        node = Node(
            _full_class_name(self.cls) if self.cls else self.class_name,
            rect,
            description=self.description,
            resource_id=f"{package}:id/{self.id}" if self.id and ":" not in self.id else self.id,
            clickable=self.on_click is not None,
            long_clickable=self.on_long_click is not None,
            enabled=self.enabled,
            selected=self.selected,
            scrollable=self.node_scrollable,
        )
        self.describe(node)
        if self.node_text is not None:
            node.text = self.node_text
        if self.node_checked is not None:
            node.checkable, node.checked = True, self.node_checked
        if self.node_clickable is not None:
            node.clickable = self.node_clickable
        return node

    def _touch_target(self, rect: Rect) -> TouchTarget:
        def run(callback: Callback | None) -> None:
            if callback and self.enabled:
                callback()

        return TouchTarget(
            rect,
            tap=lambda x, y: run(self.on_click),
            long_press=(lambda x, y: run(self.on_long_click)) if self.on_long_click else None,
        )


def _full_class_name(name: str) -> str:
    if "." in name:
        return name
    return f"android.view.{name}" if name in ("View", "ViewGroup") else f"android.widget.{name}"
