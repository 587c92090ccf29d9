"""The welcome pages that an app shows until it has been started once.

On Android they vary with the image's revision and with what has been granted already. Here they
vary with `System.first_run_seed`.
"""

import dataclasses
import random

from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui.activity import Activity
from aw_pipeline.simulator.ui.app import App, FirstRunPage
from aw_pipeline.simulator.ui.components import app_icon
from aw_pipeline.simulator.ui.content import Text
from aw_pipeline.simulator.ui.controls import Button
from aw_pipeline.simulator.ui.layout import Column, Row
from aw_pipeline.simulator.ui.widget import Widget

_DONE = "first_run_done"
_ALL_FILES, _ALL_FILES_OP = "Allow access to manage all files", "MANAGE_EXTERNAL_STORAGE"
_STORAGE_BUTTONS = {_ALL_FILES, "All files", "GRANT PERMISSION", "OK"}
# Buttons of prompts that do not always appear. Those of one set show, or stay away, together.
_OPTIONAL_BUTTONS = (
    {"Don't allow", "Allow"},
    {"No thanks"},
    {"SKIP DOWNLOAD"},
    {"SMS Messenger", "Set as default"},
)
_OLD_CHROME, _NEW_CHROME = "Accept & continue", ("Add account to device", "Use without an account")


def first_screen(app: App, intent: Intent) -> Activity[App]:
    if app.first_run and not app.preferences.get(_DONE, False):
        if pages := _pages(app):
            return _Welcome(app, intent, pages)
        complete_first_run(app)
    return app.launch(intent)


def complete_first_run(app: App) -> None:
    app.preferences.put(_DONE, True)
    if any(_ALL_FILES in page.buttons for page in app.first_run):
        _set_all_files(app, True)


def _pages(app: App) -> list[FirstRunPage]:
    is_granted = app.system.packages.is_granted
    pages = [page for page in app.first_run if not is_granted(app.package, page.asks_for)]
    if not (seed := app.system.first_run_seed):
        return pages
    draw = random.Random(f"first run {seed} {app.package}")
    absent = {label for labels in _OPTIONAL_BUTTONS if draw.random() < 0.5 for label in labels}
    if _has_all_files(app) or (_ALL_FILES in pages[-1].buttons and draw.random() < 0.3):
        absent |= _STORAGE_BUTTONS
    if _OLD_CHROME in pages[0].buttons and draw.random() < 0.5:
        pages = [dataclasses.replace(pages[0], buttons=_NEW_CHROME), *pages[1:2]]
    return [page for page in pages if absent.isdisjoint(page.buttons)]


def _has_all_files(app: App) -> bool:
    package = app.system.packages.get(app.package)
    return package is not None and package.app_ops.get(_ALL_FILES_OP) == "allow"


def _set_all_files(app: App, allowed: bool) -> None:
    if package := app.system.packages.get(app.package):
        package.app_ops[_ALL_FILES_OP] = "allow" if allowed else "default"


class _Welcome(Activity[App]):
    def __init__(self, app: App, intent: Intent, pages: list[FirstRunPage]) -> None:
        super().__init__(app)
        self._pages = pages
        self._intent = intent
        self._page = 0

    def build(self) -> Widget:
        page = self._pages[self._page]
        if page.layout:
            return page.layout(page, self._next)
        buttons = [
            Button(
                label,
                style="filled" if label == page.buttons[-1] else "text",
                caps=False,
                on_click=self._next,
            )
            for label in page.buttons
        ]
        message = [
            app_icon(self.app.icon, self.app.icon_color, 96),
            Text(page.title, size=26, align="center"),
            Text(page.text, color="muted", align="center"),
        ]
        return Column(
            [
                Column(message, flex=1, gap=24, align="center", justify="center"),
                Row(buttons, gap=8, justify="end"),
            ],
            padding=24,
        )

    def _next(self) -> None:
        if self.system.first_run_seed and _ALL_FILES in self._pages[self._page].buttons:
            # This is a switch on a page of Settings, which stays open. A second tap undoes it.
            allowed = not _has_all_files(self.app)
            self.app.preferences.put(_DONE, allowed)
            _set_all_files(self.app, allowed)
            return
        if self._page + 1 < len(self._pages):
            self._page += 1
            return
        complete_first_run(self.app)
        if self.app.outlasts_first_run(self._intent):
            self.open(self.app.launch(self._intent))
        self.finish()
