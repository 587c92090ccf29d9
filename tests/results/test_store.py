import json
import math
import subprocess
import sys

import pytest

from aw_pipeline.results import store
from aw_pipeline.results.errors import DamagedFileError, ResultsError
from aw_pipeline.results.records import MAX_PROMPT_CHARS, Episode, EpisodeKey, Step
from tests.results.sample_results import episode, frames, steps, write_evaluation

KEY = EpisodeKey("A", 0)


@pytest.fixture
def evaluation(home):
    return write_evaluation(home, "run", {"A": [1]}, tables=False)


def test_an_episode_comes_back_with_its_steps_and_totals(evaluation):
    written = store.write_episode(evaluation, episode("A", earlier_cost_usd=0.5), steps())
    assert store.read_episode(evaluation, KEY) == written
    assert store.read_steps(evaluation, KEY) == steps()
    assert (written.n_steps, written.input_tokens, written.cost_usd) == (2, 200, 0.52)


def test_an_unknown_cost_is_null_not_zero(evaluation):
    written = store.write_episode(evaluation, episode("A"), [Step(step=0, input_tokens=5)])
    assert (written.input_tokens, written.output_tokens, written.cost_usd) == (5, None, None)


def test_a_resume_leaves_only_scored_episodes_alone(home):
    outcomes = {"A": [1, 0, "agent_error", "skipped", "infra_error", None]}
    evaluation = write_evaluation(home, "run", outcomes, tables=False)
    assert store.completed_keys(evaluation) == {("A", 0), ("A", 1), ("A", 2)}


def test_whatever_an_agent_says_can_be_stored(evaluation):
    step = Step(
        step=0,
        reasoning="broken \ud800\r\n\u2028\x00",
        model_reply="x" * (2 * MAX_PROMPT_CHARS),
        ui_elements=[{"text": "\udfff", "metadata": {"odd": b"bytes"}}],
        cost_usd=math.nan,
        input_tokens=10**30,
    )
    store.write_episode(evaluation, episode("A"), [step])
    (stored,) = store.read_steps(evaluation, KEY)
    assert stored.reasoning == "broken ?\r\n\u2028\x00"
    assert stored.model_reply.endswith("[cut]")
    assert (stored.cost_usd, stored.input_tokens) == (None, None)


@pytest.mark.parametrize(
    ("status", "score"), [("infra_error", 0), ("failed", None), ("failed", -1)]
)
def test_a_score_must_fit_its_status(status, score):
    with pytest.raises(ValueError, match="score"):
        Episode(task="A", instance=0, status=status, score=score)


def test_playing_an_episode_again_drops_the_earlier_pictures(evaluation):
    store.write_episode(evaluation, episode("A"), steps(), frames([0, 9], keep_frames=True))
    evaluation.videos_dir.mkdir()
    evaluation.video_path(KEY).write_bytes(b"earlier")
    store.write_episode(evaluation, episode("A", outcome=0), steps()[:1], frames([0]))
    assert list(evaluation.videos_dir.iterdir()) == []
    assert list(evaluation.frames_dir.iterdir()) == [evaluation.small_frames_path(KEY)]


def test_frames_that_cannot_be_saved_do_not_cost_the_score(evaluation, caplog):
    evaluation.frames_dir.write_text("in the way")
    store.write_episode(evaluation, episode("A", outcome=0.5), steps(), frames([0]))
    assert store.read_episode(evaluation, KEY).score == 0.5
    assert "may have no video" in caplog.text


@pytest.mark.parametrize("kept", [0, 5, 40])
def test_a_cut_off_episode_is_named_with_its_remedy(evaluation, kept):
    path = evaluation.episode_path(KEY)
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(DamagedFileError, match=r"A_0\.jsonl\.gz is damaged\. Delete it"):
        store.completed_keys(evaluation)


def test_files_that_passed_through_a_windows_editor_still_read(evaluation):
    before = store.read_manifest(evaluation), list(store.read_plan(evaluation))
    for path in (evaluation.manifest_path, evaluation.plan_path):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert (store.read_manifest(evaluation), list(store.read_plan(evaluation))) == before


def test_a_newer_format_is_refused(evaluation):
    evaluation.manifest_path.write_text(json.dumps({"format_version": 99}))
    with pytest.raises(ResultsError, match=r"format version 99.*Upgrade"):
        store.read_manifest(evaluation)


def test_what_a_worker_imports_is_light():
    code = "from aw_pipeline.results import store, totals, video; import sys; print(*sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", code], text=True, timeout=60)
    assert "aw_pipeline.results.store" in output.split()
    assert not {"pyarrow", "pandas", "duckdb", "scipy"} & set(output.split())
