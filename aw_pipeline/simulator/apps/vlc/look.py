"""VLC's colours, rows and cards. A row's description is what a screen reader would say."""

import posixpath

from aw_pipeline.simulator.apps.file_actions import STORAGE, visible_entries
from aw_pipeline.simulator.apps.media_lists import counted
from aw_pipeline.simulator.apps.vlc.library import kind_of
from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.display import Bounds
from aw_pipeline.simulator.ui import Callback, Icon, Placed, Row, Text, Theme, Widget, px

THEME = Theme(
    style="material2",
    primary="#ff610a",
    background="#ffffff",
    bar="#ffffff",
    surface="#ffffff",
    highlight="#ffe9cc",
    text="#212121",
    on_bar="#616161",
    muted="#757575",
    outline="#e0e0e0",
    dim=0.6,
)
ROW_HEIGHT = 148

_FOLDER_ICONS = {
    "Download": "folder-download",
    "Movies": "folder-play",
    "Music": "folder-music",
    "Podcasts": "folder-star",
}


def name_of(path: str) -> str:
    return "Internal memory" if path == STORAGE else posixpath.basename(path)


def title_of(path: str) -> str:
    """What the media library calls a file."""
    return posixpath.splitext(name_of(path))[0]


def spoken_time(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    parts = zip((*divmod(minutes, 60), second), ("hours", "minutes", "seconds"), strict=True)
    return " ".join(f"{number} {unit}" for number, unit in parts if number)


def short_time(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes}:{second:02}"


def heading(text: str, id: str = "title") -> Widget:
    return Text(text, weight="Medium", color="primary", id=id, height=56, padding=(16, 0))


def thumbnail(icon: str, at: Bounds, radius: float = 0) -> Widget:
    """Stands for a video's frame, which would cost a decoder's start for each row."""
    size = px(at[3] - at[1]) / 2
    return Icon(icon, size=size, color="#bdbdbd", background="#757575", radius=radius, at=at)


def more_button(on_click: Callback | None, at: Bounds, color: str = "muted") -> Widget | None:
    if not on_click:
        return None
    return Icon(
        "dots-vertical",
        color=color,
        id="item_more",
        description="More Actions",
        on_click=on_click,
        at=at,
    )


def browser_row(system: System, path: str, on_icon: Callback, on_more: Callback) -> Widget:
    """A file or a folder. A tap on its icon selects it."""
    at = (32, 11, 158, 137)
    icon: Widget = Icon(_icon_of(system, path), size=48, at=at)
    if kind_of(path) == "video":
        icon = thumbnail("movie", at)
    icon.on_click, icon.in_tree = on_icon, False
    description, summary = _summary(system, path, "Folder", (189, 82, 940, 126))
    parts = [
        icon,
        Text(name_of(path), lines=1, id="title", at=(189, 24, 950, 81)),
        summary,
        more_button(on_more, (954, 11, 1080, 137)),
    ]
    return Placed(
        (0, 0, 1080, ROW_HEIGHT),
        parts,
        id="browser_container",
        cls="ViewGroup",
        description=description,
    )


def browser_card(system: System, path: str, noun: str, on_more: Callback) -> Widget:
    description, summary = _summary(system, path, noun, (24, 266, 220, 310))
    parts = [
        Icon(_icon_of(system, path), size=64, at=(73, 26, 241, 194)),
        Text(name_of(path), size=14, lines=1, id="title", at=(24, 215, 222, 266)),
        summary,
        more_button(on_more, (222, 215, 314, 315)),
    ]
    return Placed(
        (0, 0, 314, 324),
        parts,
        id="browser_container",
        cls="androidx.cardview.widget.CardView",
        description=description,
        border="outline",
        radius=4,
    )


def video_card(title: str, text: str, description: str, on_more: Callback | None) -> Widget:
    parts = [
        thumbnail("movie", (21, 21, 519, 332), radius=4),
        more_button(on_more, (414, 21, 519, 126), "#ffffff"),
        Text(title, lines=1, id="ml_item_title", at=(21, 342, 519, 399)),
        Text(text, size=12, color="muted", id="ml_item_time", at=(21, 399, 519, 443)),
    ]
    return Placed((0, 0, 540, 464), parts, cls="ViewGroup", description=description)


def playlist_card(name: str, tracks: str, on_play: Callback, on_more: Callback | None) -> Widget:
    parts = [
        thumbnail("playlist-play", (21, 21, 519, 519), radius=4),
        Icon(
            "play-circle",
            size=36,
            color="#ffffff",
            id="mainActionButton",
            description="Play all",
            on_click=on_play,
            at=(393, 393, 519, 519),
        ),
        Text(name, lines=1, id="title", at=(21, 535, 430, 592)),
        Text(tracks, size=12, color="muted", id="subtitle", at=(21, 592, 430, 636)),
        more_button(on_more, (435, 530, 540, 640)),
    ]
    return Placed(
        (0, 0, 540, 660),
        parts,
        id="container",
        cls="ViewGroup",
        description=f"Playlist: {name}, {tracks}",
    )


def track_row(
    path: str, seconds: float, on_more: Callback | None, handle: Widget | None = None
) -> Widget:
    left = 42
    if handle:
        handle.at, left = (0, 11, 105, 137), 105
    parts = [
        handle,
        thumbnail("movie" if kind_of(path) == "video" else "music", (left, 21, left + 168, 126)),
        Text(title_of(path), lines=1, id="title", at=(left + 200, 24, 950, 81)),
        Text(
            short_time(seconds),
            size=12,
            color="muted",
            id="subtitle",
            at=(left + 200, 82, 950, 126),
        ),
        more_button(on_more, (954, 11, 1080, 137)),
    ]
    return Placed(
        (0, 0, 1080, ROW_HEIGHT), parts, cls="ViewGroup", description=spoken_media(path, seconds)
    )


def spoken_media(path: str, seconds: float) -> str:
    noun = "Video" if kind_of(path) == "video" else "Audio track"
    return f"{noun}: {title_of(path)}, Duration: {spoken_time(seconds)}"


def nothing(message: str) -> Widget:
    return Text(message, color="muted", align="center", id="emptyTextView", padding=32, flex=1)


def size_text(size: float) -> str:
    """As Android's Formatter gives it: "532 kB", "2.65 MB"."""
    unit = "B"
    for larger in ("kB", "MB", "GB"):
        if size > 900:
            size, unit = size / 1000, larger
    return f"{size:.0f} {unit}" if unit == "B" or size >= 100 else f"{size:.2f} {unit}"


def _icon_of(system: System, path: str) -> str:
    if system.files.is_dir(path):
        return _FOLDER_ICONS.get(path.removeprefix(f"{STORAGE}/"), "folder")
    return "music-box" if kind_of(path) else "file"


def _summary(system: System, path: str, noun: str, at: Bounds) -> tuple[str, Widget]:
    """An entry's description, and the line below its name."""
    if system.files.is_file(path):
        size = size_text(system.files.stat(path).size)
        line = Text(size, size=12, color="muted", id="text", at=at)
        return f"File: {name_of(path)}, File size: {size}", line
    entries = visible_entries(system, path)
    folders = sum(entry.is_dir for entry in entries)
    # The tree has the placeholders that the app replaces with small icons.
    kinds = [
        (folders, "subfolder", "folder-outline", "§*§"),
        (len(entries) - folders, "media file", "file-outline", "*§*"),
    ]
    spoken, written, drawn = [], [], list[Widget]()
    for count, word, icon, placeholder in kinds:
        if count:
            spoken.append(counted(count, word))
            written.append(f"{count} {placeholder}")
            drawn += [Text(str(count), size=12, color="muted"), Icon(icon, size=12)]
    drawn = drawn or [Text("Empty", size=12, color="muted")]
    text = " · ".join(written) or "Empty"
    row = Row(drawn, gap=3, leaf=True, cls="TextView", id="text", node_text=text, at=at)
    return f"{noun}: {name_of(path)}, {', '.join(spoken) or 'Empty'}", row
