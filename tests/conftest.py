"""Fixtures that the whole suite shares."""

import sys

import pytest

from aw_pipeline.env import open_device


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="Count a skipped test as failed.")


def pytest_collection_modifyitems(items):
    """The longest tests start first, so that no core is idle at the end."""
    items.sort(key=lambda item: item.path.name not in ("test_buttons.py", "test_ui.py"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--fail-on-skip"):
        report.outcome, report.longrepr = "failed", f"Skipped: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _own_import_path(monkeypatch):
    """Loading a user's file adds its folder, where a later test would find the wrong module."""
    monkeypatch.setattr(sys, "path", list(sys.path))


@pytest.fixture(scope="session")
def env():
    """One simulated phone for each test process. Set up the state that your test relies on."""
    with open_device("sim") as device:
        yield device
