"""Simple Draw Pro: a canvas that is saved as PNG, SVG or JPEG."""

from aw_pipeline.simulator.apps.draw.main_screen import MainScreen
from aw_pipeline.simulator.apps.simple_tools import THEME
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui import Activity, App


class Draw(App):
    package = "com.simplemobiletools.draw.pro"
    label = "Draw"
    main_activity = "com.simplemobiletools.draw.pro.activities.MainActivity"
    icon = "brush"
    icon_color = "#f57c00"
    theme = THEME

    def launch(self, intent: Intent) -> Activity[App]:
        return MainScreen(self)
