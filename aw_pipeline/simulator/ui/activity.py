"""One screen of an app."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from aw_pipeline.simulator.system.intent import ACTION_SEND, Intent
from aw_pipeline.simulator.ui.content import Text
from aw_pipeline.simulator.ui.controls import Button
from aw_pipeline.simulator.ui.geometry import Rect
from aw_pipeline.simulator.ui.layout import Row
from aw_pipeline.simulator.ui.overlays import Action
from aw_pipeline.simulator.ui.surface import Overlay, Surface
from aw_pipeline.simulator.ui.text_toolbar import TextToolbar
from aw_pipeline.simulator.ui.theme import Theme, building_with
from aw_pipeline.simulator.ui.widget import Widget

if TYPE_CHECKING:
    from aw_pipeline.simulator.ui.app import App

AppT = TypeVar("AppT", bound="App", covariant=True)
EXTRA_TEXT = "android.intent.extra.TEXT"


class Activity(Surface, Generic[AppT]):
    """Keeps its state in attributes, and shows it in `build`."""

    # The Android class name that `am stack list` reports; by default the app's main activity.
    class_name = ""
    window_package = ""  # the package that the UI tree gives; by default the app's
    edge_to_edge = False  # it also draws behind the status bar and the gesture bar
    fullscreen = False  # as edge_to_edge, with no status bar
    resizes_for_keyboard = True

    def __init__(self, app: AppT) -> None:
        super().__init__()
        self.app = app
        self.system = app.system
        self._overlays: list[Overlay] = []

    @property
    def theme(self) -> Theme:
        return self.app.theme

    @property
    def is_moving(self) -> bool:
        """While true, the screen is built again ten times a second."""
        return False

    @property
    def overlays(self) -> list[Overlay]:
        self._overlays = [overlay for overlay in self._overlays if not overlay.dismissed]
        return self._overlays

    def show(self, overlay: Overlay) -> None:
        """Opens a dialog, menu, sheet or drawer."""
        overlay.anchor = self.app.host.last_touched
        self.overlays.append(overlay)

    def open(self, activity: "Activity[App]") -> None:
        """Opens another screen of this app."""
        self.app.host.push(activity, above=self)

    def start(self, intent: Intent) -> bool:
        """Opens whichever app handles the intent; false when none does."""
        return self.app.host.start(intent) is not None

    def share(self, text: str) -> None:
        self.start(Intent(ACTION_SEND, mime_type="text/plain", extras={EXTRA_TEXT: text}))

    def finish(self) -> None:
        self.app.host.finish(self)

    def toast(self, text: str) -> None:
        """A short message that stays until the next input."""
        self.app.host.toast = text

    def snackbar(self, text: str, action: Action | None = None) -> None:
        """A message at the bottom of this screen, in its UI tree, until the next input."""
        parts: list[Widget] = [
            Text(text, size=14, color="#f1f0f4", lines=2, flex=1, id="snackbar_text")
        ]
        if action:
            with building_with(self.theme):
                button = Button(action.label, style="text", color=action.color or "highlight")
            button.id, button.on_click = "snackbar_action", action.on_click
            parts.append(button)
        self.view.snackbar = Row(
            parts, min_height=48, margin=8, padding=(16, 0, 8, 0), radius=4, background="#323235"
        )

    def show_text_toolbar(self, actions: Sequence[Action], selection: Rect) -> None:
        """The floating Cut, Copy and Paste bar, for text that is not in a TextField."""
        self.view.text_toolbar = TextToolbar(actions, selection)

    def on_back(self) -> None:
        self.finish()

    def on_pause(self) -> None:
        """Called when it leaves the foreground or finishes, but not when it is force-stopped."""

    def on_resume(self) -> None:
        """Called when it comes to the foreground."""

    def on_new_intent(self, intent: Intent) -> bool:
        """Offered each intent for this app while on top of its stack; true if it took it."""
        return False

    def on_key(self, keycode: int, *, ctrl: bool, shift: bool) -> bool:
        """Offered each key but Back and Home before the text fields are; true if it took it."""
        return False

    def on_text(self, text: str) -> bool:
        """Offered typed text before the text fields are; true if it took it."""
        return False
