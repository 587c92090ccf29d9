from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aw_pipeline.results.errors import ResultsError
from aw_pipeline.results.home import EvaluationDir, Home, check_name, default_name, name_from
from tests.results.sample_results import write_evaluation


def test_output_path_wins_over_the_variable_and_that_over_the_default(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("AW_HOME", raising=False)
    assert Home.locate().root == tmp_path / "aw_results"
    monkeypatch.setenv("AW_HOME", "elsewhere")
    assert Home.locate().root == tmp_path / "elsewhere"
    assert Home.locate("given").root == tmp_path / "given"
    assert Home.locate("~no-such-user").root == tmp_path / "~no-such-user"


@pytest.mark.parametrize("name", ["", "..", "../x", "a/b", "a|b", "_a", "a b", "a\n", "x" * 101])
def test_a_name_that_would_break_a_path_or_a_partition_is_refused(home, name):
    with pytest.raises(ResultsError, match="cannot name an evaluation"):
        home.evaluation(name)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(max_size=150))
def test_any_text_gives_a_valid_name(text):
    for name in (name_from(text), default_name(text, datetime(2026, 1, 2, tzinfo=UTC))):
        assert check_name(name) == name


def test_an_evaluation_is_found_in_any_letter_case_and_a_typo_gets_a_suggestion(home):
    with pytest.raises(ResultsError, match="No evaluations in"):
        home.existing("nightly")
    evaluation = write_evaluation(home, "nightly", {"A": [1]}, tables=False)
    assert home.existing("Nightly") == evaluation
    with pytest.raises(ResultsError, match="Did you mean 'nightly'"):
        home.existing("nigthly")


def test_a_checkpoint_folder_gives_its_home_and_name(home):
    assert EvaluationDir.at(home.root / "evaluations" / "x") == home.evaluation("x")
    with pytest.raises(ResultsError, match="not an evaluation's folder"):
        EvaluationDir.at(home.root)


def test_an_unwritable_home_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ResultsError, match=r"Cannot write results to .*--output_path"):
        Home.locate(tmp_path / "file" / "results").create()
