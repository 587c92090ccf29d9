"""A results folder of each format version must stay usable. Never write a fixture anew.

Each is `aw run` with noop on two instances, less the second episode and with its tables rebuilt.
"""

import base64
import gzip
import re
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pandas as pd
import pytest

from aw_pipeline.cli.app import invoke
from aw_pipeline.results import sql, store
from aw_pipeline.results.home import Home
from aw_pipeline.results.schemas import SCHEMAS
from tests.results.sample_results import write_evaluation

FIXTURE = Path(__file__).parent / "format_v1"


@pytest.mark.parametrize("fixture", ["format_v1", "format_v2"])
def test_a_stored_folder_opens_resumes_and_is_reported_on(tmp_path, capsys, fixture):
    shutil.copytree(FIXTURE.with_name(fixture), tmp_path, dirs_exist_ok=True)
    home = Home.locate(tmp_path / "home")
    evaluation = home.existing("stored")
    first_episode = evaluation.episode_path(("WifiStaysOn", 0)).read_bytes()
    assert sql.query(home, "SELECT status FROM scores").to_pydict() == {
        "status": ["passed", "pending"]
    }

    began_on = store.read_manifest(evaluation).device_version or "1"
    aw = [sys.executable, "-c", "from aw_pipeline.cli import main; main()"]
    resume = [*aw, "run", "--checkpoint_dir", evaluation.path]
    done = subprocess.run(resume, cwd=tmp_path, capture_output=True, text=True, timeout=240)
    assert done.returncode == 0, done.stderr
    said = " ".join((done.stdout + done.stderr).split())
    assert f"began on device version {began_on} and goes on with version 2," in said
    assert store.read_manifest(evaluation).device_version == f"{began_on}+2"
    scores = pd.read_parquet(home.table_dir("scores"))
    assert scores.status.tolist() == ["passed", "passed"]
    assert all((home.root / video).is_file() for video in scores.video)
    assert evaluation.episode_path(("WifiStaysOn", 0)).read_bytes() == first_episode

    evaluation.report_path.unlink()
    assert invoke(["report", "stored", "--output_path", str(home.root)]) == 0
    assert "2 of 2 episodes scored" in capsys.readouterr().out
    packed = re.findall(r'id="episodes:[^>]*>([^<]*)', evaluation.report_path.read_text("utf-8"))
    assert any(b"Leave Wi-Fi on." in gzip.decompress(base64.b64decode(one)) for one in packed)


@pytest.mark.parametrize("new_name", ["after-by-name", "written-last"])
@pytest.mark.parametrize("keeps_records", [True, False])
def test_both_formats_read_whole_in_one_folder(tmp_path, new_name, keeps_records):
    home = Home.locate(shutil.copytree(FIXTURE / "home", tmp_path / "home"))
    if not keeps_records:
        shutil.rmtree(home.evaluation("stored").path)
    assert sql.query(home, "SELECT variant FROM evaluations").to_pydict() == {"variant": [None]}
    write_evaluation(home, new_name, {"A": [0]})

    for table, schema in SCHEMAS.items():
        by_duckdb = duckdb.sql(f"FROM '{home.table_dir(table)}/*.parquet'").df()
        for rows in (pd.read_parquet(home.table_dir(table)), by_duckdb):
            assert list(rows.columns) == schema.names
            assert set(rows.evaluation) == {"stored", new_name}
    variants = dict(
        sql.query(home, "SELECT evaluation, variant FROM evaluations").to_pandas().values
    )
    assert variants[new_name] == "t3a"
    assert variants["stored"] == "noop" if keeps_records else pd.isna(variants["stored"])
    assert pd.read_parquet(home.table_dir("scores")).failure_kind.count() == 1
