"""What covers VLC's player: the tips of its first use, and its options."""

from collections.abc import Sequence

from aw_pipeline.simulator.ui import (
    Action,
    Button,
    Callback,
    Icon,
    ListView,
    Panel,
    Row,
    Stack,
    Text,
    Widget,
)

TIPS = (
    ("Player controls", "A tap on the picture brings up the controls."),
    ("Brightness", "The left side of the screen sets the brightness."),
    ("Volume", "The right side of the screen sets the volume."),
    ("Pause", "The button in the middle pauses the video."),
    ("Seek", "The bar above the buttons moves through the video."),
)
_OPTIONS = {
    "Lock": "lock",
    "Sleep timer": "timer-outline",
    "Playback speed": "speedometer",
    "Jump to Time": "debug-step-over",
    "Equalizer": "tune-vertical",
    "Play as audio": "playlist-music",
    "Pop-Up player": "picture-in-picture-bottom-right",
    "Repeat mode": "repeat",
    "Video information": "information-outline",
    "Bookmarks": "bookmark-outline",
    "A-B repeat": "repeat-variant",
    "Save Playlist": "playlist-plus",
    "Control settings": "gesture-tap",
    "Video player tips": "lightbulb-outline",
}


def tips_page(number: int, on_next: Callback, on_close: Callback) -> Widget:
    title, text = TIPS[number]
    parts = [
        Icon(
            "close",
            color="text",
            id="close",
            description="Close",
            on_click=on_close,
            at=(42, 42, 147, 147),
        ),
        Text("Video player tips", size=20, id="title", at=(189, 58, 800, 131)),
        Text(title, size=24, align="center", id="helpTitle", at=(42, 1700, 1038, 1790)),
        Text(text, size=14, align="center", id="helpDescription", at=(42, 1810, 1038, 1920)),
        Button(
            "Next" if number + 1 < len(TIPS) else "Close",
            id="nextButton",
            on_click=on_next,
            at=(807, 1980, 1038, 2106),
        ),
    ]
    return Stack(parts, background="#000000d0", on_click=lambda: None)


def options_panel(working: Sequence[Action]) -> Panel:
    """Options that are not among `working` only close the panel."""
    handlers = {action.label: action.on_click for action in working}

    def build() -> Widget:
        rows = [
            Row(
                [Icon(icon, color="text", width=32), Text(label, id="option_title")],
                gap=16,
                height=56,
                padding=(16, 0),
                cls="ViewGroup",
                on_click=panel.closing(handlers.get(label)),
            )
            for label, icon in _OPTIONS.items()
        ]
        return ListView(rows, id="options_list")

    panel = Panel(build, (492, 170, 1080, 2232), dim=False)
    return panel
