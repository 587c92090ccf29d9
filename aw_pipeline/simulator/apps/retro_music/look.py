"""Retro Music's colours, rows and cards. A row's menu button has no label."""

from collections.abc import Sequence

from aw_pipeline.simulator.apps.media_lists import counted
from aw_pipeline.simulator.apps.playback import time_text
from aw_pipeline.simulator.apps.retro_music.store import Song
from aw_pipeline.simulator.system.display import Bounds
from aw_pipeline.simulator.ui import (
    ROUND,
    Callback,
    Column,
    Icon,
    Placed,
    Text,
    Theme,
    Widget,
    px,
)

THEME = Theme(
    menu_covers_bar=True,
    style="material3",
    primary="#00668b",
    background="#fbfcff",
    bar="#fbfcff",
    surface="#e7eff7",
    highlight="#d1e5f4",
    text="#191c1e",
    on_bar="#191c1e",
    muted="#5f6368",
)
CARD = "#eff4f9"
ROW_HEIGHT = 178


def cover(icon: str, at: Bounds, *, is_round: bool = False) -> Widget:
    """Stands for the artwork, which the songs do not have."""
    size = px(at[2] - at[0]) / 2
    return Icon(icon, size=size, background="surface", radius=ROUND if is_round else 10, at=at)


def menu_button(on_click: Callback | None, at: Bounds) -> Widget | None:
    return Icon("dots-vertical", id="menu", on_click=on_click, at=at) if on_click else None


def list_row(
    title: str,
    text: str,
    on_menu: Callback | None,
    icon: str = "music-note",
    handle: Widget | None = None,
) -> Widget:
    left = 42
    if handle:
        handle.at, left = (0, 26, 105, 152), 105
    parts = [
        handle,
        cover(icon, (left, 30, left + 118, 148)),
        Text(title, lines=1, id="title", at=(left + 160, 33, 940, 90)),
        Text(text, size=14, color="muted", lines=1, id="text", at=(left + 160, 92, 940, 143)),
        menu_button(on_menu, (951, 26, 1077, 152)),
    ]
    return Placed((0, 0, 1080, ROW_HEIGHT), parts)


def track_row(song: Song, on_menu: Callback | None) -> Widget:
    """An album's or an artist's song: the only kind of row that shows a length."""
    parts = [
        Text("-", align="center", id="imageText", at=(42, 26, 147, 131)),
        Text(song.title, lines=1, id="title", at=(189, 50, 790, 107)),
        Text(
            time_text(song.duration_ms / 1000),
            size=14,
            color="muted",
            align="center",
            id="time",
            at=(800, 32, 951, 125),
        ),
        menu_button(on_menu, (951, 16, 1077, 142)),
    ]
    return Placed((0, 0, 1080, 158), parts)


def card(title: str, text: str, icon: str, on_menu: Callback | None = None) -> Widget:
    parts = [
        cover(icon, (16, 16, 524, 524), is_round=not text),
        Text(
            title,
            lines=1,
            id="title",
            align="start" if text else "center",
            at=(47, 555, 400 if on_menu else 493, 612),
        ),
        Text(text, size=14, color="muted", lines=1, id="text", at=(47, 614, 400, 665))
        if text
        else None,
        menu_button(on_menu, (398, 547, 524, 673)),
    ]
    return Placed((0, 0, 540, 724), parts)


def nothing(message: str) -> Widget:
    parts = [
        Icon("emoticon-sad-outline", size=72),
        Text(message, size=20, color="muted", id="emptyText"),
    ]
    return Column(parts, gap=16, height=560, align="center", justify="center")


def song_count(songs: Sequence[Song]) -> str:
    return counted(len(songs), "Song")


def total_time(songs: Sequence[Song]) -> str:
    return time_text(sum(song.duration_ms for song in songs) / 1000)
