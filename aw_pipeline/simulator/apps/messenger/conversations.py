"""The messenger's first screen: the conversations, and the search through them."""

import functools

from aw_pipeline.simulator.apps import simple_tools as look
from aw_pipeline.simulator.apps.messenger.people import avatar, draft_for, name_of
from aw_pipeline.simulator.apps.messenger.recipients import NewConversation
from aw_pipeline.simulator.apps.messenger.thread import Thread
from aw_pipeline.simulator.system.intent import ACTION_VIEW, Intent
from aw_pipeline.simulator.system.sms import Message
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Column,
    ListView,
    Row,
    Stack,
    Text,
    Widget,
    px,
    scaffold,
)

_ROW_IDS = tuple(f"conversation_{part}" for part in ("image", "address", "body_short", "date"))
_RESULT_IDS = tuple(f"search_result_{part}" for part in ("image", "title", "snippet", "date"))
_SETTINGS: dict[str, list[str | look.Setting]] = {
    "Color customization": ["Customize colors"],
    "General": ["Language\nEnglish", "Change date and time format", "Font size\nMedium"],
    "Notifications": ["Customize notifications", "Lock screen notification visibility"],
    "Outgoing messages": [
        look.Setting("Show a character counter at writing messages"),
        look.Setting("Enable delivery reports"),
    ],
}


class Conversations(Activity[App]):
    def __init__(self, app: App, *, archived: bool = False) -> None:
        super().__init__(app)
        self._archived = archived
        self._search = look.SearchBar(self, described=True)
        self._selected: set[int] = set()

    def build(self) -> Widget:
        latest = self._latest_messages()
        self._selected &= {message.thread_id for message in latest}
        body = self._list(latest)
        if self._search.is_open:
            body = Stack([body, look.cover(self._results(latest))])
        add = None if self._archived else look.add_button("conversations_fab", self._write)
        page = scaffold(self._bar(latest), body, fab=add)
        return Stack([page], cls="ScrollView", id="main_coordinator", node_scrollable=True)

    def on_back(self) -> None:
        if self._selected:
            self._selected.clear()
        elif self._search.is_open:
            self._search.close()
        else:
            self.finish()

    def _latest_messages(self) -> list[Message]:
        """As in the real app, time counts in whole seconds, and in a tie the older is on top."""
        latest = {message.thread_id: message for message in self.system.sms.list()}
        shown = [one for one in latest.values() if self._is("archived", one) == self._archived]
        return sorted(
            shown, key=lambda one: (not self._is("pinned", one), -(one.date_ms // 1000), one.id)
        )

    def _is(self, mark: str, message: Message) -> bool:
        return self.app.preferences.get(f"{mark}_{message.thread_id}", False)

    def _list(self, latest: list[Message]) -> Widget:
        if not latest:
            none = "No stored conversations have been found"
            link = look.placeholder(
                "Start a conversation", "no_conversations_placeholder_2", self._write
            )
            return Column([look.placeholder(none, "no_conversations_placeholder"), link])
        rows = []
        for message in latest:
            draft = draft_for(self.app, message.address)
            row = self._row(message, draft or message.body, _ROW_IDS, is_draft=bool(draft))
            row.on_long_click = functools.partial(self._toggle, message)
            if self._selected:
                row.on_click = row.on_long_click
                row.selected = message.thread_id in self._selected
                row.background = "outline" if row.selected else None
            rows.append(row)
        return ListView(rows, id="conversations_list")

    def _results(self, latest: list[Message]) -> Widget:
        words = self._search.text.casefold()
        found = [
            *(
                (one, one.address)
                for one in latest
                if words in name_of(self.system, one.address).casefold()
            ),
            *((one, one.body) for one in self.system.sms.list() if words in one.body.casefold()),
        ]
        if len(words) < 2 or not found:
            return look.nothing_found(too_short=len(words) < 2)
        rows = [self._row(message, text, _RESULT_IDS) for message, text in found]
        return ListView(rows, key=words, id="search_results_list")

    def _row(
        self, message: Message, text: str, ids: tuple[str, ...], *, is_draft: bool = False
    ) -> Widget:
        image_id, name_id, text_id, date_id = ids
        name, clock = name_of(self.system, message.address), self.system.clock
        sent = clock.local(message.date_ms / 1000)
        line = functools.partial(Text, weight="Regular" if message.read else "Bold", lines=1)
        draft = Text("Draft", size=14, color="primary", margin=(0, 0, 4, 0), id="draft_indicator")
        snippet = line(text, size=14.4, color="muted" if message.read else "text", id=text_id)
        date = f"{sent:%H:%M}" if sent.date() == clock.now().date() else f"{sent:%d.%m}"
        texts = [
            line(name, size=19.2, id=name_id),
            Row([draft if is_draft else None, snippet]),
            Text(date, size=12.8, color=look.FADED, margin=(0, 2, 0, 0), id=date_id),
        ]
        return Row(
            [avatar(name, 48, image_id), Column(texts, flex=1)],
            gap=12,
            height=px(259),
            padding=(16, 0, 12, 0),
            on_click=lambda: self.open(Thread(self.app, message.address)),
        )

    def _bar(self, latest: list[Message]) -> Widget:
        if self._selected:
            return self._selection_bar(latest)
        if self._archived:
            return look.toolbar(self, "Archive")
        settings = look.SettingsScreen(self.app, _SETTINGS)
        about = look.AboutScreen(self.app)
        return self._search.build(
            Action("Settings", lambda: self.open(settings), "cog", id="settings"),
            Action("About", lambda: self.open(about), "information-outline", id="about"),
            menu=[
                Action(
                    "Show archived conversations",
                    lambda: self.open(Conversations(self.app, archived=True)),
                )
            ],
        )

    def _selection_bar(self, latest: list[Message]) -> Widget:
        chosen = [message for message in latest if message.thread_id in self._selected]
        first, sms = chosen[0], self.system.sms

        def mark(name: str) -> None:
            value = not self._is(name, first)
            for message in chosen:
                self.app.preferences.put(f"{name}_{message.thread_id}", value)
            self._selected.clear()

        def set_read() -> None:
            for message in chosen:
                sms.mark_read(message.thread_id, read=not first.read)
            self._selected.clear()

        def delete() -> None:
            for message in chosen:
                sms.delete_thread(message.thread_id)

        def select_all() -> None:
            self._selected.update(message.thread_id for message in latest)

        count = f"{len(chosen)} conversation{'s' if chosen[1:] else ''}"
        question = look.confirmation(f"Are you sure you want to delete {count}?", delete)
        call = Intent(ACTION_VIEW, f"tel:{first.address}")
        dial = Action("Dial number", lambda: self.start(call), "phone", id="cab_dial_number")
        return look.selection_bar(
            self,
            len(chosen),
            len(latest),
            Action("Delete", lambda: self.show(question), "delete", id="cab_delete"),
            *([] if chosen[1:] else [dial]),
            menu=[
                Action("Unarchive" if self._archived else "Archive", lambda: mark("archived")),
                Action("Copy number to clipboard", lambda: look.copy(self, first.address)),
                Action("Mark as Unread" if first.read else "Mark as Read", set_read),
                Action(
                    "Unpin" if self._is("pinned", first) else "Pin to the top",
                    lambda: mark("pinned"),
                ),
                Action("Select all", select_all),
            ],
            on_close=self._selected.clear,
            on_select_all=select_all,
        )

    def _toggle(self, message: Message) -> None:
        self._selected.symmetric_difference_update({message.thread_id})

    def _write(self) -> None:
        self.focus(None)
        self.open(NewConversation(self.app))
