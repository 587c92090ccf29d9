"""The package manager: which apps exist, their users, permissions and data folders."""

import dataclasses
from collections.abc import Callable, Iterable

from aw_pipeline.simulator.system.files import FileSystem
from aw_pipeline.simulator.system.files_layout import APP_DATA, DATA_ROOTS, user_name

_FIRST_APP_UID = 10100


@dataclasses.dataclass
class Package:
    """An app that the phone can run, whether or not it is installed."""

    name: str
    launcher_activity: str | None
    system: bool
    permissions: frozenset[str]
    uid: int = 0
    installed: bool = False
    granted: set[str] = dataclasses.field(default_factory=set)
    app_ops: dict[str, str] = dataclasses.field(default_factory=dict)


def _qualify(permission: str) -> str:
    return permission if "." in permission else f"android.permission.{permission}"


class Packages:
    """A permission may be given without its `android.permission.` prefix."""

    def __init__(self, files: FileSystem, stop: Callable[[str], None]) -> None:
        self._files = files
        self._stop = stop
        self._packages: dict[str, Package] = {}
        self._next_uid = _FIRST_APP_UID

    def register(
        self,
        name: str,
        launcher_activity: str | None = None,
        *,
        system: bool = False,
        permissions: Iterable[str] = (),
        installed: bool = True,
    ) -> Package:
        """Makes an app known; by default it is installed with its permissions granted."""
        if launcher_activity and launcher_activity.startswith("."):
            launcher_activity = name + launcher_activity
        package = Package(name, launcher_activity, system, frozenset(map(_qualify, permissions)))
        self._packages[name] = package
        if installed:
            self.install(name, grant_all=True)
        return package

    def known(self) -> list[Package]:
        return list(self._packages.values())

    def installed(self) -> list[Package]:
        return [package for package in self._packages.values() if package.installed]

    def get(self, name: str) -> Package | None:
        """The package, if it is installed."""
        package = self._packages.get(name)
        return package if package and package.installed else None

    def is_installed(self, name: str) -> bool:
        return self.get(name) is not None

    def install(self, name: str, *, grant_all: bool = False) -> None:
        """A fresh install gets a new uid; an update stops the app and keeps its data."""
        package = self._packages[name]
        if package.installed:
            self._stop(name)
        else:
            package.installed = True
            package.uid = self._next_uid
            self._next_uid += 1
            self._make_data_folder(package)
        if grant_all:
            package.granted = set(package.permissions)

    def uninstall(self, name: str) -> None:
        self.clear(name)
        self._remove_data(name)
        self._packages[name].installed = False
        self._packages[name].app_ops.clear()

    def grant(self, name: str, permission: str) -> None:
        self._packages[name].granted.add(_qualify(permission))

    def revoke(self, name: str, permission: str) -> None:
        self._packages[name].granted.discard(_qualify(permission))

    def is_granted(self, name: str, permission: str) -> bool:
        package = self.get(name)
        return package is not None and _qualify(permission) in package.granted

    def clear(self, name: str) -> None:
        """Stops the app and deletes its data. Only a system app keeps its permissions."""
        package = self._packages[name]
        self._stop(name)
        self._remove_data(name)
        self._remove(f"/storage/emulated/0/Android/data/{name}")
        self._make_data_folder(package)
        if not package.system:
            package.granted.clear()

    def drop_unknown_data(self) -> None:
        """At each boot, Android deletes every data folder that is not an installed package's."""
        for root in DATA_ROOTS:
            for entry in self._files.entries(root):
                if entry.is_dir and not self.is_installed(entry.name):
                    self._remove(entry.path)

    def _make_data_folder(self, package: Package) -> None:
        owner = user_name(package.uid)
        for folder in ("cache", "code_cache"):
            self._files.mkdir(f"{APP_DATA}/{package.name}/{folder}", parents=True)
        for root in DATA_ROOTS:
            self._files.mkdir(f"{root}/{package.name}", parents=True)
            self._files.chown(f"{root}/{package.name}", owner, owner)

    def _remove_data(self, name: str) -> None:
        for root in DATA_ROOTS:
            self._remove(f"{root}/{name}")

    def _remove(self, path: str) -> None:
        self._files.remove(path, recursive=True, missing_ok=True)
