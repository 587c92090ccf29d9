"""The form for a new or an existing contact."""

import datetime
from collections.abc import Callable

from aw_pipeline.simulator.apps.contacts.entries import Entries
from aw_pipeline.simulator.apps.contacts.numbers import EMAIL_LABELS, PHONE_LABELS
from aw_pipeline.simulator.apps.contacts.parts import icon_button, more_options
from aw_pipeline.simulator.system.contacts import Contact, Email, Phone
from aw_pipeline.simulator.ui import (
    ROUND,
    Action,
    Activity,
    App,
    Button,
    DatePicker,
    Dialog,
    Icon,
    Placed,
    Row,
    ScrollView,
    Stack,
    Text,
    TextField,
    TextValue,
    Widget,
    px,
    scaffold,
)

_NAMES = ("Name prefix", "First name", "Middle name", "Last name", "Name suffix")
_DATE = "Significant date"


class Editor(Activity[App]):
    class_name = "com.google.android.apps.contacts.editor.ContactEditorActivity"

    def __init__(
        self, app: App, contact: Contact, then: Callable[[App, int], Activity[App]] | None = None
    ) -> None:
        """`then` makes the screen that follows the saving of a new contact, from its id."""
        super().__init__(app)
        self._original, self._then = contact, then
        texts = {
            **dict.fromkeys((*_NAMES, _DATE), ""),
            "First name": contact.first_name,
            "Last name": contact.last_name,
            "Company": contact.company,
            "Notes": contact.note,
        }
        self._values = {hint: TextValue(text) for hint, text in texts.items()}
        phones = [(phone.number, phone.type) for phone in contact.phones]
        emails = [(email.address, email.type) for email in contact.emails]
        self._phones = Entries(self, "Phone", PHONE_LABELS, phones)
        self._emails = Entries(self, "Email", EMAIL_LABELS, emails)
        self._shows_all_names, self._shows_all_fields = False, bool(contact.note)
        self._as_opened = self._edited()

    def build(self) -> Widget:
        pick = Action("Show date picker", self._pick_date, "calendar", id="text_input_end_icon")
        more = Button("More fields", style="text", id="more_fields")
        more.on_click = lambda: setattr(self, "_shows_all_fields", True)
        rows = [
            _photo(),
            *self._names(),
            self._field("Company", "domain"),
            *self._phones.rows(),
            *self._emails.rows(),
            self._field(_DATE, "calendar-blank", icon_button(pick, (807, 26, 933, 152))),
            self._field("Notes", "note-text-outline")
            if self._shows_all_fields
            else Row([more], padding=(px(95), 0)),
        ]
        form = ScrollView(rows, end_space=48, id="contact_editor_scroller")
        lists = [self._phones.label_list(), self._emails.label_list()]
        return Stack([scaffold(self._bar(), form), *lists])

    def on_back(self) -> None:
        if self._phones.close_list() or self._emails.close_list():
            return
        if self._edited() == self._as_opened:
            self.finish()
            return
        choices = [Action("Discard", self.finish), Action("Save", self._save)]
        self.show(Dialog("", "Your changes have not been saved", choices))

    def _bar(self) -> Widget:
        title = "Edit contact" if self._original.id else "Create contact"
        menu = [Action("Discard", self.finish), Action("Help & feedback")]
        parts = [
            icon_button(Action("Cancel", self.on_back, "close"), (0, 138, 147, 285)),
            Text(title, size=22, at=(157, 175, 551, 248)),
            Button("Save", id="toolbar_button", on_click=self._save, at=(723, 148, 954, 274)),
            more_options(self, menu, (954, 148, 1080, 274)),
        ]
        return Placed((0, 128, 1080, 296), parts)

    def _names(self) -> list[Widget]:
        everything = self._shows_all_names
        toggle = Icon(
            "chevron-up" if everything else "chevron-down",
            description=f"Show {'fewer' if everything else 'more'} name fields",
            id="expansion_view",
            at=(933, 0, 1080, 147),
            node_clickable=False,
            on_click=lambda: setattr(self, "_shows_all_names", not everything),
        )
        first, *others = _NAMES if everything else ("First name", "Last name")
        rows = [self._field(first, "account-outline", toggle), *map(self._field, others)]
        for row in rows[:-1]:
            row.height = px(185)
        return rows

    def _field(self, hint: str, icon: str = "", button: Widget | None = None) -> Widget:
        field = TextField(self._values[hint], hint, at=(137, 15, 933, 164))
        sign = Icon(icon, at=(37, 58, 100, 121)) if icon else None
        return Placed((0, 0, 1080, 206), [sign, field, button])

    def _pick_date(self) -> None:
        def write(day: datetime.date) -> None:
            self._values[_DATE].text = f"{day:%B} {day.day}, {day.year}"

        self.show(DatePicker(self.system.clock.now().date(), write))

    def _edited(self) -> Contact:
        """The provider keeps two names, so the other parts of a name join those."""
        prefix, first, middle, last, suffix = (self._values[hint].text.strip() for hint in _NAMES)
        return Contact(
            " ".join(filter(None, (prefix, first, middle))),
            ", ".join(filter(None, (last, suffix))),
            [Phone(*entry) for entry in self._phones.values()],
            [Email(*entry) for entry in self._emails.values()],
            self._values["Company"].text.strip(),
            self._values["Notes"].text.strip(),
            self._original.starred,
            self._original.id,
        )

    def _save(self) -> None:
        contact = self._edited()
        if contact.id:
            self.system.contacts.update(contact)
        elif contact.display_name:
            contact_id = self.system.contacts.add(contact)
            if self._then:
                self.open(self._then(self.app, contact_id))
        self.finish()


def _photo() -> Widget:
    disc = Icon(
        "image-plus-outline",
        size=40,
        color="text",
        background="highlight",
        radius=ROUND,
        cls="FrameLayout",
        description="Add contact photo",
        id="photo_update_clickable",
        node_clickable=True,
        at=(382, 349, 697, 664),
    )
    add = Button("Add picture", style="text", padding=0, id="button_change_photo")
    add.at, add.node_clickable = (406, 664, 673, 790), True
    return Placed((0, 296, 1080, 843), [disc, add])
