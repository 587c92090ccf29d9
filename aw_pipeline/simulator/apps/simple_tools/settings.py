"""The Settings and About screens."""

import dataclasses
import re
from collections.abc import Mapping, Sequence

from aw_pipeline.simulator.apps.simple_tools.bars import toolbar
from aw_pipeline.simulator.apps.simple_tools.look import rule
from aw_pipeline.simulator.ui import (
    Activity,
    App,
    Checkbox,
    Column,
    Row,
    ScrollView,
    Text,
    Widget,
    scaffold,
)


@dataclasses.dataclass(frozen=True)
class Setting:
    """A tick box, kept in the app's preferences."""

    label: str
    default: bool = False

    @property
    def _key(self) -> str:
        return re.sub(r"\W+", "_", self.label.lower())

    def is_on(self, app: App) -> bool:
        return app.preferences.get(self._key, self.default)

    def toggle(self, app: App) -> None:
        app.preferences.put(self._key, not self.is_on(app))


class SettingsScreen(Activity[App]):
    """Rows under headings. A row that is a string leads nowhere; a line break gives its value."""

    title = "Settings"

    def __init__(self, app: App, sections: Mapping[str, Sequence[str | Setting]]) -> None:
        super().__init__(app)
        self.class_name = f"{app.package}.activities.{self.title}Activity"
        self._sections = sections

    def build(self) -> Widget:
        rows: list[Widget] = []
        for heading, entries in self._sections.items():
            rows.append(Text(heading, size=14, caps=True, color="primary", padding=(20, 20, 20, 8)))
            rows += [*map(self._row, entries), rule()]
        return scaffold(toolbar(self, self.title), ScrollView(rows))

    def _row(self, entry: str | Setting) -> Widget:
        if isinstance(entry, Setting):
            box = Checkbox(entry.is_on(self.app), node_text=entry.label)
            return Row(
                [Text(entry.label, size=14, flex=1, in_tree=False), box],
                min_height=64,
                padding=(20, 0, 12, 0),
                on_click=lambda: entry.toggle(self.app),
            )
        label, _, value = entry.partition("\n")
        lines = [Text(label, size=14), Text(value, size=14, color="muted") if value else None]
        return Column(lines, min_height=64, padding=(20, 0), justify="center")


class AboutScreen(SettingsScreen):
    title = "About"

    def __init__(self, app: App) -> None:
        sections = {
            "Support": ["Frequently asked questions", "Email"],
            "Help us": ["Rate us", "Invite friends", "Contributors"],
            "Social": ["Facebook", "GitHub", "Reddit", "Telegram"],
            "Other": ["More apps from us", "Website", "Privacy policy", "Third party licences"],
        }
        super().__init__(app, sections)
