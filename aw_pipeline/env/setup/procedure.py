"""Takes apps from absent to the state that every task starts from."""

from __future__ import annotations

import dataclasses
import posixpath
import time
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from aw_pipeline.env import app_catalog
from aw_pipeline.env.app_catalog import App
from aw_pipeline.env.controls.apps import SNAPSHOTS
from aw_pipeline.env.errors import DeviceChoiceError, DeviceError
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.env.waits import poll

if TYPE_CHECKING:
    from aw_pipeline.env.setup.installer import Installer

_EXTRA_COMMANDS = {
    "android world": "appops set {package} android:system_alert_window allow",
    "simple sms messenger": "settings put secure sms_default_application {package}",
}
# Nothing to click through, and nothing that a launch creates.
_NEVER_LAUNCHED = ("dialer", "files", "miniwob", "settings", "simple draw pro")
# VLC creates its database only when started this way. Others would open an introduction.
_LAUNCHED_FROM_ICON = ("audio recorder", "joplin", "vlc")
# OsmAnd does not always offer its download.
_OPTIONAL_BUTTONS = ("SKIP DOWNLOAD",)
# Revisions of the system image carry different versions of Chrome.
_OTHER_WORDINGS = {"Accept & continue": ("Use without an account",)}


@dataclasses.dataclass(frozen=True)
class SetupOptions:
    """What `--perform_emulator_setup` is to do."""

    # A folder of APKs, or the URL of one. None: their publishers.
    apk_source: str | None = None
    # Empty: all of them.
    apps: Sequence[str] = ()
    # Apps that the user has clicked through, and whose present state is saved.
    by_hand: Sequence[str] = ()

    def check(self) -> None:
        from aw_pipeline.env.setup.downloads import check_source

        check_source(self.apk_source)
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
) -> list[str]:
    """Sets up each of the apps that is not ready yet, and returns the names of those.

    By default that is every app or, without an `installer`, every installed one. An app that
    fails gets no snapshot; the others are still set up, and then a DeviceError names it.
    """
    installed = env.apps.installed_packages()
    if app_names is None:
        app_names = [app.name for app in app_catalog.APPS if installer or app.package in installed]
    by_hand_apps = list(map(app_catalog.get_app, by_hand))
    env.files.mkdir(SNAPSHOTS)
    done, failures = [], []
    for app in dict.fromkeys([*by_hand_apps, *map(app_catalog.get_app, app_names)]):
        setup = _AppSetup(env, app, installer)
        try:
            if app in by_hand_apps:
                setup.finish()
            elif app.package in installed and setup.was_done():
                continue
            else:
                if on_progress:
                    on_progress(f"Setting up {app.name} on {env.info.serial}.")
                setup.redo()
            done.append(app.name)
        except DeviceError as error:
            env.check_health()  # with the device gone, every other app would time out too
            setup.discard()
            failures.append(f"Setting up {app.name} failed: {error}")
    env.reset(go_home=True)
    if failures:
        raise DeviceError("\n".join(failures))
    return done


class _AppSetup:
    def __init__(self, env: AsyncEnv, app: App, installer: Installer | None) -> None:
        self._env = env
        self._app = app
        self._installer = installer

    def was_done(self) -> bool:
        """Looks for itself: AndroidWorld's own set-up saves a snapshot even when it has failed."""
        env, app = self._env, self._app
        if env.apps.not_set_up([app.name]):
            return False
        env.apps.restore_snapshot(app.name)
        if not env.apps.is_ready(app.name) or self._missing_data_files():
            return False
        is_done = self._first_run_button() is None
        env.apps.restore_snapshot(app.name)
        return is_done

    def redo(self) -> None:
        env, app = self._env, self._app
        self.discard()
        if self._installer and app.apks:
            apks = app.apks[::-1] if env.info.abi.startswith("arm") else app.apks
            self._installer.install(app.package, apks)
        self._require_installed()
        if not (self._installer and app.apks):
            env.apps.clear(app.name)
        env.apps.grant(app.name, *app.permissions)
        # An app must create its own folder under Android/data, or it would belong to root.
        env.files.mkdir(*(folder for folder in app.folders if "/Android/data/" not in folder))
        if command := _EXTRA_COMMANDS.get(app.name):
            env.shell(command.format(package=app.package))
        if app.name not in _NEVER_LAUNCHED:
            from_icon = app.name in _LAUNCHED_FROM_ICON
            (env.apps.launch_from_icon if from_icon else env.apps.launch)(app.name)
            self._click_through()
            self._wait_for_databases()
            self._close()
            if button := self._first_run_button():
                raise DeviceError(f"it still shows its first-run button {button!r}.")
        self.finish()

    def finish(self) -> None:
        env, app = self._env, self._app
        self._require_installed()
        if not env.apps.is_ready(app.name):
            raise DeviceError(f"it did not create {' and '.join(app.database_paths)}.")
        env.files.mkdir(*app.folders)
        for path in self._missing_data_files():
            assert self._installer
            content = self._installer.downloads.get(posixpath.basename(path))
            env.files.write_bytes(path, content)
            self._installer.record(posixpath.basename(path), content)
        if app.has_snapshot:
            env.apps.save_snapshot(app.name)

    def discard(self) -> None:
        self._env.files.remove(f"{SNAPSHOTS}/{self._app.package}")
        self._env.apps.force_stop(self._app.name)

    def _require_installed(self) -> None:
        if self._env.apps.missing([self._app.name]):
            hint = "" if self._app.apks else " It comes with the google_apis system image."
            raise DeviceError(f"it is not installed.{hint}")

    def _missing_data_files(self) -> list[str]:
        paths = self._app.data_files if self._installer else ()
        return [path for path in paths if not self._env.files.is_file(path)]

    def _click_through(self) -> None:
        # In units of the device's reaction time: an app's first start can take half a minute.
        react_s = self._env.waits.react_s
        for label in self._app.first_run:
            is_optional = label in _OPTIONAL_BUTTONS
            labels = (label, *_OTHER_WORDINGS.get(label, ()))
            clicked = self._env.click_label(
                *labels, timeout_s=react_s * (20 if is_optional else 60)
            )
            if not (clicked or is_optional):
                raise DeviceError(
                    f"its first-run button {label!r} never appeared; the screen shows "
                    f"{', '.join(map(repr, self._labels()[:12]))[:300]}. Take the app to its main "
                    f"screen yourself, then add --setup_by_hand '{self._app.name}'."
                )
        self._env.get_ui_elements(wait_to_stabilize=True)

    def _wait_for_databases(self) -> None:
        """Until they exist and have stopped growing: an app creates its tables one by one."""
        env, waits = self._env, self._env.waits
        folders = {posixpath.dirname(path) for path in self._app.database_paths}

        def are_complete() -> bool:
            before = [env.files.list(folder) for folder in folders]
            time.sleep(4 * waits.react_s)
            return before == [env.files.list(folder) for folder in folders]

        exist = poll(lambda: env.apps.is_ready(self._app.name), 3 * waits.appear_timeout_s)
        if exist and folders:
            poll(are_complete, 3 * waits.appear_timeout_s)

    def _first_run_button(self) -> str | None:
        """Starts the app and closes it again, to see whether it is past its first run."""
        app = self._app
        if not app.first_run:
            return None
        self._env.apps.launch(app.name)
        shown = {label.casefold() for label in self._labels()}
        self._close()
        buttons = [*app.first_run, *_OTHER_WORDINGS.get(app.first_run[0], ())]
        # A label that is the app's own name is on its main screen too.
        pending = (b for b in buttons if b.casefold() in shown and b.casefold() not in app.name)
        return next(pending, None)

    def _labels(self) -> list[str]:
        elements = self._env.get_ui_elements(wait_to_stabilize=True)
        labels = (label for e in elements for label in (e.text, e.content_description) if label)
        return [label.strip().replace("’", "'") for label in labels]

    def _close(self) -> None:
        """Through Home, since an app writes its preferences as it leaves the screen."""
        self._env.reset(go_home=True)
        self._env.get_ui_elements(wait_to_stabilize=True)
        # A settings page that the app opened would outlive it, and come back in its place.
        self._env.apps.remove_recent_tasks()
        self._env.apps.force_stop(self._app.name)
