"""The drawer's pages that show no expenses."""

import functools

from aw_pipeline.simulator.apps.pro_expense.parts import (
    CURRENCIES,
    Page,
    heading,
    sheet,
    sheet_title,
    wide_button,
)
from aw_pipeline.simulator.ui import (
    Action,
    Callback,
    Column,
    Dialog,
    Icon,
    RadioButton,
    Row,
    ScrollView,
    Text,
    TextField,
    TextValue,
    Widget,
    card,
    divider,
    grid_rows,
    scaffold,
)

_THEMES = {
    "dark": ("Dark Theme", "rb_dark_theme"),
    "light": ("Light Theme", "rb_light_theme"),
    "system": ("System Default", "rb_system_default"),
}


class Backup(Page):
    title, icon, entry_id = "Backup", "file-restore", "dest_backup"

    def build(self) -> Widget:
        def tile(name: str) -> Widget:
            parts = [Icon(f"file-{name}", size=30), Text(name.title(), id=f"tv_{name}")]
            return card(Column(parts, height=130, gap=16, align="center", justify="center"))

        parts = [
            *grid_rows([tile("export"), tile("import")], 2),
            heading("Backup Logs", "tv_backup_logs", margin=16),
            Text("No Data", align="center", margin=32, id="tv_no_data"),
        ]
        return scaffold(self.bar(), Column(parts, padding=8))


class Feedback(Page):
    title, icon, entry_id = "Feedback", "message-alert", "dest_feedback"

    @functools.cached_property
    def _values(self) -> tuple[TextValue, ...]:
        return TextValue(), TextValue(), TextValue()

    def build(self) -> Widget:
        name, email, comment = self._values
        form = [
            Text("Tell us how Pro Expense is working for you.", id="tv_feedback_description"),
            TextField(name, "Name", id="edt_name"),
            TextField(email, "Email", id="edt_email"),
            TextField(comment, "Your Comments*", multiline=True, min_lines=3, id="edt_comment"),
            wide_button("Send Feedback", "btn_send", self._send),
        ]
        return scaffold(self.bar(), ScrollView([card(Column(form, gap=16, padding=16))]))

    def _send(self) -> None:
        if not self._values[-1].text:
            self.toast("Empty Comment")
            return
        for value in self._values:
            value.text = ""
        self.show(Dialog("Feedback Status", "Thank you. It is waiting to be sent.", [Action("OK")]))


class About(Page):
    title, icon, entry_id = "About", "information", "dest_about"

    def build(self) -> Widget:
        summary = "A free, open-source notebook for what you spend and earn."
        name = [
            Icon(self.app.icon, size=80, color="primary"),
            Text("Pro Expense", size=20, weight="Medium", id="tv_app_name"),
            Text("1.0.0-beta05", size=12, id="tv_version"),
            Text(summary, size=14, id="tv_about_description"),
        ]
        links = [
            _row("Privacy and Policy", "tv_policy", Icon("chevron-right")),
            _row("Opens-Source Libraries", "tv_open_sources", Icon("chevron-right")),
            _row("Contribute the app", "tv_contribute", Icon("chevron-right")),
        ]
        content = Column([Column(name, gap=8, padding=16, align="center"), *links])
        return scaffold(self.bar(), ScrollView([card(content)], id="nv_about"))


class Settings(Page):
    title, icon, entry_id = "Settings", "cog", "dest_settings"

    def build(self) -> Widget:
        code = Text(self.currency.symbol, size=20, id="tv_currency_value")
        night = Icon("theme-light-dark")
        rows = [
            _row("Language", "tv_language", Icon("flag"), "fl_language"),
            _row("Currency", "tv_currency", code, "fl_currency", self._choose_currency),
            _row("Theme Mode", "tv_choose_theme", night, "fl_theme", self._choose_theme),
        ]
        return scaffold(self.bar(), ScrollView([card(Column(rows))], id="nv_settings"))

    def _choose_currency(self) -> None:
        chosen = [self.currency]

        def body() -> list[Widget]:
            rows = [
                _row(
                    one.name,
                    "tv_currency",
                    Icon("check", color="primary") if one in chosen else None,
                    "cv_currency",
                    functools.partial(chosen.__setitem__, 0, one),
                )
                for one in CURRENCIES
            ]
            save = choice.closing(lambda: self.app.preferences.put("currency", chosen[0].code))
            return [
                sheet_title(
                    "Choose Currency", "tv_choose_language", "imv_drop_close", choice.dismiss
                ),
                *rows,
                wide_button("Save", "btn_save", save, margin=16),
            ]

        choice = sheet(body)
        self.show(choice)

    def _choose_theme(self) -> None:
        chosen = [self.app.preferences.get("theme_mode", "light")]

        def body() -> list[Widget]:
            return [
                RadioButton(
                    mode in chosen,
                    label=label,
                    height=48,
                    id=id,
                    on_click=functools.partial(chosen.__setitem__, 0, mode),
                )
                for mode, (label, id) in _THEMES.items()
            ]

        restart = Action("Restart", lambda: self.app.preferences.put("theme_mode", chosen[0]))
        self.show(Dialog("Choose Theme", body, [Action("Cancel"), restart]))


def _row(
    label: str, label_id: str, end: Widget | None, id: str = "", on_click: Callback | None = None
) -> Widget:
    line = Row([Text(label, flex=1, id=label_id), end], height=60, padding=(16, 0, 32, 0))
    return Column([line, divider()], id=id, on_click=on_click)
