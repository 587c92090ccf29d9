"""Gets an app past its first-run screens, which vary with the image and with earlier grants."""

from aw_pipeline.env.app_catalog import App
from aw_pipeline.env.errors import DeviceError
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.env.waits import poll

# VLC creates its database only when started this way. Others would open an introduction.
_LAUNCHED_FROM_ICON = ("audio recorder", "joplin", "vlc")
# These open with an introduction. Other apps' first-run screens are prompts that may not come.
_ALWAYS_INTRODUCED = ("camera", "chrome", "markor", "pro expense")
# In units of the device's reaction time. An app's first start can take half a minute.
_INTRODUCTION_WAIT, _PROMPT_WAIT = 60, 10


class FirstRun:
    def __init__(self, env: AsyncEnv, app: App) -> None:
        self._env = env
        self._app = app

    def launch(self) -> None:
        apps, name = self._env.apps, self._app.name
        (apps.launch_from_icon if name in _LAUNCHED_FROM_ICON else apps.launch)(name)
        self._env.get_ui_elements(wait_to_stabilize=True)

    def wait_for_introduction(self) -> None:
        """Fails if an app that always opens with one shows no button that we know."""
        app = self._app
        if app.name in _ALWAYS_INTRODUCED and not self._wait_for(app.first_run, _INTRODUCTION_WAIT):
            raise DeviceError(
                f"its first-run button {app.first_run[0]!r} never appeared; the screen shows "
                f"{', '.join(map(repr, self._labels()[:12]))[:300]}."
            )

    def click_through(self) -> None:
        """Taps whichever known button shows, until none does."""
        # Each only as often as it is listed: a second tap on a switch would undo the first.
        untapped = list(self._app.first_run)
        while untapped and (button := self._wait_for(tuple(untapped), _PROMPT_WAIT)):
            self._env.click_label(button, timeout_s=0)
            untapped.remove(button)

    def pending_button(self) -> str | None:
        """A first-run button on the screen now."""
        # A label that is the app's own name is on its main screen too.
        name, buttons = self._app.name, self._app.first_run
        return self._wait_for(tuple(each for each in buttons if each.casefold() not in name), 0)

    def close(self) -> None:
        """Through Home, since an app writes its preferences as it leaves the screen."""
        self._env.reset(go_home=True)
        self._env.get_ui_elements(wait_to_stabilize=True)
        # A settings page that the app opened would outlive it, and come back in its place.
        self._env.apps.remove_recent_tasks()
        self._env.apps.force_stop(self._app.name)

    def _wait_for(self, buttons: tuple[str, ...], reaction_times: int) -> str | None:
        def first_shown() -> str | None:
            shown = {label.casefold() for label in self._labels()}
            return next((button for button in buttons if button.casefold() in shown), None)

        return poll(first_shown, reaction_times * self._env.waits.react_s) if buttons else None

    def _labels(self) -> list[str]:
        elements = self._env.get_ui_elements(wait_to_stabilize=True)
        labels = (label for e in elements for label in (e.text, e.content_description) if label)
        return [label.strip().replace("’", "'") for label in labels]
