"""The runner without Dagster: real workers, phones and files."""

import pytest

from aw_pipeline.results import store
from aw_pipeline.results.errors import DamagedFileError
from aw_pipeline.results.totals import count_totals
from aw_pipeline.results.video import make_videos
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.errors import UsageError
from aw_pipeline.runner.evaluation.session import Session
from tests.agents.scripted_server import HANG, Failure, ScriptedServer
from tests.runner.samples import (
    API_KEY,
    ONE_CENT_A_CALL,
    PUPPET,
    episodes_of,
    sample_settings,
    solve_say_task,
    statuses_of,
)


@pytest.fixture(autouse=True)
def _variables(tmp_path, monkeypatch):
    monkeypatch.setenv("SAMPLE_FOLDER", str(tmp_path))
    monkeypatch.setenv("OPENAI_API_KEY", API_KEY)


def play(settings):
    with Session.open(settings) as session:
        played = session.play()
    return session, played


def resume(session, **settings):
    return play(Settings.parse({"checkpoint_dir": str(session.evaluation.path), **settings}))


def totals_of(session):
    return count_totals(store.read_outcomes(session.evaluation))


def t3a(server, **agent_settings):
    settings = {"agent_name": "t3a", "model": "scripted", "base_url": server.base_url}
    return settings | {"agent_settings": ONE_CENT_A_CALL | agent_settings}


def test_one_pass_and_nine_exceptions_is_ten_percent(tmp_path):
    raising = dict.fromkeys("BCDEFGHIJ", "raise")
    session, _ = play(
        sample_settings(tmp_path, "ABCDEFGHIJ", agent_name=PUPPET, agent_settings=raising)
    )
    totals, failed = totals_of(session), episodes_of(session.evaluation)["J"]
    assert (totals.rate.value, totals.scored) == (pytest.approx(0.1), 10)
    assert (failed.status, failed.n_steps, failed.attempts) == ("agent_error", 2, 1)
    assert "oops with [redacted]" in failed.reason
    assert len(list(tmp_path.glob("torn-down-*"))) == 10


def test_a_new_device_version_is_recorded_only_once_it_plays(tmp_path):
    session, _ = play(sample_settings(tmp_path, "A"))
    folder = session.evaluation
    first = store.read_manifest(folder)
    store.write_manifest(folder, first.model_copy(update={"device_version": "1"}))
    with Session.open(Settings.parse({"checkpoint_dir": str(folder.path)})) as again:
        again.check_devices()
        assert store.read_manifest(folder).device_version == "1"
        again.play(replay=["SayA"])
    assert store.read_manifest(folder).device_version == f"1+{first.device_version}"


def test_a_phone_that_dies_is_replaced_and_its_episode_repeated(tmp_path):
    agent = {"agent_name": PUPPET, "agent_settings": {"C": "kill_phone_once", "cost": 1}}
    session, _ = play(sample_settings(tmp_path, "ABCDEF", parallel=2, keep_frames=True, **agent))
    episodes = episodes_of(session.evaluation)
    assert {episode.status for episode in episodes.values()} == {"passed"}
    assert [episode.attempts for episode in episodes.values()] == [1, 1, 2, 1, 1, 1]
    assert episodes["C"].earlier_errors[0].startswith("infra_error")
    assert (episodes["C"].cost_usd, episodes["D"].cost_usd) == (4, 2)
    assert sum(device.restarts for device in store.read_devices(session.evaluation)) == 1
    assert session.evaluation.clean_frame_path(("SayC", 0), 1).exists()


def test_an_agent_that_hangs_or_kills_its_process_loses_only_its_episode(tmp_path):
    agent = {"agent_name": PUPPET, "agent_settings": {"A": "hang_for_good", "B": "exit"}}
    session, _ = play(sample_settings(tmp_path, "ABC", agent_timeout_s=1, max_attempts=1, **agent))
    hung, crashed, after = episodes_of(session.evaluation).values()
    assert (hung.status, hung.stop_reason, hung.n_steps) == ("agent_error", "agent_timeout", 1)
    assert (crashed.status, crashed.n_steps) == ("agent_error", 1)
    assert "exited with 7" in crashed.reason
    assert after.status == "passed"


def test_outages_are_retried_and_unscored_and_a_resume_plays_only_them(tmp_path):
    outages = {"B": Failure(429, headers={"Retry-After": "0"}), "C": Failure(500), "D": HANG}
    with ScriptedServer(lambda r: outages.get(r.goal[0]) or solve_say_task(r)) as server:
        settings = t3a(server, max_retries=1, timeout_s=2)
        session, _ = play(sample_settings(tmp_path, "ABCD", **settings))
        assert list(statuses_of(session.evaluation).values()) == ["passed", *["infra_error"] * 3]
        assert "".join(request.goal[0] for request in server.requests) == "AABBCCDD"

        outages.clear()
        server.requests.clear()
        _, played = resume(session)
    assert (played, totals_of(session).complete) == (3, True)
    assert {request.goal[0] for request in server.requests} == set("BCD")


def test_a_wrong_key_stops_everything_and_records_no_zero(tmp_path):
    with ScriptedServer(solve_say_task, api_key="another") as server:
        session, _ = play(sample_settings(tmp_path, "ABCDEF", **t3a(server)))
    assert len(server.requests) == 1
    assert set(statuses_of(session.evaluation).values()) == {"pending"}
    assert "OPENAI_API_KEY" in session.halt.reason and API_KEY not in session.halt.reason


def test_four_devices_pass_the_cap_by_at_most_a_call_each_and_resume_under_a_higher_one(tmp_path):
    with ScriptedServer(solve_say_task) as server:
        session, _ = play(
            sample_settings(tmp_path, "ABCDEFGHIJ", parallel=4, max_cost=0.09, **t3a(server))
        )
        calls, totals = len(server.requests), totals_of(session)
        assert 9 <= calls < 9 + 4
        assert totals.cost_usd == pytest.approx(calls / 100)
        assert set(totals.statuses) == {"passed", "pending"}
        assert session.halt.stop == "max_cost"

        _, played = resume(session, max_cost=5, parallel=1)
    assert played == totals.statuses["pending"]
    assert totals_of(session).statuses == {"passed": 10}
    assert totals_of(session).cost_usd == pytest.approx(len(server.requests) / 100)
    with Session.open(Settings.parse({"checkpoint_dir": str(session.evaluation.path)})) as later:
        assert later.spec.settings.max_cost == 5


def test_two_runs_in_one_second_get_a_name_each(tmp_path):
    unnamed = sample_settings(tmp_path, name=None)
    with Session.open(unnamed) as first, Session.open(unnamed) as second:
        assert first.evaluation.name != second.evaluation.name


def test_what_is_no_exception_or_cannot_be_printed_is_still_the_agents_error(tmp_path):
    odd = {"A": "cancel", "B": "raise_unprintable"}
    session, _ = play(sample_settings(tmp_path, "AB", agent_name=PUPPET, agent_settings=odd))
    assert statuses_of(session.evaluation) == {"A": "agent_error", "B": "agent_error"}
    assert "in do_cancel" in session.evaluation.log_path(("SayA", 0)).read_text()


def test_a_finished_episode_stands_until_a_newer_one_is_finished(tmp_path):
    with ScriptedServer(solve_say_task) as server:
        session, _ = play(sample_settings(tmp_path, "A", **t3a(server)))
        folder, before = session.evaluation, episodes_of(session.evaluation)["A"]
        make_videos(folder)
        server.api_key = "another"
        with Session.open(sample_settings(tmp_path, "A")) as again:
            again.play(replay=["SayA"])
    assert again.halt.stop == "model_fatal"
    assert episodes_of(folder)["A"] == before and folder.video_path(before.key).exists()


def test_a_resume_plays_what_was_skipped_once_the_cause_has_gone(tmp_path, monkeypatch):
    monkeypatch.setenv("SAMPLE_CANNOT_RUN", "B")
    session, _ = play(sample_settings(tmp_path, "AB"))
    assert statuses_of(session.evaluation) == {"A": "passed", "B": "skipped"}
    monkeypatch.delenv("SAMPLE_CANNOT_RUN")
    assert resume(session)[1] == 1
    assert statuses_of(session.evaluation) == {"A": "passed", "B": "passed"}


@pytest.mark.parametrize("lines_kept", [0, 1])
def test_a_plan_that_lost_lines_is_named_as_damaged(tmp_path, lines_kept):
    with Session.open(sample_settings(tmp_path, "AB")) as session:
        session.write_plan()
    plan = session.evaluation.plan_path
    plan.write_text("".join(plan.read_text().splitlines(keepends=True)[:lines_kept]))
    with pytest.raises(DamagedFileError, match=f"it has {lines_kept} of 2 lines"):
        resume(session)


def test_tasks_play_in_listed_order_within_the_step_budget_given(tmp_path):
    for budget, steps in (("1.5x", 6), ("9", 9)):
        with Session.open(sample_settings(tmp_path, "CA", name=budget, step_budget=budget)) as run:
            run.write_plan()
        planned = [(one.task, one.max_steps) for one in store.read_plan(run.evaluation)]
        assert planned == [("SayC", steps), ("SayA", steps)]
        with pytest.raises(UsageError, match=f"step_budget was {budget}"):
            resume(run, step_budget="1x")


def test_an_unknown_rejection_costs_its_episode_and_several_in_a_row_stop_the_run(
    tmp_path, monkeypatch
):
    monkeypatch.setattr("aw_pipeline.runner.pool.dispatch.MAX_OUTAGES_IN_A_ROW", 2)
    rejected = set("BC")

    def policy(request):
        return Failure(400, "blorp") if request.goal[0] in rejected else solve_say_task(request)

    with ScriptedServer(policy) as server:
        session, _ = play(sample_settings(tmp_path, "ABCD", **t3a(server)))
        statuses = list(statuses_of(session.evaluation).values())
        assert statuses == ["passed", "infra_error", "infra_error", "pending"]
        assert "2 episodes in a row" in session.halt.reason
        rejected.remove("C")
        session, _ = resume(session)  # whose very first call is rejected
    statuses = list(statuses_of(session.evaluation).values())
    assert (statuses, session.halt) == (["passed", "infra_error", "passed", "passed"], None)
