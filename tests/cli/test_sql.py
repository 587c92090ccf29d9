import json
import shutil

import pytest

from aw_pipeline.cli.app import invoke


@pytest.fixture(autouse=True)
def _stored_results(tmp_path, monkeypatch, pytestconfig):
    shutil.copytree(pytestconfig.rootpath / "tests/results/format_v1/home", tmp_path / "results")
    monkeypatch.setenv("AW_HOME", str(tmp_path / "results"))


def test_columns_of_one_name_and_times_survive(capsys):
    query = "SELECT 1 AS n, 2 AS n, started_at FROM evaluations"
    assert invoke(["sql", query, "--format", "json"]) == 0
    (row,) = json.loads(capsys.readouterr().out)
    assert row.pop("started_at").endswith("+00:00")
    assert list(row.values()) == [1, 2]


def test_bad_sql_is_one_line(capsys):
    assert invoke(["sql", "SELECT * FROM scoers"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "scoers" in line and "scores" in line


def test_a_value_that_python_cannot_hold_is_named(capsys):
    assert invoke(["sql", "SELECT 'infinity'::timestamp"]) == 2
    assert "Cast it to VARCHAR" in capsys.readouterr().err
