"""What Contacts and Phone share: the theme, avatars and the search bar."""

import dataclasses
import zlib
from collections.abc import Sequence

from aw_pipeline.simulator.apps.contacts.numbers import dialable
from aw_pipeline.simulator.system.contacts import Contact
from aw_pipeline.simulator.system.display import Bounds
from aw_pipeline.simulator.ui import (
    ROUND,
    SYSTEM_THEME,
    Action,
    Activity,
    App,
    Canvas,
    IconButton,
    Placed,
    Rect,
    Scene,
    SearchableActivity,
    Text,
    TextField,
    Theme,
    Widget,
    font,
    overflow_menu,
)

PACKAGE = "com.google.android.contacts"
THEME = dataclasses.replace(
    SYSTEM_THEME, background="#fcfcff", bar="#fcfcff", surface="#e6eef4", dialog="#e6eef4"
)
_TABBED = dataclasses.replace(THEME, navigation_bar=THEME.surface)
_AVATAR_COLORS = ("#ee675c", "#af5cf7", "#5bb974", "#fa903e", "#4ecde6", "#ff63b8")
_BAR = (0, 128, 1080, 296)


def name_of(contact: Contact) -> str:
    return contact.display_name or "(No name)"


def initial_of(contact: Contact) -> str:
    """The heading that it is listed under."""
    first = name_of(contact)[0]
    return first.upper() if first.isalpha() else "#"


def avatar(name: str, at: Bounds, *, description: str = "", id: str = "", cls: str = "") -> Widget:
    """A coloured disc with the name's initial."""

    def draw(scene: Scene, rect: Rect) -> None:
        if name[:1].isalpha():
            scene.centered_text(name[0].upper(), *rect.center, font(rect.width // 2), "#ffffff")
        else:
            scene.icon("account", *rect.center, rect.width * 3 // 5, "#ffffff")

    color = _AVATAR_COLORS[zlib.crc32(name.encode()) % len(_AVATAR_COLORS)]
    return Canvas(
        draw, background=color, radius=ROUND, at=at, description=description, id=id, cls=cls
    )


def icon_button(action: Action, at: Bounds, cls: str = "") -> Widget:
    button = IconButton(action.icon or "", description=action.label, color="muted", id=action.id)
    button.at, button.cls, button.on_click = at, cls, action.on_click or (lambda: None)
    return button


def more_options(screen: Activity[App], menu: Sequence[Action], at: Bounds) -> Widget:
    more = Action("More options", lambda: screen.show(overflow_menu(screen, menu)), "dots-vertical")
    return icon_button(more, at, "ImageView")


class ContactSearch(SearchableActivity[App]):
    """A screen with tabs, under a search bar that looks for names and numbers."""

    @property
    def theme(self) -> Theme:
        return _TABBED

    def search_bar(self, hint: str, *buttons: Widget) -> Widget:
        """While closed, the hint is the bar's own text, so an agent's element list lacks it."""
        if self.query:
            back = Action("Navigate up", self.end_search, "arrow-left")
            clear = Action("Clear text", self.start_search, "close")
            field = TextField(self.query, hint, style="plain", action="Search")
            field.id, field.at = "open_search_view_edit_text", (147, 149, 933, 275)
            parts = [
                icon_button(back, (0, 138, 147, 285)),
                field,
                icon_button(clear, (943, 149, 1069, 275)) if self.query.text else None,
            ]
            return Placed(_BAR, parts, background="surface")
        pill = Placed(
            (42, 149, 1038, 275),
            [Text(hint, color="muted", in_tree=False, at=(179, 149, 785, 275)), *buttons],
            at=(42, 149, 1038, 275),
            background="surface",
            radius=ROUND,
            id="open_search_bar",
            node_text=hint,
            on_click=self.start_search,
        )
        return Placed(_BAR, [pill])

    def found(self) -> list[Contact]:
        """Each word must start a word of the name, unless the whole is part of a number."""
        digits = dialable(self.wanted)

        def fits(contact: Contact) -> bool:
            names = contact.display_name.casefold().split()
            return all(
                any(name.startswith(word) for name in names) for word in self.wanted.split()
            ) or any(digits and digits in dialable(phone.number) for phone in contact.phones)

        return list(filter(fits, self.system.contacts.list()))
