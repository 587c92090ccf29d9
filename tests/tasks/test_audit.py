import pytest
from PIL import Image

from aw_pipeline.runner import audit
from aw_pipeline.tasks.errors import CannotRunHere
from tests.tasks.sample_tasks import OpenMarkor


class Lenient(OpenMarkor):
    def is_successful(self, env):
        return True


class TooLong(OpenMarkor):
    max_steps = 1


class Careless(OpenMarkor):
    def has_ended(self, env):
        env.settings.set_bluetooth(False)
        return False


class Lost(OpenMarkor):
    def solution(self, screen):
        yield screen.tap("No such button")


class NeedsBrowser(OpenMarkor):
    def initialize_task(self, env):
        raise CannotRunHere("Install a browser.")


def test_a_check_that_cannot_fail_is_caught(env):
    findings = list(audit.audit_task(Lenient, 1, env))
    assert [(one.control, one.result) for one in findings] == [
        ("reference", "ok"),
        ("noop", "MISS"),
        ("near miss: leaves again", "MISS"),
    ]


@pytest.mark.parametrize(
    ("task_type", "result", "reason"),
    [
        (TooLong, "MISS", "over budget"),
        (Careless, "MISS", "side effects: settings: global/bluetooth_on"),
        (Lost, "MISS", "test_audit.py:26: SolutionError: No 'No such button'"),
        (NeedsBrowser, "skipped", "Install a browser."),
    ],
)
def test_a_reference_that_falls_short_says_how(env, task_type, result, reason):
    [finding] = audit.audit_task(task_type, 1, env, reference_only=True)
    assert finding.result == result
    assert reason in finding.reason


def test_screenshots_show_each_step(env, tmp_path):
    [finding] = audit.audit_task(OpenMarkor, 1, env, reference_only=True, screenshots=tmp_path)
    folder = tmp_path / "OpenMarkor_1" / "reference"
    assert (finding.result, finding.steps) == ("ok", 2)
    assert [Image.open(path).size for path in folder.glob("*.png")] == [(540, 1200)] * 2
    assert "QuickNote" in (folder / "step_02.txt").read_text()
