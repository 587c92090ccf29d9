import base64
import io
import re

import pytest
from PIL import Image

from aw_pipeline.analysis.history import FlakyTask, read_history
from aw_pipeline.analysis.summary import summarize
from tests.results.sample_results import write_evaluation


def test_rates_by_group_and_effort_per_success(home):
    outcomes = {"ClockA": [1, 1], "ClockB": [1, 0], "Note": [0.5, "infra_error", None]}
    summary = summarize(write_evaluation(home, "run", outcomes, tables=False))
    assert {app: rate.value for app, rate in summary.by_app.items()} == {
        "clock": 0.75,
        "markor": 0.5,
    }
    assert list(summary.by_difficulty) == ["easy", "hard"]
    assert summary.by_tag["data_entry"] == summary.totals.rate
    assert [(r.k, r.any_pass.value, r.all_pass.value) for r in summary.repeats] == [
        (1, 0.5, 0.5),
        (2, 1, 0.5),
    ]
    assert summary.per_success.steps == pytest.approx(10 / 3)
    assert summary.per_success.cost_usd == pytest.approx(0.1 / 3)
    assert re.fullmatch(
        r"t3a on the simulator, native tasks: 66.7% \(95% CI .*, n=5 on 3 tasks\); "
        r"5 of 7 episodes scored, \d passed; doing nothing scores 0.0%",
        summary.headline,
    )


def test_markdown_holds_a_chart_and_keeps_names_as_text(home):
    text = summarize(write_evaluation(home, "run", {"A": [1]}, agent="<b>[x](y)")).markdown()
    assert r"\<b\>\[x\](y)" in text
    chart = base64.b64decode(re.search(r"base64,([^)]+)", text)[1])
    assert Image.open(io.BytesIO(chart)).format == "PNG"


def test_history_ranks_within_a_device_kind_and_finds_flaky_tasks(home):
    for night, (flaky, broken) in enumerate([(1, 1), (0, 1), (1, 1), (1, 0)]):
        outcomes = {"Always": [1, 0], "Flaky": [flaky], "Broken": [broken]}
        write_evaluation(home, f"night-{night}", outcomes, night=night)
    write_evaluation(home, "best", {"Always": [1]}, agent="m3a")
    write_evaluation(home, "real", {"Always": [0]}, night=9, device_kind="emulator")
    boards = read_history(home)
    assert [board.device_kind for board in boards] == ["emulator", "simulator"]
    t3a, m3a = list(boards.values())[1]
    assert (t3a.is_alike, m3a.is_alike) == (True, False)
    assert (m3a.agent, t3a.ranked.evaluation, len(t3a.nights)) == ("m3a", "night-3", 4)
    assert t3a.flaky == [FlakyTask("Flaky", flips=2, passed=3, scored=4)]
    assert list(t3a.heat_map) == ["Broken", "Flaky", "Always"]
    assert t3a.heat_map["Always"]["night-0"] == (0.5, 2, 1)

    write_evaluation(home, "spot-check", {"Flaky": [1]}, night=10)
    assert next(iter(read_history(home).values()))[0].ranked.evaluation == "night-3"
