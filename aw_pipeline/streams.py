"""Keeps standard output for a command's own results while a user's code is imported."""

import contextlib
import ctypes
import os
import sys
from collections.abc import Iterator

_STDOUT, _STDERR = 1, 2


@contextlib.contextmanager
def printing_to_stderr() -> Iterator[None]:
    """Also for what C libraries and child processes print."""
    _flush()
    saved = os.dup(_STDOUT)
    try:
        os.dup2(_STDERR, _STDOUT)
        with contextlib.redirect_stdout(sys.stderr):
            yield
    finally:
        _flush()
        os.dup2(saved, _STDOUT)
        os.close(saved)


def _flush() -> None:
    with contextlib.suppress(OSError, ValueError):  # It may have been closed.
        sys.stdout.flush()
    ctypes.CDLL(None).fflush(None)
