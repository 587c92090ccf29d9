"""What a worker's processes print, on its way to the terminal and to the episode's log."""

import codecs
import contextlib
import os
import sys

from aw_pipeline.agents.redaction import redact

_READ_BYTES = 1 << 20
_LONGEST_LINE_CHARS = 1 << 16


class WorkerOutput:
    """A pipe. It shields the agent from our own standard error, which may have been closed."""

    def __init__(self) -> None:
        self._reading_end, self.writing_end = os.pipe()
        os.set_blocking(self._reading_end, False)
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._open_line = ""

    def fileno(self) -> int:
        return self._reading_end

    def take(self, *, to_the_end: bool = False) -> str:
        """Shows and returns what has come, without secrets. It does not wait."""
        text, self._open_line = self._open_line, ""
        with contextlib.suppress(BlockingIOError):
            text += self._decoder.decode(os.read(self._reading_end, _READ_BYTES))
        # An open line is held back, since half a secret would not be recognised.
        end = max(text.rfind("\n"), text.rfind("\r")) + 1
        if not to_the_end and len(text) - end < _LONGEST_LINE_CHARS:
            text, self._open_line = text[:end], text[end:]
        if text:
            text = redact(text)
            with contextlib.suppress(OSError, ValueError):
                print(text, end="", file=sys.stderr, flush=True)
        return text

    def close(self) -> None:
        self.take(to_the_end=True)
        os.close(self._reading_end)
        os.close(self.writing_end)
