"""Phone, Google's dialer. Calls go nowhere."""

from aw_pipeline.simulator.apps.contacts.parts import THEME
from aw_pipeline.simulator.apps.dialer.calling import KeyPad, dial
from aw_pipeline.simulator.apps.dialer.main_screen import MainScreen
from aw_pipeline.simulator.system.intent import ACTION_CALL, Intent
from aw_pipeline.simulator.ui import Activity, App


class Dialer(App):
    package = "com.google.android.dialer"
    label = "Phone"
    main_activity = "com.google.android.dialer.extensions.GoogleDialtactsActivity"
    icon = "phone"
    icon_color = "#1967d2"
    theme = THEME
    in_system_image = True

    @classmethod
    def handles(cls, intent: Intent) -> bool:
        return (intent.data or "").startswith("tel:")

    def launch(self, intent: Intent) -> Activity[App]:
        if not intent.data:
            return MainScreen(self)
        number = intent.data.removeprefix("tel:")
        return dial(self, number) if intent.action == ACTION_CALL else KeyPad(self, number)
