"""How Files shows a file or a folder: as a card of the grid, or as a row of the list."""

import dataclasses
import functools

from aw_pipeline.simulator.apps.documents.places import KINDS, kind_of
from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.files import FileInfo
from aw_pipeline.simulator.ui import (
    Bitmap,
    Callback,
    Column,
    Icon,
    Picture,
    Placed,
    Row,
    Text,
    Widget,
    decode_bitmap,
    px,
)

_TITLE = "android:id/title"
_MAX_THUMBNAIL_BYTES = 20_000_000


@dataclasses.dataclass
class Item:
    system: System
    entry: FileInfo
    on_open: Callback
    on_select: Callback | None = None
    selected: bool = False
    enabled: bool = True

    def card(self) -> Widget:
        if self.entry.is_dir:
            parts = [self._icon((63, 678, 188, 805)), self._title(14, (188, 716, 510, 767))]
            card = Placed((63, 678, 529, 805), parts)
        else:
            details = [
                self._detail(size_text(self.entry.size), "details"),
                self._detail(date_text(self.system, self.entry), "date"),
            ]
            parts = [
                self._thumbnail(),
                self._icon((63, 1144, 196, 1280)),
                self._title(14, (196, 1164, 497, 1215)),
                Row(details, gap=4, at=(196, 1215, 520, 1258)),
            ]
            card = Placed((63, 678, 529, 1280), parts)
        card.border, card.radius = "primary" if self.selected else "outline", 4
        return self._touchable(card)

    def row(self) -> Widget:
        facts = [date_text(self.system, self.entry)]
        if not self.entry.is_dir:
            ending = self.entry.name.rpartition(".")[2].upper()
            facts += [size_text(self.entry.size), f"{ending} file"]
        icon = self._icon(None)
        icon.width = icon.height = 72
        texts = [self._title(16, None), self._detail(", ".join(facts), "metadata")]
        return self._touchable(Row([icon, Column(texts, flex=1, align="start")], height=72))

    def _touchable(self, widget: Widget) -> Widget:
        widget.id, widget.enabled, widget.selected = "item_root", self.enabled, self.selected
        widget.on_click, widget.on_long_click = self.on_open, self.on_select
        widget.background = "highlight" if self.selected else None
        return widget

    def _title(self, size: int, at: tuple[int, int, int, int] | None) -> Widget:
        title = Text(self.entry.name, size=size, lines=1, id=_TITLE, selected=self.selected)
        title.enabled = self.enabled
        if not self.entry.is_dir:
            title.at = at
            return title
        return Row([title], at=at)

    def _detail(self, text: str, id: str) -> Widget:
        return Text(text, size=12, color="muted", lines=1, id=id, selected=self.selected)

    def _symbol(self) -> tuple[str, str]:
        plain = "folder-outline" if self.entry.is_dir else "file-outline"
        return KINDS.get(kind_of(self.entry) or "", (plain, "#5f6368"))

    def _icon(self, at: tuple[int, int, int, int] | None) -> Widget:
        """A tap on it selects the item."""
        name, color = ("check-circle", "primary") if self.selected else self._symbol()
        return Icon(name, color=color, at=at, on_click=self.on_select, in_tree=False)

    def _thumbnail(self) -> Widget:
        area, entry = (66, 681, 526, 1144), self.entry
        is_picture = kind_of(entry) == "Images" and entry.size < _MAX_THUMBNAIL_BYTES
        if is_picture and (bitmap := _decoded(self.system, entry)):
            return Picture(bitmap, crop=True, at=area)
        name, color = self._symbol()
        return Icon(name, size=px(140), color=color, background="#f1f3f4", at=area)


def size_text(size: float) -> str:
    power = sum(size > 900 * 1000**step for step in range(3))
    size /= 1000**power
    return f"{size:.{2 if power and size < 100 else 0}f} {('B', 'kB', 'MB', 'GB')[power]}"


def date_text(system: System, entry: FileInfo) -> str:
    then, now = system.clock.local(entry.mtime), system.clock.now()
    if then.date() == now.date():
        is_24_hour = system.settings.get("system", "time_12_24") == "24"
        return f"{then:%H:%M}" if is_24_hour else f"{then.hour % 12 or 12}:{then:%M %p}"
    return f"{then:%b} {then.day}" + ("" if then.year == now.year else f", {then.year}")


def _decoded(system: System, entry: FileInfo) -> Bitmap | None:
    return _decode_once(system.files.read_bytes(entry.path))


_decode_once = functools.lru_cache(maxsize=16)(decode_bitmap)
