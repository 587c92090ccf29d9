"""Reads a gzipped pickle as plain data. It imports and calls nothing that the file names."""

import gzip
import io
import pickle
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from aw_pipeline.results.errors import ResultsError

MAX_UNPACKED_BYTES = 4 * 2**30
_NUMBER_TYPES = ("b1", "u1", "i4", "i8", "f4", "f8")


class Inert:
    """Stands for an object or a call: its name, its arguments and its state."""

    name = ""
    arguments: tuple[Any, ...] = ()
    state: Any = None

    def __init__(self, *arguments: Any) -> None:
        self.arguments = arguments

    def __new__(cls, *_: Any, **__: Any) -> "Inert":
        return super().__new__(cls)

    def __setstate__(self, state: Any) -> None:
        self.state = state

    def __setitem__(self, key: Any, value: Any) -> None:
        self.state = self.state or {}
        self.state[key] = value

    def extend(self, items: Any) -> None:
        """The items of a list's subclass are dropped."""


def read_inert(path: Path) -> Any:
    try:
        with gzip.open(path) as file:
            return _Unpickler(io.BufferedReader(_Limited(file))).load()
    except _DAMAGE as error:
        raise ResultsError(f"Cannot read {path}: {str(error)[:200] or 'it is damaged'}") from error


def as_array(value: Any) -> "np.ndarray[Any, Any] | None":
    """The numpy array or number that the value stands for, if it is one."""
    match value:
        case Inert(name="_reconstruct", state=(_, shape, kind, is_fortran, bytes(data))):
            pass
        case Inert(name="_frombuffer", arguments=(data, kind, shape, order)):
            is_fortran = order == "F"
        case Inert(name="scalar", arguments=(kind, data)):
            shape, is_fortran = (), False
        case _:
            return None
    if kind.arguments[0] not in _NUMBER_TYPES:
        return None
    return np.frombuffer(data, kind.arguments[0]).reshape(shape, order="F" if is_fortran else "C")


_DAMAGE = (
    *(OSError, EOFError, zlib.error, pickle.UnpicklingError, MemoryError, RecursionError),
    *(ValueError, TypeError, AttributeError, LookupError, OverflowError),
)


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> type[Inert]:
        return type("Inert", (Inert,), {"name": name})


class _Limited(io.RawIOBase):
    def __init__(self, file: gzip.GzipFile) -> None:
        self._file = file

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._file.tell() + len(buffer) > MAX_UNPACKED_BYTES:
            raise ValueError(f"unpacked, it is over the limit of {MAX_UNPACKED_BYTES:,} bytes")
        return self._file.readinto(buffer)
