"""Takes one app to the state that its tasks start from, and saves that as its snapshot."""

from __future__ import annotations

import posixpath
import time
from typing import TYPE_CHECKING

from aw_pipeline.env.app_catalog import App
from aw_pipeline.env.controls import snapshots
from aw_pipeline.env.errors import DeviceError
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.env.setup.first_run import FirstRun
from aw_pipeline.env.waits import poll

if TYPE_CHECKING:
    from aw_pipeline.env.setup.installer import Installer

# Holds a file for each app whose set-up began and did not finish. Its data cannot be trusted.
UNFINISHED = f"{snapshots.STORE}/unfinished"
_EXTRA_COMMANDS = {
    "android world": "appops set {package} android:system_alert_window allow",
    "simple sms messenger": "settings put secure sms_default_application {package}",
}
# Nothing to click through, and nothing that a launch creates.
_NEVER_LAUNCHED = ("dialer", "files", "miniwob", "settings", "simple draw pro")
# A prompt can come late, and then shows again at the next start.
_MAX_STARTS = 3


class AppSetup:
    """Each method raises DeviceError with the rest of a sentence about the app."""

    def __init__(self, env: AsyncEnv, app: App, installer: Installer | None) -> None:
        self._env = env
        self._app = app
        self._installer = installer
        self._first_run = FirstRun(env, app)

    def has_ready_snapshot(self) -> bool:
        env, app = self._env, self._app
        if env.apps.not_set_up([app.name]):
            return False
        env.apps.restore_snapshot(app.name)
        if self._missing_storage() or (self._installer and self._missing_data_files()):
            return False
        is_ready = self._button_at_start() is None
        env.apps.restore_snapshot(app.name)
        return is_ready

    def adopt(self) -> None:
        """Saves an app that AndroidWorld or version 0.1 set up, once it has proved ready."""
        env, app = self._env, self._app
        if not app.first_run:  # Starting afresh costs nothing, and drops what earlier tasks left.
            return self.redo(reinstall=False)
        if not self._installer and (missing := self._missing_data_files()):
            raise DeviceError(f"{missing[0]} is gone.")
        env.shell(snapshots.import_command(app.package), snapshots.COPY_TIMEOUT_S)
        self._grant()
        # AndroidWorld's set-up saves a snapshot even when it has failed.
        if button := self._button_at_start():
            raise DeviceError(f"it still shows its first-run button {button!r}.")
        return self.save()

    def redo(self, *, reinstall: bool = True) -> None:
        env, app = self._env, self._app
        self.discard()
        if reinstall and self._installer and app.apks:
            apks = app.apks[::-1] if env.info.abi.startswith("arm") else app.apks
            self._installer.install(app.package, apks)
        else:
            self._require_installed()
            env.apps.clear(app.name)
        env.apps.grant(app.name, *app.permissions)
        # An app must create its own folder under Android/data, or it would belong to root.
        env.files.mkdir(*(folder for folder in app.folders if "/Android/data/" not in folder))
        if command := _EXTRA_COMMANDS.get(app.name):
            env.shell(command.format(package=app.package))
        if app.name not in _NEVER_LAUNCHED:
            try:
                self._run_for_the_first_time()
            except DeviceError as error:
                raise DeviceError(
                    f"{error} Take the app to its main screen yourself, then add "
                    f"--setup_by_hand '{app.name}'."
                ) from error
        self.save()

    def save(self) -> None:
        env, app = self._env, self._app
        self._require_installed()
        if missing := self._missing_storage():
            raise DeviceError(f"it did not create {missing}.")
        env.files.mkdir(*app.folders)
        if self._installer:
            for path in self._missing_data_files():
                content = self._installer.downloads.get(posixpath.basename(path))
                env.files.write_bytes(path, content)
                self._installer.record(posixpath.basename(path), content)
        if app.has_snapshot:
            env.apps.save_snapshot(app.name)
        env.files.remove(f"{UNFINISHED}/{app.package}")

    def discard(self) -> None:
        self._env.files.write_text(f"{UNFINISHED}/{self._app.package}", "")
        self._env.files.remove(f"{snapshots.SNAPSHOTS}/{self._app.package}")
        self._env.apps.force_stop(self._app.name)

    def _run_for_the_first_time(self) -> None:
        first_run = self._first_run
        first_run.launch()
        first_run.wait_for_introduction()
        for _ in range(_MAX_STARTS):
            first_run.click_through()
            self._wait_for_storage()
            first_run.close()
            if not self._app.first_run:
                return
            self._grant()  # in case that its prompt never came
            first_run.launch()
            if not (button := first_run.pending_button()):
                self._wait_for_storage()
                first_run.close()
                return
        raise DeviceError(f"it still shows its first-run button {button!r}.")

    def _button_at_start(self) -> str | None:
        if not self._app.first_run:
            return None
        self._first_run.launch()
        button = self._first_run.pending_button()
        self._first_run.close()
        return button

    def _grant(self) -> None:
        if commands := snapshots.grant_commands(self._app):
            self._env.shell(" && ".join(commands))

    def _require_installed(self) -> None:
        if self._env.apps.missing([self._app.name]):
            hint = "" if self._app.apks else " It comes with the google_apis system image."
            raise DeviceError(f"it is not installed.{hint}")

    def _missing_data_files(self) -> list[str]:
        return [path for path in self._app.data_files if not self._env.files.is_file(path)]

    def _missing_storage(self) -> str | None:
        """Names the databases, or the rows, that the app has yet to create."""
        env, app = self._env, self._app
        if not env.apps.is_ready(app.name):
            return " and ".join(app.database_paths) or app.data_dir
        for table in app.seeded_tables:
            try:
                rows = env.databases.query(app.database_paths[0], f"SELECT 1 FROM {table}")
            except DeviceError:  # the table itself may still be to come
                rows = []
            if not rows:
                return f"the first row of {table}"
        return None

    def _wait_for_storage(self) -> None:
        """Until its databases exist and have stopped growing: it creates tables one by one."""
        env, waits = self._env, self._env.waits
        folders = {posixpath.dirname(path) for path in self._app.database_paths}

        def is_complete() -> bool:
            before = [env.files.list(folder) for folder in folders]
            time.sleep(4 * waits.react_s)
            return before == [env.files.list(folder) for folder in folders]

        def exists() -> bool:
            return not self._missing_storage()

        if not folders:
            return
        if poll(exists, 3 * waits.appear_timeout_s):
            poll(is_complete, 3 * waits.appear_timeout_s)
