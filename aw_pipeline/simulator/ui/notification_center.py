"""Collects the apps' notifications, and remembers which were dismissed."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.ui.app import App
from aw_pipeline.simulator.ui.notifications import Notification


class Posted(NamedTuple):
    package: str
    app_label: str
    icon: str
    color: str
    notification: Notification

    @property
    def identity(self) -> tuple[str, ...]:
        notification = self.notification
        return self.package, notification.key, notification.title, notification.text


# An emulator boots with its serial console on, and says so for as long as it runs.
_SERIAL_CONSOLE = Posted(
    "android",
    "Android System",
    "android",
    "#00658e",
    Notification(
        "serial console",
        "Serial console enabled",
        "Performance is impacted. To disable, check bootloader.",
        ongoing=True,
        silent=True,
    ),
)


class NotificationCenter:
    def __init__(
        self, system: System, apps: Iterable[type[App]], running: Callable[[str], App | None]
    ) -> None:
        self._system, self._apps, self._running = system, list(apps), running
        self._dismissed: set[tuple[str, ...]] = set()

    def shown(self) -> list[Posted]:
        """The silent ones last."""
        posted = self._posted_by(self._apps)
        self._dismissed &= {one.identity for one in posted}
        kept = [one for one in posted if one.identity not in self._dismissed]
        return sorted([*kept, _SERIAL_CONSOLE], key=lambda one: one.notification.silent)

    def dismiss(self, posted: Iterable[Posted]) -> None:
        self._dismissed |= {one.identity for one in posted if not one.notification.ongoing}

    def cancel(self, package: str) -> None:
        """A force-stop takes an app's notifications away."""
        self.dismiss(self._posted_by(app for app in self._apps if app.package == package))

    def _posted_by(self, apps: Iterable[type[App]]) -> list[Posted]:
        return [
            Posted(app.package, app.label, app.icon, app.icon_color, notification)
            for app in apps
            if self._system.packages.is_installed(app.package)
            for notification in app.notifications(self._system, self._running(app.package))
        ]
