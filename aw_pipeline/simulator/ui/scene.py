"""One window, laid out. Pixels, touch targets and the UI tree all come from the same pass."""

import contextlib
import dataclasses
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from aw_pipeline.simulator.system.display import Node
from aw_pipeline.simulator.ui import painter
from aw_pipeline.simulator.ui.bitmap import Bitmap
from aw_pipeline.simulator.ui.fonts import Font
from aw_pipeline.simulator.ui.geometry import SCREEN, Rect
from aw_pipeline.simulator.ui.theme import Theme

if TYPE_CHECKING:
    from aw_pipeline.simulator.ui.text_field import TextField
    from aw_pipeline.simulator.ui.text_toolbar import TextToolbar
    from aw_pipeline.simulator.ui.text_value import TextValue
    from aw_pipeline.simulator.ui.widget import Widget

Callback = Callable[[], object]
PointHandler = Callable[[int, int], object]
DragHandler = Callable[[int, int, int, int], object]


@dataclasses.dataclass
class TouchTarget:
    """Handlers get screen pixels. A drag goes to the top target that takes its direction."""

    rect: Rect
    tap: PointHandler | None = None
    long_press: PointHandler | None = None
    drag_sideways: DragHandler | None = None
    drag_upright: DragHandler | None = None
    flings: bool = False  # a drag then ends where the content comes to rest


@dataclasses.dataclass
class ViewState:
    """What a window remembers between layouts."""

    scroll_offsets: dict[str, int] = dataclasses.field(default_factory=dict)
    focus: "TextValue | None" = None
    keyboard_shown: bool = False
    keyboard_is_numeric: bool = False
    # Set by typing and focusing: the next layout scrolls the cursor into view.
    reveal_cursor: bool = False
    wants_text_menu: bool = False
    # These two last until the next input.
    text_toolbar: "TextToolbar | None" = None
    snackbar: "Widget | None" = None

    def focus_on(self, value: "TextValue | None") -> None:
        self.focus = value
        self.keyboard_shown = self.reveal_cursor = value is not None


class Scene:
    def __init__(self, package: str, theme: Theme, state: ViewState, area: Rect = SCREEN) -> None:
        self.package = package
        self.theme = theme
        self.state = state
        self.root = Node("android.widget.FrameLayout", area)
        self.operations: list[painter.Operation] = []
        self.targets: list[TouchTarget] = []
        self.fields: list[TextField] = []
        self.cursor: Rect | None = None
        self.selection: Rect | None = None  # around the selected text, or the cursor
        self.needs_another_pass = False
        self.color_behind = "background"  # the window's own colour
        self.clip = SCREEN
        self._parent = self.root

    def shows(self, rect: Rect) -> bool:
        return not rect.within(self.clip).is_empty

    def box(self, rect: Rect, color: str, radius: int = 0, stroke: int = 0) -> None:
        """Filled, or outlined when a stroke is given. A large radius makes a disc.

        Unlike the other shapes, a box can be translucent: "#rrggbbaa". That is slower to paint.
        """
        if self.shows(rect):
            rgb, alpha = self.theme.rgb(color), int(self.theme.hex(color)[7:] or "ff", 16)
            self.operations.append(painter.Box(rect, self.clip, rgb, radius, stroke, alpha))

    def shadow(self, rect: Rect, radius: int, depth: int) -> None:
        """Two darker rims, to be drawn before the box that casts them."""
        for spread in (depth, depth // 2):
            rim = rect.inset(-spread, -spread // 2, -spread, -spread * 3 // 2)
            self.box(rim, "#00000012", radius + spread, stroke=2 * spread + 1)

    def text(self, text: str, left: int, top: int, face: Font, color: str) -> None:
        """One line."""
        rect = Rect(left, top, SCREEN.right, top + face.line_height)
        if text and self.shows(rect):
            rgb = self.theme.rgb(color)
            self.operations.append(painter.Label(rect, self.clip, rgb, face, text))

    def centered_text(self, text: str, x: float, y: float, face: Font, color: str) -> None:
        rect = Rect.around(x, y, face.width(text), face.line_height)
        self.text(text, rect.left, rect.top, face, color)

    def icon(self, name: str, x: float, y: float, size: int, color: str) -> None:
        """Centred on the point."""
        if self.shows(rect := Rect.around(x, y, size, size)):
            self.operations.append(painter.Symbol(rect, self.clip, self.theme.rgb(color), name))

    def line(self, points: list[tuple[int, int]], color: str, stroke: int) -> None:
        xs, ys = zip(*points, strict=True)
        extent = Rect(min(xs), min(ys), max(xs), max(ys)).inset(*[-stroke] * 4)
        if self.shows(extent):
            clip, rgb = extent.within(self.clip), self.theme.rgb(color)
            self.operations.append(painter.Line(tuple(points), clip, rgb, stroke))

    def polygon(self, points: list[tuple[int, int]], color: str) -> None:
        self.line(points, color, stroke=0)

    def bitmap(self, bitmap: Bitmap, rect: Rect) -> None:
        if self.shows(rect):
            self.operations.append(painter.Photo(rect, self.clip, bitmap))

    def touch(self, target: TouchTarget) -> None:
        if self.shows(target.rect):
            target.rect = target.rect.within(self.clip)
            self.targets.append(target)

    def add(self, node: Node) -> None:
        """Adds a node to the UI tree, cut to what can be seen of it."""
        shown = Rect(*node.bounds).within(self.clip)
        if shown.is_empty:
            node.visible = False
        else:
            node.bounds = shown
        self._parent.children.append(node)

    @contextlib.contextmanager
    def inside(self, node: Node, *, add: bool = True) -> Iterator[None]:
        """Adds the node; those added meanwhile become its children."""
        if add:
            self.add(node)
        outer, self._parent = self._parent, node
        yield
        self._parent = outer

    @contextlib.contextmanager
    def clipped(self, rect: Rect) -> Iterator[None]:
        outer, self.clip = self.clip, rect.within(self.clip)
        yield
        self.clip = outer
