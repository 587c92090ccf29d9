import contextlib
import json
import resource
import shutil
import subprocess
import sys

import duckdb
import pandas as pd
import pyarrow.parquet as pq
import pytest

from aw_pipeline.results import sql, store
from aw_pipeline.results.errors import DamagedFileError, ResultsError, WriteError
from aw_pipeline.results.home import TABLE_NAMES, Home
from aw_pipeline.results.records import Step
from aw_pipeline.results.schemas import SCHEMAS
from aw_pipeline.results.stored_steps import StoredStep
from aw_pipeline.results.tables import write_tables
from tests.results.sample_results import episode, planned, steps, write_evaluation

REWRITE_FOREVER = """
import sys
from aw_pipeline.results.home import Home
from aw_pipeline.results.tables import write_tables
while True:
    write_tables(Home.locate(sys.argv[1]).evaluation("run"))
    print(flush=True)
"""


def read(home, table):
    return pd.read_parquet(home.table_dir(table))


def test_pandas_and_duckdb_read_every_table_on_their_own(tmp_path):
    home = Home.locate(tmp_path)
    write_evaluation(home, "played", {"A": [1, 0], "B": [0.5]})
    write_evaluation(home, "unplayed", {"A": [None]})
    expected = {"evaluations": 2, "emulators": 2, "task_params": 4, "steps": 6, "scores": 4}
    for table in TABLE_NAMES:
        assert len(read(home, table)) == expected[table]
        count = duckdb.sql(f"SELECT count(*) FROM '{home.table_dir(table)}/*.parquet'").fetchall()
        assert count == [(expected[table],)]
        schema = pq.read_schema(home.evaluation("unplayed").table_path(table))
        assert schema.equals(SCHEMAS[table])
        assert schema.metadata[b"aw_format_version"] == b"2"
    assert str(read(home, "evaluations").started_at.dt.tz) == "UTC"


def test_agent_errors_count_against_the_rate_and_infra_errors_against_coverage(home):
    write_evaluation(home, "crashes", {"A": [1] + ["agent_error"] * 9})
    write_evaluation(home, "outage", {"A": [1] + ["infra_error"] * 9})
    rows = read(home, "evaluations")[["success_rate", "scored", "planned"]]
    assert rows.values.tolist() == [[0.1, 10, 10], [1, 1, 10]]


def test_unplayed_episodes_are_pending_rows(home):
    evaluation = write_evaluation(home, "run", {"A": [1, None]})
    scores = read(home, "scores")
    assert scores.status.tolist() == ["passed", "pending"]
    assert scores.score.isna().tolist() == [False, True]
    assert not write_tables(evaluation).complete
    store.write_episode(evaluation, episode("A", 1))
    assert write_tables(evaluation).complete


def test_the_plan_gives_the_floor_and_an_episode_gives_a_late_goal(home):
    evaluation = write_evaluation(home, "run", {"A": [1], "B": [0]})
    store.write_plan(evaluation, [planned("A", solved_at_start=True), planned("B", goal=None)])
    store.write_episode(evaluation, episode("B", goal="Press OK."))
    write_tables(evaluation)
    assert read(home, "task_params").goal.tolist() == ["Do A.", "Press OK."]
    assert read(home, "evaluations").noop_rate.tolist() == [0.5]


def test_a_step_gives_the_point_that_it_aimed_at(home):
    evaluation = write_evaluation(home, "run", {"A": [1]})
    drag = Step(step=2, action={"action_type": "drag", "x": 1, "y": 2, "to_x": 3, "to_y": 4})
    store.write_episode(evaluation, episode("A"), [*steps(), drag])
    write_tables(evaluation)
    points = read(home, "steps")[["x", "y", "to_x", "to_y"]].fillna(-1).values.tolist()
    assert points == [[300, 600, -1, -1], [-1, -1, -1, -1], [1, 2, 3, 4]]


def test_tables_are_readable_while_being_rewritten_and_after_a_kill(home):
    write_evaluation(home, "run", {"A": [1, 0, None]})

    def check_tables():
        for table in TABLE_NAMES:
            assert [path.name for path in home.table_dir(table).iterdir()] == ["run.parquet"]
        assert (len(read(home, "scores")), len(read(home, "steps"))) == (3, 4)

    command = [sys.executable, "-c", REWRITE_FOREVER, str(home.root)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as writer:
        try:
            for _ in range(15):
                assert writer.stdout.readline()
                check_tables()
        finally:
            writer.kill()
    check_tables()
    assert write_tables(home.evaluation("run")).planned == 3


@contextlib.contextmanager
def full_disk():
    """The kernel fails each write beyond a file's first bytes, as it does when space runs out."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_full_disk_is_named_and_spoils_nothing(home):
    evaluation = write_evaluation(home, "run", {"A": [1]})
    before = {path: path.read_bytes() for path in home.root.rglob("*") if path.is_file()}
    with pytest.raises(WriteError, match=r"run\.parquet: File too large"), full_disk():
        write_tables(evaluation)
    with pytest.raises(WriteError, match=r"A_0\.jsonl\.gz: File too large"), full_disk():
        store.write_episode(evaluation, episode("A", outcome=0), steps())
    assert {path: path.read_bytes() for path in home.root.rglob("*") if path.is_file()} == before


def test_each_table_is_a_view(home):
    write_evaluation(home, "run", {"A": [1, 0]})
    joined = "SELECT goal, sum(score) AS s FROM scores JOIN task_params USING (task, instance)"
    assert sql.query(home, f"{joined} GROUP BY goal").to_pylist() == [{"goal": "Do A.", "s": 1}]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("SELEC 1", "syntax error"),
        ("SELECT * FROM score", "The tables are evaluations"),
        ("SELECT scor FROM scores", '"scor" not found'),
        ("SELECT task::INT FROM scores", "Could not convert"),
        (" ; ", "empty"),
    ],
)
def test_bad_sql_gives_one_line(home, query, cause):
    write_evaluation(home, "run", {"A": [1]})
    with pytest.raises(ResultsError, match=cause) as raised:
        sql.query(home, query)
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize(
    "damage", [lambda data: data[:900], lambda data: data[:20] + b"x" * 900 + data[920:]]
)
def test_an_empty_home_and_a_damaged_table_are_named(home, damage):
    with pytest.raises(ResultsError, match="No evaluations in"):
        sql.query(home, "SELECT 1")
    write_evaluation(home, "first", {"A": [1]})
    path = write_evaluation(home, "second", {"A": [1]}).table_path("scores")
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(DamagedFileError, match=r"second\.parquet is damaged.*aw report second"):
        sql.query(home, "SELECT * FROM scores")


def test_a_renamed_folder_counts_once_and_a_deleted_one_keeps_its_tables(home):
    deleted = write_evaluation(home, "deleted", {"A": [1]}, night=1)
    shutil.rmtree(deleted.path)
    write_evaluation(home, "old", {"A": [1]}).path.rename(home.evaluation("new").path)
    write_tables(home.evaluation("new"))
    for table in TABLE_NAMES:
        assert set(read(home, table).evaluation) == {"deleted", "new"}


def test_every_field_of_a_step_reaches_the_table(home):
    assert set(StoredStep.__struct_fields__) == set(Step.model_fields)
    evaluation = write_evaluation(home, "run", {"A": [1, 1]})
    step = Step(step=0, prompt='[{"role":"user"}]', extra='{"é":1}', ui_elements=[{"text": "é\n"}])
    store.write_episode(evaluation, episode("A", 0), [step])
    odd = Step(step=0, ui_elements=[{"progress": float("nan")}])
    store.write_episode(evaluation, episode("A", 1), [odd])
    write_tables(evaluation)
    first, second = read(home, "steps").itertuples()
    assert (first.prompt, first.extra) == (step.prompt, step.extra)
    assert json.loads(first.ui_elements) == step.ui_elements
    assert json.loads(second.ui_elements) == [{"progress": None}]
