"""Apps: the list of them, and each one's App info."""

import functools

from aw_pipeline.simulator.apps.settings.page_screen import PageScreen
from aw_pipeline.simulator.apps.settings.rows import (
    Category,
    Custom,
    Entry,
    Page,
    Preference,
    page,
)
from aw_pipeline.simulator.system.intent import ACTION_MAIN, Intent
from aw_pipeline.simulator.ui import (
    App,
    Button,
    Column,
    Row,
    Text,
    Widget,
    app_icon,
    confirm_dialog,
)


def app_info(app: type[App]) -> Page:
    return page(
        "App info",
        Custom(functools.partial(_heading, app)),
        Preference("Notifications", "About 0 notifications per week"),
        Preference("Permissions"),
        Preference("Storage & cache"),
        Preference("Mobile data & Wi‑Fi", "No data used"),
        Preference("Screen time"),
        Preference("Battery", "No battery use since last full charge"),
        Preference("Open by default"),
    )


def _heading(app: type[App], screen: PageScreen) -> Widget:
    def ask_to_stop() -> None:
        stop = functools.partial(screen.system.force_stop, app.package)
        screen.show(confirm_dialog("Force stop?", "A stopped app may not work properly.", stop))

    button = functools.partial(Button, style="tonal", flex=1, height=88, radius=20)
    launch = Intent(ACTION_MAIN, package=app.package)
    buttons = [
        button("Open", id="button1", on_click=lambda: screen.start(launch)),
        button("Disable" if app.in_system_image else "Uninstall", id="button2", enabled=False),
        button("Force stop", id="button3", on_click=ask_to_stop),
    ]
    name = Text(app.label, size=20, id="entity_header_title")
    identity = Column([app_icon(app.icon, app.icon_color, 48), name], gap=8, align="center")
    return Column([identity, Row(buttons, gap=4)], gap=16, padding=(24, 16, 16, 16))


def _launchable(settings: App) -> list[type[App]]:
    return [app for app in settings.host.installed_apps() if app.in_launcher]


def _row(app: type[App]) -> Entry:
    return Preference(app.label, "", app.icon, app_info(app), icon_color=app.icon_color)


ALL_APPS = Page("All apps", lambda settings: [_row(app) for app in _launchable(settings)])


def _apps(settings: App) -> list[Entry]:
    apps = {app.package: app for app in _launchable(settings) if not isinstance(settings, app)}
    recent = [apps[task.package] for task in settings.host.recent_tasks() if task.package in apps]
    return [
        *([Category("Recently opened apps")] if recent else []),
        *map(_row, recent[:4]),
        Preference(f"See all {len(apps) + 1} apps", icon="chevron-right", opens=ALL_APPS),
        Category("General"),
        Preference("Default apps", "Chrome, Phone, and SMS Messenger"),
        Preference("Assistant", "Hey Google and other Assistant settings"),
        Preference("Screen time"),
        Preference("Unused apps", "0 unused apps"),
        Preference("Special app access"),
    ]


APPS = Page("Apps", _apps)
