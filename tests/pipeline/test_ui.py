"""`aw ui` in headless Chromium, with Dagster's real daemon behind it."""

import shutil
import socket
import urllib.error
import urllib.request

import psutil
import pytest
import yaml
from playwright.sync_api import sync_playwright

from aw_pipeline.pipeline import file_server
from aw_pipeline.pipeline.dagster_home import INSTANCE_SETTINGS
from aw_pipeline.results.home import Home
from tests.cli.aw_process import running_aw
from tests.runner.samples import TASK_MODULE, episodes_of, statuses_of, wait_for

CODE = "/locations/aw_pipeline.definitions"
FILL_LAUNCHPAD = """(changes) => {
    const editors = [...document.querySelectorAll('.CodeMirror')].map(node => node.CodeMirror);
    const editor = editors.find(editor => editor.getValue().includes('agent_name'));
    for (const [key, value] of Object.entries(changes))
        editor.setValue(editor.getValue().replace(` ${key}: ''`, ` ${key}: ${value}`));
}"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def fetch(url, **headers):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with opener.open(urllib.request.Request(url, headers=headers), timeout=60) as response:
            return response.status, response.read()
    except urllib.error.HTTPError as error:
        return error.code, b""


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell") or shutil.which("chromium"),
            # Not `page.route`, which holds every request back while the test polls for a file.
            args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        )
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        page.set_default_timeout(180_000)
        yield page


@pytest.mark.timeout(900)
def test_a_newcomer_evaluates_replays_a_task_and_schedules_a_night(page, tmp_path):
    home, port = Home(tmp_path / "aw_results"), free_port()
    site, evaluation = f"http://127.0.0.1:{port}", home.evaluation("first")
    shutil.copy(TASK_MODULE, tmp_path / "my_tasks.py")
    night = {"reference": {"task_module": "my_tasks.py", "tasks": "SayC", "cron": "* * * * *"}}
    (tmp_path / "nightly.yaml").write_text(yaml.safe_dump({"agents": night}))
    (tmp_path / ".env").write_text("DAGSTER_HOME=/of/another/project\n")

    with running_aw(tmp_path) as aw:
        ui = aw("ui", f"--port={port}", "--nightly=nightly.yaml", AW_FILES_PORT=str(free_port()))
        wait_for(lambda: site in ui.out or ui.process.poll() is not None, 300)
        sockets = [one for process in ui.survivors() for one in process.net_connections()]
        listening = [one.laddr for one in sockets if one.status == psutil.CONN_LISTEN]
        assert port in [address.port for address in listening]
        assert {address.ip for address in listening} == {"127.0.0.1"}

        page.goto(f"{site}{CODE}/schedules/nightly_reference")
        page.locator("label:has(input[type=checkbox])").first.click()
        page.locator("input[type=checkbox]:checked").first.wait_for(state="attached")

        page.goto(f"{site}{CODE}/jobs/evaluate")
        page.get_by_role("button", name="Materialize all").click(modifiers=["Shift"])
        page.get_by_role("button", name="Add new partition").click()
        page.get_by_role("textbox", name="name").fill("first")
        page.get_by_role("button", name="Save").click()
        page.get_by_text("partition: first").wait_for()
        page.evaluate(FILL_LAUNCHPAD, {"tasks": "saya, sayb", "task_module": "my_tasks.py"})
        page.get_by_role("dialog").get_by_role("button", name="Materialize").click()
        page.wait_for_url("**/runs/*")
        wait_for(evaluation.report_path.exists, 300)
        assert statuses_of(evaluation) == {"A": "passed", "B": "passed"}

        first_report = evaluation.report_path.stat().st_mtime_ns
        page.goto(f"{site}/assets/task_result?view=partitions&partition=first%7CSayB")
        video = page.get_by_role("link", name="SayB_0.mp4").get_attribute("href")
        assert fetch(video, Range="bytes=4-7") == (206, b"ftyp")
        page.get_by_role("button", name="Materialize").click()
        page.get_by_role("button", name="Launch 1 run").click()
        wait_for(lambda: evaluation.report_path.stat().st_mtime_ns > first_report, 300)
        assert [episode.attempts for episode in episodes_of(evaluation).values()] == [1, 2]

        page.goto(f"{site}/assets/summary?view=partitions&partition=first")
        page.get_by_text("2 of 2 episodes scored").first.wait_for()
        report = page.get_by_role("link", name="report.html").first.get_attribute("href")
        assert b"SayB" in fetch(report)[1]

        (tonight, *_) = wait_for(lambda: list(home.root.glob("*/*-reference/report.html")), 300)
        assert statuses_of(home.evaluation(tonight.parent.name)) == {"C": "passed"}

        ui.process.kill()
        wait_for(lambda: not ui.survivors())


def test_only_evaluations_are_served_and_only_to_this_host(tmp_path, monkeypatch):
    monkeypatch.setenv("AW_FILES_PORT", str(free_port()))
    home = Home(tmp_path)
    home.create()
    home.history_path.write_text("history")
    (tmp_path / "nightly.yaml").write_text("private")
    history = file_server.url_of(home, home.history_path)
    with file_server.serving(home):
        assert fetch(history) == (200, b"history")
        assert fetch(history, Host="elsewhere.example")[0] == 400
        for path in ("nightly.yaml", "evaluations/../nightly.yaml"):
            assert fetch(history.replace("history.html", path))[0] == 404


def test_the_checkout_and_the_package_give_dagster_the_same_settings(pytestconfig):
    assert yaml.safe_load((pytestconfig.rootpath / "dagster.yaml").read_text()) == INSTANCE_SETTINGS
