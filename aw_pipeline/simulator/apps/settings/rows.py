"""What a page of Settings is made of. Pages are data, so that the search can read them too."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Protocol

from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.files_layout import APP_DATA
from aw_pipeline.simulator.system.setting_switches import SettingSwitch
from aw_pipeline.simulator.ui import (
    Action,
    App,
    Column,
    Icon,
    RadioButton,
    Row,
    Slider,
    Switch,
    Text,
    Widget,
    app_icon,
    px,
)
from aw_pipeline.simulator.ui.preferences import Preferences

if TYPE_CHECKING:
    from aw_pipeline.simulator.apps.settings.page_screen import PageScreen

PACKAGE = "com.android.settings"
TITLE, SUMMARY, SWITCH = "android:id/title", "android:id/summary", "android:id/switch_widget"


class Entry(Protocol):
    def build(self, screen: PageScreen) -> Widget: ...


@dataclasses.dataclass(frozen=True)
class Page:
    title: str
    entries: Callable[[App], Sequence[Entry | None]] = lambda app: ()
    action: Action | None = None  # at the top right


def page(title: str, *entries: Entry) -> Page:
    """A page whose rows are always the same."""
    return Page(title, lambda app: entries)


@dataclasses.dataclass(frozen=True)
class LocalSwitch:
    """A switch for something that the phone does not simulate. Settings only remembers it."""

    name: str
    default: bool = False

    def is_on(self, system: System) -> bool:
        return Preferences(system.files, PACKAGE, APP_DATA).get(self.name, self.default)

    def toggle(self, system: System) -> None:
        Preferences(system.files, PACKAGE, APP_DATA).put(self.name, not self.is_on(system))


AnySwitch = SettingSwitch | LocalSwitch


def on_or_off(switch: AnySwitch, app: App) -> str:
    return "On" if switch.is_on(app.system) else "Off"


@dataclasses.dataclass(frozen=True)
class Preference:
    """A tap runs `action` and opens `opens`. With neither, it turns the switch or opens a blank.

    With both a switch and a page, the switch is a target of its own.
    """

    title: str
    summary: str = ""
    icon: str = ""
    opens: Page | None = None
    _: dataclasses.KW_ONLY
    action: Callable[[PageScreen], object] | None = None
    switch: AnySwitch | None = None
    chosen: bool | None = None  # shows a radio button
    gear: bool = False
    icon_color: str = ""  # puts the icon on a disc, as an app's is
    enabled: bool = True

    def build(self, screen: PageScreen) -> Widget:
        texts = [
            Text(self.title, size=20, lines=2, id=TITLE, enabled=self.enabled),
            Text(self.summary, size=14, color="muted", id=SUMMARY, enabled=self.enabled)
            if self.summary
            else None,
        ]
        return Row(
            [
                self._leading(),
                Column(texts, flex=1, padding=(0, 16), align="start"),
                *self._trailing(screen),
            ],
            padding=(24, 0, 16, 0),
            enabled=self.enabled,
            on_click=functools.partial(self._tap, screen),
        )

    def _leading(self) -> Widget | None:
        if self.chosen is not None:
            return RadioButton(
                self.chosen, width=32, margin=(0, 0, 16, 0), id="android:id/checkbox"
            )
        if self.icon_color:
            return Row([app_icon(self.icon, self.icon_color, 32)], width=48)
        return Icon(self.icon, color="text", margin=(0, 0, 24, 0)) if self.icon else None

    def _trailing(self, screen: PageScreen) -> list[Widget]:
        rule = Widget(width=1, height=32, background="outline")
        if self.gear:
            gear = Icon("cog-outline", color="primary", width=72, height=72, id="settings_button")
            gear.description, gear.on_click = "Settings", functools.partial(self._tap, screen)
            return [rule, gear]
        if not self.switch:
            return []
        is_on = self.switch.is_on(screen.system)
        if not self.opens:
            margin = (16, 0, 0, 0)
            return [Switch(is_on, width=px(146), margin=margin, id=SWITCH, enabled=self.enabled)]
        own = Switch(is_on, width=72, height=px(206), padding=(16, 0, 0, 0), id="switchWidget")
        own.description = self.title
        own.on_click = functools.partial(self.switch.toggle, screen.system)
        return [rule, own]

    def _tap(self, screen: PageScreen) -> None:
        if self.action:
            self.action(screen)
        if self.opens:
            screen.open_page(self.opens)
        elif self.switch and not self.action:
            self.switch.toggle(screen.system)
        elif not self.action:
            screen.open_page(Page(self.title))


def link(target: Page, summary: str = "", icon: str = "") -> Preference:
    return Preference(target.title, summary, icon, target)


def fact(title: str, value: str) -> Preference:
    return Preference(title, value, action=lambda screen: None)


@dataclasses.dataclass(frozen=True)
class MainSwitch:
    """The wide bar at the top of a page."""

    title: str
    switch: AnySwitch
    action: Callable[[PageScreen], object] | None = None  # in place of turning the switch

    def build(self, screen: PageScreen) -> Widget:
        is_on = self.switch.is_on(screen.system)
        return Row(
            [Text(self.title, size=20, flex=1, id="switch_text"), Switch(is_on, id=SWITCH)],
            height=px(195),
            margin=(24, 16, 16, 16),
            padding=(20, 0),
            radius=28,
            background="highlight" if is_on else "#d2e5f4",
            on_click=lambda: (
                self.action(screen) if self.action else self.switch.toggle(screen.system)
            ),
        )


@dataclasses.dataclass(frozen=True)
class Volume:
    title: str
    icon: str
    key: str
    highest: int

    def build(self, screen: PageScreen) -> Widget:
        settings = screen.system.settings
        slider = Slider(
            settings.get_int("system", self.key) / self.highest,
            lambda share: settings.put("system", self.key, round(share * self.highest)),
            description=self.title,
            id="android:id/seekbar",
        )
        title = Text(self.title, size=20, margin=(16, 0), id=TITLE)
        return Row(
            [Icon(self.icon, color="text"), Column([title, slider], flex=1)],
            gap=8,
            padding=(24, 8, 8, 0),
        )


@dataclasses.dataclass(frozen=True)
class Category:
    title: str

    def build(self, screen: PageScreen) -> Widget:
        margin = (24, 24, 16, 8)
        return Text(self.title, size=14, weight="Medium", color="primary", margin=margin, id=TITLE)


@dataclasses.dataclass(frozen=True)
class Footer:
    text: str

    def build(self, screen: PageScreen) -> Widget:
        parts = [Icon("information-outline"), Text(self.text, size=14, color="muted", id=TITLE)]
        return Column(parts, gap=20, padding=(24, 16, 16, 16), align="start")


@dataclasses.dataclass(frozen=True)
class Custom:
    widget: Callable[[PageScreen], Widget]

    def build(self, screen: PageScreen) -> Widget:
        return self.widget(screen)


DIVIDER = Custom(lambda screen: Widget(height=px(2), background="outline"))
