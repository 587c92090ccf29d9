"""The 24 apps of the benchmark: their names, packages and what setting them up takes."""

import dataclasses
import difflib

from aw_pipeline.env import device_constants

# What to do when Chrome or MiniWoB is not installed.
WEB_APP_REMEDY = (
    "The simulated phone shows web pages only if this computer has a Chromium: run"
    " `python -m playwright install --only-shell chromium`. An emulator needs a Google APIs"
    " image, and one run with --perform_emulator_setup."
)


@dataclasses.dataclass(frozen=True)
class App:
    name: str
    package: str
    activity: str
    aliases: tuple[str, ...] = ()
    # Without the `android.permission.` prefix.
    permissions: tuple[str, ...] = ()
    # Buttons that its first-run screens may have, in their usual order.
    first_run: tuple[str, ...] = ()
    # What the app must have created to count as ready, relative to its data folder.
    databases: tuple[str, ...] = ()
    # Folders in shared storage that must exist before it first runs.
    folders: tuple[str, ...] = ()
    # Published file names; none for an app of the system image. Of two, the second is for arm64.
    apks: tuple[str, ...] = ()
    # Where published files other than APKs belong on the device.
    data_files: tuple[str, ...] = ()
    # Helper apps keep no state, and stopping MiniWoB would end its episode.
    has_snapshot: bool = True
    # Tables of its first database that it fills in the background when it first runs.
    seeded_tables: tuple[str, ...] = ()
    # Roles of default apps that it must hold, without the `android.app.role.` prefix.
    roles: tuple[str, ...] = ()

    @property
    def component(self) -> str:
        return f"{self.package}/{self.activity}"

    @property
    def data_dir(self) -> str:
        return f"/data/data/{self.package}"

    @property
    def device_protected_dir(self) -> str:
        """Its second private folder. Clock keeps everything here."""
        return f"/data/user_de/0/{self.package}"

    @property
    def database_paths(self) -> tuple[str, ...]:
        return tuple(f"{self.data_dir}/{database}" for database in self.databases)

    @property
    def needs_all_files(self) -> bool:
        return _ALL_FILES in self.first_run


_NOTIFY = "POST_NOTIFICATIONS"
_LOCATION = ("ACCESS_COARSE_LOCATION", "ACCESS_FINE_LOCATION")
_ALL_FILES = "Allow access to manage all files"

APPS = (
    App("android world", "com.example.androidworld", ".MainActivity", apks=("androidworld.apk",)),
    App(
        "audio recorder",
        "com.dimowner.audiorecorder",
        ".app.welcome.WelcomeActivity",
        apks=("com.dimowner.audiorecorder_926.apk",),
        permissions=("RECORD_AUDIO", _NOTIFY),
        folders=(device_constants.AUDIORECORDER_DATA,),
    ),
    App(
        "camera",
        "com.android.camera2",
        "com.android.camera.CameraLauncher",
        permissions=("ACCESS_COARSE_LOCATION",),
        first_run=("NEXT",),
    ),
    App(
        "chrome",
        "com.android.chrome",
        "com.google.android.apps.chrome.Main",
        aliases=("google chrome",),
        first_run=("Accept & continue", "Use without an account", "No thanks", "No thanks"),
    ),
    App(
        "clipper",
        "ca.zgrs.clipper",
        ".Main",
        apks=("clipper.apk",),
        first_run=("Continue", "OK"),
        has_snapshot=False,
    ),
    App("clock", "com.google.android.deskclock", "com.android.deskclock.DeskClock"),
    App(
        "contacts",
        "com.google.android.contacts",
        "com.android.contacts.activities.PeopleActivity",
        first_run=("Skip", "Don't allow"),
    ),
    App(
        "dialer",
        "com.google.android.dialer",
        ".extensions.GoogleDialtactsActivity",
        aliases=("phone",),
    ),
    App(
        "pro expense",
        "com.arduia.expense",
        ".ui.MainActivity",
        apks=("com.arduia.expense_11.apk",),
        aliases=("pro expense app",),
        first_run=("NEXT", "CONTINUE"),
        databases=("databases/accounting.db",),
    ),
    App("files", "com.google.android.documentsui", "com.android.documentsui.files.FilesActivity"),
    App(
        "joplin",
        "net.cozic.joplin",
        ".MainActivity",
        apks=("net.cozic.joplin_2097740.apk",),
        aliases=("joplin app",),
        permissions=_LOCATION,
        databases=("databases/joplin.sqlite",),
    ),
    App(
        "markor",
        "net.gsantner.markor",
        ".activity.MainActivity",
        apks=("net.gsantner.markor_146.apk",),
        first_run=("NEXT", "NEXT", "NEXT", "NEXT", "DONE", "OK", _ALL_FILES),
    ),
    App(
        "miniwob",
        "com.google.androidenv.miniwob",
        ".app.MainActivity",
        apks=("miniwobapp.apk",),
        has_snapshot=False,
    ),
    App(
        "open tracks sports tracker",
        "de.dennisguse.opentracks",
        ".TrackListActivity",
        apks=("de.dennisguse.opentracks_5705.apk",),
        aliases=("activity tracker", "open tracks", "opentracks"),
        permissions=(*_LOCATION, _NOTIFY),
        first_run=("Allow",),
        databases=("databases/database.db",),
    ),
    App(
        "osmand",
        "net.osmand",
        ".plus.activities.MapActivity",
        apks=("net.osmand-4.6.13.apk",),
        data_files=(f"{device_constants.OSMAND_DATA}/Liechtenstein_europe.obf",),
        permissions=(_NOTIFY,),
        first_run=("SKIP DOWNLOAD",),
        databases=("databases/map_markers_db",),
    ),
    App(
        "broccoli app",
        "com.flauschcode.broccoli",
        ".MainActivity",
        apks=("com.flauschcode.broccoli_1020600.apk",),
        aliases=("broccoli", "broccoli recipe app", "recipe app"),
        databases=("databases/broccoli",),
    ),
    App(
        "retro music",
        "code.name.monkey.retromusic",
        ".activities.MainActivity",
        apks=("code.name.monkey.retromusic_10603.apk",),
        aliases=("retro", "retro player"),
        permissions=("READ_MEDIA_AUDIO", _NOTIFY),
        databases=("databases/playlist.db",),
    ),
    App("settings", "com.android.settings", ".Settings", aliases=("system settings",)),
    App(
        "simple calendar pro",
        "com.simplemobiletools.calendar.pro",
        ".activities.MainActivity",
        apks=("com.simplemobiletools.calendar.pro_238.apk",),
        aliases=("simple calendar",),
        permissions=("READ_CALENDAR", "WRITE_CALENDAR", _NOTIFY),
        databases=("databases/events.db",),
        seeded_tables=("event_types",),
    ),
    App(
        "simple draw pro",
        "com.simplemobiletools.draw.pro",
        ".activities.MainActivity",
        apks=("com.simplemobiletools.draw.pro_79.apk",),
    ),
    App(
        "simple gallery pro",
        "com.simplemobiletools.gallery.pro",
        ".activities.MainActivity",
        apks=("com.simplemobiletools.gallery.pro_396.apk",),
        aliases=("simple gallery",),
        permissions=(
            "WRITE_EXTERNAL_STORAGE",
            "ACCESS_MEDIA_LOCATION",
            "READ_MEDIA_IMAGES",
            "READ_MEDIA_VIDEO",
            _NOTIFY,
        ),
        first_run=("All files", _ALL_FILES),
    ),
    App(
        "simple sms messenger",
        "com.simplemobiletools.smsmessenger",
        ".activities.MainActivity",
        apks=("com.simplemobiletools.smsmessenger_85.apk",),
        aliases=("simple sms",),
        first_run=("SMS Messenger", "Set as default"),
        roles=("SMS",),
    ),
    App(
        "tasks",
        "org.tasks",
        "com.todoroo.astrid.activity.MainActivity",
        apks=("org.tasks_130605.apk",),
        aliases=("tasks app", "tasks.org"),
        databases=("databases/database",),
    ),
    App(
        "vlc",
        "org.videolan.vlc",
        ".gui.MainActivity",
        apks=("org.videolan.vlc_13050408.apk", "org.videolan.vlc_13050407.apk"),
        aliases=("vlc app", "vlc player"),
        permissions=(_NOTIFY,),
        first_run=("Skip", "GRANT PERMISSION", "OK", _ALL_FILES),
        databases=("app_db/vlc_media.db",),
        folders=("/storage/emulated/0/VLCVideos",),
    ),
)

_BY_NAME = {name: app for app in APPS for name in (app.name, *app.aliases, app.package)}


def find_app(name: str) -> App | None:
    """The app with this name, alias or package, in any letter case."""
    return _BY_NAME.get(name.strip().lower())


def get_app(name: str) -> App:
    """As `find_app`, but an unknown name raises ValueError with a suggestion."""
    if app := find_app(name):
        return app
    raise ValueError(f"Unknown app {name!r}.{suggestion(name)}")


def match_app(text: str) -> App | None:
    """The app whose name `text` starts with, so that `Markor notes` means Markor."""
    text = text.strip().lower()
    prefixed = (app for app in APPS if text.startswith((app.name, *app.aliases)))
    return find_app(text) or next(prefixed, None)


def suggestion(name: str) -> str:
    """A sentence that names the closest app, or nothing."""
    text = name.strip().lower()
    close = [app.name for app in APPS if text and text in app.name]
    close = close or difflib.get_close_matches(text, _BY_NAME, n=1)
    return f" Did you mean {close[0]!r}?" if close else ""
