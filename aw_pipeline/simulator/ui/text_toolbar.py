"""The floating bar that offers Cut, Copy and Paste. It is a window beside the app's."""

import dataclasses
import functools
from collections.abc import Callable, Sequence

from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.ui import keys
from aw_pipeline.simulator.ui.content import Text
from aw_pipeline.simulator.ui.controls import IconButton
from aw_pipeline.simulator.ui.geometry import APP_AREA, SCREEN, Rect, dp
from aw_pipeline.simulator.ui.layout import Column, Row
from aw_pipeline.simulator.ui.overlays import Action
from aw_pipeline.simulator.ui.scene import Scene, ViewState
from aw_pipeline.simulator.ui.theme import Theme
from aw_pipeline.simulator.ui.widget import Widget

_THEME = Theme(background="#fcfcff")


@dataclasses.dataclass(frozen=True)
class TextToolbar:
    """Stands above `selection`. Any other input closes it."""

    actions: Sequence[Action]
    selection: Rect
    overflow_open: bool = False

    def scene(self, package: str, view: ViewState) -> Scene:
        def switch() -> None:
            view.text_toolbar = dataclasses.replace(self, overflow_open=not self.overflow_open)

        icon, label = (
            ("arrow-left", "Close overflow")
            if self.overflow_open
            else ("dots-vertical", "More options")
        )
        more = IconButton(icon, description=label, id="android:id/overflow", on_click=switch)
        bar: Widget
        if self.overflow_open:
            bar = Column([_item(Action("Autofill"), first=True), more], align="start")
        else:
            items = [_item(action, first=not n) for n, action in enumerate(self.actions)]
            bar = Row([Row(items, cls="LinearLayout"), more])
        bar.background, bar.radius, bar.elevation = "background", 24, 2
        frame = self._frame(*bar.measure(SCREEN.width))
        scene = Scene(package, _THEME, ViewState(), frame)
        bar.place(scene, frame)
        return scene

    def _frame(self, width: int, height: int) -> Rect:
        left = min(self.selection.center[0] - width // 2, SCREEN.right - dp(16) - width)
        top = self.selection.top - dp(8) - height
        if top < APP_AREA.top:
            top = min(self.selection.bottom + dp(28), APP_AREA.bottom - height)
        return Rect.sized(max(left, dp(16)), top, width, height)


def field_toolbar(system: System, scene: Scene, share: Callable[[str], object]) -> TextToolbar:
    """What Android offers for the focused field and its selection."""
    field = keys.focused_field(scene)
    text, selected = (field.value.text, field.value.selected_text) if field else ("", "")
    press = functools.partial(keys.press, system, scene, ctrl=True, shift=False)

    def select_all() -> None:
        press(keys.A)
        scene.state.wants_text_menu = True

    offers = [
        (selected, Action("Cut", lambda: press(keys.CUT))),
        (selected, Action("Copy", lambda: press(keys.COPY))),
        (system.clipboard, Action("Paste", lambda: press(keys.PASTE))),
        (selected, Action("Share", lambda: share(selected))),
        (text != selected, Action("Select all", select_all)),
    ]
    actions = [action for offered, action in offers if offered] or [Action("Autofill")]
    return TextToolbar(actions, scene.selection or APP_AREA)


def _item(action: Action, *, first: bool) -> Widget:
    return Row(
        [Text(action.label, size=14, id="android:id/floating_toolbar_menu_item_text")],
        height=48,
        min_width=48,
        padding=(16.5 if first else 11, 0, 11, 0),
        justify="center",
        description=action.label,
        on_click=action.on_click or (lambda: None),
    )
