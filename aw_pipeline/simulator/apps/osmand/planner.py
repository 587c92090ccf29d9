"""Planning a route, point by point, and saving it as a track."""

import functools
from collections.abc import Callable, Sequence

from aw_pipeline.simulator.apps.osmand import parts
from aw_pipeline.simulator.apps.osmand.geography import Place
from aw_pipeline.simulator.apps.osmand.map_view import Camera
from aw_pipeline.simulator.apps.osmand.store import MapData
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    BottomSheet,
    Column,
    Icon,
    IconButton,
    ListView,
    Row,
    Switch,
    Text,
    TextField,
    TextValue,
    Widget,
    divider,
)


class Planner:
    """`on_end` gets the name of the track that was saved, if any, and whether to announce it."""

    def __init__(
        self,
        screen: Activity[App],
        camera: Camera,
        on_end: Callable[[str, bool], object],
        points: Sequence[Place] = (),
        name: str = "",
    ) -> None:
        self._screen, self._camera, self._on_end = screen, camera, on_end
        self._data, self._name = MapData(screen.system), name  # of the track that it edits
        self._versions, self._undone = [tuple(points)], list[tuple[Place, ...]]()
        self._is_expanded = False

    @property
    def points(self) -> tuple[Place, ...]:
        return self._versions[-1]

    def add(self, point: Place) -> None:
        self._change((*self.points, point))

    def on_back(self) -> None:
        if self._is_expanded:
            self._is_expanded = False
        else:
            self._quit()

    def top_bar(self) -> Widget:
        close = IconButton("close", description="Back", width=56, id="widget_top_bar_back_button")
        close.on_click = self._quit
        title = Text(self._name or "Plan a route", size=18, weight="Medium", lines=1, flex=1)
        title.id = "widget_top_bar_title"
        done = parts.button(Action("Done", self._finish), primary=True, width=72)
        return Row(
            [close, title, done],
            gap=16,
            height=56,
            padding=(0, 0, 12, 0),
            background="background",
            in_tree=False,
            on_click=lambda: None,
        )

    def panel(self) -> Widget:
        points, toggle = self.points, self._toggle
        to_centre = parts.distance_text(points[-1].km_to(self._camera.centre)) if points else ""
        totals = [
            Text(f"{parts.length_text(points)},", id="measurement_distance_text_view"),
            Text(f"points: {len(points)}", id="measurement_points_text_view"),
        ]
        texts = [
            Row(totals, gap=4),
            Text(to_centre, size=14, color="muted", id="distance_to_center_text_view"),
        ]
        arrow = Icon("chevron-down" if self._is_expanded else "chevron-up", id="up_down_button")
        summary = [Icon("ruler", color="primary", id="main_icon"), Column(texts, flex=1), arrow]
        tabs = [parts.button(Action(label, toggle)) for label in ("Points", "Graph")]
        rows = [
            Row(summary, gap=16, height=60, padding=(16, 0), on_click=toggle),
            Row(tabs, gap=1, padding=(16, 0, 16, 11)),
            self._point_list() if self._is_expanded else None,
            divider(),
            self._controls(),
        ]
        return Column(rows, background="background", in_tree=False, on_click=lambda: None)

    def _toggle(self) -> None:
        self._is_expanded = bool(self.points) and not self._is_expanded

    def _point_list(self) -> Widget:
        def row(index: int) -> Widget:
            rest = self.points[:index] + self.points[index + 1 :]
            remove = IconButton("minus-circle", description="Remove", color="error")
            remove.on_click = functools.partial(self._change, rest)
            along = parts.length_text(self.points[: index + 1])
            return parts.list_row("circle-medium", f"Point - {index + 1}", along, None, remove)

        return ListView([row(index) for index in range(len(self.points))], height=220, flex=0)

    def _controls(self) -> Widget:
        def step(
            name: str, source: list[tuple[Place, ...]], target: list[tuple[Place, ...]], can: bool
        ) -> Widget:
            button = IconButton(name, description=name.title(), color="primary", enabled=can)
            button.id, button.on_click = f"{name}_point_button", lambda: target.append(source.pop())
            return button

        options = Text(
            "Options", size=14, weight="Medium", color="primary", height=36, padding=(8, 0)
        )
        options.id, options.on_click = "options_button", self._show_options
        add = Action("Add", lambda: self.add(self._camera.centre))
        controls = [
            Row([options], flex=1),
            step("undo", self._versions, self._undone, len(self._versions) > 1),
            step("redo", self._undone, self._versions, bool(self._undone)),
            Row([parts.button(add, primary=True, width=96)], flex=1, justify="end"),
        ]
        return Row(controls, height=52, padding=(8, 0))

    def _change(self, points: tuple[Place, ...]) -> None:
        self._versions.append(points)
        self._undone.clear()

    def _show_options(self) -> None:
        actions = [
            Action("Route between points", icon="vector-line"),
            None,
            Action("Start new segment", icon="vector-polyline-plus"),
            None,
            Action("Save changes", self._finish if self._name else self._ask_name, "content-save"),
            Action("Save as new track", self._ask_name, "content-save-plus"),
            Action("Add to a track", icon="vector-combine"),
            None,
            Action("Navigation", icon="directions"),
            Action("Reverse route", lambda: self._change(self.points[::-1]), "swap-vertical"),
            Action("Attach to the roads", icon="road-variant"),
            None,
            Action("Clear all", lambda: self._change(()), "restore"),
        ]
        parts.show_sheet(self._screen, "Options", actions)

    def _quit(self) -> None:
        leave = functools.partial(self._on_end, "", False)
        if len(self._versions) == 1:
            leave()
            return
        actions = [
            Action("Exit", leave, "exit-to-app"),
            Action("Save", self._ask_name, "content-save"),
        ]
        parts.show_sheet(self._screen, "Exit without saving?", actions, "Cancel")

    def _has_points(self) -> bool:
        if not self.points:
            self._screen.toast("Please add at least one point.")
        return bool(self.points)

    def _finish(self) -> None:
        """Saves without asking for a name."""
        if self._has_points():
            if self._name:
                self._data.delete_track(self._name)
            self._save(self._name or self._data.free_track_name(), announce=False)

    def _save(self, name: str, *, announce: bool) -> None:
        try:
            self._data.add_track(name, self.points)
        except OSError as error:
            self._screen.toast(error.strerror or "The track could not be saved")
        else:
            self._on_end(name.strip().removesuffix(".gpx"), announce)

    def _ask_name(self) -> None:
        if self._has_points():
            self._screen.show(_SaveSheet(self._data, functools.partial(self._save, announce=True)))


class _SaveSheet(BottomSheet):
    def __init__(self, data: MapData, on_save: Callable[[str], object]) -> None:
        super().__init__(self._rows, padding=0, radius=8)
        self._name, self._taken = TextValue(data.free_track_name()), set(data.tracks())
        self._on_save, self._switched_on = on_save, {"Show on map"}

    def _rows(self) -> list[Widget | None]:
        name = self._name.text.strip()
        error = "File with such name already exists" if name in self._taken else ""
        error = error if name else "Empty filename"
        save = Action("Save", self.closing(lambda: self._on_save(name)), enabled=not error)
        return [
            parts.sheet_title("Save as new track"),
            TextField(
                self._name, "File name:", style="filled", margin=(16, 0), id="name_edit_text"
            ),
            Text(error, size=12, color="error", padding=(32, 4)) if error else None,
            parts.list_row("folder", "Folder", "Tracks", None),
            *map(self._switch, ("Simplified track", "Show on map")),
            parts.button_bar(Action("Cancel", self.dismiss), save),
        ]

    def _switch(self, label: str) -> Widget:
        toggle = functools.partial(self._switched_on.symmetric_difference_update, {label})
        switch = Switch(label in self._switched_on, id="compound_button")
        texts = [Text(label, flex=1, id="title"), switch]
        return Row(
            texts, padding=(16, 4), margin=(16, 8), radius=6, border="outline", on_click=toggle
        )
