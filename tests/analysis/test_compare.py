import pytest

from aw_pipeline.analysis.compare import Change, IncomparableError, check_regression, compare
from aw_pipeline.results import store
from tests.results.sample_results import planned, write_evaluation

GOOD = {f"T{n}": [1] for n in range(8)}
BAD = {f"T{n}": [float(n == 0)] for n in range(8)}


def write(home, name, outcomes, **changes):
    return write_evaluation(home, name, outcomes, tables=False, **changes)


def test_only_instances_that_both_scored_are_paired(home):
    a = write(home, "a", {"X": [1, 1], "Y": [0], "Z": [1], "OnlyA": [1]})
    b = write(home, "b", {"X": [0, 1], "Y": [1], "Z": ["infra_error"]}, agent="m3a")
    comparison = compare(a, b)
    assert (comparison.pairs, comparison.unpaired_a, comparison.unpaired_b) == (3, 2, 0)
    assert comparison.difference.value == (-0.5 + 1) / 2
    assert comparison.lost == (Change("X", 0, 1, 0),)
    assert comparison.gained == (Change("Y", 0, 0, 1),)
    assert comparison.other_differences == {"agent_name": ("t3a", "m3a")}


def test_an_instance_with_other_params_is_another_instance(home):
    a, b = write(home, "a", {"X": [1, 1]}), write(home, "b", {"X": [0, 0]})
    store.write_plan(b, [planned("X", 0, seed=30), planned("X", 1, seed=31, params={"n": "new"})])
    assert compare(a, b).pairs == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"device_kind": "emulator"}, "device_kind is simulator in one and emulator"),
        ({"suite_source": "upstream"}, "suite_source is native in one and upstream"),
        ({"seed": 99}, "no scored instance in common. Their seeds are 30 and 99"),
    ],
)
def test_unlike_evaluations_are_refused(home, change, cause):
    with pytest.raises(IncomparableError, match=cause):
        compare(write(home, "a", {"X": [1]}), write(home, "b", {"X": [1]}, **change))


def test_of_seven_nights_only_the_one_that_got_worse_is_flagged(home):
    week = [GOOD, GOOD, GOOD | {"T3": [0]}, GOOD, BAD, BAD, GOOD]
    nights = [write(home, f"night-{n}", tasks, night=n) for n, tasks in enumerate(week, 1)]
    verdicts = [check_regression(night) for night in nights]
    assert [n for n, verdict in enumerate(verdicts, 1) if verdict.regressed] == [5]
    assert verdicts[0].description.startswith("No earlier evaluation")
    assert verdicts[4].description.startswith("Worse than night-4: -87.5 points")
    assert verdicts[4].description.endswith("Lost on T1, T2, T3, T4, T5 and 2 more.")
    assert verdicts[6].description.startswith("Better than night-6")


@pytest.mark.parametrize("old_phone", [{"device_version": "1"}, {"format_version": 1}])
def test_another_version_of_the_phone_is_named(home, old_phone):
    old = write(home, "old", GOOD, night=1, **{"device_version": None, **old_phone})
    new = write(home, "new", BAD, night=2, device_version="2")
    assert next(iter(compare(old, new).other_differences.items())) == ("device_version", ("1", "2"))
    assert check_regression(new).description.endswith("version changed from 1 to 2.")
    assert "device_version" not in compare(new, new).other_differences


def test_the_baseline_is_the_last_full_evaluation_of_the_same_agent(home):
    write(home, "baseline", GOOD, night=1)
    write(home, "spot-check", {"T0": [1]}, night=2)
    write(home, "other-agent", BAD, night=3, agent="m3a")
    write(home, "other-model", BAD, night=4, model="small")
    write(home, "other-variant", BAD, night=5, spec_hash="different")
    write(home, "damaged", BAD, night=6).manifest_path.write_text("{")
    assert check_regression(write(home, "tonight", BAD, night=7)).comparison.a == "baseline"
    changed = write(home, "new-prompt", BAD, night=8, spec_hash="new")
    assert check_regression(changed).comparison.a == "tonight"
