"""A track's name, sport and description. Only here is one track's sport spelt out."""

import functools

from aw_pipeline.simulator.apps.open_tracks import parts, wording
from aw_pipeline.simulator.apps.open_tracks.store import PACKAGE, Track, TrackStore
from aw_pipeline.simulator.ui import (
    Activity,
    App,
    Button,
    Column,
    Icon,
    Row,
    ScrollView,
    TextField,
    TextValue,
    Widget,
    choice_dialog,
    divider,
)


class TrackEditor(Activity[App]):
    class_name = f"{PACKAGE}.TrackEditActivity"

    def __init__(self, app: App, track: Track) -> None:
        super().__init__(app)
        self._track_id = track.id
        self._name, self._category = TextValue(track.name), TextValue(track.category)
        self._description = TextValue(track.description)

    def build(self) -> Widget:
        icon = Icon(
            wording.icon_of(self._category.text),
            size=40,
            padding=8,
            id="track_edit_activity_type_icon",
            on_click=self._ask_sport,
        )
        sport = TextField(self._category, "Activity type", flex=1, id="track_edit_activity_type")
        form = [
            TextField(self._name, "Name", id="track_edit_name"),
            Row([sport, icon]),
            TextField(
                self._description, "Description", multiline=True, id="track_edit_description"
            ),
        ]
        button = functools.partial(Button, style="text", flex=1)
        buttons = [
            button("Cancel", id="track_edit_cancel", on_click=self.finish),
            button("Save", id="track_edit_save", on_click=self._save),
        ]
        page = ScrollView([Column(form, gap=12, padding=8)])
        return Column([page, divider(), Row(buttons, height=48), parts.bottom_bar(self)])

    def _ask_sport(self) -> None:
        def choose(index: int) -> None:
            self._category.text = wording.SPORTS[index]

        self.show(choice_dialog("Activity type", wording.SPORTS, None, choose))

    def _save(self) -> None:
        texts = (value.text.strip() for value in (self._name, self._category, self._description))
        TrackStore(self.system).describe(self._track_id, *texts)
        self.finish()
