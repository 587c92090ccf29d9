"""Runs `aw` as a user would, and finds every process that it has started."""

import contextlib
import os
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import psutil

import aw_pipeline

_IGNORED_VARIABLES = ("AW_", "OPENAI_", "GCP_", "DAGSTER_")


class Aw:
    def __init__(self, module, arguments, folder, variables, stdin):
        # Every descendant inherits this, even one that outlives its parent.
        self._mark = uuid.uuid4().hex
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(_IGNORED_VARIABLES)}
        inherited |= {"PYTHONPATH": str(Path(aw_pipeline.__file__).parents[1])}
        logs = Path(tempfile.mkdtemp(dir=folder))
        self._out, self._err = logs / "out", logs / "err"
        with self._out.open("w") as out, self._err.open("w") as err:
            self.process = subprocess.Popen(
                [sys.executable, "-m", module, *map(str, arguments)],
                cwd=folder,
                env=inherited | {"SAMPLE_FOLDER": str(folder), "TEST_MARK": self._mark} | variables,
                stdin=stdin,
                stdout=out,
                stderr=err,
                text=True,
            )

    @property
    def out(self):
        return self._out.read_text()

    @property
    def err(self):
        return self._err.read_text()

    def expect(self, exit_code):
        assert self.process.wait(timeout=200) == exit_code, self.out + self.err
        assert "Traceback" not in self.err, self.err
        return self

    def survivors(self):
        processes = psutil.process_iter(["environ"])
        return [p for p in processes if (p.info["environ"] or {}).get("TEST_MARK") == self._mark]


@contextlib.contextmanager
def running_aw(folder):
    """Yields a function that starts `aw` in the folder. Nothing of it outlasts the block."""
    started = []

    def start(*arguments, module="aw_pipeline", stdin=subprocess.DEVNULL, **variables):
        started.append(Aw(module, arguments, folder, variables, stdin))
        return started[-1]

    try:
        yield start
    finally:
        for aw in started:
            aw.process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                aw.process.wait(30)
            for survivor in aw.survivors():
                with contextlib.suppress(psutil.NoSuchProcess):
                    survivor.kill()
