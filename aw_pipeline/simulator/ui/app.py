"""An installed app. An instance is its process: made on demand, dropped by a force-stop."""

import abc
import dataclasses
import functools
from collections.abc import Callable
from typing import ClassVar, Protocol, Self

from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.display import RecentTask
from aw_pipeline.simulator.system.files_layout import APP_DATA
from aw_pipeline.simulator.system.intent import BroadcastResult, Intent
from aw_pipeline.simulator.ui.activity import Activity
from aw_pipeline.simulator.ui.geometry import Rect
from aw_pipeline.simulator.ui.notifications import Notification
from aw_pipeline.simulator.ui.preferences import Preferences
from aw_pipeline.simulator.ui.scene import Callback
from aw_pipeline.simulator.ui.theme import Theme
from aw_pipeline.simulator.ui.widget import Widget


class Host(Protocol):
    """What the window manager offers to apps."""

    last_touch: tuple[int, int]
    last_touched: Rect  # the bounds of the widget that took that touch
    toast: str | None
    open_shade: Callable[[], None]

    def installed_apps(self) -> "list[type[App]]": ...

    def process(self, package: str) -> "App": ...

    def recent_tasks(self) -> list[RecentTask]: ...

    def background_screens(self) -> "dict[str, Activity[App]]": ...

    def bring_back(self, package: str) -> None: ...

    def go_home(self) -> None: ...

    def start(self, intent: Intent) -> RecentTask | None: ...

    def push(self, activity: "Activity[App]", above: "Activity[App] | None" = None) -> None: ...

    def finish(self, activity: "Activity[App]") -> None: ...


@dataclasses.dataclass(frozen=True)
class FirstRunPage:
    """Shown until the app has been started once. Any of its buttons goes on to the next page."""

    title: str
    text: str
    buttons: tuple[str, ...]
    _: dataclasses.KW_ONLY
    asks_for: str = ""  # a permission that the app starts without; with it, the page stays away
    # Draws the page, given what its buttons call. By default it has a plain look.
    layout: "Callable[[FirstRunPage, Callback], Widget] | None" = None


class App(abc.ABC):
    package: ClassVar[str]
    label: ClassVar[str]
    main_activity: ClassVar[str]  # the full class name
    icon: ClassVar[str]
    icon_color: ClassVar[str]
    theme: ClassVar[Theme] = Theme()
    in_system_image: ClassVar[bool] = False
    in_launcher: ClassVar[bool] = True
    reopens_at_main_screen: ClassVar[bool] = False  # else where it was left
    permissions: ClassVar[tuple[str, ...]] = ()  # such as "CAMERA"
    data_root: ClassVar[str] = APP_DATA  # where its preferences are
    first_run: ClassVar[tuple[FirstRunPage, ...]] = ()

    def __init__(self, system: System, host: Host) -> None:
        self.system = system
        self.host = host

    @functools.cached_property
    def preferences(self) -> Preferences:
        return Preferences(self.system.files, self.package, self.data_root)

    @abc.abstractmethod
    def launch(self, intent: Intent) -> "Activity[App]":
        """The screen for the launcher's intent, or for one that `handles` accepted."""

    @classmethod
    def can_run(cls) -> bool:
        """False when the host lacks what it needs. The phone then boots without it."""
        return True

    @classmethod
    def handles(cls, intent: Intent) -> bool:
        """Whether it offers to open an intent that names no app."""
        return False

    @classmethod
    def notifications(cls, system: System, running: Self | None) -> list[Notification]:
        """What it shows in the shade now. Asked for every frame, so it must be cheap."""
        return []

    def outlasts_first_run(self, intent: Intent) -> bool:
        """Whether the intent is still served after the welcome pages. If not, the app closes."""
        return True

    def create_storage(self) -> None:  # noqa: B027
        """Makes sure of its databases and folders, whenever the process starts."""

    def on_broadcast(self, intent: Intent, in_foreground: bool) -> BroadcastResult | None:
        """Offered each broadcast while the process runs."""
        return None

    def on_stop(self) -> None:  # noqa: B027
        """Frees what the process holds outside Python. It must save nothing: this is a kill."""
