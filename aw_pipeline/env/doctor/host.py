"""Checks of this computer."""

import contextlib
import functools
import os
import sqlite3
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from aw_pipeline.env.doctor.findings import CheckFailed, Finding, Status, examine
from aw_pipeline.env.launch.adb_server import find_adb
from aw_pipeline.env.launch.avd import Avd
from aw_pipeline.env.launch.choice import DeviceChoice
from aw_pipeline.env.launch.sdk import Sdk, require_disk_space

_KEYS = ("OPENAI_API_KEY", "GCP_API_KEY")
_FIRST_RUN = "`aw run --device {choice} --perform_emulator_setup` installs and creates what it can."


def check_host(
    choice: DeviceChoice, results_folder: Path, ffmpegs: Sequence[str], adb_path: str | None = None
) -> Iterator[Finding]:
    """What only another kind of device needs is a warning."""
    for_avd: Status = "failed" if choice.source == "avd" else "warning"
    first_run = _FIRST_RUN.format(choice=choice if choice.source == "avd" else "avd:NAME")
    yield (sdk := examine("Android SDK", _sdk, f"Only avd: devices need it. {first_run}", for_avd))
    if sdk.status == "ok":
        remedy = "On Linux, enable virtualisation and join the group that owns /dev/kvm."
        yield examine("acceleration", _acceleration, remedy, for_avd)
    if choice.source == "avd":
        yield examine("AVD", functools.partial(_avd, choice.name), first_run)
    if choice.source == "sim":
        yield examine("adb", lambda: find_adb(adb_path), "Install Android's platform-tools.")
    remedy = "Free some space, or choose another --output_path."
    yield examine("disk", functools.partial(_disk, results_folder), remedy)
    remedy = "Install ffmpeg, with libx264. Videos and the video tasks need it."
    yield examine("ffmpeg", functools.partial(_ffmpeg, ffmpegs), remedy, "warning")
    remedy = (
        "Run `python -m playwright install --only-shell chromium` for the simulator's web apps."
    )
    yield examine("Chromium", _chromium, remedy, "warning")
    remedy = "VLC's tasks and --upstream_python need these. Use another build of Python."
    yield examine("SQLite FTS", _full_text_search, remedy, "warning")
    yield examine("API keys", _api_keys, "Only model agents need one.", "warning")


def _sdk() -> str:
    sdk = Sdk.find()
    if missing := sdk.missing_packages(with_image=False):
        raise CheckFailed(f"{sdk.root} lacks {', '.join(missing)}")
    return str(sdk.root)


def _acceleration() -> str:
    if problem := Sdk.find().acceleration_problem():
        raise CheckFailed(problem)
    return "the emulator can use it"


def _avd(name: str) -> str:
    avd = Avd.named(name)
    if not avd.exists():
        raise CheckFailed(f"{avd.home} has no AVD called {name}")
    avd.check()
    if not avd.has_image(Sdk.find()):
        raise CheckFailed(f"the system image of {name} is not installed")
    return str(avd.folder)


def _disk(folder: Path) -> str:
    return f"{require_disk_space(folder, 1, 'an evaluation'):.0f} GB free for {folder}"


def _ffmpeg(programs: Sequence[str]) -> str:
    for program in programs:
        if "libx264" in _output([program, "-hide_banner", "-encoders"]):
            return program
    raise CheckFailed("none was found that can encode H.264")


def _chromium() -> str:
    if program := _output([sys.executable, "-m", "aw_pipeline.simulator.web"]):
        return program
    raise CheckFailed("none was found")


def _full_text_search() -> str:
    with contextlib.closing(sqlite3.connect(":memory:")) as connection:
        for module in ("fts3", "fts4"):
            try:
                connection.execute(f"CREATE VIRTUAL TABLE t_{module} USING {module}(words)")
            except sqlite3.Error:
                raise CheckFailed(f"this Python's SQLite lacks {module.upper()}") from None
    return f"SQLite {sqlite3.sqlite_version} has FTS3 and FTS4"


def _api_keys() -> str:
    if present := [name for name in _KEYS if os.environ.get(name, "").strip()]:
        return f"{' and '.join(present)}: set, not tried"
    raise CheckFailed(f"neither {' nor '.join(_KEYS)} is set")


def _output(command: list[str]) -> str:
    try:
        return subprocess.run(command, capture_output=True, text=True, timeout=60).stdout.strip()
    except (OSError, subprocess.TimeoutExpired):
        return ""
