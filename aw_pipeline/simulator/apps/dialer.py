"""Phone: contacts, a key pad, and a call screen. Calls go nowhere."""

import functools

from aw_pipeline.simulator.apps.contacts import avatar
from aw_pipeline.simulator.system.intent import ACTION_CALL, ACTION_INSERT, Intent
from aw_pipeline.simulator.system.keycodes import KEYCODES
from aw_pipeline.simulator.ui import (
    ROUND,
    Action,
    Activity,
    App,
    Button,
    Column,
    IconButton,
    ListView,
    Row,
    Text,
    Widget,
    app_bar,
    bottom_navigation,
    empty_state,
    fab,
    grid_rows,
    list_item,
    scaffold,
)

_TABS = (
    ("Favorites", "star-outline"),
    ("Recents", "clock-outline"),
    ("Contacts", "account-multiple-outline"),
)


class Dialer(App):
    package = "com.google.android.dialer"
    label = "Phone"
    main_activity = "com.google.android.dialer.extensions.GoogleDialtactsActivity"
    icon = "phone"
    icon_color = "#1967d2"
    in_system_image = True

    @classmethod
    def handles(cls, intent: Intent) -> bool:
        return (intent.data or "").startswith("tel:")

    def launch(self, intent: Intent) -> Activity[App]:
        if not intent.data:
            return Directory(self)
        number = intent.data.removeprefix("tel:")
        return self._dial(number) if intent.action == ACTION_CALL else KeyPad(self, number)

    def recent_calls(self) -> list[str]:
        return self.preferences.get("recent_calls", "").splitlines()

    def call(self, number: str) -> None:
        self.host.push(self._dial(number))

    def _dial(self, number: str) -> "Call":
        self.preferences.put("recent_calls", "\n".join([number, *self.recent_calls()][:50]))
        self.system.calls.dial(number)
        return Call(self, number)

    def name_of(self, number: str) -> str:
        contact = self.system.contacts.find_by_number(number)
        return contact.display_name if contact else number


class Directory(Activity[Dialer]):
    _tab = 1

    def build(self) -> Widget:
        title, icon = _TABS[self._tab]
        numbers = [
            contact.phones[0].number
            for contact in self.system.contacts.list()
            if contact.phones and (contact.starred or title == "Contacts")
        ]
        rows = [
            self._row(number)
            for number in (self.app.recent_calls() if title == "Recents" else numbers)
        ]
        tabs = [
            Action(label, functools.partial(setattr, self, "_tab", index), symbol)
            for index, (label, symbol) in enumerate(_TABS)
        ]
        return scaffold(
            app_bar(self, "Phone", navigation=None),
            ListView(rows, key=title, end_space=88)
            if rows
            else empty_state(f"No {title.lower()} yet", icon),
            fab=fab("key pad", lambda: self.open(KeyPad(self.app)), "dialpad"),
            bottom=bottom_navigation(tabs, self._tab),
        )

    def _row(self, number: str) -> Widget:
        name = self.app.name_of(number)
        return list_item(name, number, leading=avatar(name), on_click=lambda: self.app.call(number))


class KeyPad(Activity[Dialer]):
    def __init__(self, app: Dialer, number: str = "") -> None:
        super().__init__(app)
        self._number = number

    def build(self) -> Widget:
        keys = [
            Button(
                key,
                style="tonal",
                size=28,
                height=60,
                on_click=functools.partial(self.on_text, key),
            )
            for key in "123456789*0#"
        ]
        erase = IconButton("backspace-outline", description="backspace", on_click=self._erase)
        shown = Text(self._number, size=30, align="center", lines=1, flex=1, id="digits")
        insert = Intent(
            ACTION_INSERT,
            mime_type="vnd.android.cursor.dir/contact",
            extras={"phone": self._number},
        )
        create = list_item(
            "Create new contact",
            leading="account-plus-outline",
            on_click=lambda: self.start(insert),
        )
        call = Button(
            "Call",
            background="#188038" if self._number else None,
            height=56,
            width=120,
            enabled=bool(self._number),
            on_click=lambda: self.app.call(self._number),
        )
        pad = Column(
            [
                Row([shown, erase], height=72),
                *grid_rows(keys, 3, gap=8),
                Row([call], justify="center", padding=16),
            ],
            padding=(12, 0),
        )
        return scaffold(
            app_bar(self, Widget()), Column([create if self._number else None]), bottom=pad
        )

    def on_text(self, text: str) -> bool:
        self._number = (self._number + "".join(c for c in text if c in "0123456789*#+"))[:40]
        return True

    def _erase(self) -> None:
        self._number = self._number[:-1]


class Call(Activity[Dialer]):
    class_name = "com.android.incallui.InCallActivity"

    def __init__(self, app: Dialer, number: str) -> None:
        super().__init__(app)
        self._name = app.name_of(number)

    def on_back(self) -> None:
        self.app.host.go_home()  # the call goes on, and opening the app comes back to it

    def on_key(self, keycode: int, *, ctrl: bool, shift: bool) -> bool:
        if keycode == KEYCODES["ENDCALL"]:
            self._hang_up()
        return keycode == KEYCODES["ENDCALL"]

    def _hang_up(self) -> None:
        self.app.system.calls.hang_up()
        self.finish()

    def build(self) -> Widget:
        end = IconButton(
            "phone-hangup",
            description="End call",
            color="#ffffff",
            background="error",
            radius=ROUND,
            width=72,
            height=72,
            on_click=self._hang_up,
        )
        content = [
            avatar(self._name, 96),
            Text("Calling…", color="muted"),
            Text(self._name, size=30, align="center"),
        ]
        return Column([*content, Widget(flex=1), end], gap=16, padding=(24, 64), align="center")
