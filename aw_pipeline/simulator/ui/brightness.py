"""The system's brightness slider, and the dialog that holds nothing else."""

import dataclasses

from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.display import Node
from aw_pipeline.simulator.system.setting_switches import (
    brightness_position,
    set_brightness_position,
)
from aw_pipeline.simulator.ui.geometry import Rect, dp
from aw_pipeline.simulator.ui.layout import Stack
from aw_pipeline.simulator.ui.scene import Scene, TouchTarget
from aw_pipeline.simulator.ui.surface import Overlay
from aw_pipeline.simulator.ui.system_bars import SYSTEM_UI
from aw_pipeline.simulator.ui.theme import SYSTEM_THEME
from aw_pipeline.simulator.ui.widget import ROUND, Widget


@dataclasses.dataclass(eq=False)
class BrightnessSlider(Widget):
    """As on Android, only a drag to its very end gives the full brightness."""

    class_name = "android.widget.SeekBar"

    system: System
    id: str = dataclasses.field(default="slider", kw_only=True)

    def describe(self, node: Node) -> None:
        node.text = "Display brightness"

    def place_content(self, scene: Scene, rect: Rect) -> None:
        travel = round((rect.width - rect.height) * brightness_position(self.system))
        filled = rect._replace(right=rect.left + rect.height + travel)
        scene.box(Rect.around(*rect.center, rect.width, dp(4)), "#45484b", ROUND)
        scene.box(filled, "highlight", ROUND)
        scene.icon("brightness-6", filled.right - dp(24), rect.center[1], dp(20), "#191c1e")

        def move_to(x: int, y: int) -> None:
            set_brightness_position(self.system, (x - rect.left) / rect.width)

        scene.touch(TouchTarget(rect, move_to, drag_sideways=lambda x1, y1, x, y: move_to(x, y)))


class BrightnessDialog(Overlay):
    package = SYSTEM_UI
    own_theme = SYSTEM_THEME
    dims_what_is_below = False
    radius = 32

    def __init__(self, system: System) -> None:
        super().__init__()
        self._system = system

    def build(self) -> Widget:
        return Stack([BrightnessSlider(self._system, at=(42, 149, 1038, 275))])

    def frame(self, content: Widget, area: Rect) -> Rect:
        return Rect(21, 128, 1059, 296)
