"""`aw ui` in headless Chromium, with Dagster's real daemon behind it."""

import contextlib
import shutil

import dagster as dg
import psutil
import pytest
import yaml

from aw_pipeline.results.home import Home
from tests.cli.aw_process import running_aw
from tests.pipeline.browser import CODE, EDITORS, fetch, free_port, open_page
from tests.runner.samples import PUPPET, TASK_MODULE, statuses_of, wait_for

NIGHT = {
    "agent_name": PUPPET,
    "agent_settings": {"D": "stall_once"},
    "task_module": "my_tasks.py",
    "tasks": "SayC, SayD",
    "cron": "* * * * *",
}


def evaluate_from_the_launchpad(page, site, evaluation):
    page.goto(f"{site}{CODE}/jobs/evaluate")
    page.get_by_role("button", name="Materialize all").click(modifiers=["Shift"])
    page.get_by_role("button", name="Add new partition").click()
    page.get_by_role("textbox", name="name").fill(evaluation.name)
    page.get_by_role("button", name="Save").click()
    page.get_by_text(f"partition: {evaluation.name}").wait_for()
    config = yaml.safe_load(page.evaluate(f"{EDITORS}.at(-1).getValue()"))
    fields = config["resources"]["settings"]["config"]
    assert (fields["agent_name"], fields["task_random_seed"]) == ("reference", 30)

    def fill(**changes):
        fields.update(changes)
        page.evaluate(f"text => {EDITORS}.at(-1).setValue(text)", yaml.safe_dump(config))

    fill(suite_family="androids")
    page.get_by_text("Value at path root:resources:settings:config:suite_family").wait_for()
    fill(suite_family="android_world", tasks=["saya", "sayb"], task_module=["my_tasks.py"])
    page.get_by_text("No errors").wait_for()
    page.get_by_role("dialog").get_by_role("button", name="Materialize").click()
    page.wait_for_url("**/runs/*")
    wait_for(evaluation.report_path.exists, 300)


@pytest.mark.timeout(900)
def test_a_newcomer_evaluates_and_a_night_survives_a_power_cut(tmp_path):
    home, port = Home(tmp_path / "My%20Results [1]"), free_port()
    site, evaluation = f"http://127.0.0.1:{port}", home.evaluation("first")
    shutil.copy(TASK_MODULE, tmp_path / "my_tasks.py")
    nightly = {"agents": {"mine": NIGHT}, "retries": 0}
    (tmp_path / "nightly.yaml").write_text(yaml.safe_dump(nightly))
    (tmp_path / ".env").write_text("DAGSTER_HOME=/of/another/project\n")
    command = ["ui", f"--port={port}", "--nightly=nightly.yaml", f"--output_path={home.root}"]
    variables = {"AW_FILES_PORT": str(free_port()), "XDG_CACHE_HOME": str(tmp_path / "cache")}

    with running_aw(tmp_path) as aw:
        ui = aw(*command, **variables)
        wait_for(lambda: site in ui.out or ui.process.poll() is not None, 300)
        sockets = [one for process in ui.survivors() for one in process.net_connections()]
        listening = [one.laddr for one in sockets if one.status == psutil.CONN_LISTEN]
        assert port in [address.port for address in listening]
        assert {address.ip for address in listening} == {"127.0.0.1"}

        with open_page() as page:
            page.goto(f"{site}{CODE}/schedules/nightly_mine")
            page.locator("label:has(input[type=checkbox])").first.click()
            page.locator("input[type=checkbox]:checked").first.wait_for(state="attached")
            evaluate_from_the_launchpad(page, site, evaluation)
            assert statuses_of(evaluation) == {"A": "passed", "B": "passed"}
            page.goto(f"{site}/assets/summary?view=partitions&partition=first")
            page.get_by_text("✅ Complete").first.wait_for()
            report = page.get_by_role("link", name="report.html").first.get_attribute("href")
            assert b"SayB" in fetch(report)[1]

        wait_for((tmp_path / "stalled").exists, 300)
        for process in ui.survivors():
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        wait_for(lambda: not ui.survivors())

        ui = aw(*command, **variables)
        (tonight, *_) = wait_for(lambda: list(home.root.glob("*/*-mine/report.html")), 300)
        night = home.evaluation(tonight.parent.name)
        assert statuses_of(night) == {"C": "passed", "D": "passed"}
        (link,) = (tmp_path / "cache" / "aw_pipeline" / "dagster").iterdir()
        with dg.DagsterInstance.from_config(str(link)) as instance:
            assert not instance.telemetry_enabled
            of_night = dg.RunsFilter(tags={"aw/night": night.name})
            wait_for(lambda: "aw/follow_up" in instance.get_runs(of_night)[0].tags)
            resumed, killed = instance.get_runs(of_night)
        assert killed.is_failure and resumed.tags["aw/follow_up"] == "complete"

        ui.process.kill()
        wait_for(lambda: not ui.survivors())
