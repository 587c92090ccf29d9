"""What release 0.1 (commit 444d56d) offered. names.txt and flags.txt list it, and never change."""

import importlib
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

from aw_pipeline import moved
from aw_pipeline.cli.app import invoke

FOLDER = Path(__file__).parent
NAMES = {
    block.split("\n")[0]: [line.strip() for line in block.strip().split("\n")[1:]]
    for block in re.split(r"\n(?=\S)", (FOLDER / "names.txt").read_text())
}
FLAGS = [line.split() for line in (FOLDER / "flags.txt").read_text().splitlines()]


def _check_calls(function, released):
    """`released` is like `a, b=, *, c=`. Every call that fitted it must still fit."""
    signature = inspect.signature(function)
    now = [p for p in signature.parameters.values() if p.name != "self"]
    signature = signature.replace(parameters=now)
    items = [item for item in released.split(", ") if item]
    starred = [n for n, item in enumerate(items) if item.startswith("*")]
    positional = [item.rstrip("=") for item in items[: min(starred, default=len(items))]]
    assert [p.name for p in now[: len(positional)]] == positional
    signature.bind_partial(*positional)
    named = [item for item in items if not item.startswith("*")]
    signature.bind(**{item.rstrip("="): None for item in named})
    signature.bind(**{item: None for item in named if not item.endswith("=")})


@pytest.mark.parametrize("module", NAMES)
def test_each_name_is_where_it_was_and_takes_the_same_arguments(module):
    loaded = importlib.import_module(module)
    for entry in NAMES[module]:
        path, bracket, arguments = entry.partition("(")
        value = loaded
        for name in path.split("."):
            value = getattr(value, name)
        if bracket:
            _check_calls(value, arguments.removesuffix(")"))


@pytest.mark.parametrize("flags", FLAGS, ids=lambda flags: flags[0])
def test_each_command_has_its_flags(flags, capsys):
    command, *released = flags
    if command == "phone":  # It replaces the process that runs it.
        arguments = [sys.executable, "-m", "aw_pipeline", "phone", "--help"]
        usage = subprocess.run(arguments, capture_output=True, text=True, timeout=60).stdout
    else:
        assert invoke([command, "--help"]) == 0
        usage = capsys.readouterr().out
    assert set(released) <= set(re.findall(r"--[\w-]+", usage))


def test_every_row_of_the_table_leads_somewhere():
    for new in moved.MOVED.values():
        module, _, name = new.partition(":")
        loaded = importlib.import_module(f"aw_pipeline.{module}")
        assert loaded.__file__ and (not name or name in vars(loaded)), new


def test_an_old_place_works_in_each_form_of_import():
    program = """
import aw_pipeline.env
from aw_pipeline.env.adb import *
from aw_pipeline.env import sms
from aw_pipeline.env.setup import SetupOptions
from aw_pipeline.env.transport import adb
assert Adb is adb.Adb is aw_pipeline.env.adb.Adb and sms.Sms
assert SetupOptions is aw_pipeline.env.SetupOptions
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=60)


def test_patching_an_old_place_reaches_the_code(monkeypatch):
    monkeypatch.setattr("aw_pipeline.env.choice.DEFAULT_AVD", "Other")
    assert importlib.import_module("aw_pipeline.env.launch.choice").DEFAULT_AVD == "Other"


def test_a_name_that_never_existed_is_still_an_error():
    with pytest.raises(ImportError):
        from aw_pipeline.env.adb import nothing  # noqa: F401
    with pytest.raises(ImportError):
        importlib.import_module("aw_pipeline.env.nothing")
