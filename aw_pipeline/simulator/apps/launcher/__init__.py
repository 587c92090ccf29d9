"""The launcher: the home screen, the app drawer and the recent apps."""

from aw_pipeline.simulator.apps.launcher.home import THEME, HomeScreen
from aw_pipeline.simulator.apps.launcher.recents import Recents
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui import Activity, App
from aw_pipeline.simulator.ui.task_stack import ACTION_RECENTS


class Launcher(App):
    package = "com.google.android.apps.nexuslauncher"
    label = "Pixel Launcher"
    main_activity = "com.google.android.apps.nexuslauncher.NexusLauncherActivity"
    icon = "home"
    icon_color = "#1a73e8"
    theme = THEME
    in_system_image = True
    in_launcher = False

    def launch(self, intent: Intent) -> Activity[App]:
        if intent.action == ACTION_RECENTS:
            return Recents(self, came_from=str(intent.extras.get("from", "")))
        return HomeScreen(self)
