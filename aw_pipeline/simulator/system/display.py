"""What the shell and the wire protocols need from the phone's user interface."""

import dataclasses
from typing import Literal, Protocol

from aw_pipeline.simulator.system.frame import Frame
from aw_pipeline.simulator.system.intent import BroadcastResult, Intent

WIDTH = 1080
HEIGHT = 2400
DENSITY_DPI = 420

Bounds = tuple[int, int, int, int]  # left, top, right, bottom
WindowKind = Literal["application", "input_method", "system"]


@dataclasses.dataclass
class Node:
    """One node of a window's accessibility tree."""

    class_name: str
    bounds: Bounds
    text: str = ""
    description: str = ""
    hint: str = ""
    resource_id: str = ""
    selection: tuple[int, int] = (-1, -1)
    checkable: bool = False
    checked: bool = False
    clickable: bool = False
    long_clickable: bool = False
    editable: bool = False
    enabled: bool = True
    focused: bool = False
    password: bool = False
    scrollable: bool = False
    selected: bool = False
    visible: bool = True
    children: list["Node"] = dataclasses.field(default_factory=list)


@dataclasses.dataclass
class Window:
    """One window on the screen."""

    kind: WindowKind
    package: str
    root: Node
    active: bool = False


@dataclasses.dataclass(frozen=True)
class RecentTask:
    """An app's back stack, as `am stack list` shows it. Activities are full class names."""

    task_id: int
    package: str
    base_activity: str
    top_activity: str


class Display(Protocol):
    """The window and activity managers. Callers hold `System.lock`."""

    def frame(self) -> Frame:
        """The same object while the picture is the same."""

    def windows(self) -> list[Window]:
        """Bottom-most first. The same list object while nothing has changed."""

    def is_moving(self) -> bool:
        """Whether the screen changes by itself, as with a running stopwatch."""

    def invalidate(self) -> None:
        """Says that something outside the apps (a file, a setting, the clock) may have changed."""

    def tap(self, x: int, y: int) -> None: ...

    def swipe(self, x1: int, y1: int, x2: int, y2: int, duration_ms: int) -> None:
        """A drag; one that stays in place is a tap, or a long press when it lasts."""

    def key(self, keycode: int, *, ctrl: bool = False, shift: bool = False) -> None: ...

    def type_text(self, text: str) -> None: ...

    def commit_text(self, text: str) -> None:
        """As an input method does: a line break is a character, and not the Enter key."""

    def start(self, intent: Intent) -> RecentTask | None:
        """Starts the activity that handles the intent; None when there is none."""

    def broadcast(self, intent: Intent) -> BroadcastResult: ...

    def force_stop(self, package: str) -> None: ...

    def recent_tasks(self) -> list[RecentTask]:
        """The foreground task first. The launcher is always among them."""

    def remove_task(self, task_id: int) -> None:
        """Accepts ids that name no task."""
