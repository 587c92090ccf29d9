"""The key pad, and the screen of a call."""

import functools

from aw_pipeline.simulator.apps.contacts.editor import Editor
from aw_pipeline.simulator.apps.contacts.numbers import format_number
from aw_pipeline.simulator.apps.contacts.parts import PACKAGE as CONTACTS
from aw_pipeline.simulator.apps.contacts.parts import avatar
from aw_pipeline.simulator.system.contacts import Contact, Phone
from aw_pipeline.simulator.system.intent import ACTION_SENDTO, Intent
from aw_pipeline.simulator.system.keycodes import KEYCODES
from aw_pipeline.simulator.ui import (
    ROUND,
    Activity,
    App,
    Button,
    Column,
    Icon,
    IconButton,
    Placed,
    Row,
    Text,
    Widget,
    grid_rows,
    list_item,
    scaffold,
)

# Each key's id and letters.
_KEYS = {
    "1": ("one", ""),
    "2": ("two", "ABC"),
    "3": ("three", "DEF"),
    "4": ("four", "GHI"),
    "5": ("five", "JKL"),
    "6": ("six", "MNO"),
    "7": ("seven", "PQRS"),
    "8": ("eight", "TUV"),
    "9": ("nine", "WXYZ"),
    "*": ("star", ""),
    "0": ("zero", "+"),
    "#": ("pound", ""),
}
_CALL_BUTTONS = {
    "first": ("Keypad", "dialpad"),
    "second": ("Mute", "microphone-off"),
    "third": ("Speaker", "volume-high"),
    "fourth": ("More", "dots-vertical"),
}
_RECENT_CALLS = "recent_calls"


def recent_calls(app: App) -> list[str]:
    return app.preferences.get(_RECENT_CALLS, "").splitlines()


def dial(app: App, number: str) -> "Call":
    app.preferences.put(_RECENT_CALLS, "\n".join([number, *recent_calls(app)][:50]))
    app.system.calls.dial(number)
    return Call(app, number)


def caller_name(app: App, number: str) -> str:
    contact = app.system.contacts.find_by_number(number)
    return contact.display_name if contact else format_number(number)


def create_contact(screen: Activity[App], number: str = "") -> None:
    """The editor of Contacts opens in Phone's task, and saving returns to Phone."""
    screen.open(Editor(screen.app.host.process(CONTACTS), Contact(phones=[Phone(number)])))


class KeyPad(Activity[App]):
    def __init__(self, app: App, number: str = "") -> None:
        super().__init__(app)
        self._number = number

    def build(self) -> Widget:
        erase = IconButton("backspace-outline", description="backspace", id="deleteButton")
        erase.on_click = lambda: setattr(self, "_number", self._number[:-1])
        shown = Text(format_number(self._number), size=30, align="center", lines=1, flex=1)
        shown.id, shown.cls, shown.margin = "digits", "EditText", (48, 0, 0, 0)
        call = Button("Call", description="dial", id="dialpad_voice_call_button", size=16)
        call.background, call.width, call.height, call.on_click = "#188038", 112, 64, self._call
        pad = [
            Row([shown, erase], height=64),
            *grid_rows([self._key(key) for key in _KEYS], 3, gap=6),
            Row([call], justify="center", padding=12),
        ]
        message = Intent(ACTION_SENDTO, f"sms:{self._number}")
        offers = [
            list_item(
                "Create new contact",
                leading="account-plus-outline",
                on_click=lambda: create_contact(self, self._number),
            ),
            list_item(
                "Send a message",
                leading="message-text-outline",
                on_click=lambda: self.start(message),
            ),
        ]
        bottom = Column(pad, padding=(8, 0), background="surface")
        return scaffold(None, Column(offers if self._number else []), bottom=bottom)

    def on_text(self, text: str) -> bool:
        self._number = (self._number + "".join(c for c in text if c in "0123456789*#+"))[:40]
        return True

    def _key(self, key: str) -> Widget:
        id, letters = _KEYS[key]
        face = [
            Text(key, size=26, height=32, id="dialpad_key_number"),
            Text(letters, size=11, color="muted", id="dialpad_key_letters") if letters else None,
        ]
        return Column(
            face,
            height=56,
            align="center",
            justify="center",
            radius=ROUND,
            background="background",
            cls="FrameLayout",
            id=id,
            description=f"{key},{letters}" if "1" <= key <= "9" else key,
            on_click=functools.partial(self.on_text, key),
            on_long_click=functools.partial(self.on_text, "+") if key == "0" else None,
        )

    def _call(self) -> None:
        """With no number, it brings back the last one dialled."""
        if self._number:
            self.open(dial(self.app, self._number))
        else:
            self._number = next(iter(recent_calls(self.app)), "")


class Call(Activity[App]):
    class_name = "com.android.incallui.InCallActivity"

    def __init__(self, app: App, number: str) -> None:
        super().__init__(app)
        self._name, self._number = caller_name(app, number), format_number(number)

    def build(self) -> Widget:
        number = Text(self._number, color="muted", id="contactgrid_bottom_text")
        who = [
            Placed((0, 0, 210, 210), [avatar(self._name, (0, 0, 210, 210))]),
            Text("Calling…", color="muted", id="contactgrid_status_text"),
            Text(self._name, size=32, align="center", id="contactgrid_contact_name"),
            number if self._number != self._name else None,
        ]
        buttons = [
            Column(
                [
                    Icon(icon, width=56, height=56, radius=ROUND, background="background"),
                    Text(label, size=14, id="label_view"),
                ],
                flex=1,
                gap=8,
                align="center",
                id=f"incall_{place}_button",
            )
            for place, (label, icon) in _CALL_BUTTONS.items()
        ]
        end = IconButton(
            "phone-hangup", color="#ffffff", description="End call", width=72, height=72
        )
        end.id, end.background, end.radius = "incall_end_call", "error", ROUND
        end.on_click = self._hang_up
        controls = [Row(buttons), Row([end], justify="center")]
        return scaffold(
            None,
            Column(who, gap=12, padding=(24, 48), align="center"),
            bottom=Column(controls, gap=32, padding=(16, 32), background="surface"),
        )

    def on_back(self) -> None:
        self.app.host.go_home()  # the call goes on, and opening the app comes back to it

    def on_key(self, keycode: int, *, ctrl: bool, shift: bool) -> bool:
        if keycode == KEYCODES["ENDCALL"]:
            self._hang_up()
        return keycode == KEYCODES["ENDCALL"]

    def _hang_up(self) -> None:
        self.system.calls.hang_up()
        self.finish()
