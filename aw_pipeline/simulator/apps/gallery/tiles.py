"""The thumbnails of folders and files. As in the real app, a thumbnail has no label."""

from collections.abc import Sequence

from aw_pipeline.simulator.apps.gallery.library import Library, kind_of, title_of
from aw_pipeline.simulator.system.files import FileInfo
from aw_pipeline.simulator.ui import (
    ROUND,
    Aligned,
    Canvas,
    Column,
    Icon,
    Picture,
    Rect,
    Row,
    Scene,
    Stack,
    Text,
    Widget,
    px,
)

_WHITE = "#ffffff"
_BANDS = 24


def shade(height: float, *, at_top: bool = False) -> Widget:
    """A shadow that fades from the lower or the upper edge, to make white text readable."""

    def draw(scene: Scene, rect: Rect) -> None:
        for band in range(_BANDS):
            top, bottom = (rect.top + rect.height * edge // _BANDS for edge in (band, band + 1))
            alpha = 0xCC * (_BANDS - band if at_top else band + 1) // _BANDS
            scene.box(rect._replace(top=top, bottom=bottom), f"#000000{alpha:02x}")

    return Aligned(Canvas(draw, height=height), y="start" if at_top else "end")


def folder_tile(
    library: Library, album: str, media: Sequence[FileInfo], side: int | None, chosen: bool = False
) -> Widget:
    """A square of `side` pixels, or without one a row of a list."""
    ink = _WHITE if side else "text"
    texts = [
        Text(title_of(album), size=14, color=ink, lines=1, height=px(62), id="dir_name"),
        None if side else Text(album, size=12, color="muted", lines=1, id="dir_path"),
        Text(str(len(media)), size=14, color=ink, id="photo_cnt"),
    ]
    picture = _thumbnail(library, media[0].path) if media else Widget(background="outline")
    if side is None:
        return _list_row("dir_holder", picture, Column(texts, flex=1), chosen)
    pin = Icon("pin", color=_WHITE, size=18, margin=6, description="Pin", id="dir_pin")
    layers = [
        picture,
        shade(70),
        Column(texts, padding=(8, 0, 8, 4), justify="end"),
        Aligned(pin, "start", "start") if album in library.pinned else None,
    ]
    return _square("dir_holder", layers, side, chosen)


def medium_tile(library: Library, entry: FileInfo, side: int | None, chosen: bool) -> Widget:
    picture = _thumbnail(library, entry.path)
    if side is None:
        title = Text(entry.name, lines=3, flex=1, id="medium_name")
        return _list_row("media_item_holder", picture, title, chosen)
    name = Text(entry.name, size=12, color=_WHITE, lines=3, padding=4, id="medium_name")
    is_named = library.app.preferences.get("display_file_names", False)
    play = Icon("play-circle-outline", color=_WHITE, margin=4)
    star = Icon("star", color=_WHITE, margin=4)
    layers = [
        picture,
        Aligned(play, "start", "start") if kind_of(entry.path) == "Videos" else None,
        Aligned(star, "end", "end") if entry.path in library.favorites else None,
        shade(48) if is_named else None,
        Column([name], justify="end") if is_named else None,
    ]
    return _square("media_item_holder", layers, side, chosen)


def tile_rows(tiles: Sequence[Widget], columns: int) -> list[Widget]:
    if columns == 1:
        return list(tiles)
    return [Row(tiles[start : start + columns]) for start in range(0, len(tiles), columns)]


def _thumbnail(library: Library, path: str) -> Widget:
    def draw(scene: Scene, rect: Rect) -> None:
        # Decoded here, so that only the tiles in sight cost anything.
        bitmap = library.picture(path)
        broken = Icon("alert-outline", size=48, background="outline")
        (Picture(bitmap, crop=True) if bitmap else broken).place(scene, rect)

    return Canvas(draw)


def _tick() -> Widget:
    return Icon("check", size=20, color=_WHITE, padding=3, radius=ROUND, background="primary")


def _square(id: str, layers: Sequence[Widget | None], side: int, chosen: bool) -> Widget:
    tick = Aligned(_tick(), "end", "start", padding=9) if chosen else None
    return Stack([*layers, tick], width=px(side), height=px(side), cls="RelativeLayout", id=id)


def _list_row(id: str, picture: Widget, text: Widget, chosen: bool) -> Widget:
    picture.width = picture.height = 72
    parts = [picture, text, _tick() if chosen else None]
    return Row(parts, gap=8, padding=(4, 2, 8, 2), cls="RelativeLayout", id=id)
