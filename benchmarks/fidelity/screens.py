"""Recorded and simulated screens, in one form that can be compared."""

import dataclasses
import json
import re
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from android_env.proto.a11y.android_accessibility_forest_pb2 import AndroidAccessibilityForest

from aw_pipeline.env.transport.forest import flatten
from aw_pipeline.simulator.system.display import Bounds, RecentTask, Window
from aw_pipeline.simulator.wire.forest import encode_forest

MASK = "<data>"


@dataclasses.dataclass(frozen=True)
class Element:
    labels: frozenset[str]
    id: str
    bounds: Bounds


@dataclasses.dataclass(frozen=True)
class Screen:
    """One package's elements: another package's keyboard or status bar is left out."""

    name: str
    elements: tuple[Element, ...]

    @property
    def labels(self) -> frozenset[str]:
        return frozenset(label for element in self.elements for label in element.labels)

    @property
    def ids(self) -> frozenset[str]:
        return frozenset(element.id for element in self.elements if element.id)


def recorded_steps(folder: Path) -> Iterator[tuple[str, dict]]:
    """Each step's name and record. A file's first line describes its episode."""
    for path in sorted((folder / "elements").glob("*.jsonl")):
        for line in path.read_text(encoding="utf-8-sig").splitlines()[1:]:
            if line.strip():
                step = json.loads(line)
                yield f"{path.stem}:{step['step']}", step


def recorded_screen(app: ModuleType, name: str, step: dict) -> Screen:
    elements = [
        _element(
            app,
            (one["text"], one["content_description"], one["hint"]),
            one["resource_id"],
            tuple(one["bounds"]),
        )
        for one in step["elements"]
        if one["package"] == app.PACKAGE and "visible" in one["flags"]
    ]
    return Screen(name, tuple(elements))


def simulated_screen(app: ModuleType, name: str, windows: list[Window]) -> Screen:
    """As an agent gets it, through the forwarder's message and the client's flattening."""
    forest = encode_forest(windows, RecentTask(1, app.PACKAGE, "", ""))
    elements = [
        _element(
            app,
            (one.text, one.content_description, one.hint_text),
            one.resource_name,
            (box.x_min, box.y_min, box.x_max, box.y_max),
        )
        for one in flatten(AndroidAccessibilityForest.FromString(forest))
        if one.package_name == app.PACKAGE and (box := one.bbox_pixels)
    ]
    return Screen(name, tuple(elements))


def _element(
    app: ModuleType, texts: tuple[str | None, ...], id: str | None, bounds: Bounds
) -> Element:
    text, *others = (" ".join((text or "").split()) for text in texts)
    is_data = (id or "").rpartition("/")[2] in getattr(app, "DATA_IDS", ())
    # An empty field gives its hint as its text, and that is no data.
    labels = [MASK if is_data and text and text != others[-1] else text, *others]
    if pattern := getattr(app, "DATA", None):
        labels = [re.sub(pattern, MASK, label) for label in labels if label]
    return Element(
        frozenset(re.sub(r"\d+", "#", label) for label in labels if label), id or "", bounds
    )
