"""Nights, ticked by hand through the real schedule, job and sensor."""

import datetime
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import dagster as dg
import pytest
import time_machine
import yaml

from aw_pipeline.pipeline.graph import pipeline_definitions, with_automation
from aw_pipeline.pipeline.launch import open_instance
from aw_pipeline.pipeline.nightly_config import read_nightly
from aw_pipeline.results.home import Home
from aw_pipeline.runner.errors import UsageError
from tests.runner.samples import API_KEY, PUPPET, TASK_MODULE, episodes_of, say_tasks

LETTERS = "ABCDEF"
MINE = {"agent_name": PUPPET, "task_module": TASK_MODULE, "device": "sim"}


@pytest.fixture
def posts(monkeypatch):
    """What a webhook on loopback has received."""
    received = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            received.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        monkeypatch.setenv("AW_WEBHOOK_URL", f"http://127.0.0.1:{server.server_port}/hook")
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield received
        server.shutdown()


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("AW_HOME", str(tmp_path))
    return Home(tmp_path)


def load(folder, **config):
    (path := folder / "nightly.yaml").write_text(yaml.safe_dump(config))
    return with_automation(pipeline_definitions(), read_nightly(path))


class Daemon:
    """Does what Dagster's daemon does, at times of the test's choosing."""

    def __init__(self, defs, instance):
        self.defs, self.instance = defs, instance
        self.shared = {"instance": instance, "repository_def": defs.get_repository_def()}

    def tick(self, day, hour=2):
        when = datetime.datetime(2025, 3, day, hour, tzinfo=datetime.UTC)
        context = dg.build_schedule_context(scheduled_execution_time=when, **self.shared)
        return self.launch(self.defs.resolve_schedule_def("nightly_mine").evaluate_tick(context))

    def follow_up(self):
        context = dg.build_sensor_context(instance_ref=self.instance.get_ref(), **self.shared)
        return self.launch(self.defs.resolve_sensor_def("nightly_follow_up").evaluate_tick(context))

    def launch(self, tick):
        return [
            self.defs.resolve_job_def("evaluate").execute_in_process(
                request.run_config,
                self.instance,
                request.partition_key,
                raise_on_error=False,
                tags=request.tags,
            )
            for request in tick.run_requests
        ]


def failed_checks(result):
    return [check.check_name for check in result.get_asset_check_evaluations() if not check.passed]


def test_of_seven_nights_only_the_one_on_which_the_agent_got_worse_is_flagged(
    home, posts, monkeypatch
):
    defs = load(home.root, agents={"mine": MINE | {"tasks": say_tasks(LETTERS)}})
    flagged = {}
    with open_instance(home) as instance:
        daemon = Daemon(defs, instance)
        for night in range(1, 8):
            monkeypatch.setenv("SAMPLE_WRONG", LETTERS if night >= 5 else "")
            (result,) = daemon.tick(night)
            flagged[night] = failed_checks(result)
            assert daemon.tick(night, hour=3) == daemon.follow_up() == []
    assert flagged == {night: [] for night in range(1, 8)} | {5: ["no_regression"]}
    assert [(post["event"], post["evaluation"]) for post in posts] == [
        ("regression", "2025-03-05-mine")
    ]
    assert home.names() == [f"2025-03-0{night}-mine" for night in range(1, 8)]


def test_an_incomplete_night_is_resumed_and_then_reported_once(home, posts, monkeypatch):
    mine = MINE | {"tasks": say_tasks("ABC"), "max_attempts": 1, "timezone": "america/los_angeles"}
    defs = load(home.root, agents={"mine": mine}, retries=1, retry_after_s=0)
    with open_instance(home) as instance:
        daemon = Daemon(defs, instance)
        monkeypatch.setenv("SAMPLE_BROKEN_SET_UP", "BC")
        assert failed_checks(*daemon.tick(2)) == ["coverage"]
        monkeypatch.setenv("SAMPLE_BROKEN_SET_UP", "C")
        assert failed_checks(*daemon.follow_up()) == ["coverage"]
        assert posts == []
        assert daemon.follow_up() == daemon.follow_up() == []
    episodes = episodes_of(home.evaluation("2025-03-01-mine")).values()  # its own zone's date
    assert [(e.status, e.attempts) for e in episodes] == [
        ("passed", 1),
        ("passed", 2),
        ("infra_error", 2),
    ]
    (post,) = posts
    assert post["event"] == "failed" and "2 of 3 episodes scored" in post["text"]


def test_the_end_of_a_night_removes_old_videos_and_keeps_its_own(home, posts):
    defs = load(home.root, agents={"mine": MINE | {"tasks": "SayA"}}, keep_videos_days=30)
    with open_instance(home) as instance:
        daemon = Daemon(defs, instance)
        with time_machine.travel(-datetime.timedelta(days=31)):
            daemon.tick(1)
        daemon.tick(2)
        videos = [home.evaluation(name).video_path(("SayA", 0)) for name in home.names()]
        assert [video.exists() for video in videos] == [True, True]
        daemon.follow_up()
    assert [video.exists() for video in videos] == [False, True]


def test_a_night_that_cannot_begin_fails_in_plain_words_and_is_reported(home, posts):
    defs = load(home.root, agents={"mine": {"agent_name": "nop"}}, retries=0)
    with open_instance(home) as instance:
        daemon = Daemon(defs, instance)
        (result,) = daemon.tick(1)
        daemon.follow_up()
    assert "Did you mean 'noop'?" in result.failure_data_for_node("emulators").error.message
    assert [post["event"] for post in posts] == ["failed"]


def test_a_night_without_its_key_keeps_its_settings_and_a_re_execution_is_followed_up(
    home, posts, monkeypatch
):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    mine = MINE | {"agent_name": "t3a_gpt4", "tasks": "SayA"}
    defs = load(home.root, agents={"mine": mine}, retries=0)
    job, name = defs.resolve_job_def("evaluate"), "2025-03-01-mine"
    with open_instance(home) as instance:
        daemon = Daemon(defs, instance)
        (night,) = daemon.tick(1)
        daemon.follow_up()

        plain = job.execute_in_process({}, instance, name, raise_on_error=False)
        assert "OPENAI_API_KEY" in plain.failure_data_for_node("emulators").error.message
        assert home.names() == []

        inherited = instance.get_run_by_id(night.run_id).tags
        assert inherited["aw/follow_up"] == "failed"
        job.execute_in_process({}, instance, name, raise_on_error=False, tags=inherited)
        daemon.follow_up()
        daemon.follow_up()
    assert [post["event"] for post in posts] == ["failed", "failed"]


def test_each_agent_has_a_schedule_that_is_off(tmp_path):
    defs = load(tmp_path, cron="0 3 * * *", agents={"noop": None, "late": {"cron": "0 5 * * 1"}})
    assert [(s.name, s.cron_schedule, s.default_status.value) for s in defs.schedules] == [
        ("nightly_late", "0 5 * * 1", "STOPPED"),
        ("nightly_noop", "0 3 * * *", "STOPPED"),
    ]


@pytest.mark.parametrize(
    ("config", "said"),
    [
        ({"agents": {"a": {"tsks": "X"}}}, "a: Unknown setting 'tsks'. Did you mean 'tasks'?"),
        ({"agents": {"a": {"name": "x"}}}, "The schedule chooses name"),
        ({"agents": {"a": {"agent_settings": {"api_key": API_KEY}}}}, "seems to hold a secret"),
        ({"agents": {"a b": None}}, "A label has"),
        ({"agents": ["noop"]}, "List each agent"),
        ({"timezone": "Berlin"}, "not a time zone"),
        ({"cron": "nightly"}, "not a cron expression"),
        ({"cron": "0 25 * * *"}, "not a cron expression"),
    ],
)
def test_a_fault_in_the_file_is_named(tmp_path, config, said):
    with pytest.raises(UsageError, match=r"nightly\.yaml") as raised:
        load(tmp_path, **config)
    assert said in str(raised.value) and API_KEY not in str(raised.value)
