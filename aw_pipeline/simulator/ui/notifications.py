"""What an app tells the user outside its own screens."""

import dataclasses
from collections.abc import Sequence

from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui.overlays import Action


@dataclasses.dataclass(frozen=True)
class Notification:
    """Once dismissed, it comes back only with another `key`, title or text."""

    key: str
    title: str
    text: str = ""
    intent: Intent | None = None  # what a tap starts; by default, the app
    actions: Sequence[Action] = ()
    ongoing: bool = False  # it cannot be dismissed
    silent: bool = False
