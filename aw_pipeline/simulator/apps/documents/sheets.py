"""The drawer of roots, and the sheet of sort orders."""

import functools
from collections.abc import Callable

from aw_pipeline.simulator.apps.documents import places
from aw_pipeline.simulator.apps.documents.places import Place, Root
from aw_pipeline.simulator.ui import (
    ROUND,
    BottomSheet,
    Column,
    Icon,
    IconButton,
    Overlay,
    Panel,
    Row,
    Text,
    Widget,
    divider,
    px,
)


def roots_drawer(
    title: str, roots: list[Root], current: Root, go_to: Callable[[Place], object]
) -> Overlay:
    def row(root: Root) -> Widget:
        color = "primary" if root is current else "text"
        name = Text(root.title, size=14, weight="Medium", color=color, flex=1)
        name.id = "android:id/title"
        eject = IconButton("eject", description="Eject", id="action_icon_area", cls="FrameLayout")
        eject.on_click = functools.partial(roots.remove, root)
        return Row(
            [
                Icon(root.icon, color=color, margin=(24, 0, 16, 0)),
                name,
                eject if root is places.SD_CARD else None,
            ],
            height=56,
            margin=(0, 0, 8, 0),
            radius=ROUND,
            background="highlight" if root is current else None,
            on_click=drawer.closing(functools.partial(go_to, Place(root))),
        )

    def build() -> Widget:
        rows = [row(root) for root in roots]
        gap = Column([divider()], height=px(67), justify="center", cls="FrameLayout")
        rows.insert(roots.index(places.VOLUME), gap)
        heading = Row([Text(title, size=24, margin=(16, 0))], height=48, margin=(0, 0, 0, 8))
        return Column([heading, *rows], padding=(0, px(128), 0, 0))

    drawer = Panel(build, (0, 0, 735, 2400))
    return drawer


def sort_sheet(current: str, on_choose: Callable[[str], object]) -> Overlay:
    def row(order: str) -> Widget:
        return Row(
            [Text(order, flex=1), Icon("check", color="primary") if order == current else None],
            height=48,
            padding=(24, 0),
            cls="CheckedTextView",
            id="android:id/text1",
            node_text=order,
            node_checked=order == current,
            leaf=True,
            on_click=sheet.closing(functools.partial(on_choose, order)),
        )

    title = Text("Sort by", weight="Medium", padding=(24, 8), id="sorting_dialog_title")
    sheet = BottomSheet(lambda: [title, *map(row, places.ORDERS)], radius=8)
    return sheet
