"""A screen with a web view in it: touches and keys go to the page, which answers natively."""

import dataclasses
import functools
from typing import Any

from aw_pipeline.simulator.system.display import Node
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    Column,
    Icon,
    Rect,
    Scene,
    Text,
    TouchTarget,
    Widget,
    dp,
    keys,
)
from aw_pipeline.simulator.ui.activity import AppT
from aw_pipeline.simulator.web.page import WebPage
from aw_pipeline.simulator.web.pickers import picker_for

_KEY_NAMES = {
    keys.UP: "ArrowUp",
    keys.DOWN: "ArrowDown",
    keys.LEFT: "ArrowLeft",
    keys.RIGHT: "ArrowRight",
    keys.TAB: "Tab",
    keys.ENTER: "Enter",
    keys.NUMPAD_ENTER: "Enter",
    keys.DELETE: "Backspace",
    keys.FORWARD_DELETE: "Delete",
    keys.MOVE_HOME: "Home",
    keys.MOVE_END: "End",
}


class WebActivity(Activity[AppT]):
    """A subclass puts `web_view()` into what it builds."""

    def __init__(self, app: AppT, page: WebPage) -> None:
        super().__init__(app)
        self.page = page

    @property
    def is_moving(self) -> bool:
        return self.page.is_behind

    def web_view(self) -> Widget:
        if self.page.failure is None:
            return _WebView(self, flex=1)
        message = [
            Icon("emoticon-dead-outline", size=48),
            Text("This page has stopped", size=22),
            Text(self.page.failure, color="muted"),
        ]
        return Column(message, flex=1, gap=16, padding=(24, 96))

    def on_text(self, text: str) -> bool:
        if self.view.focus is not None:
            return False
        self.page.type(text)
        self._follow_page()
        return True

    def on_key(self, keycode: int, *, ctrl: bool, shift: bool) -> bool:
        if self.view.focus is not None:
            return False
        character = keys.CHARACTERS.get(keycode, "")
        keycode = keys.SHORTCUTS.get(character, keycode) if ctrl else keycode
        if keycode in (keys.CUT, keys.COPY):
            self._copy(cut=keycode == keys.CUT)
        elif keycode == keys.PASTE:
            self._paste()
        elif name := _KEY_NAMES.get(keycode, character.upper() if shift else character):
            self.page.press("ControlOrMeta+" * ctrl + "Shift+" * shift + name)
        self._follow_page()
        return True

    def tap_page(self, x: int, y: int) -> None:
        self.page.tap(x, y)
        self._follow_page(touched=True)

    def long_press_page(self, x: int, y: int) -> None:
        self.page.select_word(x, y)
        self._follow_page(touched=True)
        self._show_text_menu(self.app.host.last_touch)

    def _follow_page(self, *, touched: bool = False) -> None:
        snapshot = self.page.snapshot
        self.view.focus = None
        self.view.keyboard_shown = snapshot.editing and (touched or self.view.keyboard_shown)
        if snapshot.picker:
            pick = functools.partial(self.page.command, "pick")
            self.show(picker_for(snapshot.picker, self.system.clock.now(), pick))
            self.page.snapshot = dataclasses.replace(snapshot, picker=None)

    def _show_text_menu(self, touch: tuple[int, int]) -> None:
        def select_all() -> None:
            self.page.press("ControlOrMeta+a")
            self._show_text_menu(touch)

        selected, editing = bool(self.page.snapshot.selection), self.page.snapshot.editing
        offers = [
            (selected and editing, Action("Cut", lambda: self._copy(cut=True))),
            (selected, Action("Copy", lambda: self._copy(cut=False))),
            (editing and bool(self.system.clipboard), Action("Paste", self._paste)),
            (selected or editing, Action("Select all", select_all)),
        ]
        if actions := [action for applies, action in offers if applies]:
            self.show_text_toolbar(actions, Rect.around(*touch, 0, dp(24)))

    def _copy(self, *, cut: bool) -> None:
        if self.page.snapshot.selection:
            self.system.clipboard = self.page.snapshot.selection
            if cut:
                self.page.press("Delete")

    def _paste(self) -> None:
        if self.system.clipboard:
            self.page.paste(self.system.clipboard)


@dataclasses.dataclass(eq=False)
class _WebView(Widget):
    activity: "WebActivity[Any]"

    def place_content(self, scene: Scene, rect: Rect) -> None:
        activity, page = self.activity, self.activity.page
        page.show_at(rect.width, rect.height)

        def drag(x1: int, y1: int, x2: int, y2: int) -> None:
            page.drag(x1 - rect.left, y1 - rect.top, x2 - rect.left, y2 - rect.top)

        scene.bitmap(page.picture, rect)
        scene.touch(
            TouchTarget(
                rect,
                tap=lambda x, y: activity.tap_page(x - rect.left, y - rect.top),
                long_press=lambda x, y: activity.long_press_page(x - rect.left, y - rect.top),
                drag_sideways=drag,
                drag_upright=drag,
            )
        )
        snapshot = page.snapshot
        root = Node("android.webkit.WebView", rect, snapshot.title, scrollable=snapshot.scrolls)
        with scene.inside(root), scene.clipped(rect):
            snapshot.add_nodes(scene, rect, page.scale)
