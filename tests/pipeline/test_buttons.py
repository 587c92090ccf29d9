"""The buttons beside the main path, under plain `dagster dev`, in headless Chromium."""

import json
import shutil
import signal
import urllib.request

import dagster as dg
import pytest
import yaml

from aw_pipeline.results.home import Home
from tests.cli.aw_process import running_aw
from tests.pipeline.browser import CODE, EDITORS, fetch, free_port, open_page
from tests.runner.samples import PUPPET, TASK_MODULE, episodes_of, statuses_of, wait_for

STALE_STATUS = """query($asset: String!, $keys: [String!]) {
  assetNodeOrError(assetKey: {path: [$asset]}) {
    ... on AssetNode { staleStatusByPartition(partitions: $keys) } } }"""


class Dagster:
    """One browser tab on a running server, and the same history read from outside."""

    def __init__(self, page, site, instance):
        self.page, self.site, self.instance = page, site, instance

    def click(self, name):
        self.page.get_by_role("button", name=name).last.click()

    def choose_partition(self, name):
        self.page.get_by_text("Select a partition or create one").click()
        self.page.locator(f"label [data-tooltip={name}]").click()
        self.page.get_by_text("Launch runs to materialize").click()

    def terminate(self, run):
        self.page.goto(f"{self.site}/runs/{run.run_id}")
        self.click("Terminate")
        self.page.get_by_role("dialog").get_by_role("button", name="Terminate").click()
        wait_for(lambda: self.instance.get_run_by_id(run.run_id).is_finished)
        assert self.instance.get_run_by_id(run.run_id).status.name == "CANCELED"

    def latest_run(self, partition):
        runs = self.instance.get_runs(dg.RunsFilter(tags={"dagster/partition": partition}))
        return runs[0] if runs else None

    def stale_status(self, asset, keys):
        body = json.dumps({"query": STALE_STATUS, "variables": {"asset": asset, "keys": keys}})
        headers = {"Content-Type": "application/json"}
        request = urllib.request.Request(f"{self.site}/graphql", body.encode(), headers)
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(request, timeout=60) as reply:
            return set(json.load(reply)["data"]["assetNodeOrError"]["staleStatusByPartition"])


def attempts(evaluation):
    return [episode.attempts for episode in episodes_of(evaluation).values()]


def terminate_and_re_execute_a_run_of_the_terminal(ui, run, evaluation, folder):
    wait_for((folder / "stalled").exists, 300)
    first = ui.latest_run(evaluation.name)
    ui.terminate(first)
    run.expect(130)
    assert statuses_of(evaluation) == {"A": "failed", "B": "pending", "C": "pending"}
    ui.page.goto(f"{ui.site}/runs/{first.run_id}")
    ui.click("Re-execute all")
    wait_for(lambda: ui.latest_run(evaluation.name).is_success, 300)
    assert ui.latest_run(evaluation.name).parent_run_id == first.run_id
    assert statuses_of(evaluation) == {"A": "failed", "B": "passed", "C": "passed"}


def materialize_the_whole_graph(ui, complete, new):
    """`new` has fewer tasks. One backfill has one config, which the complete one must fit."""
    before = attempts(complete)
    backfills = []
    for evaluation in (complete, new):
        ui.page.goto(f"{ui.site}{CODE}/asset-groups/android_world")
        ui.click("Materialize all")
        if evaluation is new:
            ui.page.get_by_text("Add a partition").click()
            ui.page.get_by_role("textbox", name="name").fill(new.name)
            ui.click("Save")
            ui.page.get_by_text("Config", exact=True).click()
            ui.click("Add config")
            fields = {"tasks": "SayA", "task_module": TASK_MODULE, "parallel": ""}
            released_shape = {"resources": {"evaluations": {"config": fields}}}
            ui.page.get_by_text("No errors").wait_for()
            ui.page.evaluate(
                f"text => {EDITORS}.at(-1).setValue(text)", yaml.safe_dump(released_shape)
            )
            ui.page.get_by_text("evaluations", exact=True).first.wait_for()
            ui.click("Save config")
        else:
            ui.choose_partition(complete.name)
        ui.click("Launch backfill")
        backfills.append(evaluation.name)
        wait_for(lambda: len(ui.instance.get_backfills()) == len(backfills))

    def statuses():
        return {backfill.status.name for backfill in ui.instance.get_backfills()}

    wait_for(lambda: "REQUESTED" not in statuses(), 400)
    assert statuses() == {"COMPLETED_SUCCESS"}
    assert attempts(complete) == before
    assert statuses_of(new) == {"A": "passed"} and attempts(new) == [1]
    cells = [f"{name}|Say{letter}" for name in backfills for letter in "ABC"]
    assert ui.stale_status("task_result", cells) == {"FRESH"}
    for asset in ("episodes", "videos", "scores", "summary"):
        assert ui.stale_status(asset, backfills) == {"FRESH"}, asset


def replay_a_cell_and_terminate_another(ui, evaluation, folder):
    def materialize(task):
        key = f"{evaluation.name}%7C{task}"
        ui.page.goto(f"{ui.site}/assets/task_result?view=partitions&partition={key}")
        ui.page.get_by_text("❌ failed" if task == "SayA" else "✅ passed").first.wait_for()
        video = ui.page.get_by_role("link", name=f"{task}_0.mp4").get_attribute("href")
        assert wait_for(lambda: fetch(video, Range="bytes=4-7")[1]) == b"ftyp"
        ui.click("Materialize")
        ui.click("Launch 1 run")

    before, report = episodes_of(evaluation), evaluation.report_path.stat().st_mtime_ns
    (folder / "stalled").rename(folder / "stall")
    materialize("SayB")
    wait_for((folder / "stalled").exists, 300)
    ui.terminate(ui.instance.get_runs(limit=1)[0])
    assert episodes_of(evaluation) == before and evaluation.video_path(("SayB", 0)).exists()

    materialize("SayA")
    wait_for(lambda: evaluation.report_path.stat().st_mtime_ns > report, 300)
    assert statuses_of(evaluation)["A"] == "passed" and attempts(evaluation)[0] == 2


@pytest.mark.timeout(1200)
def test_each_button_keeps_results_and_plays_only_what_it_must(tmp_path, pytestconfig):
    home, port = Home(tmp_path / "aw_results"), free_port()
    site, big = f"http://127.0.0.1:{port}", home.evaluation("big")
    shutil.copy(pytestconfig.rootpath / "workspace.yaml", tmp_path)
    (tmp_path / "stall").touch()
    variables = {"AW_FILES_PORT": str(free_port())}
    # `dagster dev` would inherit an ignored SIGINT, and then ignore SIGTERM as well.
    signal.signal(signal.SIGINT, signal.default_int_handler)

    with running_aw(tmp_path) as aw, open_page() as page:
        line = aw(module="aw_pipeline.pipeline.dagster_home").expect(0).out
        (tmp_path / ".env").write_text(line)
        server = aw("dev", f"--port={port}", module="dagster", **variables)
        run = aw(
            *("run", "--name=big", f"--agent_name={PUPPET}", f"--task_module={TASK_MODULE}"),
            *("--tasks=SayA,SayB,SayC", "--agent_settings=B=stall_when_told"),
            SAMPLE_WRONG="A",
            **variables,
        )
        wait_for(lambda: fetch(site)[0] == 200 or server.process.poll() is not None, 300)
        with dg.DagsterInstance.from_config(str(home.dagster_dir)) as instance:
            ui = Dagster(page, site, instance)
            try:
                terminate_and_re_execute_a_run_of_the_terminal(ui, run, big, tmp_path)
                materialize_the_whole_graph(ui, big, home.evaluation("small"))
                replay_a_cell_and_terminate_another(ui, big, tmp_path)
            finally:
                page.screenshot(path=tmp_path / "last_page.png")
        server.process.terminate()
        wait_for(lambda: not server.survivors())
