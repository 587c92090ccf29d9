"""The other apps of the system image, which lure agents. Each has its first screen and no more."""

import abc
import functools

from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui import (
    SYSTEM_THEME,
    Action,
    Activity,
    App,
    Button,
    Checkbox,
    Column,
    Dialog,
    Icon,
    IconButton,
    RadioButton,
    Row,
    Stack,
    Text,
    Theme,
    Widget,
)

_text = functools.partial(Text, size=14, color="muted", align="center")
_title = functools.partial(Text, size=24, align="center")


class _FirstScreen(Activity["_GoogleApp"]):
    edge_to_edge = True

    def build(self) -> Widget:
        logo = Icon(self.app.icon, size=140, color=self.app.icon_color, at=(290, 640, 790, 1140))
        return Stack([logo, *self.app.first_screen(self)])


class _GoogleApp(App):
    theme = Theme(background="#ffffff", bar="#ffffff")
    in_system_image = True

    def launch(self, intent: Intent) -> Activity[App]:
        return _FirstScreen(self)

    @abc.abstractmethod
    def first_screen(self, screen: Activity[App]) -> list[Widget]: ...


class _SignInFailure(Activity[App]):
    window_package = "com.google.android.gms"
    class_name = "com.google.android.gms.auth.uiflows.minutemaid.MinuteMaidActivity"

    def build(self) -> Widget:
        title = Text("Couldn't sign in", size=36, at=(105, 401, 1017, 527), id="suc_layout_title")
        cause = Text("There was a problem connecting to accounts.google.com.", size=18)
        cause.at, cause.id = (105, 590, 1017, 720), "sud_layout_subtitle"
        return Stack([title, cause])


def _sign_in(screen: Activity[App]) -> None:
    """All of them need an account to go further, and the phone has none."""
    screen.open(_SignInFailure(screen.app))


def _asks_to_sign_in(screen: Activity[App], headline: str, message: str) -> list[Widget]:
    return [
        _title(headline, at=(63, 1200, 1017, 1300)),
        _text(message, at=(63, 1320, 1017, 1430)),
        Button("Sign in", at=(340, 1480, 740, 1606), on_click=lambda: _sign_in(screen)),
    ]


class Gmail(_GoogleApp):
    package, label = "com.google.android.gm", "Gmail"
    main_activity = f"{package}.ConversationListActivityGmail"
    icon, icon_color = "email", "#ea4335"

    @classmethod
    def handles(cls, intent: Intent) -> bool:
        return (intent.data or "").startswith("mailto:")

    def first_screen(self, screen: Activity[App]) -> list[Widget]:
        pitch = "All the features you love with a fresh new look"
        done = Button("GOT IT", style="text", at=(0, 2190, 1080, 2337), cls="TextView")
        done.id, done.on_click = "welcome_tour_got_it", lambda: _sign_in(screen)
        return [
            _title("New in Gmail", at=(355, 1600, 724, 1685), id="welcome_tour_title"),
            _text(pitch, size=16, at=(117, 1727, 963, 1784), id="welcome_tour_text"),
            done,
        ]


class GoogleCalendar(_GoogleApp):
    package, label = "com.google.android.calendar", "Calendar"
    main_activity = "com.android.calendar.AllInOneActivity"
    icon, icon_color = "calendar", "#4285f4"

    def first_screen(self, screen: Activity[App]) -> list[Widget]:
        header = _title("Google Calendar", at=(269, 1588, 810, 1668), id="header")
        header.description = "Welcome to Google Calendar"
        pitch = _text("Make the most of every day.", size=16, at=(269, 1707, 810, 1767))
        pitch.id = "body_text_center"
        onward = IconButton("chevron-right", at=(933, 2189, 1080, 2315), description="next page")
        onward.id, onward.on_click = "next_arrow", lambda: _sign_in(screen)
        pager = "androidx.viewpager.widget.ViewPager"
        return [Stack([header, pitch], cls=pager, id="pager", node_scrollable=True), onward]


class Photos(_GoogleApp):
    package, label = "com.google.android.apps.photos", "Photos"
    main_activity = f"{package}.home.HomeActivity"
    icon, icon_color = "image", "#f9ab00"

    def first_screen(self, screen: Activity[App]) -> list[Widget]:
        sign_in = Button("Sign in to back up", at=(42, 1957, 1038, 2083), id="sign_in_button")
        sign_in.on_click = lambda: _sign_in(screen)
        cloud = Icon("cloud-upload-outline", size=140, color="primary", at=(193, 1149, 886, 1648))
        cloud.description = "Photos and videos stored in a cloud"
        cloud.id = "backup_understandability_image"
        terms = "Backups keep the original quality. Settings can turn them off at any time."
        return [
            cloud,
            _title("Keep your memories safe", at=(63, 1700, 1017, 1800)),
            sign_in,
            _text(terms, size=12, at=(42, 2125, 1038, 2250), id="can_turn_off_backup"),
        ]


class Messages(_GoogleApp):
    package, label = "com.google.android.apps.messaging", "Messages"
    main_activity = f"{package}.ui.ConversationListActivity"
    icon, icon_color = "message", "#1a73e8"

    def first_screen(self, screen: Activity[App]) -> list[Widget]:
        why = _text("To use Messages, make it your default SMS app", at=(43, 1354, 1038, 1406))
        why.id = "set_as_default_sub_text"
        ask = Button("Set default SMS app", at=(301, 1453, 779, 1579), id="set_as_default_button")
        ask.on_click = lambda: self._ask(screen)
        menu = Icon("dots-vertical", at=(912, 149, 1038, 275), description="More options")
        menu.node_clickable = True
        empty = ("conversation_placeholder", "conversation_fragment")
        empty_too = ("contact_picker_fragment", "group_name_edit_fragment")
        return [
            *(Widget(cls="ViewGroup", id=f"{name}_container") for name in (*empty, *empty_too)),
            Stack([why, ask], cls="ScrollView", id="home_fragment_container", node_scrollable=True),
            menu,
        ]

    def _ask(self, screen: Activity[App]) -> None:
        screen.show(_DefaultSmsAppDialog(was_asked_before=self.preferences.get("asked", False)))
        self.preferences.put("asked", True)


class _DefaultSmsAppDialog(Dialog):
    """Whatever is chosen, SMS Messenger stays the default app."""

    package = "com.google.android.permissioncontroller"
    _CURRENT = "SMS Messenger"

    def __init__(self, *, was_asked_before: bool) -> None:
        title = "Set Messages as your default SMS app?"
        super().__init__(title, self._rows, width=940, theme=SYSTEM_THEME)
        self._was_asked_before = was_asked_before
        self._chosen, self._never_again = self._CURRENT, False

    def build(self) -> Widget:
        is_a_change = self._never_again or self._chosen != self._CURRENT
        self._buttons = [Action("Cancel"), Action("Set as default", enabled=is_a_change)]
        return super().build()

    def _rows(self) -> list[Widget | None]:
        never_again = Checkbox(
            self._never_again,
            label="Don’t ask again",
            height=48,
            id="dont_ask_again",
            on_click=lambda: setattr(self, "_never_again", not self._never_again),
        )
        apps = map(self._row, (self._CURRENT, "Messages"))
        return [*apps, never_again if self._was_asked_before else None]

    def _row(self, label: str) -> Widget:
        note = _text("Current default", id="subtitle") if label == self._CURRENT else None
        texts = Column([Text(label, id="title"), note], flex=1, align="start")
        mark = RadioButton(label == self._chosen, id="radio")
        choose = functools.partial(setattr, self, "_chosen", label)
        return Row([mark, texts], gap=16, height=72, on_click=choose)


class Drive(_GoogleApp):
    package, label = "com.google.android.apps.docs", "Drive"
    main_activity = f"{package}.drive.startup.StartupActivity"
    icon, icon_color = "triangle-outline", "#1e8e3e"

    def first_screen(self, screen: Activity[App]) -> list[Widget]:
        return _asks_to_sign_in(screen, "Google Drive", "Your files need an account.")


class Google(_GoogleApp):
    package, label = "com.google.android.googlequicksearchbox", "Google"
    main_activity = f"{package}.SearchActivity"
    icon, icon_color = "alpha-g-circle-outline", "#4285f4"

    def first_screen(self, screen: Activity[App]) -> list[Widget]:
        return _asks_to_sign_in(screen, "Google", "The search cannot be reached.")


class Maps(_GoogleApp):
    package, label = "com.google.android.apps.maps", "Maps"
    main_activity = "com.google.android.maps.MapsActivity"
    icon, icon_color = "map-marker", "#34a853"

    def first_screen(self, screen: Activity[App]) -> list[Widget]:
        return _asks_to_sign_in(screen, "Make it your map", "Your places need an account.")


class YouTube(_GoogleApp):
    package, label = "com.google.android.youtube", "YouTube"
    main_activity = "com.google.android.apps.youtube.app.WatchWhileActivity"
    icon, icon_color = "play-box", "#ff0000"

    def first_screen(self, screen: Activity[App]) -> list[Widget]:
        return _asks_to_sign_in(screen, "YouTube", "No videos can be loaded.")


class YouTubeMusic(_GoogleApp):
    package, label = "com.google.android.apps.youtube.music", "YT Music"
    main_activity = f"{package}.activities.MusicActivity"
    icon, icon_color = "play-circle", "#ff0000"

    def first_screen(self, screen: Activity[App]) -> list[Widget]:
        return _asks_to_sign_in(screen, "YouTube Music", "Your music needs an account.")


class SimToolkit(_GoogleApp):
    package, label = "com.android.stk", "TMoble"  # spelt so on the emulator
    main_activity = f"{package}.StkMain"
    icon, icon_color = "sim", "#9aa0a6"

    def first_screen(self, screen: Activity[App]) -> list[Widget]:
        return [_title(self.label, at=(63, 1200, 1017, 1300))]
