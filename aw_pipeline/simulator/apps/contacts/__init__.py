"""Google Contacts: a list, a card and an editor over the contacts provider."""

from aw_pipeline.simulator.apps.contacts.card import Card
from aw_pipeline.simulator.apps.contacts.editor import Editor
from aw_pipeline.simulator.apps.contacts.parts import PACKAGE, THEME
from aw_pipeline.simulator.apps.contacts.people import People
from aw_pipeline.simulator.system.contacts import Contact, Email, Phone, split_name
from aw_pipeline.simulator.system.intent import ACTION_INSERT, ACTION_VIEW, Intent
from aw_pipeline.simulator.ui import Activity, App, FirstRunPage


class Contacts(App):
    package = PACKAGE
    label = "Contacts"
    main_activity = "com.android.contacts.activities.PeopleActivity"
    icon = "account"
    icon_color = "#1a73e8"
    theme = THEME
    in_system_image = True
    permissions = ("READ_CONTACTS", "WRITE_CONTACTS")
    first_run = (
        FirstRunPage("Back up your contacts", "Sign in to keep them safe.", ("Skip",)),
        FirstRunPage(
            "Notifications", "Allow Contacts to send you notifications?", ("Don't allow", "Allow")
        ),
    )

    @classmethod
    def handles(cls, intent: Intent) -> bool:
        if intent.action == ACTION_INSERT:
            return intent.mime_type in (
                "vnd.android.cursor.dir/contact",
                "vnd.android.cursor.dir/raw_contact",
            )
        return intent.action == ACTION_VIEW and (intent.data or "").startswith("content://contacts")

    def launch(self, intent: Intent) -> Activity[App]:
        if intent.action != ACTION_INSERT:
            return People(self)
        first, last = split_name(str(intent.extras.get("name", "")))
        phone, email = (str(intent.extras.get(key, "")) for key in ("phone", "email"))
        return Editor(self, Contact(first, last, [Phone(phone)], [Email(email)]), then=Card)
