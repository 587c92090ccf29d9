"""The entries of Settings' first screen."""

from aw_pipeline.simulator.apps.settings import other_pages as pages
from aw_pipeline.simulator.apps.settings.devices import CONNECTED_DEVICES, device_name
from aw_pipeline.simulator.apps.settings.display import ACCESSIBILITY, DISPLAY
from aw_pipeline.simulator.apps.settings.installed_apps import APPS
from aw_pipeline.simulator.apps.settings.network import NETWORK
from aw_pipeline.simulator.apps.settings.rows import Page
from aw_pipeline.simulator.system.setting_switches import LOCATION
from aw_pipeline.simulator.ui import App


def main_list(app: App) -> list[tuple[Page, str, str]]:
    """Each page with its summary and its icon."""
    location = "On - 7 apps have access to location" if LOCATION.is_on(app.system) else "Off"
    return [
        (NETWORK, "Mobile, Wi‑Fi, hotspot", "wifi"),
        (CONNECTED_DEVICES, "Bluetooth, pairing", "devices"),
        (APPS, "Assistant, recent apps, default apps", "apps"),
        (pages.NOTIFICATIONS, "Notification history, conversations", "bell-outline"),
        (pages.BATTERY, "100%", "battery"),
        (pages.STORAGE, "47% used - 4.25 GB free", "server"),
        (pages.SOUND, "Volume, haptics, Do Not Disturb", "volume-high"),
        (DISPLAY, "Dark theme, font size, brightness", "brightness-6"),
        (pages.WALLPAPER, "Colors, themed icons, app grid", "palette-outline"),
        (ACCESSIBILITY, "Display, interaction, audio", "human"),
        (pages.SECURITY, "Screen lock, Find My Device, app security", "lock-outline"),
        (pages.PRIVACY, "Permissions, account activity, personal data", "eye-outline"),
        (pages.LOCATION, location, "map-marker-outline"),
        (pages.SAFETY, "Emergency SOS, medical info, alerts", "asterisk"),
        (pages.ACCOUNTS, "Saved passwords, autofill, synced accounts", "account-box-outline"),
        (pages.WELLBEING, "Screen time, app timers, bedtime schedules", "heart-outline"),
        (pages.GOOGLE, "Services & preferences", "alpha-g-circle-outline"),
        (pages.SYSTEM, "Languages, gestures, time, backup", "information-outline"),
        (pages.ABOUT, device_name(app), "cellphone-information"),
        (pages.TIPS, "Help articles, phone & chat", "help-circle-outline"),
    ]
