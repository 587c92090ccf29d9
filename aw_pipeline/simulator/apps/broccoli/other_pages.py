"""The drawer's pages that show no recipes."""

import functools

from aw_pipeline.simulator.apps.broccoli.page import (
    ALL,
    FAVORITES,
    FILTERS,
    PREFERRED_FILTER,
    SEASONAL,
    Page,
)
from aw_pipeline.simulator.ui import (
    Action,
    Button,
    Column,
    Dialog,
    ListView,
    Row,
    Stack,
    Text,
    TextField,
    TextValue,
    Widget,
    choice_dialog,
    fab,
    preference,
    preference_category,
    scaffold,
)

_heading = functools.partial(preference_category, indent=16)


class Categories(Page):
    title, icon, entry_id = "Categories", "label", "nav_categories"

    def build(self) -> Widget:
        rows = [
            Row(
                [Text(name, size=22, id="card_text_view_category_name")],
                padding=16,
                on_click=functools.partial(self._edit, name, key),
            )
            for key, name in self.book.categories().items()
        ]
        empty = _message("Group your recipes in categories of your own.", "categories_empty")
        categories = ListView(rows, end_space=90, description="Categories", id="recycler_view")
        add = fab("Add category", lambda: self._edit("", None), id="fab_categories")
        return scaffold(self.bar(), Stack([None if rows else empty, categories]), fab=add)

    def _edit(self, name: str, key: int | None) -> None:
        self.show(_CategoryDialog(self, name, key))


class _CategoryDialog(Dialog):
    """Delete takes two taps: the first only shows a warning."""

    def __init__(self, page: Page, name: str, key: int | None) -> None:
        super().__init__("Add category" if key is None else "Edit category", self._form)
        self._book, self._name, self._key, self._warned = page.book, TextValue(name), key, False

    def build(self) -> Widget:
        save = functools.partial(self._book.save_category, self._name.text, self._key)
        self._buttons = [Action("Cancel"), Action("Save", save, enabled=bool(self._name.text))]
        if self._key is not None:
            delete = functools.partial(self._delete, self._key)
            self._buttons = [Action("Delete", delete, keeps_open=True), *self._buttons]
        return super().build()

    def _form(self) -> list[Widget | None]:
        field = TextField(
            self._name, "Name", icon="format-title", margin=(0, 8), id="category_name"
        )
        warning = Text(
            "Delete this category?", size=14, color="error", id="delete_category_warning"
        )
        return [field, warning if self._warned else None]

    def _delete(self, key: int) -> None:
        if self._warned:
            self._book.delete_category(key)
            self.dismiss()
        self._warned = True


class Seasons(Page):
    title, icon, entry_id = "Seasonal calendar", "leaf", "nav_seasons"

    def build(self) -> Widget:
        text = Text("Choose a region and a language first.", size=22, align="center")
        text.id = "seasons_message"
        configure = Button("Configure", id="seasons_configure")
        configure.on_click = lambda: self.go_to(Settings)
        body = Column([text, configure], gap=16, padding=16, align="center", justify="center")
        return scaffold(self.bar(), body)


class Support(Page):
    title, icon, entry_id = "Support the app", "human-greeting", "nav_support"

    def build(self) -> Widget:
        return scaffold(self.bar(), _message("Broccoli is free. Donations keep it going."))


class Backup(Page):
    title, icon, entry_id = "Backup and restore", "swap-vertical", "nav_backup_and_restore"

    def build(self) -> Widget:
        rows = [
            _heading("Backup"),
            preference("Backup recipes", "Write everything to one file.", icon="cloud-upload"),
            preference("Last backup", "Not set"),
            _heading("Restore"),
            preference("Restore recipes", "Read such a file back.", icon="backup-restore"),
        ]
        return scaffold(self.bar(), ListView(rows, id="recycler_view"))


class Settings(Page):
    title, icon, entry_id = "Settings", "cog", "nav_settings"

    def build(self) -> Widget:
        preferred = int(self.app.preferences.get(PREFERRED_FILTER, str(ALL)))
        choose = functools.partial(self._choose_filter, preferred)
        rows = [
            _heading("General settings"),
            preference("Preferred category", FILTERS[preferred], choose, icon="label"),
            preference("Theme", "System default", icon="brightness-6"),
            _heading("Seasonal calendar"),
            preference("Region", "Not set", icon="map-marker"),
            preference("Languages of recipes", icon="web"),
            preference("Send feedback", "Suggest a region or an ingredient.", icon="pencil"),
        ]
        return scaffold(self.bar(), ListView(rows, id="recycler_view"))

    def _choose_filter(self, preferred: int) -> None:
        keys = [ALL, SEASONAL, FAVORITES]
        dialog = choice_dialog(
            "Preferred category",
            [FILTERS[key] for key in keys],
            keys.index(preferred),
            lambda position: self.app.preferences.put(PREFERRED_FILTER, str(keys[position])),
            [Action("Cancel", id="android:id/button2")],
        )
        self.show(dialog)


class About(Page):
    title, icon, entry_id = "About the app", "information", "nav_about"

    def build(self) -> Widget:
        rows = [
            _heading("Help"),
            preference("Send feedback", "Report a fault, or ask for a feature.", icon="pencil"),
            preference("Demo recipe", icon="silverware-fork-knife"),
            preference("Version", "1.2.6", icon="information"),
            _heading("Legal"),
            preference("Open source licenses", icon="information"),
            preference("Privacy policy", icon="shield-alert"),
        ]
        return scaffold(self.bar(), ListView(rows, id="recycler_view"))


def _message(text: str, id: str = "") -> Widget:
    return Text(text, size=22, align="center", padding=32, id=id)
