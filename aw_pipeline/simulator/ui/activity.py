"""One screen of an app."""

from typing import TYPE_CHECKING, Generic, TypeVar

from aw_pipeline.simulator.system.intent import ACTION_SEND, Intent
from aw_pipeline.simulator.ui.surface import Overlay, Surface
from aw_pipeline.simulator.ui.theme import Theme

if TYPE_CHECKING:
    from aw_pipeline.simulator.ui.app import App

AppT = TypeVar("AppT", bound="App", covariant=True)
EXTRA_TEXT = "android.intent.extra.TEXT"


class Activity(Surface, Generic[AppT]):
    """Keeps its state in attributes, and shows it in `build`."""

    # The Android class name that `am stack list` reports; by default the app's main activity.
    class_name = ""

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
        overlay.opened_at = self.app.host.last_touch
        self.overlays.append(overlay)

    def open(self, activity: "Activity[App]") -> None:
        """Opens another screen of this app."""
        self.app.host.push(activity)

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
