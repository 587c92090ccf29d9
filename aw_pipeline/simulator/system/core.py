"""The phone below its screen: storage, clock, settings, packages and providers."""

import threading
from collections.abc import Callable
from pathlib import Path

from aw_pipeline.simulator.system import contacts, media, sms
from aw_pipeline.simulator.system.calls import Calls
from aw_pipeline.simulator.system.clock import Clock
from aw_pipeline.simulator.system.databases import Databases
from aw_pipeline.simulator.system.display import Display
from aw_pipeline.simulator.system.files import FileSystem
from aw_pipeline.simulator.system.forwarder_flags import ForwarderFlags
from aw_pipeline.simulator.system.network import Network
from aw_pipeline.simulator.system.packages import Packages
from aw_pipeline.simulator.system.properties import BOOT_PROPERTIES
from aw_pipeline.simulator.system.settings import FORWARDER_PACKAGE, Settings

_SERVICE_PACKAGES = (
    "android",
    "com.android.shell",
    "com.android.systemui",
    contacts.PACKAGE,
    media.PACKAGE,
    sms.PACKAGE,
)


class System:
    """Everything here, and the display, is used only while holding `lock`."""

    def __init__(self, root: Path) -> None:
        self.lock = threading.RLock()
        self.clock = Clock()
        self.files = FileSystem(root, self.clock.time)
        self.settings = Settings()
        self.network = Network(self.settings)
        self.properties = dict(BOOT_PROPERTIES)
        self.clipboard = ""
        self.databases = Databases(self.files)
        self.packages = Packages(self.files, self.force_stop)
        self.contacts = contacts.Contacts(self.databases)
        self.sms = sms.Sms(self.databases, self.clock, self.settings)
        self.media = media.Media(self.databases, self.files, self.clock)
        self.calls = Calls(self.databases, self.clock)
        self.forwarder = ForwarderFlags()
        self.power_off: Callable[[], None] = lambda: None
        self.reboot: Callable[[], None] = lambda: None
        # Decides which first-run screens apps show. With 0 they are the ones AndroidWorld knows.
        self.first_run_seed = 0
        self._display: Display | None = None

        for name in _SERVICE_PACKAGES:
            self.packages.register(name, system=True)
        self.packages.register(FORWARDER_PACKAGE)
        self.contacts.database()
        self.sms.database()
        self.settings.observe("global", "auto_time", self._follow_network_time)

    @property
    def display(self) -> Display:
        """Set after construction, because the apps behind it are built on this system."""
        if self._display is None:
            raise RuntimeError("The system has no display yet.")
        return self._display

    @display.setter
    def display(self, display: Display) -> None:
        self._display = display

    def force_stop(self, package: str) -> None:
        """Ends an app's process: its screens, its connections and what it held in memory."""
        if self._display is not None:
            self._display.force_stop(package)
        self.databases.close(package)
        if package == FORWARDER_PACKAGE:
            self.forwarder = ForwarderFlags()

    def changed_from_outside(self) -> None:
        """To be called after a command, a push or a message may have changed what apps show."""
        self.databases.close_replaced()
        if self._display is not None:
            self._display.invalidate()

    def close(self) -> None:
        with self.lock:
            self.databases.close()

    def _follow_network_time(self, enabled: str | None) -> None:
        if enabled == "1":
            self.clock.set_to_network_time()
