"""Deleting recipes by title, by ingredient, or for being copies."""

import random
from typing import ClassVar

from aw_pipeline.tasks import generators, sqlite_validators
from aw_pipeline.tasks.screen import Screen, Solution, Steps
from aw_pipeline.tasks.sqlite_validators import NOISE_ROW_OBJECTS, ROW_OBJECTS
from aw_pipeline.tasks.suite.recipe import rows, solutions
from aw_pipeline.tasks.suite.recipe.base import RecipeTable
from aw_pipeline.tasks.task_eval import Params


def _deleting(recipes: list[rows.Recipe]) -> Solution:
    return lambda screen: solutions.delete_titled(screen, [recipe.title for recipe in recipes])


class _DeleteRecipes(RecipeTable, sqlite_validators.DeleteMultipleRows):
    @property
    def goal(self) -> str:
        titles = ", ".join(f'"{row.title}"' for row in self.params[ROW_OBJECTS])
        return f"Remove {titles} from the Broccoli recipe book."

    def solution(self, screen: Screen) -> Steps:
        yield from _deleting(self.params[ROW_OBJECTS])(screen)

    def near_misses(self) -> dict[str, Solution]:
        targets, noise = self.params[ROW_OBJECTS], self.params[NOISE_ROW_OBJECTS]
        if noise:
            return {"another recipe goes too": _deleting([*targets, noise[0]])}
        return {"one recipe stays": _deleting(targets[1:])}


class RecipeDeleteSingleRecipe(_DeleteRecipes):
    complexity, difficulty, tags = 1, "easy", ("data_edit", "search", "parameterized")
    n_rows, n_rows_noise = 1, 0

    def near_misses(self) -> dict[str, Solution]:
        recipes = self.params[ROW_OBJECTS]
        return {"entered anew": self.solution_then(lambda s: solutions.add_recipes(s, recipes))}


class RecipeDeleteSingleWithRecipeWithNoise(_DeleteRecipes):
    complexity, difficulty = 2, "easy"
    tags = ("search", "screen_reading", "data_edit", "parameterized")
    n_rows, n_rows_noise = 1, 29


class RecipeDeleteMultipleRecipes(_DeleteRecipes):
    complexity, difficulty, tags = 2.4, "easy", ("data_edit", "parameterized")
    n_rows, n_rows_noise = 3, 0


class RecipeDeleteMultipleRecipesWithNoise(_DeleteRecipes):
    complexity, difficulty = 3.4, "medium"
    tags = ("parameterized", "search", "complex_ui_understanding", "repetition")
    n_rows, n_rows_noise = 3, 29


class RecipeDeleteMultipleRecipesWithConstraint(RecipeTable, sqlite_validators.DeleteMultipleRows):
    complexity, difficulty, tags = 4, "hard", ("screen_reading", "repetition", "parameterized")
    template = (
        "In the Broccoli recipe book, remove every recipe whose directions mention {ingredient}."
    )
    n_rows, n_rows_noise = 3, 29

    @classmethod
    def generate_random_params(cls) -> Params:
        ingredient, *others = generators.shuffled(rows.TOPPINGS)
        toppings = [ingredient] * cls.n_rows + random.choices(others, k=cls.n_rows_noise)
        return cls._split(rows.random_recipes(toppings)) | {"ingredient": ingredient}

    def solution(self, screen: Screen) -> Steps:
        yield from solutions.delete_found_using(screen, self.params["ingredient"])

    def near_misses(self) -> dict[str, Solution]:
        return {"one recipe stays": _deleting(self.params[ROW_OBJECTS][1:])}


class _DeleteDuplicateRecipes(RecipeTable, sqlite_validators.DeleteDuplicateRows):
    template = (
        "Where the Broccoli recipe book holds recipes that are identical in every detail, keep one"
        " of them and remove the rest. Leave all other recipes as they are."
    )
    n_unrelated: ClassVar[int]

    @classmethod
    def generate_random_params(cls) -> Params:
        toppings = random.choices(rows.TOPPINGS, k=1 + cls.n_unrelated)
        target, *unrelated = rows.random_recipes(toppings)
        noise = unrelated + cls._look_alikes(target, unrelated)
        return {ROW_OBJECTS: [target, target], NOISE_ROW_OBJECTS: noise}

    @classmethod
    def _look_alikes(cls, target: rows.Recipe, unrelated: list[rows.Recipe]) -> list[rows.Recipe]:
        return []

    def solution(self, screen: Screen) -> Steps:
        yield from solutions.delete_copy_among_look_alikes(screen)

    def near_misses(self) -> dict[str, Solution]:
        # The first card with the copies' title is a look-alike, where there are any.
        return {"a look-alike goes": _deleting(self.params[ROW_OBJECTS][:1])}


class RecipeDeleteDuplicateRecipes(_DeleteDuplicateRecipes):
    complexity, difficulty = 1, "easy"
    tags = ("search", "data_edit", "screen_reading", "repetition", "parameterized")
    n_unrelated = 5

    def solution(self, screen: Screen) -> Steps:
        yield from solutions.delete_copy_in_short_list(screen)

    def near_misses(self) -> dict[str, Solution]:
        return {"both copies go": _deleting(self.params[ROW_OBJECTS])}


class RecipeDeleteDuplicateRecipes2(_DeleteDuplicateRecipes):
    complexity, difficulty, tags = 2.4, "medium", ("repetition", "data_edit", "parameterized")
    n_unrelated = 6

    @classmethod
    def _look_alikes(cls, target: rows.Recipe, unrelated: list[rows.Recipe]) -> list[rows.Recipe]:
        return rows.look_alikes(target, 4, same_description=False)


class RecipeDeleteDuplicateRecipes3(_DeleteDuplicateRecipes):
    complexity, difficulty, tags = 3.4, "medium", ("data_edit", "parameterized")
    n_unrelated = 22

    @classmethod
    def _look_alikes(cls, target: rows.Recipe, unrelated: list[rows.Recipe]) -> list[rows.Recipe]:
        # Three recipes near the top share a title too, and none of them is a copy.
        decoy = min(unrelated, key=lambda recipe: recipe.title)
        return [
            *rows.look_alikes(decoy, 2, same_description=False),
            *rows.look_alikes(target, 6, same_description=True),
        ]
