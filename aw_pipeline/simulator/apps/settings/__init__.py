"""Settings: pages of preferences over the settings provider, and a search across them."""

from aw_pipeline.simulator.apps.settings import other_pages as pages
from aw_pipeline.simulator.apps.settings.devices import CONNECTED_DEVICES
from aw_pipeline.simulator.apps.settings.display import ACCESSIBILITY, DISPLAY
from aw_pipeline.simulator.apps.settings.homepage import Homepage
from aw_pipeline.simulator.apps.settings.installed_apps import ALL_APPS, app_info
from aw_pipeline.simulator.apps.settings.network import INTERNET, NETWORK
from aw_pipeline.simulator.apps.settings.page_screen import PageScreen
from aw_pipeline.simulator.apps.settings.rows import PACKAGE
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui import SYSTEM_THEME, Activity, App

_PAGE_OF_ACTION = {
    f"android.settings.{name}": page
    for name, page in {
        "SETTINGS": None,
        "ACCESSIBILITY_SETTINGS": ACCESSIBILITY,
        "AIRPLANE_MODE_SETTINGS": NETWORK,
        "APPLICATION_DETAILS_SETTINGS": ALL_APPS,
        "APPLICATION_SETTINGS": ALL_APPS,
        "BATTERY_SAVER_SETTINGS": pages.BATTERY_SAVER,
        "BLUETOOTH_SETTINGS": CONNECTED_DEVICES,
        "DATE_SETTINGS": pages.DATE_AND_TIME,
        "DEVICE_INFO_SETTINGS": pages.ABOUT,
        "DISPLAY_SETTINGS": DISPLAY,
        "LOCATION_SOURCE_SETTINGS": pages.LOCATION,
        "NOTIFICATION_SETTINGS": pages.NOTIFICATIONS,
        "SOUND_SETTINGS": pages.SOUND,
        "WALLPAPER_SETTINGS": pages.WALLPAPER,
        "WIFI_SETTINGS": INTERNET,
        "WIRELESS_SETTINGS": NETWORK,
        "ZEN_MODE_SETTINGS": pages.DO_NOT_DISTURB,
    }.items()
}


class Settings(App):
    package = PACKAGE
    label = "Settings"
    main_activity = f"{PACKAGE}.Settings"
    icon = "cog-outline"
    icon_color = "#4a80e0"
    theme = SYSTEM_THEME
    in_system_image = True
    reopens_at_main_screen = True

    @classmethod
    def handles(cls, intent: Intent) -> bool:
        return intent.action in _PAGE_OF_ACTION

    def launch(self, intent: Intent) -> Activity[App]:
        page = _PAGE_OF_ACTION.get(intent.action or "")
        for app in self.host.installed_apps() if page is ALL_APPS else ():
            if intent.data == f"package:{app.package}":
                page = app_info(app)
        return PageScreen(self, page) if page else Homepage(self)
