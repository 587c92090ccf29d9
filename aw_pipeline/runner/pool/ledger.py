"""What an evaluation has spent, shared by all its workers through one append-only file."""

import collections
import contextlib
import fcntl
import math
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote, unquote

from aw_pipeline.agents.errors import BudgetExhaustedError
from aw_pipeline.results.records import EpisodeKey


class Ledger:
    """One line for each paid call, so that a killed run forgets no spending.

    A line has the dollars and, if `episode` is set, `TASK/INSTANCE`.
    """

    def __init__(self, path: Path, max_cost: float | None = None) -> None:
        self.episode: EpisodeKey | None = None
        self._path = path
        self._max_cost = max_cost
        self.has_cap = max_cost is not None
        self._bytes_read = 0
        self._total = 0.0
        self._by_episode: dict[EpisodeKey, float] = collections.defaultdict(float)
        self._unrecorded: OSError | None = None

    def spent(self) -> float:
        """What all workers have been charged, in this run and earlier ones."""
        self._read_new_lines()
        return self._total

    def spent_by_episode(self) -> Mapping[EpisodeKey, float]:
        self._read_new_lines()
        return self._by_episode

    def check(self) -> None:
        if self._max_cost is None:
            return
        if self._unrecorded is not None:
            raise BudgetExhaustedError(
                f"Cannot record spending in {self._path}: {self._unrecorded.strerror}."
            )
        # Rounded, so that ten calls of $0.1 reach a cap of $1.
        if round(spent := self.spent(), 9) >= self._max_cost:
            raise BudgetExhaustedError(
                f"The evaluation has cost ${spent:.4g}, and --max_cost is ${self._max_cost:g}. "
                "Resume it with a higher cap."
            )

    def charge(self, cost_usd: float) -> None:
        line = f"{cost_usd:.12f}"
        if self.episode:
            line += f" {quote(self.episode.task, safe='')}/{self.episode.instance}"
        try:
            with self._path.open("ab", buffering=0) as file:
                fcntl.flock(file, fcntl.LOCK_EX)  # On NFS, appending is not atomic without it.
                # The leading newline ends a line that a full disk or a power cut left open.
                file.write(f"\n{line}\n".encode())
        except OSError as error:
            self._unrecorded = error

    def catch_up(self, recorded_cost_usd: float) -> None:
        """Adds what episodes cost without a line here, as in format 1 when there was no cap."""
        if (missing := recorded_cost_usd - self.spent()) > 1e-9:
            self.charge(missing)

    def _read_new_lines(self) -> None:
        try:
            with self._path.open("rb") as file:
                file.seek(self._bytes_read)
                lines = file.read()
        except FileNotFoundError:
            return
        lines = lines[: lines.rfind(b"\n") + 1]
        self._bytes_read += len(lines)
        for line in lines.decode(errors="replace").splitlines():
            amount, _, episode = line.partition(" ")
            task, _, instance = episode.partition("/")
            with contextlib.suppress(ValueError):  # a blank line, or one that was cut short
                self._total = math.fsum([self._total, float(amount)])
                self._by_episode[EpisodeKey(unquote(task), int(instance))] += float(amount)
