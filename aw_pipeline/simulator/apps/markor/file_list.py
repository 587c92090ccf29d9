"""Markor's lists of files."""

import dataclasses
import posixpath
from collections.abc import Sequence

from aw_pipeline.simulator.ui import Callback, Column, Icon, ListView, Row, Text, Widget, px

_ICONS = {"Folder": "folder", "File": "file", "Selected": "check"}
# A RecyclerView's defaults: rows kept beyond its edge, and spare views.
_CACHED_ROWS, _MAX_SPARES = 2, 5


@dataclasses.dataclass(frozen=True)
class Item:
    kind: str
    name: str
    detail: str
    on_click: Callback
    on_long_click: Callback = lambda: None


def parent_item(folder: str, on_click: Callback) -> Item:
    return Item("Folder", "..", posixpath.dirname(folder), on_click)


class FileList:
    """A row's label ends in the date or path that its recycled view showed before, if any.

    The real app writes a row's label at once, and its second line only a moment later.
    """

    def __init__(self) -> None:
        self._listing: list[str] = []
        self._bound: dict[int, tuple[Item, str]] = {}  # by position, each with its leftover
        self._spares: list[str] = []  # the second line of each view that shows no row

    def view(self, folder: str, items: Sequence[Item]) -> Widget:
        rows = [_row(item) for item in items]

        def label(in_sight: Sequence[int]) -> None:
            self._bind(folder, items, in_sight)
            for position in in_sight:
                item, leftover = self._bound[position]
                rows[position].description = f"{item.kind} {item.name} {leftover}"

        lines = [Column([row, _divider()]) for row in rows]
        return ListView(lines, key=folder, id="ui__filesystem_dialog__list", on_layout=label)

    def _bind(self, folder: str, items: Sequence[Item], in_sight: Sequence[int]) -> None:
        listing = [folder, *(item.name for item in items)]
        if listing != self._listing:
            self._listing = listing
            self._reload()
        reach = len(in_sight) + _CACHED_ROWS
        for position in in_sight:
            self._recycle([other for other in self._bound if abs(other - position) >= reach])
            before = self._bound.get(position)
            if before is None or before[0].kind != items[position].kind:
                # A row that changes gets a second view, and then gives up its first.
                leftover = self._take_spare()
                self._recycle([position] if before else [])
                self._bound[position] = items[position], leftover
        del self._spares[_MAX_SPARES:]

    def _reload(self) -> None:
        """The app binds the old rows once more, too briefly for their second lines to be set."""
        count = len(self._bound)
        self._recycle(sorted(self._bound, reverse=True))
        del self._spares[_MAX_SPARES:]
        self._spares += reversed([self._take_spare() for _ in range(count)])
        del self._spares[_MAX_SPARES:]

    def _take_spare(self) -> str:
        return self._spares.pop() if self._spares else ""

    def _recycle(self, positions: Sequence[int]) -> None:
        self._spares += [self._bound.pop(position)[0].detail for position in positions]


def _row(item: Item) -> Widget:
    texts = [
        Text(item.name, size=18, weight="Medium"),
        Text(item.detail, size=14, color="muted", lines=1),
    ]
    color = "primary" if item.kind == "Selected" else "muted"
    return Row(
        [Icon(_ICONS[item.kind], size=32, color=color, width=60), Column(texts, flex=1)],
        min_height=px(120),
        padding=(0, 0, 16, px(6)),
        id="opoc_filesystem_item__root",
        leaf=True,
        on_click=item.on_click,
        on_long_click=item.on_long_click,
    )


def _divider() -> Widget:
    return Widget(height=px(3), margin=(0, px(21), 0, 0), background="outline")
