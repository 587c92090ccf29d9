"""Starts, stops and resets apps. An app is named by catalogue name, alias or package."""

from __future__ import annotations

import re
from collections.abc import Iterable
from shlex import quote
from typing import TYPE_CHECKING

from aw_pipeline.env import app_catalog
from aw_pipeline.env.app_catalog import APPS, App
from aw_pipeline.env.controls import snapshots
from aw_pipeline.env.errors import ActionError, DeviceError, ShellError

if TYPE_CHECKING:
    from aw_pipeline.env.controls.observer import Observer
    from aw_pipeline.env.transport.adb import Adb

SNAPSHOTS = snapshots.SNAPSHOTS
RECENT_TASKS = "dumpsys activity recents"
_PACKAGE = re.compile(r"[A-Za-z]\w{0,99}(\.\w{1,100}){1,20}", re.ASCII)
_DEFAULT_APP_URIS = {
    "browser": "http://",
    "calendar": "content://com.android.calendar",
    "contacts": "content://contacts/people/",
    "email": "mailto:",
    "gallery": "content://media/external/images/media/",
}
# What the app drawer calls an app, where the catalogue has another name for it, or none.
_DRAWER_LABELS = {
    "androidworld": "android world",
    "calendar": "simple calendar pro",
    "draw": "simple draw pro",
    "drive": "com.google.android.apps.docs",
    "gallery": "simple gallery pro",
    "gmail": "com.google.android.gm",
    "google": "com.google.android.googlequicksearchbox",
    "google calendar": "com.google.android.calendar",
    "google drive": "com.google.android.apps.docs",
    "google maps": "com.google.android.apps.maps",
    "google photos": "com.google.android.apps.photos",
    "maps": "com.google.android.apps.maps",
    "messages": "com.google.android.apps.messaging",
    "photos": "com.google.android.apps.photos",
    "sms messenger": "simple sms messenger",
    "tmoble": "com.android.stk",
    "youtube": "com.google.android.youtube",
    "yt music": "com.google.android.apps.youtube.music",
}


def package_of(name: str) -> str:
    """Any package name is accepted, so that tasks can use apps beyond the catalogue."""
    if app_catalog.find_app(name) is None and _PACKAGE.fullmatch(name):
        return name
    return app_catalog.get_app(name).package


class Apps:
    def __init__(self, adb: Adb, observer: Observer) -> None:
        self._adb = adb
        self._observer = observer

    def installed_packages(self) -> set[str]:
        return {
            line.removeprefix("package:") for line in self._adb.shell("pm list packages").split()
        }

    def missing(self, names: Iterable[str]) -> list[str]:
        """Those of the apps that are not installed."""
        installed = self.installed_packages()
        return [name for name in dict.fromkeys(names) if package_of(name) not in installed]

    def not_set_up(self, names: Iterable[str]) -> list[str]:
        """Those of the catalogue's apps among them that lack the snapshot that tasks start from."""
        saved = self._snapshots()
        apps = filter(None, map(app_catalog.find_app, dict.fromkeys(names)))
        return [app.name for app in apps if app.has_snapshot and app.package not in saved]

    def launch(self, name: str, extras: str = "") -> None:
        """Brings an app to the front. `extras` are `am start` arguments, already quoted."""
        if not self._start(_launch_command(name, extras)):
            raise DeviceError(f"Cannot launch {name} on {self._adb.serial}. Is it installed?")

    def launch_from_icon(self, name: str) -> None:
        """Starts an app with the intent that the launcher sends."""
        self._observer.send_input(_icon_command(package_of(name)))

    def open(self, text: str) -> None:
        """The `open_app` action: a kind of app, a drawer label, a name's start or a package."""
        if not text.strip():
            raise ActionError("open_app needs app_name.")
        command = None
        if uri := _DEFAULT_APP_URIS.get(text):
            command = f"am start -a android.intent.action.VIEW -d {uri}"
        elif name := _DRAWER_LABELS.get(text.strip().lower()):
            command = _launch_command(name)
        elif app := app_catalog.match_app(text):
            command = _launch_command(app.name)
        elif _PACKAGE.fullmatch(text):
            command = _launch_command(text)
        if command is None or not self._start(command):
            hint = "" if command else app_catalog.suggestion(text)
            raise ActionError(f"No app called {text[:80]!r} is installed.{hint}")

    def force_stop(self, *names: str) -> None:
        self._run_all(f"am force-stop {package_of(name)}" for name in names)

    def clear(self, *names: str) -> None:
        """Deletes apps' data, which also revokes their permissions."""
        self._run_all(f"pm clear {package_of(name)}" for name in names)

    def grant(self, name: str, *permissions: str) -> None:
        """Grants runtime permissions; the `android.permission.` prefix is optional."""
        full_names = (p if "." in p else f"android.permission.{p}" for p in permissions)
        self._run_all(f"pm grant {package_of(name)} {quote(full)}" for full in full_names)

    def save_snapshot(self, *names: str) -> None:
        """Stops apps and keeps a copy of their private data on the device."""
        self._run_all(snapshots.save_command(package_of(name)) for name in names)

    def restore_snapshot(self, *names: str) -> None:
        """Stops apps and puts their saved data back. Helper apps are left alone.

        A catalogue app must have a snapshot. Any other gets one the first time.
        """
        for name in dict.fromkeys(names):
            app = app_catalog.find_app(name)
            if app and not app.has_snapshot:
                continue
            package = package_of(name)
            result = self._adb.run(snapshots.restore_command(package), snapshots.COPY_TIMEOUT_S)
            if not result.exit_code:
                continue
            if package in self._snapshots():
                raise DeviceError(f"Cannot restore {name}: {result.stderr.strip()[:300]}")
            if app or self.missing([name]):
                raise DeviceError(
                    f"{name} is not set up on {self._adb.serial}. "
                    "Run once with --perform_emulator_setup."
                )
            self.save_snapshot(name)

    def save_missing_snapshots(self) -> None:
        """Gives each installed, ready app without a snapshot its first one."""
        unsaved = self.installed_packages() - self._snapshots()
        self._run_all(
            f"if {_ready_test(app)}; then {snapshots.save_command(app.package)}; fi"
            for app in APPS
            if app.has_snapshot and app.package in unsaved
        )

    def prepare_for_upstream(self) -> None:
        """Puts back what AndroidWorld's tasks expect and a boot, or they themselves, deleted."""
        self._run_all([snapshots.export_command()])
        self.put_back_files()

    def put_back_files(self) -> None:
        """Restores OsmAnd's map, which AndroidWorld's tasks wipe with the rest of storage."""
        self._run_all(line for app in APPS for line in snapshots.put_back_commands(app.package))

    def is_ready(self, name: str) -> bool:
        """Whether the app has created the databases that tasks read and write."""
        return self._adb.run(_ready_test(app_catalog.get_app(name))).exit_code == 0

    def remove_recent_tasks(self) -> None:
        """Closes every app in the recent apps list."""
        if removals := remove_task_commands(self._adb.shell(RECENT_TASKS)):
            self._observer.send_input(" && ".join(removals))

    def _snapshots(self) -> set[str]:
        return snapshots.SAVED_PACKAGES.run(self._adb)

    def _start(self, command: str) -> bool:
        try:
            # `am start` can report an error and still exit with 0.
            return not re.search(r"^Error", self._observer.send_input(f"{command} 2>&1"), re.M)
        except ShellError:
            return False

    def _run_all(self, commands: Iterable[str]) -> None:
        if line := " && ".join(commands):
            self._adb.shell(line, snapshots.COPY_TIMEOUT_S)


def remove_task_commands(recent_tasks: str) -> list[str]:
    # A task may have ended by itself since it was listed, so a failure means nothing.
    task_ids = dict.fromkeys(re.findall(r"\bid=(\d+)", recent_tasks))
    return [f"{{ am stack remove {task_id} || true; }}" for task_id in task_ids]


def _launch_command(name: str, extras: str = "") -> str:
    if app := app_catalog.find_app(name):
        return f"am start -W -n {app.component} {extras}".rstrip()
    return _icon_command(package_of(name))


def _icon_command(package: str) -> str:
    # Without --pct-syskeys 0, monkey refuses to run on an AVD that has no hardware keys.
    return f"monkey -p {package} --pct-syskeys 0 -candroid.intent.category.LAUNCHER 1"


def _ready_test(app: App) -> str:
    return " && ".join([f"[ -d {app.data_dir} ]", *(f"[ -f {db} ]" for db in app.database_paths)])
