"""The cost cap, shared by all of an evaluation's workers through one append-only file."""

import fcntl
import math
from pathlib import Path

from aw_pipeline.agents.errors import BudgetExhaustedError


class Ledger:
    """One line of dollars for each paid call, so that a killed run forgets no spending."""

    def __init__(self, path: Path, max_cost: float) -> None:
        self._path = path
        self._max_cost = max_cost
        self._bytes_read = 0
        self._total = 0.0
        self._unrecorded: OSError | None = None

    def spent(self) -> float:
        """What all workers have been charged, in this run and earlier ones."""
        try:
            with self._path.open("rb") as file:
                file.seek(self._bytes_read)
                lines = file.read()
        except FileNotFoundError:
            return self._total
        lines = lines[: lines.rfind(b"\n") + 1]
        self._bytes_read += len(lines)
        self._total = math.fsum([self._total, *map(_amount, lines.split())])
        return self._total

    def check(self) -> None:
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
        try:
            with self._path.open("ab", buffering=0) as file:
                fcntl.flock(file, fcntl.LOCK_EX)  # On NFS, appending is not atomic without it.
                # The leading newline ends a line that a full disk or a power cut left open.
                file.write(f"\n{cost_usd:.12f}\n".encode())
        except OSError as error:
            self._unrecorded = error

    def catch_up(self, recorded_cost_usd: float) -> None:
        """Adds what the episodes cost while the evaluation had no cap."""
        if (missing := recorded_cost_usd - self.spent()) > 1e-9:
            self.charge(missing)


def _amount(line: bytes) -> float:
    try:
        return float(line)
    except ValueError:
        return 0.0
