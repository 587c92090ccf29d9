"""Runs the examples of docs/tasks.md, and the commands that the page gives for them."""

import json
import pathlib
import re

import pytest

from aw_pipeline.cli.app import invoke
from aw_pipeline.runner import audit
from aw_pipeline.tasks import instances
from aw_pipeline.tasks.authoring import app_storage
from aw_pipeline.tasks.authoring.skeleton import task_module
from aw_pipeline.tasks.errors import TaskError
from aw_pipeline.tasks.registry import Registry

GUIDE = pathlib.Path(__file__).parents[2] / "docs" / "tasks.md"
CALENDAR = "com.simplemobiletools.calendar.pro"


def test_both_examples_pass_the_audit(tmp_path, capsys):
    examples = re.findall(r"```python\n(.*?)```", GUIDE.read_text(), re.DOTALL)
    (tmp_path / "guide_tasks.py").write_text("\n".join(examples))

    exit_code = invoke(
        [
            "audit",
            f"--task_module={tmp_path / 'guide_tasks.py'}",
            "--tasks=CalendarPlanVisit,MarkorJotErrand",
            "--format=json",
        ]
    )

    rows = json.loads(capsys.readouterr().out)
    assert [(row["result"], row["score"]) for row in rows] == [("ok", 1), ("ok", 0), ("ok", 0)] * 2
    assert "location 'Atlantis', not" in rows[2]["reason"]
    assert exit_code == 0


def test_a_skeleton_loads_and_its_audit_asks_for_a_solution(tmp_path, capsys):
    assert invoke(["inspect", CALENDAR, "--table=Events", "--skeleton"]) == 0
    (tmp_path / "row_draft.py").write_text(capsys.readouterr().out)

    exit_code = invoke(["audit", f"--task_module={tmp_path}/row_draft.py", "--tasks=AddEventsRow"])

    table = capsys.readouterr().out
    assert re.search(r"reference +MISS +-/20 +no reference solution", table)
    assert re.search(r"noop +ok +0 +1/20 +0 rows added, not 1", table)
    assert exit_code == 1


def test_an_app_without_tables_gets_a_file_task(env, tmp_path):
    package = app_storage.installed_package(env, "Markor")
    (tmp_path / "file_draft.py").write_text(
        task_module(package, app_storage.find_stores(env, package))
    )
    task = instances.create_task(Registry([f"{tmp_path}/file_draft.py"]).get("CreateTextFile"), 1)

    verdict = audit.play(task, audit.do_nothing, env).verdict

    assert verdict.reason.endswith(".txt in /storage/emulated/0/Documents/Markor")


def test_stores_show_tables_preferences_and_files(env):
    home = f"/data/data/{CALENDAR}"
    env.files.write_text(f"{home}/files/export.txt", "first\nsecond\n")
    env.files.write_text(f"{home}/shared_prefs/a.xml", '<map>\n <int name="n" value="1" />\n</map>')
    env.databases.execute(
        f"{home}/databases/events.db",
        "CREATE TABLE tags (word TEXT, icon BLOB); INSERT INTO tags VALUES ('a', x'00'), ('b', 2);",
    )

    stores = app_storage.find_stores(env, CALENDAR, sample_size=1)
    env.apps.restore_snapshot(CALENDAR)

    found = {(store.kind, store.table or store.path.removeprefix(home)): store for store in stores}
    assert found["sqlite", "tags"].size == 2
    assert found["sqlite", "tags"].sample == ({"word": "a", "icon": "<1 bytes>"},)
    assert found["files", "/files/export.txt"].sample == ("first",)
    assert found["preferences", "/shared_prefs/a.xml"].sample == ('<int name="n" value="1" />',)
    with pytest.raises(TaskError, match="Choose a table with --table: event_types, events, tags"):
        task_module(CALENDAR, stores)
    with pytest.raises(TaskError, match=f"Did you mean {CALENDAR}"):
        app_storage.installed_package(env, "com.simplemobiletools.calender.pro")
