"""The first level of the pages that no task needs."""

from aw_pipeline.simulator.apps.settings.devices import device_name
from aw_pipeline.simulator.apps.settings.rows import (
    Category,
    Entry,
    LocalSwitch,
    MainSwitch,
    Page,
    Preference,
    Volume,
    fact,
    link,
    on_or_off,
    page,
)
from aw_pipeline.simulator.system import setting_switches as switches
from aw_pipeline.simulator.system.setting_switches import SettingSwitch
from aw_pipeline.simulator.ui import App

DO_NOT_DISTURB = Page(
    "Do Not Disturb",
    lambda app: [
        Preference(
            "Turn off now" if switches.DO_NOT_DISTURB.is_on(app.system) else "Turn on now",
            action=lambda screen: switches.DO_NOT_DISTURB.toggle(screen.system),
        ),
        Category("What can interrupt Do Not Disturb"),
        *map(Preference, ("People", "Apps", "Alarms & other interruptions")),
        Category("General"),
        Preference("Schedules", "None"),
    ],
)
NOTIFICATIONS = Page(
    "Notifications",
    lambda app: [
        Category("Manage"),
        Preference("App settings", "Control notifications from individual apps"),
        Preference("Notification history", "Show recent and snoozed notifications"),
        Category("Conversation"),
        Preference("Conversations", "No priority conversations"),
        Preference("Bubbles", "On / Conversations can appear as floating icons"),
        Category("Privacy"),
        Preference(
            "Device & app notifications", "Control which apps and devices can read notifications"
        ),
        Preference("Notifications on lock screen", "Hide silent conversations and notifications"),
        Category("General"),
        link(DO_NOT_DISTURB, on_or_off(switches.DO_NOT_DISTURB, app)),
        Preference("Wireless emergency alerts"),
        Preference("Allow notification snoozing", switch=LocalSwitch("snoozing")),
        Preference("Notification dot on app icon", switch=LocalSwitch("dots", True)),
    ],
)
BATTERY_SAVER = page("Battery Saver", MainSwitch("Use Battery Saver", switches.BATTERY_SAVER))
BATTERY = Page(
    "Battery",
    lambda app: [
        fact("100%", "Charged"),
        Preference("Battery usage", "View usage since last full charge"),
        link(BATTERY_SAVER, on_or_off(switches.BATTERY_SAVER, app)),
        Preference(
            "Battery percentage",
            "Show battery percentage in status bar",
            switch=SettingSwitch("system", "status_bar_show_battery_percent"),
        ),
    ],
)
STORAGE = page(
    "Storage",
    fact("3.8 GB used", "8.0 GB total"),
    Preference("Free up space", icon="broom"),
    Preference("System", icon="cog-outline"),
    Preference("Apps", icon="apps"),
    Preference("Images", icon="image-outline"),
    Preference("Videos", icon="filmstrip"),
    Preference("Audio", icon="music-note"),
    Preference("Documents & other", icon="folder-outline"),
)
SOUND = Page(
    "Sound & vibration",
    lambda app: [
        Volume("Media volume", "music-note", "volume_music", 15),
        Volume("Call volume", "phone", "volume_voice", 5),
        Volume("Ring & notification volume", "bell-outline", "volume_ring", 7),
        Volume("Alarm volume", "alarm", "volume_alarm", 7),
        link(DO_NOT_DISTURB, on_or_off(switches.DO_NOT_DISTURB, app)),
        Preference("Phone ringtone"),
        Preference("Vibration & haptics", "On"),
        Preference("Default notification sound"),
        Preference("Default alarm sound"),
        Preference("Dial pad tones", switch=SettingSwitch("system", "dtmf_tone", default=True)),
        Preference("Touch sounds", switch=SettingSwitch("system", "sound_effects_enabled")),
    ],
)
WALLPAPER = page(
    "Wallpaper & style",
    Preference("Change wallpaper", icon="image-outline"),
    Preference("Dark theme", switch=switches.DARK_THEME),
    Preference("Themed icons", switch=LocalSwitch("themed_icons")),
    Preference("App grid", "4x5"),
)
SECURITY = page(
    "Security",
    Category("Security status"),
    Preference("Google Play Protect"),
    Preference("Find My Device"),
    Preference("Security update"),
    Category("Device security"),
    Preference("Screen lock", "None"),
    Preference("More security settings", "Encryption, credentials, and more"),
)
PRIVACY = page(
    "Privacy",
    Preference("Privacy dashboard", "Show which apps recently used permissions"),
    Preference("Permission manager", "Control app access to your data"),
    Preference("Camera access", "For all apps and services", switch=LocalSwitch("camera", True)),
    Preference("Microphone access", "For all apps and services", switch=LocalSwitch("mic", True)),
    Preference("Show passwords", switch=SettingSwitch("system", "show_password", default=True)),
)
LOCATION = page(
    "Location",
    MainSwitch("Use location", switches.LOCATION),
    Category("Recent access"),
    Preference("See all", icon="chevron-right"),
    Preference("App location permissions"),
    Preference("Location services"),
)
SAFETY = page(
    "Safety & emergency",
    Preference("Emergency information"),
    Preference("Emergency SOS"),
    Preference("Emergency Location Service"),
    Preference("Wireless emergency alerts"),
)
ACCOUNTS = page(
    "Passwords & accounts",
    Category("Autofill service"),
    Preference("Google"),
    Category("Accounts for Owner"),
    Preference("Add account", icon="plus"),
    Preference("Automatically sync app data", switch=LocalSwitch("sync", True)),
)
WELLBEING = page(
    "Digital Wellbeing & parental controls",
    Category("Ways to disconnect"),
    *map(Preference, ("Dashboard", "Bedtime mode", "Focus mode")),
    Category("Parental controls"),
    Preference("Set up parental controls"),
)
GOOGLE = page(
    "Google",
    Preference("Sign in to your Google Account"),
    Category("Services on this device"),
    *map(Preference, ("Ads", "Autofill", "Devices & sharing", "Find My Device")),
)


def _date_and_time(app: App) -> list[Entry]:
    now = app.system.clock.now()
    return [
        Preference("Set time automatically", switch=SettingSwitch("global", "auto_time")),
        fact("Date", f"{now:%B} {now.day}, {now.year}"),
        fact("Time", f"{now:%H:%M}"),
        Category("Time zone"),
        Preference("Set time zone automatically", switch=SettingSwitch("global", "auto_time_zone")),
        Category("Time format"),
        Preference("Use 24-hour format", switch=SettingSwitch("system", "time_12_24", "24", "12")),
    ]


DATE_AND_TIME = Page("Date & time", _date_and_time)
SYSTEM = page(
    "System",
    Preference("Languages & input", "Gboard", "web"),
    Preference("Gestures", icon="gesture-tap"),
    link(DATE_AND_TIME, "GMT+00:00", "clock-outline"),
    Preference("Backup", icon="cloud-upload-outline"),
    Preference("System update", "Updated to Android 13", "cellphone-arrow-down"),
    Preference("Multiple users", "Signed in as Owner", "account-outline"),
    Preference("Reset options", icon="history"),
)
ABOUT = Page(
    "About emulated device",
    lambda app: [
        Category("Basic info"),
        fact("Device name", device_name(app)),
        Category("Legal & regulatory"),
        Preference("Legal information"),
        Category("Device details"),
        fact("SIM status", switches.CARRIER),
        fact("Model", app.system.properties["ro.product.model"]),
        fact("Android version", app.system.properties["ro.build.version.release"]),
        fact("Build number", app.system.properties["ro.build.display.id"]),
    ],
)
TIPS = Page("Tips & support")
