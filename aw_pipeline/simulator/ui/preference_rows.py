"""The rows of an app's settings page."""

from aw_pipeline.simulator.ui.content import Icon, Text
from aw_pipeline.simulator.ui.controls import Switch
from aw_pipeline.simulator.ui.layout import Column, Row
from aw_pipeline.simulator.ui.scene import Callback
from aw_pipeline.simulator.ui.widget import Widget


def preference(
    title: str,
    summary: str = "",
    on_click: Callback | None = None,
    checked: bool | None = None,
    *,
    icon: str | None = None,
    indent: float = 72,
) -> Widget:
    """With `checked`, it has a switch."""
    texts = [
        Text(title, lines=1, id="android:id/title"),
        Text(summary, size=14, color="muted", id="android:id/summary") if summary else None,
    ]
    return Row(
        [
            Icon(icon, width=indent, padding=(0, 0, 16, 0)) if icon else Widget(width=indent),
            Column(texts, flex=1, padding=(0, 16), align="start"),
            None if checked is None else Switch(checked, id="switchWidget"),
        ],
        padding=(0, 0, 16, 0),
        on_click=on_click,
    )


def preference_category(title: str, *, indent: float = 72) -> Widget:
    text = Text(title, size=14, weight="Medium", color="accent", id="android:id/title")
    return Row([text], padding=(indent, 24, 16, 8))
