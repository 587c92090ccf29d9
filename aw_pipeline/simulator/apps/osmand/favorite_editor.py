"""The form for a new or an existing favourite."""

import dataclasses

from aw_pipeline.simulator.apps.osmand import parts
from aw_pipeline.simulator.apps.osmand.geography import Place
from aw_pipeline.simulator.apps.osmand.store import MapData
from aw_pipeline.simulator.ui import (
    ROUND,
    Action,
    Activity,
    App,
    Column,
    Icon,
    Row,
    ScrollView,
    Text,
    TextField,
    TextValue,
    Theme,
    Widget,
    app_bar,
    confirm_dialog,
    divider,
    dp,
    px,
    scaffold,
)

_COLORS = ("#eecc22", "#d00d0d", "#ff5020", "#eeee10", "#88e030", "#00842b")
_ICONS = (
    ("star", "star-outline", "map-marker", "flag", "heart", "home"),
    ("camera", "information", "help-circle", "alert", "bookmark", "account"),
    ("car", "bike", "walk", "bus", "airplane", "sail-boat"),
)
_PREVIEW_HEIGHT = 84


class FavoriteEditor(Activity[App]):
    """Only the name and the position are kept."""

    def __init__(self, app: App, place: Place, favorite: Place | None) -> None:
        super().__init__(app)
        self._place, self._favorite = place, favorite
        self._name = TextValue((favorite or place).name, selected=not favorite)
        self._extras: dict[str, TextValue] = {}
        if not favorite:
            self.focus(self._name)
            self.view.scroll_offsets[""] = dp(_PREVIEW_HEIGHT)

    @property
    def theme(self) -> Theme:
        return dataclasses.replace(self.app.theme, bar="#ffffff", on_bar="#212121", status_bar="")

    def build(self) -> Widget:
        has_name = bool(self._name.text.strip())
        preview = Icon("star-circle", size=36, color=_COLORS[0], background="#ebe7e4")
        preview.height, preview.margin = _PREVIEW_HEIGHT - 12, (16, 0, 16, 12)
        error = "" if has_name else "Please provide a name for the point"
        form = [
            preview,
            _field(self._name, "Name", "name_edit"),
            Column(
                [Text(error, size=12, color="error") if error else None],
                height=px(91),
                padding=(32, 4),
            ),
            self._extra("Address", "map-marker"),
            self._extra("Description", "text"),
            *_appearance(),
            self._delete_row() if self._favorite else None,
        ]
        buttons = parts.button_bar(
            Action("Cancel", self.finish), Action("Save", self._save, enabled=has_name)
        )
        bar = app_bar(self, "Edit Favorite" if self._favorite else "Add Favorite")
        return scaffold(bar, ScrollView(form), bottom=buttons)

    def _extra(self, name: str, icon: str) -> Widget:
        key = name.lower()
        if name in self._extras:
            return Column([_field(self._extras[name], name, f"{key}_edit")], padding=(0, 12))
        label = Text(f"Add {key}", size=14, weight="Medium", color="primary", height=42, flex=1)
        label.id = f"{key}_button"
        label.on_click = lambda: self.focus(self._extras.setdefault(name, TextValue()))
        return Row([Icon(icon, size=16, color="primary"), label], gap=8, padding=(16, 0))

    def _delete_row(self) -> Widget:
        def ask() -> None:
            question = f"Delete the Favorite '{self._name.text}'?"
            self.show(confirm_dialog("", question, lambda: self._store(None), "Yes", "No"))

        return parts.list_row("delete", "Delete", "", ask, color="error")

    def _save(self) -> None:
        self._store(self._place._replace(name=self._name.text.strip()))

    def _store(self, place: Place | None) -> None:
        MapData(self.system).replace_favorite(self._favorite, place)
        self.finish()


def _field(value: TextValue, hint: str, id: str) -> Widget:
    return TextField(
        value, hint, style="filled", background="surface", height=60, margin=(16, 0), id=id
    )


def _appearance() -> list[Widget]:
    def section(title: str, link: str, choices: list[Widget]) -> Widget:
        texts = [Text(title, size=14, color="muted", flex=1), Text(link, size=14, color="primary")]
        rows = [Row(texts, height=48), Row(choices, gap=14)]
        return Column([divider(), Column(rows, padding=(16, 0, 16, 16))])

    def group(title: str, border: str) -> Widget:
        return Text(title, size=14, width=140, height=76, padding=8, radius=6, border=border)

    def disc(icon: str) -> Widget:
        return Icon(icon, width=48, height=48, radius=ROUND, border="primary")

    groups = [group("Favorites", "primary"), group("Add a group", "outline")]
    icons = [Row([disc(icon) for icon in row], gap=14) for row in _ICONS]
    colors = [Widget(width=40, height=40, radius=ROUND, background=color) for color in _COLORS]
    return [
        section("Select group", "List", groups),
        section("Select icon", "Last used", [Column(icons, gap=14)]),
        section("Select color", "Custom", colors),
        section("Select shape", "", [disc(shape) for shape in ("circle", "octagon", "square")]),
    ]
