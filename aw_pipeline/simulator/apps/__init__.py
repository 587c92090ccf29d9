"""The phone's apps. Each module or package here defines or exports one `App` class."""

import importlib
import inspect
import pkgutil

from aw_pipeline.simulator.apps.launcher import Launcher
from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.settings import ADB_KEYBOARD_PACKAGE
from aw_pipeline.simulator.ui import App
from aw_pipeline.simulator.ui.first_run import complete_first_run
from aw_pipeline.simulator.ui.task_stack import TaskStack
from aw_pipeline.simulator.ui.window_manager import WindowManager


def app_classes() -> list[type[App]]:
    found = {
        member.package: member
        for module in pkgutil.iter_modules(__path__)
        for member in vars(importlib.import_module(f"{__name__}.{module.name}")).values()
        if inspect.isclass(member) and issubclass(member, App) and not inspect.isabstract(member)
    }
    return sorted(found.values(), key=lambda app: app.label.casefold())


def create_display(system: System, *, factory_fresh: bool = False) -> WindowManager:
    """Installs every app, as if it had been started once, and shows the home screen.

    A factory-fresh phone has only the system image's apps, and has started none of them.
    """
    apps = app_classes()
    for app in apps:
        activity = app.main_activity if app.in_launcher else None
        system.packages.register(
            app.package,
            activity,
            system=app.in_system_image,
            permissions=app.permissions,
            installed=app.can_run() and (app.in_system_image or not factory_fresh),
        )
        for page in app.first_run:
            system.packages.revoke(app.package, page.asks_for)
    system.packages.register(ADB_KEYBOARD_PACKAGE, installed=not factory_fresh)
    tasks = TaskStack(system, apps, Launcher)
    for app in [] if factory_fresh else tasks.installed_apps():
        complete_first_run(tasks.process(app.package))
        tasks.force_stop(app.package)
    return WindowManager(system, tasks)
