"""Android's one-time notice that an app has hidden the system's bars."""

from aw_pipeline.simulator.ui.activity import Activity
from aw_pipeline.simulator.ui.app import App
from aw_pipeline.simulator.ui.content import Icon, Text
from aw_pipeline.simulator.ui.controls import Button
from aw_pipeline.simulator.ui.layout import Stack
from aw_pipeline.simulator.ui.sheets import Panel
from aw_pipeline.simulator.ui.theme import dark_theme
from aw_pipeline.simulator.ui.widget import ROUND, Widget

_SETTING = "immersive_mode_confirmations"


def announce_full_screen(activity: Activity[App]) -> None:
    """Shows the notice, unless it has been confirmed on this phone."""
    settings = activity.system.settings
    if settings.get("secure", _SETTING) == "confirmed":
        return

    def build() -> Widget:
        confirm = panel.closing(lambda: settings.put("secure", _SETTING, "confirmed"))
        return Stack(
            [
                Icon(
                    "chevron-down",
                    color="background",
                    background="text",
                    radius=ROUND,
                    at=(466, 170, 614, 318),
                ),
                Text(
                    "Viewing full screen",
                    size=24,
                    id="immersive_cling_title",
                    at=(126, 380, 954, 465),
                ),
                Text(
                    "To exit, swipe down from the top.",
                    id="immersive_cling_description",
                    at=(126, 495, 954, 552),
                ),
                Button(
                    "Got it",
                    style="text",
                    color="text",
                    id="ok",
                    on_click=confirm,
                    at=(745, 592, 975, 718),
                ),
            ]
        )

    panel = Panel(build, (0, 0, 1080, 766), color="background")
    panel.package, panel.own_theme = "android", dark_theme(background="#4a5c92")
    activity.show(panel)
