"""Carries out an agent's actions."""

import time
from collections.abc import Sequence

from aw_pipeline.env.controls.apps import Apps
from aw_pipeline.env.controls.gestures import Gestures, centre, tap
from aw_pipeline.env.controls.keyboard import Keyboard, check_typable
from aw_pipeline.env.controls.observer import Observer
from aw_pipeline.env.errors import ActionError
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.env.transport import forest
from aw_pipeline.env.ui_element import BoundingBox, UIElement
from aw_pipeline.env.waits import Waits, poll

Seen = Sequence[UIElement] | None


class Actions:
    def __init__(self, observer: Observer, keyboard: Keyboard, apps: Apps, waits: Waits) -> None:
        self._observer = observer
        self._keyboard = keyboard
        self._apps = apps
        self._waits = waits
        self.send_input = observer.send_input
        self._send_one = observer.send_one_input

    def execute(self, action: JSONAction, seen: Seen = None) -> None:
        if seen is None and action.index is not None:
            seen = self._observer.last_elements or self._observer.elements(settled=False)
        gestures = Gestures(*self._observer.screen_size, seen or ())
        match action.action_type:
            case "double_tap":
                one_tap = tap(gestures.target(action))
                self.send_input(f"{one_tap} && {one_tap}")
            case "input_text":
                self._input_text(action, gestures)
            case "open_app":
                self._apps.open(action.app_name or "")
            case "wait":
                time.sleep(self._waits.pause_s if action.duration_s is None else action.duration_s)
            case _ if command := gestures.command(action):
                self._send_one(command)

    def click_label(self, *labels: str, timeout_s: float | None = None) -> bool:
        """Taps the first element with one of these labels, in any letter case, once it shows."""
        wanted = {_plain(label) for label in labels}

        def find() -> BoundingBox | None:
            for element in forest.flatten(self._observer.settle()):
                if wanted & {_plain(element.text), _plain(element.content_description)}:
                    return element.bbox_pixels
            return None

        box = poll(find, self._waits.appear_timeout_s if timeout_s is None else timeout_s)
        if box:
            self._send_one(tap(centre(box)))
        return box is not None

    def _input_text(self, action: JSONAction, gestures: Gestures) -> None:
        if action.text is None:
            raise ActionError("input_text needs text.")
        if not (action.text or action.clear_text or action.press_enter):
            return
        check_typable(action.text)
        if action.has_target:
            self._send_one(tap(gestures.target(action)))
            self._observer.wait_for_focus()
        if action.clear_text:
            self._keyboard.clear_field()
        self._keyboard.type(action.text + "\n" if action.ends_with_enter else action.text)


def _plain(label: str | None) -> str:
    return (label or "").strip().casefold().replace("’", "'")
