"""Types text exactly: by key events where Android has keys for it, else by pasting."""

from __future__ import annotations

import re
import shlex
import time
from typing import TYPE_CHECKING

from aw_pipeline.env.errors import ActionError, UnsupportedError
from aw_pipeline.env.transport import forest

if TYPE_CHECKING:
    from aw_pipeline.env.controls.observer import Observer
    from aw_pipeline.env.transport.emulator_grpc import EmulatorGrpc
    from aw_pipeline.env.transport.screencap import Screencap
    from aw_pipeline.env.waits import Waits

_ENTER = "input keyevent KEYCODE_ENTER"
_PASTE = "input keyevent KEYCODE_PASTE"
_SELECT_ALL_AND_DELETE = "input keycombination 113 29 && input keyevent 67"
# The keys of a long `input text` can arrive out of order, so each word has its own command.
_WORD = re.compile(r"[^ ]{1,24} ?| ")
_COMMANDS_PER_CALL = 64
# From the first to the last character of a line that no key types.
_KEYLESS_RUN = re.compile(r"([^ -~\n](?:[^\n]*[^ -~\n])?)")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")


class Keyboard:
    def __init__(
        self, emulator: EmulatorGrpc | Screencap, observer: Observer, waits: Waits
    ) -> None:
        self._emulator = emulator
        self._observer = observer
        self._waits = waits

    def clear_field(self) -> None:
        self._observer.send_input(_SELECT_ALL_AND_DELETE)
        self._observer.settle()

    def type(self, text: str) -> None:
        """Types into the focused field. A line break, of any style, is the Enter key."""
        runs = _KEYLESS_RUN.split(re.sub(r"\r\n?", "\n", text))
        if len(runs) > 1:
            try:
                self._emulator.get_clipboard()
            except UnsupportedError:
                raise ActionError(f"This device types ASCII only, not {runs[1][:40]!r}.") from None
        for position, run in enumerate(runs):
            if position % 2:
                self._paste(run)
                continue
            commands = _key_commands(run)
            for start in range(0, len(commands), _COMMANDS_PER_CALL):
                batch = commands[start : start + _COMMANDS_PER_CALL]
                self._observer.send_input(" && ".join(batch), timeout_s=20 + 5 * len(batch))

    def _paste(self, text: str) -> None:
        earlier = self._emulator.get_clipboard()
        self._emulator.set_clipboard(text)
        try:
            time.sleep(self._waits.react_s)  # the guest learns of a new clipboard a moment later
            self._observer.send_input(_PASTE)
            self._observer.settle()
            tree = self._observer.next_tree()
        finally:
            self._emulator.set_clipboard(earlier)
        fields = (node for node in forest.nodes(tree) if node.is_editable)
        if not any(text in field.text or field.is_password for field in fields):
            raise ActionError(f"No text field took {text[:40]!r}. Is one focused?")


def check_typable(text: str) -> None:
    if control := _CONTROL_CHARACTER.search(text):
        raise ActionError(f"The control character {control[0]!r} cannot be typed.")


def _key_commands(text: str) -> list[str]:
    """The `input` commands that type printable ASCII and line feeds."""
    commands = []
    # `%s` always means a space, so a literal one is typed in two halves.
    for part in re.split(r"(\n)|(?<=%)(?=s)", text):
        if part == "\n":
            commands.append(_ENTER)
        elif part:
            words = (word.replace(" ", "%s") for word in _WORD.findall(part))
            commands += (f"input text {shlex.quote(word)}" for word in words)
    return commands
