import base64
import io

import pytest
from PIL import Image

from tests.cli.aw_process import running_aw
from tests.serving.clients import Http, example

TASK = {"task_type": "ClockStopWatchRunning", "task_idx": 0}


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    with running_aw(tmp_path_factory.mktemp("served")) as aw:
        yield Http(aw("serve", "--port=0"))


def test_the_manuals_example(http, monkeypatch, capsys):
    monkeypatch.setenv("AW_URL", http.url)
    exec(example("HTTP"), {})
    goal, score = capsys.readouterr().out.splitlines()
    assert "stopwatch" in goal and score == "{'score': 0.0}"


def test_it_describes_the_suite_and_the_screen(http):
    assert len(http("GET", "/suite/task_list", max_index=-1)["task_list"]) == 116
    assert http("GET", "/suite/task_length", task_type=TASK["task_type"]) == {"length": 2}
    assert http("GET", "/task/complexity", **TASK) == {"complexity": 1}
    assert "stopwatch" in http("GET", "/task/template", **TASK)["template"]
    http("POST", "/reset", go_home=True)
    state = http("POST", "/state")
    assert Image.open(io.BytesIO(base64.b64decode(state["image_b64"]))).size == (1080, 2400)
    assert state["ui_elements"] == http("GET", "/elements")["ui_elements"] != []


@pytest.mark.parametrize(
    ("method", "path", "body", "params", "status", "cause"),
    [
        ("POST", "/execute_action", {"action_type": "fly"}, {}, 400, "fly"),
        ("POST", "/execute_action", {"action_type": "click", "index": 999}, {}, 400, "999"),
        ("POST", "/execute_action", {"text": "x" * 300_000}, {}, 413, "bytes"),
        ("GET", "/task/goal", None, TASK | {"task_type": "Nope"}, 404, "Nope"),
        ("GET", "/task/goal", None, TASK | {"task_idx": -1}, 404, "task_idx"),
        ("GET", "/task/goal", None, {}, 422, "task_type"),
        ("GET", "/task/score", None, TASK, 409, "initialize"),
        ("GET", "/suite/reinitialize", None, {"task_family": "nope"}, 400, "nope"),
    ],
)
def test_a_bad_request_names_its_cause(http, method, path, body, params, status, cause):
    reply = http.send(method, path, body, **params)
    assert (reply.status_code, cause in reply.text) == (status, True), reply.text
    assert http("GET", "/health") == {"status": "success"}
