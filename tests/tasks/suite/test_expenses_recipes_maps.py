"""Results that are easy to misjudge, and fair instances, in Pro Expense, Broccoli and OsmAnd."""

import collections
import dataclasses
import itertools

import pytest

from aw_pipeline.runner import audit
from aw_pipeline.tasks import instances
from aw_pipeline.tasks.registry import Registry
from aw_pipeline.tasks.suite.expense import rows as expenses
from aw_pipeline.tasks.suite.expense.solutions import add_expenses
from aw_pipeline.tasks.suite.osmand import tasks as maps
from aw_pipeline.tasks.suite.osmand.places import PLACES
from aw_pipeline.tasks.suite.recipe import rows as recipes
from aw_pipeline.tasks.text_match import fuzzy_match

REGISTRY = Registry()
SCHAAN = "Schaan, Liechtenstein"


def draw(name, seed=1):
    return instances.create_task(REGISTRY.get(name), seed)


def tables(name):
    """The params, targets and noise of 200 instances."""
    for seed in range(200):
        params = draw(name, seed).params
        yield params, params["row_objects"], params["noise_row_objects"]


def named(*prefixes):
    return [task.name for task in REGISTRY.tasks if task.name.startswith(prefixes)]


@pytest.fixture
def begin(env):
    begun = []

    def set_up(task):
        begun.append(task)
        instances.set_up(task, env)
        return task

    yield set_up
    for task in begun:
        task.tear_down(env)


def gpx(body):
    return f'<gpx xmlns="http://www.topografix.com/GPX/1/1">{body}</gpx>'


def point(tag, lat, lon):
    return f'<{tag} lat="{lat}" lon="{lon}"><name>{SCHAAN}</name></{tag}>'


def test_an_expense_note_copied_with_its_mark_passes(env):
    task = draw("ExpenseAddMultipleFromMarkor")
    as_shown = [expenses.marked(row) for row in task.params["row_objects"]]
    assert all(row.note in task.params["note_text"] for row in as_shown)

    assert audit.play(task, lambda screen: add_expenses(screen, as_shown), env).verdict == 1


@pytest.mark.parametrize(("typed", "score"), [("350 g lamb, cumn", 1), ("950 g lamb, cumin", 0)])
def test_a_recipe_may_be_misspelt_but_not_have_another_quantity(env, begin, typed, score):
    task = draw("RecipeAddSingleRecipe")
    recipe = dataclasses.replace(task.params["row_objects"][0], ingredients="350 g lamb, cumin")
    task.params["row_objects"] = [recipe]

    begin(task).add_rows([dataclasses.replace(recipe, ingredients=typed)], env)

    assert instances.check(task, env) == score


def test_a_favorite_counts_by_its_position_and_only_without_strays(env, begin):
    task = begin(maps.OsmAndFavorite({"location": SCHAAN}))

    def verdict(content):
        env.files.write_text(maps.FAVORITES, content)
        return instances.check(task, env)

    assert verdict(gpx(point("wpt", *PLACES[SCHAAN]))) == 1
    assert "0.00000, 9.51031" in verdict(gpx(point("wpt", 0, 9.51031))).reason
    assert verdict(gpx("".join(point("wpt", *place) for place in PLACES.values()))) == 0
    assert verdict("<gpx") == 0


def test_a_marker_that_was_taken_off_the_map_does_not_count(env):
    task = maps.OsmAndMarker({"location": SCHAAN})

    def remove(screen):
        yield screen.tap("Map")
        yield screen.tap("Mark passed")

    assert audit.play(task, task.solution_then(remove), env).verdict.reason == "no marker was saved"


def test_a_track_may_have_points_between_its_stops_and_a_broken_file_beside_it(env, begin):
    first, between, last = list(PLACES)[:3]
    task = begin(maps.OsmAndTrack({"waypoints": [first, last]}))
    env.files.write_text(f"{maps.TRACKS}/a.gpx", "")
    assert instances.check(task, env) == 0

    points = "".join(point("trkpt", *PLACES[name]) for name in (first, between, last))
    env.files.write_text(f"{maps.TRACKS}/b.gpx", gpx(f"<trk><trkseg>{points}</trkseg></trk>"))
    assert instances.check(task, env) == 1


def test_no_expense_name_can_be_taken_for_another():
    for one, other in itertools.permutations([name.lower() for name, _ in expenses.NAMES], 2):
        assert one not in other
        assert not fuzzy_match(one, other)


@pytest.mark.parametrize("name", named("Expense", "Recipe"))
def test_the_goal_singles_out_the_targets(name):
    for _, targets, noise in tables(name):
        everything = [*targets, *noise]
        if "Duplicate" in name:
            # By what an entry's form holds: a different date alone would be a matter of opinion.
            shown = collections.Counter(dataclasses.astuple(row)[:4] for row in everything)
            assert [count for count in shown.values() if count > 1] == [2]
            assert targets[0] == targets[1]
        else:
            assert len({dataclasses.astuple(row)[0] for row in everything}) == len(everything)


def test_an_ingredient_is_mentioned_by_the_targets_and_nowhere_else():
    for params, targets, noise in tables("RecipeDeleteMultipleRecipesWithConstraint"):
        word = params["ingredient"]
        assert [word in row.directions.replace(".", " ").split() for row in targets] == [True] * 3
        assert not [row for row in noise if word.rstrip("s") in repr(row).lower()]


def test_only_the_targets_are_marked_in_the_expense_note():
    for params, targets, _ in tables("ExpenseAddMultipleFromMarkor"):
        listed = expenses.read_expenses(params["note_text"])
        marked = {(row.name, row.amount) for row in listed if "reimburs" in repr(row).lower()}
        assert len(listed) == 102
        assert marked == {(row.name, row.amount) for row in targets}


def test_only_the_targets_take_the_given_time_in_the_recipe_note():
    for params, targets, _ in tables("RecipeAddMultipleRecipesFromMarkor2"):
        listed = recipes.read_recipes(params["note_text"])
        assert len(listed) == 43
        assert {row for row in listed if row.preparationTime == params["prep_time"]} == set(targets)


def test_a_track_never_has_the_same_stop_twice():
    for seed in range(200):
        stops = [PLACES[name] for name in draw("OsmAndTrack", seed).params["waypoints"]]
        assert 2 <= len(stops) <= 4
        assert not any(one.is_at(other) for one, other in itertools.combinations(stops, 2))
