import os

from tests.runner.samples import PUPPET, TASK_MODULE, wait_for
from tests.serving.clients import Http


def test_it_shows_a_device_that_plays_and_serves_only_results(aw, tmp_path):
    http, results = Http(aw("view", "--port=0")), tmp_path / "aw_results"
    assert "No device is playing" in http.send("GET", "/").text
    os.utime(results / ".live" / "watched", (2**32, 2**32))  # as if the page stayed open
    (tmp_path / "stall").touch()
    flags = [f"--agent_name={PUPPET}", f"--task_module={TASK_MODULE}", "--tasks=SayA"]
    run = aw("run", "--name=x", "--agent_settings=A=stall_when_told", *flags)
    wait_for((tmp_path / "stalled").exists)
    page = http.send("GET", "/").text
    assert "x: SayA #0" in page and "data:image/jpeg" in page
    assert "aw view" in run.out
    run.process.terminate()
    run.expect(130)
    assert "No device is playing" in http.send("GET", "/").text
    assert http.send("GET", "/evaluations/x/manifest.json").ok
    for path in ("/dagster/dagster.yaml", "/evaluations/%2e%2e/dagster/dagster.yaml"):
        assert http.send("GET", path).status_code == 404
