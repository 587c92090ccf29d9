"""The recipes, their categories and their database."""

import contextlib
import dataclasses
import functools
import re
import sqlite3
from collections.abc import Container

from aw_pipeline.simulator.system.core import System

PACKAGE = "com.flauschcode.broccoli"

_TABLES = """
CREATE TABLE recipes (
    recipeId INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL, title TEXT, imageName TEXT,
    description TEXT, servings TEXT, preparationTime TEXT, source TEXT, ingredients TEXT,
    directions TEXT, favorite INTEGER NOT NULL
);
CREATE TABLE categories (categoryId INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL, name TEXT);
CREATE TABLE recipes_with_categories (
    recipeId INTEGER NOT NULL REFERENCES recipes ON DELETE CASCADE,
    categoryId INTEGER NOT NULL REFERENCES categories ON DELETE CASCADE,
    PRIMARY KEY (recipeId, categoryId)
);
"""
_WORD = r"(?:[^\W_]|#)+"
_INDEXED = "title, description, source, ingredients"
_INDEX_UPKEEP = {
    "BEFORE": "DELETE FROM recipes_fts WHERE docid = OLD.rowid",
    "AFTER": f"INSERT INTO recipes_fts (docid, {_INDEXED})"
    " VALUES (NEW.rowid, NEW.title, NEW.description, NEW.source, NEW.ingredients)",
}
_INDEX_EVENTS = ("BEFORE UPDATE", "BEFORE DELETE", "AFTER UPDATE", "AFTER INSERT")
# The text columns, under the names of Recipe's fields.
_COLUMNS = {
    "title": "title",
    "source": "source",
    "servings": "servings",
    "time": "preparationTime",
    "description": "description",
    "ingredients": "ingredients",
    "directions": "directions",
}


@dataclasses.dataclass(frozen=True)
class Recipe:
    title: str = ""
    source: str = ""
    servings: str = ""
    time: str = ""
    description: str = ""
    ingredients: str = ""
    directions: str = ""
    favorite: bool = False
    id: int | None = None

    def search_rank(self, query: str) -> int | None:
        """The number of the first indexed text with a word of the query; None if one is absent.

        As in the real app's full-text search, only the last word may be a prefix, and the
        directions are not searched.
        """
        wanted = [re.escape(word) for word in re.findall(_WORD, query.casefold())]
        if not wanted:
            return None
        if re.fullmatch(_WORD, query[-1]):
            wanted[-1] += ".*"
        texts = (self.title, self.description, self.source, self.ingredients)
        ranks = []
        for pattern in wanted:
            found = [
                rank
                for rank, text in enumerate(texts)
                if any(re.fullmatch(pattern, word) for word in re.findall(_WORD, text.casefold()))
            ]
            if not found:
                return None
            ranks.append(found[0])
        return min(ranks)

    @property
    def steps(self) -> list[str]:
        """The lines of the directions, without their own numbers."""
        return _items(self.directions, r"\d+\.")

    @property
    def ingredient_lines(self) -> list[str]:
        return _items(self.ingredients, "[-–]")


def _items(text: str, marker: str) -> list[str]:
    lines = (re.sub(rf"^\s*{marker}(?=.)", "", line).strip() for line in text.split("\n"))
    return [line for line in lines if line]


class RecipeBook:
    def __init__(self, system: System) -> None:
        self._system = system

    def connect(self) -> sqlite3.Connection:
        return self._system.databases.open(PACKAGE, "broccoli", _schema())

    def all(self) -> list[Recipe]:
        """By title."""
        texts = ", ".join(f"coalesce({column}, '')" for column in _COLUMNS.values())
        order = "title COLLATE NOCASE, recipeId"
        sql = f"SELECT {texts}, favorite, recipeId FROM recipes ORDER BY {order}"
        return [Recipe(*row) for row in self.connect().execute(sql)]

    def get(self, recipe_id: int | None) -> Recipe | None:
        return next((recipe for recipe in self.all() if recipe.id == recipe_id), None)

    def save(self, recipe: Recipe) -> int:
        """Adds it if it is new, or has been deleted meanwhile. Returns its id."""
        database = self.connect()
        blank = "INSERT OR IGNORE INTO recipes (recipeId, imageName, favorite) VALUES (?, '', 0)"
        added = database.execute(blank, [recipe.id])
        recipe_id = (added.lastrowid or 0) if recipe.id is None else recipe.id
        texts = ", ".join(f"{column} = :{field}" for field, column in _COLUMNS.items())
        database.execute(
            f"UPDATE recipes SET {texts}, favorite = :favorite WHERE recipeId = :id",
            dataclasses.asdict(recipe) | {"id": recipe_id},
        )
        return recipe_id

    def delete(self, recipe_id: int | None) -> None:
        self.connect().execute("DELETE FROM recipes WHERE recipeId = ?", [recipe_id])

    def categories(self) -> dict[int, str]:
        sql = "SELECT categoryId, coalesce(name, '') FROM categories ORDER BY name"
        return {row[0]: row[1] for row in self.connect().execute(sql)}

    def save_category(self, name: str, category_id: int | None = None) -> None:
        self.connect().execute(
            "INSERT INTO categories VALUES (:id, :name)"
            " ON CONFLICT (categoryId) DO UPDATE SET name = :name",
            {"id": category_id, "name": name},
        )

    def delete_category(self, category_id: int) -> None:
        self.connect().execute("DELETE FROM categories WHERE categoryId = ?", [category_id])

    def categories_of(self, recipe_id: int | None) -> set[int]:
        sql = "SELECT categoryId FROM recipes_with_categories WHERE recipeId = ?"
        return {row[0] for row in self.connect().execute(sql, [recipe_id])}

    def file_under(self, recipe_id: int, category_ids: Container[int]) -> None:
        database = self.connect()
        database.execute("DELETE FROM recipes_with_categories WHERE recipeId = ?", [recipe_id])
        links = [(recipe_id, key) for key in self.categories() if key in category_ids]
        database.executemany("INSERT INTO recipes_with_categories VALUES (?, ?)", links)


@functools.cache
def _schema() -> str:
    """With the real app's full-text index, which clients must cope with, if SQLite has FTS4."""
    index = f"CREATE VIRTUAL TABLE recipes_fts USING fts4({_INDEXED}, content=recipes);"
    with contextlib.closing(sqlite3.connect(":memory:")) as trial:
        try:
            trial.executescript(_TABLES + index)
        except sqlite3.OperationalError:
            return _TABLES
    triggers = (
        f"CREATE TRIGGER room_fts_content_sync_recipes_fts_{event.replace(' ', '_')}"
        f" {event} ON recipes BEGIN {_INDEX_UPKEEP[event.split()[0]]}; END;"
        for event in _INDEX_EVENTS
    )
    return _TABLES + index + "".join(triggers)
