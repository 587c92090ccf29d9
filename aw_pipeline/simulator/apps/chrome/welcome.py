"""Chrome's first-run pages."""

from aw_pipeline.simulator.ui import (
    Button,
    Callback,
    Column,
    FirstRunPage,
    Icon,
    Row,
    Stack,
    Text,
    Widget,
)

_IDS = {
    "Accept & continue": "terms_accept",
    "Add account to device": "signin_fre_continue_button",
    "Use without an account": "signin_fre_dismiss_button",
    "No thanks": "negative_button",
}


def _button(label: str, on_click: Callback) -> Widget:
    declines = label in ("No thanks", "Use without an account")
    id = _IDS.get(label, "positive_button")
    return Button(label, style="text" if declines else "filled", id=id, on_click=on_click)


def _welcome(page: FirstRunPage, go_on: Callback) -> Widget:
    buttons = [_button(label, go_on) for label in page.buttons]
    return Stack(
        [
            Icon("google-chrome", size=132, color="#1a73e8", at=(360, 755, 720, 1115)),
            Text(page.title, size=22, align="center", id="title", at=(63, 1170, 1017, 1262)),
            Text(
                page.text,
                size=14,
                line_spacing=1.3,
                id="tos_and_privacy",
                at=(63, 1330, 1017, 1515),
            ),
            Column(buttons, align="center", justify="end", at=(0, 1900, 1080, 2274)),
        ]
    )


def _question(page: FirstRunPage, go_on: Callback) -> Widget:
    no, yes = (_button(label, go_on) for label in page.buttons)
    texts = [
        Icon("bell-outline" if page.asks_for else "sync-circle", size=96, color="primary"),
        Text(page.title, size=22, id="signin_title"),
        Text(page.text, size=14, color="muted"),
    ]
    return Column(
        [
            Column(texts, flex=1, gap=20, padding=(24, 48)),
            Row([no, Widget(flex=1), yes], padding=16),
        ]
    )


PAGES = (
    FirstRunPage(
        "Welcome to Chrome",
        "To go on, you must accept the Terms of Service.\nChrome tells Google how it is used, and"
        " when it crashes.",
        ("Accept & continue",),
        layout=_welcome,
    ),
    FirstRunPage(
        "Turn on sync?",
        "Have your bookmarks on all your devices.",
        ("No thanks", "Yes, I'm in"),
        layout=_question,
    ),
    FirstRunPage(
        "Allow notifications?",
        "Hear when a download has finished.",
        ("No thanks", "Continue"),
        asks_for="POST_NOTIFICATIONS",
        layout=_question,
    ),
)
