"""Several commands that only read, sent as one shell script to save the round trips."""

import dataclasses
import secrets
from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

if TYPE_CHECKING:
    from aw_pipeline.env.transport.adb import Adb

T = TypeVar("T")
_TIMEOUT_S = 120.0
_SEPARATOR = secrets.token_hex(8)  # so that no file name or message can hold it


@dataclasses.dataclass(frozen=True)
class Query(Generic[T]):
    """A command, and how to read its output."""

    command: str
    parse: Callable[[str], T]

    def run(self, adb: "Adb") -> T:
        return self.parse(adb.shell(self.command, _TIMEOUT_S))


class Batch:
    """`add` each query, then `run` once. Any failure raises ShellError."""

    def __init__(self, adb: "Adb") -> None:
        self._adb = adb
        self._commands: list[str] = []
        self._outputs: list[str] = []

    def add(self, query: Query[T]) -> Callable[[], T]:
        """Returns a function that gives the query's result, once the batch has run."""
        position = len(self._commands)
        self._commands.append(query.command)
        return lambda: query.parse(self._outputs[position])

    def run(self) -> None:
        script = f" && echo {_SEPARATOR} && ".join(f"{{ {each}; }}" for each in self._commands)
        self._outputs = self._adb.shell(script, _TIMEOUT_S).split(f"{_SEPARATOR}\n")
