"""What can own a window: an activity, or something shown above one."""

import abc

from aw_pipeline.simulator.ui.geometry import SCREEN, Rect, dp
from aw_pipeline.simulator.ui.scene import Callback, ViewState
from aw_pipeline.simulator.ui.text_value import TextValue
from aw_pipeline.simulator.ui.theme import Theme, current_theme
from aw_pipeline.simulator.ui.widget import Widget


class Surface(abc.ABC):
    def __init__(self) -> None:
        self.view = ViewState()

    @abc.abstractmethod
    def build(self) -> Widget:
        """Describes the screen. Called again after anything that may have changed it."""

    @abc.abstractmethod
    def on_back(self) -> None: ...

    def focus(self, value: TextValue | None) -> None:
        """Puts the cursor in the field that shows this value; None hides the keyboard."""
        self.view.focus_on(value)


class Overlay(Surface):
    """A modal window, by default a centred dialog. A touch outside it counts as Back."""

    dims_what_is_below = True
    color: str | None = "dialog"
    radius: float | None = None  # by default, that of the theme's dialogs
    width: int | None = None  # in pixels; by default, that of the theme's dialogs
    reaches_bottom = False  # its colour goes on behind the gesture bar
    covers_status_bar = False
    stays_over_apps = False  # an app that starts or stops beneath it leaves it open
    own_theme: Theme | None = None  # by default, its activity's
    package = ""  # by default, its activity's

    def __init__(self) -> None:
        super().__init__()
        self.dismissed = False
        self.anchor = Rect.around(*SCREEN.center, 0, 0)  # the widget that was last touched

    def frame(self, content: Widget, area: Rect) -> Rect:
        width = self.width or (940 if current_theme().style == "appcompat" else 898)
        height = min(content.measure(width)[1], area.height - 2 * dp(16))
        return Rect.around(*area.center, width, height)

    def dismiss(self) -> None:
        self.dismissed = True

    def on_back(self) -> None:
        self.dismiss()

    def closing(self, callback: Callback | None) -> Callback:
        """A click handler that dismisses this overlay, then calls the callback."""

        def handle() -> None:
            self.dismiss()
            if callback:
                callback()

        return handle
