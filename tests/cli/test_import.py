import dataclasses
import datetime
import gzip
import pathlib
import pickle

import numpy as np
import pytest

import aw_pipeline
from aw_pipeline.analysis.compare import compare
from aw_pipeline.cli.app import invoke
from aw_pipeline.results import inert_pickle, store
from aw_pipeline.results.errors import ResultsError
from aw_pipeline.results.home import Home
from aw_pipeline.tasks.instances import instance_seed
from tests.results.sample_results import planned, write_evaluation


@dataclasses.dataclass
class Element:
    text: str


@dataclasses.dataclass
class Touches:
    path: pathlib.Path

    def __reduce__(self):
        return pathlib.Path.touch, (self.path,)


def write_checkpoint(folder, task, score, protocol=4, **changes):
    row = {
        "goal": f"Do {task}.",
        "task_template": task,
        "instance_id": 0,
        "agent_name": "t3a_gpt4",
        "seed": instance_seed(30, task, 0),
        "is_successful": np.float64(score),
        "run_time": 60.0,
        "finish_dtime": datetime.datetime(2025, 5, 6, 7, 8, 9),  # noqa: DTZ001
        "episode_data": {
            "before_screenshot": [np.full((240, 108, 3), 90, np.uint8)],
            "before_element_list": [[Element("Save")]],
            "action_output": ['Reason: x\nAction: {"action_type": "click", "index": 0}'],
        },
    }
    folder.mkdir(exist_ok=True)
    content = gzip.compress(pickle.dumps([row | changes], protocol))
    (folder / f"{task}_0.pkl.gz").write_bytes(content)


def test_a_run_is_imported_without_running_it_and_pairs_with_ours(tmp_path, capsys):
    folder, home = tmp_path / "run", Home(tmp_path / "home")
    write_checkpoint(folder, "A", 1, aux_data=Touches(tmp_path / "ran"))
    write_checkpoint(folder, "B", 0, protocol=5)
    write_checkpoint(folder, "C", np.nan, exception_info="Traceback\nOops", episode_data=np.nan)
    (folder / "D_0.pkl.gz").write_bytes((folder / "A_0.pkl.gz").read_bytes()[:-40])
    flags = ["--name=old", f"--output_path={home.root}"]
    assert invoke(["import", str(folder), *flags]) == 1
    assert "D_0.pkl.gz" in capsys.readouterr().err
    assert not (tmp_path / "ran").exists()
    result = aw_pipeline.load("old", home.root)
    assert result.scores.status.tolist() == ["passed", "failed", "infra_error", "infra_error"]
    assert result.scores.video.count() == 2
    old = home.existing("old")
    assert store.read_steps(old, ("B", 0))[0].target_element == {"text": "Save"}
    assert store.read_manifest(old).seed == 30

    kind = {"suite_source": "upstream", "device_kind": "emulator"}
    new = write_evaluation(home, "new", {"A": [1], "B": [1]}, **kind)
    store.write_plan(new, [planned(task, seed=instance_seed(30, task, 0)) for task in "AB"])
    assert [change.task for change in compare(old, new).gained] == ["B"]
    assert invoke(["import", str(folder), *flags]) == invoke(["run", *flags]) == 2


def test_a_file_over_the_limit_is_refused(tmp_path, monkeypatch):
    write_checkpoint(tmp_path, "A", 1)
    monkeypatch.setattr(inert_pickle, "MAX_UNPACKED_BYTES", 20_000)
    with pytest.raises(ResultsError, match="over the limit"):
        inert_pickle.read_inert(tmp_path / "A_0.pkl.gz")
