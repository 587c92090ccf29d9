"""Takes apps from absent to the state that every task starts from."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from aw_pipeline.env import app_catalog
from aw_pipeline.env.app_catalog import App
from aw_pipeline.env.controls.snapshots import SNAPSHOTS
from aw_pipeline.env.device_constants import MAX_TRANSFER_BYTES
from aw_pipeline.env.errors import DeviceChoiceError, DeviceError, SetupError
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.env.setup.app_setup import UNFINISHED, AppSetup

if TYPE_CHECKING:
    from aw_pipeline.env.setup.installer import Installer


@dataclasses.dataclass(frozen=True)
class SetupOptions:
    """What `--perform_emulator_setup` is to do."""

    # A folder of APKs, or the URL of one. None: their publishers.
    apk_source: str | None = None
    # Empty: all of them.
    apps: Sequence[str] = ()
    # Apps that the user has clicked through, and whose present state is saved.
    by_hand: Sequence[str] = ()
    accept_sdk_licenses: bool = False
    # The user's own APK files.
    extra_apks: Sequence[str] = ()

    def check(self) -> None:
        from aw_pipeline.env.setup.downloads import check_source

        check_source(self.apk_source)
        for path in map(Path, map(os.path.expanduser, self.extra_apks)):
            if not path.is_file() or path.stat().st_size > MAX_TRANSFER_BYTES:
                limit = f"{MAX_TRANSFER_BYTES >> 20} MB"
                raise DeviceChoiceError(f"--extra_apks {path} is not a file of up to {limit}.")
        try:
            for name in (*self.apps, *self.by_hand):
                app_catalog.get_app(name)
        except ValueError as error:
            raise DeviceChoiceError(str(error)) from None


def perform_setup(
    env: AsyncEnv,
    app_names: Iterable[str] | None = None,
    on_progress: Callable[[str], None] | None = None,
    *,
    installer: Installer | None = None,
    by_hand: Iterable[str] = (),
    needed_apps: Iterable[str] | None = None,
) -> list[str]:
    """Sets up each of the apps that is not ready yet, and returns the names of those.

    By default that is every app or, without an `installer`, every installed one. An app that
    fails gets no snapshot, and the others are still set up. A SetupError then names it, unless
    it is outside `needed_apps`.
    """
    say = on_progress or (lambda line: None)
    installed = env.apps.installed_packages()
    if app_names is None:
        app_names = [app.name for app in app_catalog.APPS if installer or app.package in installed]
    by_hand_apps = list(map(app_catalog.get_app, by_hand))
    needed = None if needed_apps is None else _needed_packages(needed_apps)
    prepared = _prepared_elsewhere(env)
    env.files.mkdir(SNAPSHOTS)
    done, failures = [], []
    for app in dict.fromkeys([*by_hand_apps, *map(app_catalog.get_app, app_names)]):
        setup = AppSetup(env, app, installer)
        try:
            if app in by_hand_apps:
                setup.save()
            elif app.package in installed and setup.has_ready_snapshot():
                continue
            elif not (app in prepared and _adopt(env, setup, app, say)):
                say(f"Setting up {app.name} on {env.info.serial}.")
                setup.redo(reinstall=app not in prepared)
            done.append(app.name)
        except DeviceError as error:
            env.check_health()  # with the device gone, every other app would time out too
            setup.discard()
            failure = f"Setting up {app.name} failed: {error}"
            if needed is None or app.package in needed:
                failures.append(failure)
            else:
                say(f"{failure} No selected task needs it.")
    env.reset(go_home=True)
    if failures:
        raise SetupError("\n".join(failures))
    return done


def adopt_prepared_apps(
    env: AsyncEnv, needed_apps: Iterable[str], on_progress: Callable[[str], None]
) -> None:
    """Saves the apps of a device that AndroidWorld or version 0.1 set up. Installs nothing.

    Their snapshots were in /data/data, so the next boot deleted them.
    """
    prepared = _prepared_elsewhere(env)
    if _needed_packages(needed_apps).isdisjoint(app.package for app in prepared):
        return
    on_progress(
        f"{env.info.serial} was set up without lasting snapshots, so its apps are checked and "
        "saved now. For avd:NAME, one run with --perform_emulator_setup keeps the result."
    )
    # All of them, since an agent can stray into any app, and that app is then restored too.
    for app in prepared:
        _adopt(env, AppSetup(env, app, None), app, on_progress)
    env.reset(go_home=True)


def _adopt(env: AsyncEnv, setup: AppSetup, app: App, say: Callable[[str], None]) -> bool:
    try:
        setup.adopt()
    except DeviceError as error:
        env.check_health()
        say(f"{app.name} is not ready: {error}")
        return False
    return True


def _prepared_elsewhere(env: AsyncEnv) -> list[App]:
    """The installed apps that our set-up has not touched, if another's has installed any."""
    absent = env.apps.missing(app.name for app in app_catalog.APPS)
    unsaved = env.apps.not_set_up(app.name for app in app_catalog.APPS if app.name not in absent)
    unfinished = {entry.name for entry in env.files.list(UNFINISHED)}
    apps = [app for app in map(app_catalog.get_app, unsaved) if app.package not in unfinished]
    return apps if any(app.apks for app in apps) else []


def _needed_packages(names: Iterable[str]) -> set[str]:
    apps = list(filter(None, map(app_catalog.find_app, names)))
    if any("SMS" in app.roles for app in apps):  # Their tasks save contacts through this app.
        apps.append(app_catalog.get_app("contacts"))
    return {app.package for app in apps}
