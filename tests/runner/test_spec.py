from pathlib import Path

import pytest

from aw_pipeline.env import DeviceInfo
from aw_pipeline.runner.errors import UsageError
from aw_pipeline.runner.evaluation.spec import resolve
from tests.runner.samples import PUPPET, TASK_MODULE, sample_settings

PHONE = DeviceInfo("emulator-1", "simulator", 33, "build", "x86_64", "")
T3A = {"agent_name": "t3a", "model": "m", "base_url": "http://127.0.0.1:9/v1"}


def manifest(**settings):
    return resolve(sample_settings("unused", "AB", **settings)).manifest(PHONE)


def resume(stored, **settings):
    return resolve(sample_settings("unused", "AB", **settings), stored.spec["identity"])


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"agent_name": "m3a"}, "agent_name was t3a, and is now m3a"),
        ({"model": "other"}, "model was m, and is now other"),
        ({"agent_settings": {"history_length": 3}}, "history_length"),
        ({"task_random_seed": 31}, "task_random_seed was 30, and is now 31"),
        ({"n_task_combinations": 2}, "n_task_combinations"),
        ({"fixed_task_seed": True}, "fixed_task_seed"),
        ({"suite_family": "android"}, "suite_family"),
        ({"agent_timeout_s": 1}, "agent_timeout_s"),
        ({"tasks": "SayA,SayC"}, "tasks would add SayC, drop SayB"),
    ],
)
def test_what_affects_a_score_changes_the_hash_and_is_refused_on_resume(change, named):
    stored = manifest(**T3A)
    assert manifest(**T3A | change).spec_hash != stored.spec_hash
    with pytest.raises(UsageError, match=named):
        resume(stored, **T3A | change)


def test_how_it_is_run_or_spelled_does_not_change_the_hash():
    other = {"parallel": 3, "keep_frames": True, "name": "x", "tasks": "sayb, SAYA,"}
    other |= {"agent_name": "Reference", "agent_timeout_s": "300", "task_random_seed": "30"}
    assert manifest(**other).spec_hash == manifest().spec_hash


def test_another_kind_of_device_is_refused():
    stored = manifest()
    stored.spec["identity"]["device_kind"] = "emulator"
    with pytest.raises(UsageError, match="device_kind was emulator, and is now simulator"):
        resume(stored)


def test_a_new_setting_of_a_users_agent_is_refused():
    with pytest.raises(UsageError, match=r"agent\.mood was None"):
        resume(manifest(agent_name=PUPPET), agent_name=PUPPET, agent_settings={"mood": 1})


def test_a_task_that_now_draws_other_instances_is_refused(tmp_path):
    source = Path(TASK_MODULE).read_text()
    (edited := tmp_path / "edited_tasks.py").write_text(source.replace("(1000)", "(10**9)"))
    stored = manifest()
    del stored.spec["identity"]["source_files"]  # as for a task of an installed package
    with pytest.raises(UsageError, match=r"task\.SayA"):
        resume(stored, task_module=str(edited))
