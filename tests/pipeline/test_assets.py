"""What each asset does and shows, through real runs of Dagster."""

import dagster as dg
import pandas as pd
import pytest

from aw_pipeline.pipeline import versions
from aw_pipeline.pipeline.graph import pipeline_definitions, with_automation
from aw_pipeline.pipeline.launch import open_instance
from aw_pipeline.pipeline.launchpad import given_settings, in_dagster_words, typed_schema
from aw_pipeline.pipeline.nightly_config import Nightly
from aw_pipeline.pipeline.replay import task_result
from aw_pipeline.pipeline.resources import resources
from aw_pipeline.pipeline.task_events import TASK_RESULT, tasks_outside_evaluations
from aw_pipeline.results.home import Home
from aw_pipeline.tasks.registry import Registry
from tests.agents.scripted_server import Failure, ScriptedServer
from tests.runner.samples import (
    API_KEY,
    ONE_CENT_A_CALL,
    PUPPET,
    TASK_MODULE,
    episodes_of,
    solve_say_task,
    statuses_of,
)

MINE = {"task_module": [TASK_MODULE], "device": ["sim"]}


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("AW_HOME", str(tmp_path))
    return Home(tmp_path)


@pytest.fixture
def instance(home):
    with open_instance(home) as opened:
        yield opened


def run(instance, name, only=None, **settings):
    instance.add_dynamic_partitions("evaluation", [name])
    return (
        pipeline_definitions()
        .resolve_job_def("evaluate")
        .execute_in_process(
            {"resources": {"settings": {"config": settings}}},
            instance,
            partition_key=name,
            asset_selection=only and [dg.AssetKey(only)],
            raise_on_error=False,
        )
    )


def shown(instance, asset, key):
    wanted = dg.AssetRecordsFilter(dg.AssetKey(asset), asset_partitions=[key])
    (record,) = instance.fetch_materializations(wanted, limit=1).records
    return {name: value.value for name, value in record.asset_materialization.metadata.items()}


def test_each_asset_can_be_materialized_alone_and_the_plan_needs_no_device(home, instance):
    evaluation = home.evaluation("a")
    absent = MINE | {"device": ["avd:NoSuchAvd"], "tasks": ["SayA"]}
    assert run(instance, "a", "task_params", **absent).success
    assert statuses_of(evaluation) == {"A": "pending"} and not evaluation.devices_dir.exists()
    for asset in ("summary", "scores", "videos", "emulators", "episodes"):
        assert run(instance, "a", asset, device=["sim"]).success, asset
    assert statuses_of(evaluation) == {"A": "passed"}


def test_a_wrong_key_is_a_red_run_with_tables_and_spoils_no_result(home, instance, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", API_KEY)
    evaluation, keys_left = home.evaluation("a"), [2]

    def policy(request):
        keys_left[0] -= 1
        return solve_say_task(request) if keys_left[0] >= 0 else Failure(401, "Wrong key")

    with ScriptedServer(policy) as server:
        model = {"agent_name": "t3a", "model": "m", "base_url": server.base_url}
        model |= {"agent_settings": ONE_CENT_A_CALL, "tasks": ["SayA", "SayB"]}
        result = run(instance, "a", **MINE, **model)
        assert not result.success
        assert "401" in result.failure_data_for_node("episodes").error.message.splitlines()[0]
        assert list(pd.read_parquet(home.table_dir("scores")).status) == ["passed", "pending"]
        assert evaluation.report_path.exists()

        before = episodes_of(evaluation)["A"]
        again = dg.materialize(
            [task_result],
            instance=instance,
            resources=resources(),
            partition_key=dg.MultiPartitionKey({"evaluation": "a", "task": "SayA"}),
            raise_on_error=False,
        )
    assert not again.success
    assert episodes_of(evaluation)["A"] == before and evaluation.video_path(("SayA", 0)).exists()


def test_a_lost_video_is_made_again_from_kept_frames_or_else_named(home, instance):
    evaluation = home.evaluation("a")
    run(instance, "a", **MINE, tasks=["SayA", "SayB"], keep_frames=True)
    for task in ("SayA", "SayB"):
        evaluation.video_path((task, 0)).unlink()
    for frame in evaluation.clean_frames_dir(("SayB", 0)).iterdir():
        frame.unlink()
    assert run(instance, "a", "videos").success
    metadata = shown(instance, "videos", "a")
    assert (metadata["not_encoded"], metadata["without_video"]) == (1, "SayB #0")
    assert evaluation.video_path(("SayA", 0)).read_bytes()[4:8] == b"ftyp"


def test_each_partition_keeps_its_own_verdict_and_no_cell_is_missing(home, instance, monkeypatch):
    six = MINE | {"agent_name": PUPPET, "tasks": [f"Say{letter}" for letter in "ABCDEF"]}
    run(instance, "good", **six)
    monkeypatch.setenv("SAMPLE_WRONG", "ABCDEF")
    run(instance, "worse", **six)
    run(instance, "later", **MINE, tasks=["SayA"])

    verdicts = [shown(instance, "summary", name)["verdict"][0] for name in home.names()]
    assert dict(zip(home.names(), verdicts, strict=True)) == {
        "good": "✅",
        "later": "✅",
        "worse": "⚠",
    }
    assert shown(instance, "summary", "later")["rate of reference"] == 1
    assert "rate of reference" not in shown(instance, "summary", "worse")
    check = dg.AssetCheckKey(dg.AssetKey("summary"), "no_regression")
    history = instance.event_log_storage.get_asset_check_execution_history(check, limit=9)
    assert [one.partition for one in history if not one.evaluation.passed] == ["worse"]
    assert shown(instance, "task_result", "worse|SayB")["verdict"] == "❌ failed"

    tick = tasks_outside_evaluations(dg.build_sensor_context(instance=instance))
    for event in tick.asset_events:
        instance.report_runless_asset_event(event)
    assert len(instance.get_materialized_partitions(TASK_RESULT)) == 18
    assert shown(instance, "task_result", "later|SayB") == {"status": "not in this evaluation"}


def test_a_refusal_speaks_of_partitions_and_config(home, instance):
    run(instance, "a", "task_params", **MINE, tasks=["SayA"])
    error = run(instance, "a", task_random_seed=31).failure_data_for_node("emulators").error
    assert "under a new partition key" in error.message and "--" not in error.message


@pytest.mark.parametrize(
    ("said", "shown_as"),
    [
        ("It needs --device sim, and no other.", "It needs `device: sim` in the run config, and"),
        ("Set --agent_settings input_price=N.", "`agent_settings: {input_price: N}` in the run"),
        ("Try `aw doctor --device sim`.", "Try `aw doctor --device sim`."),
        ("git --version failed", "git --version failed"),
    ],
)
def test_only_flags_of_settings_are_reworded(said, shown_as):
    assert shown_as in in_dagster_words(said)


def test_an_untouched_launchpad_changes_no_setting_and_offers_every_family():
    defaults = {name: field.default_value for name, field in typed_schema().items()}
    assert given_settings({"resources": {"settings": {"config": defaults}}}) == {}
    choices = typed_schema()["suite_family"].config_type.config_values
    assert sorted(choices) == sorted(Registry().families)


def test_the_definitions_declare_versions_columns_and_nightly_freshness(monkeypatch):
    def spec(asset, **nightly):
        defs = with_automation(pipeline_definitions(), Nightly.parse(nightly))
        return next(one for one in defs.resolve_all_asset_specs() if one.key.path == [asset])

    assert spec("summary").freshness_policy is None
    assert spec("summary", agents={"noop": None}).freshness_policy.warn_window.days == 1
    lineage = spec("scores").metadata["dagster/column_lineage"].deps_by_column
    assert [dep.asset_key.path for dep in lineage["task"]] == [["task_params"]]

    before = spec("task_result").code_version
    task = Registry().get("ContactsAddContact")
    monkeypatch.setattr(task, "version", task.version + 1)
    assert versions.of_tasks.__wrapped__() != before
