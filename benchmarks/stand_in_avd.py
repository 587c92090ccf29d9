"""Takes `avd:` from an empty SDK through set-up, a reboot and the suite.

Run it as `python -m benchmarks.stand_in_avd`. The SDK is the tests' stand-in, whose emulator is a
factory-fresh simulated phone, so this is no real emulator's result. Exits with 1 unless the
reference passes every task of every run.
"""

import argparse
import dataclasses
import os
import shutil
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from aw_pipeline.results import store
from aw_pipeline.results.home import Home
from benchmarks.runs import AW_RUN
from tests.env.apk_server import write_apks
from tests.env.stand_in_sdk import StandInSdk

_TIMEOUT_S = 4 * 3600
# Its set-up installs everything and saves the snapshots where the next boot deletes them.
_SET_UP_WITH_VERSION_0_1 = """
import sys
from aw_pipeline.env import SetupOptions, open_device
with open_device(sys.argv[1], setup=SetupOptions(sys.argv[2])):
    pass
"""


@dataclasses.dataclass(frozen=True)
class Result:
    line: str
    is_right: bool


class Host:
    """A computer with an empty SDK. `seed` varies its phones' first-run screens and boots."""

    def __init__(self, flags: argparse.Namespace, label: str, seed: int) -> None:
        self._flags = flags
        self._label = label
        self._folder = flags.folder / label.replace(" ", "-")
        self._folder.mkdir()
        self.apks = write_apks(self._folder / "apks")
        # A name of its own, since the locks of an AVD are shared by the whole computer.
        self.device = f"avd:AndroidWorldAvd_{uuid.uuid4().hex[:6]}"
        self._sdk = StandInSdk(self._folder)
        self.variables = os.environ | self._sdk.variables
        self.variables |= {"STAND_IN_SEED": str(seed), "STAND_IN_FAULTS": flags.faults}

    def play(self, name: str, *more_flags: str) -> Result:
        home, started = Home.locate(self._folder / "results"), time.monotonic()
        flags = [f"--device={self.device}", f"--parallel={self._flags.parallel}", f"--name={name}"]
        flags += [f"--output_path={home.root}", "--agent_name=reference", *more_flags]
        if self._flags.tasks:
            flags.append(f"--tasks={self._flags.tasks}")
        exit_code = self.run(name, [*AW_RUN, *flags])
        evaluation = home.evaluation(name)
        outcomes = list(store.read_outcomes(evaluation)) if evaluation.plan_path.exists() else []
        missed = [plan.task for plan, one in outcomes if not one or one.status != "passed"]
        problems = [f"exit code {exit_code}"] if exit_code else []
        problems += missed
        # Set-up goes on without an app that no selected task needs, and says so.
        problems += [
            line for line in self._log(name).read_text().splitlines() if " failed: " in line
        ]
        passed = f"{len(outcomes) - len(missed)} of {len(outcomes)}"
        minutes = (time.monotonic() - started) / 60
        line = f"| {self._label} | {name} | {passed} | {minutes:.1f} | {'; '.join(problems)} |"
        return Result(line, bool(outcomes) and not problems)

    def run(self, name: str, command: Sequence[str]) -> int:
        with self._log(name).open("w") as log:
            return subprocess.run(
                command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self._folder,
                env=self.variables,
                timeout=_TIMEOUT_S,
            ).returncode

    def _log(self, name: str) -> Path:
        return self._folder / f"{name}.log"


def from_an_empty_sdk(flags: argparse.Namespace, seed: int) -> Iterator[Result]:
    host = Host(flags, f"seed {seed}", seed)
    yield host.play("set-up", "--perform_emulator_setup", f"--apk_source={host.apks}")
    if seed == flags.seeds[0]:
        yield host.play("again")
        if flags.upstream_python:
            yield host.play("upstream", f"--upstream_python={flags.upstream_python}")


def after_version_0_1(flags: argparse.Namespace) -> Iterator[Result]:
    # Seed 0 shows every first-run screen, which is all that version 0.1 can get through.
    host = Host(flags, "set up by 0.1", 0)
    host.variables["STAND_IN_EMULATOR_VERSION"] = "33.1.24"  # which takes the flags of 0.1
    command = [flags.released_python, "-Ic", _SET_UP_WITH_VERSION_0_1, host.device, str(host.apks)]
    if exit_code := host.run("released", command):
        yield Result(f"| set up by 0.1 | released | | | exit code {exit_code} |", False)
        return
    shutil.rmtree(host.apks)  # so that nothing can be installed again
    yield host.play("adopted")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.stand_in_avd", description=__doc__)
    parser.add_argument("--tasks", help="default: the whole suite")
    parser.add_argument("--seeds", type=int, nargs="*", default=[1, 2, 3])
    parser.add_argument("--parallel", type=int, default=4)
    parser.add_argument("--faults", default="", help="of the phones, such as lag")
    parser.add_argument("--upstream_python", help="a Python that has AndroidWorld installed")
    parser.add_argument("--released_python", help="a Python that has version 0.1 installed")
    parser.add_argument("--at_once", type=int, default=1, help="SDKs; their phones mostly wait")
    flags = parser.parse_args()
    flags.folder = Path(tempfile.mkdtemp(prefix="aw-stand-in-"))
    trials = [from_an_empty_sdk(flags, seed) for seed in flags.seeds]
    if flags.released_python:
        trials.append(after_version_0_1(flags))

    def show(results: Iterator[Result]) -> bool:
        are_right = []
        for result in results:
            print(result.line, flush=True)
            are_right.append(result.is_right)
        return all(are_right)

    print(f"Logs and results are in {flags.folder}, and stay there if a run fails.\n")
    print("| SDK | Run | Passed | Minutes | Problems |\n|---|---|---|---|---|", flush=True)
    with ThreadPoolExecutor(flags.at_once) as pool:
        are_right = list(pool.map(show, trials))
    if all(are_right):
        shutil.rmtree(flags.folder)
    return int(not all(are_right))


if __name__ == "__main__":
    sys.exit(main())
