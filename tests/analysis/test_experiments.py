"""Variants, sweeps, and comparisons of several evaluations."""

import json
import zipfile

import pytest

from aw_pipeline.analysis.export import export
from aw_pipeline.analysis.history import read_history
from aw_pipeline.analysis.ranking import holm
from aw_pipeline.cli.app import invoke
from aw_pipeline.results import sql
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.config.sweep import expand_sweep
from aw_pipeline.runner.errors import UsageError
from tests.cli.aw_process import running_aw
from tests.results.sample_results import write_evaluation
from tests.runner.samples import PUPPET, TASK_MODULE


def outcomes(passed, total=12):
    return {f"T{number}": [int(number < passed)] for number in range(total)}


def printed(capsys, home, *arguments, exit_code=0):
    assert invoke([*arguments, "--output_path", str(home.root)]) == exit_code
    return capsys.readouterr().out


def test_two_variants_in_turn_are_two_rows_and_nothing_is_flaky_or_worse(home):
    for night, mode in enumerate(["good", "bad"] * 2):
        spec = {"agent_settings": {"mode": mode}}
        scores = outcomes(12 * (mode == "good"))
        write_evaluation(home, f"n{night}", scores, night=night, spec=spec, spec_hash=mode)
    [variants] = read_history(home).values()
    assert [(one.variant, one.flaky, one.comparison.regressed) for one in variants] == [
        ("t3a · mode=good", [], False),
        ("t3a · mode=bad", [], False),
    ]


def test_only_like_is_ranked_and_a_spot_check_hides_no_regression(home):
    write_evaluation(home, "before", outcomes(12), model="wide")
    write_evaluation(home, "after", outcomes(4), model="wide", night=1)
    write_evaluation(home, "spot", outcomes(1, 1), model="wide", night=2)
    write_evaluation(home, "rival", outcomes(5), model="rival")
    write_evaluation(home, "half", outcomes(3, 6), model="half", night=3)
    [variants] = read_history(home).values()
    assert [(one.model, one.is_alike) for one in variants] == [
        ("rival", True),
        ("wide", True),
        ("half", False),
    ]
    assert variants[1].comparison.regressed


def test_holm_steps_down_and_never_falls():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])


def test_several_comparisons_are_corrected_and_fit_a_paper(home, capsys):
    for name, passed in {"a": 12, "b": 6, "c": 11}.items():
        write_evaluation(home, name, outcomes(passed), model="50%_|\\input")
    printed(capsys, home, "compare", "a", "b", "--fail_on_regression", exit_code=1)
    rows = printed(capsys, home, "compare", "a", "b", "c", "--fail_on_regression", "--format=json")
    assert [row["p_holm"] for row in json.loads(rows)] == [None, 2 * 2 / 64, 1]
    latex = printed(capsys, home, "compare", "a", "b", "--format=latex")
    assert r"50\%\_\textbar{}\textbackslash{}input" in latex and "& -50.0 &" in latex
    assert r"50%\_\|\\input" in printed(capsys, home, "compare", "a", "b", "--format=markdown")


def test_a_leaderboard_row_says_why_it_is_not_comparable(home, capsys):
    write_evaluation(home, "ours", outcomes(6))
    write_evaluation(
        home, "real", outcomes(58, 116), suite_source="upstream", device_kind="emulator"
    )
    ours, real = json.loads(printed(capsys, home, "report", "--leaderboard", "--format=json"))
    assert not ours["comparable"] and "simulator" in ours["note"] and "12 tasks" in ours["note"]
    assert (real["comparable"], real["success_rate_pass_at_1"]) == (True, 50)


def test_a_renamed_folder_counts_once_and_an_export_keeps_its_comparison(home, tmp_path, capsys):
    write_evaluation(home, "a", outcomes(12))
    write_evaluation(home, "b", outcomes(0), night=1).path.rename(home.evaluation("c").path)
    printed(capsys, home, "report")
    assert sql.query(home, "SELECT count(*) AS n FROM evaluations").to_pylist() == [{"n": 2}]
    export(home.evaluation("c"), tmp_path / "c.zip")
    with zipfile.ZipFile(tmp_path / "c.zip") as archive:
        archive.extractall(tmp_path / "unpacked")
    assert "Worse than a" in printed(capsys, type(home)(tmp_path / "unpacked"), "report", "c")


@pytest.mark.parametrize("sweeps", [["x"], ["x=1,,2"], ["name=a,b"], ["x=1,1"], ["parallel=1,0"]])
def test_a_bad_sweep_is_refused(sweeps):
    with pytest.raises(UsageError):
        expand_sweep(Settings(), sweeps)


def test_a_sweep_ends_in_one_table(tmp_path):
    with running_aw(tmp_path) as aw:
        flags = [f"--agent_name={PUPPET}", f"--task_module={TASK_MODULE}", "--tasks=SayA"]
        run = aw("run", "--name=s", "--sweep=A=false,raise", "--format=json", *flags).expect(0)
    assert [(row["evaluation"], row["success_rate"]) for row in json.loads(run.out)] == [
        ("s-1-false", 1),
        ("s-2-raise", 0),
    ]
