"""The activity manager: running apps, and their back stacks in order of recent use."""

import contextlib
import dataclasses
import functools
import itertools
import logging
import posixpath
from collections.abc import Callable, Iterator, Sequence

from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.display import RecentTask
from aw_pipeline.simulator.system.intent import (
    ACTION_MAIN,
    ACTION_SEND,
    CATEGORY_HOME,
    BroadcastResult,
    Intent,
)
from aw_pipeline.simulator.ui.activity import EXTRA_TEXT, Activity
from aw_pipeline.simulator.ui.app import App
from aw_pipeline.simulator.ui.chooser import OpenWith, ShareSheet
from aw_pipeline.simulator.ui.first_run import first_screen
from aw_pipeline.simulator.ui.geometry import Rect
from aw_pipeline.simulator.ui.notification_center import NotificationCenter
from aw_pipeline.simulator.ui.overlays import Action, Dialog
from aw_pipeline.simulator.ui.preferences import Preferences
from aw_pipeline.simulator.ui.surface import Overlay

ACTION_RECENTS = "com.android.launcher3.action.RECENTS"

_log = logging.getLogger(__name__)


@dataclasses.dataclass(eq=False)
class _Task:
    id: int
    app: App
    activities: list[Activity[App]]

    def describe(self) -> RecentTask:
        names = [activity.class_name or self.app.main_activity for activity in self.activities]
        return RecentTask(self.id, self.app.package, names[0], names[-1])


class TaskStack:
    """Each app has at most one task. When a task ends, the one used before it comes back."""

    def __init__(self, system: System, apps: Sequence[type[App]], launcher: type[App]) -> None:
        self.last_touch = (0, 0)
        self.last_touched = Rect(0, 0, 0, 0)
        self.toast: str | None = None
        self.system_overlays: list[Overlay] = []
        self.open_shade: Callable[[], None] = lambda: None  # the window manager sets it
        self.crashes: list[str] = []
        self._system = system
        self._apps = {app.package: app for app in apps}
        self._launcher = launcher.package
        self._processes: dict[str, App] = {}
        self.notifications = NotificationCenter(system, apps, self._processes.get)
        self._tasks: list[_Task] = []
        self._ids = itertools.count(1)
        self._resumed: Activity[App] | None = None
        self.go_home()

    @property
    def foreground(self) -> Activity[App]:
        return self._tasks[0].activities[-1]

    def installed_apps(self) -> list[type[App]]:
        return [app for name, app in self._apps.items() if self._system.packages.is_installed(name)]

    def recent_tasks(self) -> list[RecentTask]:
        return [task.describe() for task in self._tasks]

    def background_screens(self) -> dict[str, Activity[App]]:
        """The top screen of each app's task, by package. The one used last comes first."""
        apps = (task for task in self._tasks if task.app.package != self._launcher)
        return {task.app.package: task.activities[-1] for task in apps}

    def bring_back(self, package: str) -> None:
        """Brings an app's task forward as it was left, if it has one."""
        if task := self._task_of(package):
            self._bring_forward(task)

    def show_recents(self) -> None:
        intent = Intent(ACTION_RECENTS, extras={"from": self._tasks[0].app.package})
        self.system_overlays.clear()
        self.go_home()
        self.push(self.process(self._launcher).launch(intent))

    def process(self, package: str) -> App:
        if package not in self._processes:
            app = self._apps[package](self._system, self)
            app.create_storage()
            self._processes[package] = app
        return self._processes[package]

    def go_home(self) -> None:
        """Always to the first home screen, with the app drawer closed."""
        self._tasks = [task for task in self._tasks if task.app.package != self._launcher]
        self.push(self.process(self._launcher).launch(Intent(ACTION_MAIN)))

    def start(self, intent: Intent) -> RecentTask | None:
        if intent.category == CATEGORY_HOME and intent.package in (None, self._launcher):
            self.system_overlays.clear()
            self.go_home()
            return self._tasks[0].describe()
        apps = [
            app
            for app in self.installed_apps()
            if (app.package == intent.package if intent.package else app.handles(intent))
        ]
        if not apps:
            return None
        self._close_dialogs()
        if intent.action == ACTION_SEND and not intent.package:
            self._offer_sharing(intent, apps)
        elif len(apps) == 1:
            self._launch(intent, apps[0])
        else:
            self._offer_opening(intent, apps)
        return self._tasks[0].describe()

    def push(self, activity: Activity[App], above: Activity[App] | None = None) -> None:
        """Into the task that holds `above`; without one, into the task of its own app."""
        task = self._task_holding(above) or self._task_of(activity.app.package)
        task = task or _Task(next(self._ids), activity.app, [])
        task.activities.append(activity)
        self._bring_forward(task)

    def finish(self, activity: Activity[App]) -> None:
        if task := self._task_holding(activity):
            task.activities.remove(activity)
            if not task.activities:
                self._drop(task)
            self._update_resumed()

    def broadcast(self, intent: Intent) -> BroadcastResult:
        for package, app in list(self._processes.items()):
            if intent.package in (None, package):
                with self.crash_guard(package):
                    if result := app.on_broadcast(intent, self.foreground.app is app):
                        return result
        return BroadcastResult()

    def force_stop(self, package: str) -> None:
        if self._resumed and self._resumed.app.package == package:
            self._resumed = None
            self._close_dialogs()
        if app := self._processes.pop(package, None):
            app.on_stop()
        self.notifications.cancel(package)
        self._system.databases.close(package)
        if task := self._task_of(package):
            self._drop(task)
        self._update_resumed()

    def remove_task(self, task_id: int) -> None:
        for task in list(self._tasks):
            if task.id == task_id and task.app.package != self._launcher:
                self.force_stop(task.app.package)

    @contextlib.contextmanager
    def crash_guard(self, package: str | None = None) -> Iterator[None]:
        """A fault in an app ends that app, as on Android, and not the phone."""
        package = package or self.foreground.app.package
        try:
            yield
        except Exception as error:
            self._system.files.host_disk.note(error)
            _log.exception("%s crashed", package)
            self.crashes = [*self.crashes[-9:], f"{package}: {error!r}"]
            self.force_stop(package)
            title = f"{self._apps[package].label} keeps stopping"
            self.system_overlays[:] = [Dialog(title, "", [Action("Close app")])]

    def _close_dialogs(self) -> None:
        self.system_overlays[:] = [one for one in self.system_overlays if one.stays_over_apps]

    def _offer_sharing(self, intent: Intent, apps: list[type[App]]) -> None:
        text = str(intent.extras.get(EXTRA_TEXT, ""))
        copy = functools.partial(setattr, self._system, "clipboard", text) if text else None
        preview = text or posixpath.basename(intent.data or "")
        on_choose = functools.partial(self._launch, intent)
        self.system_overlays.append(ShareSheet(apps, on_choose, preview, copy))

    def _offer_opening(self, intent: Intent, apps: list[type[App]]) -> None:
        """An "Always" is kept with the chosen app's data, and the last choice with the caller's.

        So both are forgotten when those apps are reset.
        """
        kind = intent.mime_type or (intent.data or "").partition(":")[0]
        key, last_key = f"always_opens {kind}", f"last_opened {kind}"
        caller = self.foreground.app.preferences

        def choose(app: type[App], always: bool) -> None:
            caller.put(last_key, app.package)
            if always:
                self.process(app.package).preferences.put(key, True)
            self._launch(intent, app)

        for app in apps:
            if Preferences(self._system.files, app.package, app.data_root).get(key, False):
                self._launch(intent, app)
                return
        last = next((app for app in apps if app.package == caller.get(last_key, "")), None)
        self.system_overlays.append(OpenWith(apps, choose, last))

    def _launch(self, intent: Intent, app_class: type[App]) -> None:
        with self.crash_guard(app_class.package):
            task = self._task_of(app_class.package)
            plain = intent.action in (None, ACTION_MAIN) and not intent.data
            if task and plain and app_class.reopens_at_main_screen:
                main = [one for one in task.activities if not one.class_name]
                task.activities[:] = main[:1] or [first_screen(task.app, intent)]
            if task and (task.activities[-1].on_new_intent(intent) or plain):
                self._bring_forward(task)
            else:
                self.push(first_screen(self.process(app_class.package), intent))

    def _task_of(self, package: str) -> _Task | None:
        return next((task for task in self._tasks if task.app.package == package), None)

    def _task_holding(self, activity: Activity[App] | None) -> _Task | None:
        return next((task for task in self._tasks if activity in task.activities), None)

    def _bring_forward(self, task: _Task) -> None:
        self._tasks = [task, *(other for other in self._tasks if other is not task)]
        self._update_resumed()

    def _drop(self, task: _Task) -> None:
        position = self._tasks.index(task)
        del self._tasks[position]
        if task.app.package == self._launcher:
            launcher = self.process(self._launcher)
            home = _Task(next(self._ids), launcher, [launcher.launch(Intent(ACTION_MAIN))])
            self._tasks.insert(position, home)

    def _update_resumed(self) -> None:
        if self._resumed is not self.foreground:
            paused, self._resumed = self._resumed, self.foreground
            if paused:
                paused.view.keyboard_shown = False
                with self.crash_guard(paused.app.package):
                    paused.on_pause()
            with self.crash_guard():
                self.foreground.on_resume()
