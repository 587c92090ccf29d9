"""The list of recipes with its search and filters, and the list of categories."""

import functools

from aw_pipeline.simulator.apps.broccoli.recipe_screens import RecipeDetails, RecipeEditor
from aw_pipeline.simulator.apps.broccoli.store import Recipe, RecipeBook
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Column,
    Drawer,
    Icon,
    IconButton,
    ListView,
    Row,
    SearchableActivity,
    Text,
    TextField,
    TextValue,
    Widget,
    app_bar,
    confirm_dialog,
    empty_state,
    fab,
    list_item,
    scaffold,
    text_dialog,
)

_ALL, _FAVORITES = "All recipes", "Favorites"


class RecipeList(SearchableActivity[App]):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._book = RecipeBook(self.system)
        self._shelf: str | int = _ALL  # or a category's id

    def build(self) -> Widget:
        names: dict[str | int, str] = {_ALL: _ALL, _FAVORITES: _FAVORITES}
        names.update(self._book.categories().items())
        if self._shelf not in names:
            self._shelf = _ALL
        cards = [
            self._card(recipe)
            for recipe in self._book.all()
            if self.matches(*recipe.searched_texts) and self._is_on_shelf(recipe)
        ]
        key = f"{self._shelf} {self.wanted}"
        nothing = empty_state("No recipes found", "silverware-fork-knife")
        return scaffold(
            self._search_bar(self.query) if self.query else self._bar(names),
            ListView(cards, key=key, end_space=88) if cards else nothing,
            fab=fab("New Recipe", lambda: self.open(RecipeEditor(self.app, Recipe()))),
        )

    def _is_on_shelf(self, recipe: Recipe) -> bool:
        if isinstance(self._shelf, int):
            return self._shelf in self._book.categories_of(recipe.id)
        return self._shelf == _ALL or recipe.favorite

    def _bar(self, names: dict[str | int, str]) -> Widget:
        icons: dict[str | int, str] = {_ALL: "book-open-variant", _FAVORITES: "heart"}
        entries = [
            Action(name, functools.partial(setattr, self, "_shelf", shelf), icons.get(shelf, "tag"))
            for shelf, name in names.items()
        ]
        entries.append(
            Action("Categories", lambda: self.open(Categories(self.app)), "tag-multiple")
        )
        return app_bar(
            self,
            names[self._shelf],
            Action("Search", self.start_search, "magnify"),
            navigation=Action(
                "Open navigation drawer", lambda: self.show(Drawer("Broccoli", entries)), "menu"
            ),
        )

    def _search_bar(self, query: TextValue) -> Widget:
        field = TextField(
            query,
            "Search…",
            style="plain",
            background="background",
            radius=6,
            id="search_src_text",
            on_submit=lambda: self.focus(None),
        )
        return app_bar(self, field, Action("Clear query", self.start_search, "close"))

    def _card(self, recipe: Recipe) -> Widget:
        texts = [
            Text(recipe.title, weight="Medium", lines=1, id="card_title"),
            Text(recipe.description, size=13, color="muted", lines=2, id="card_description")
            if recipe.description
            else None,
        ]
        picture = Icon(
            "sprout", size=32, color="primary", width=64, height=64, radius=8, background="surface"
        )
        return Row(
            [picture, Column(texts, flex=1), Icon("heart", size=18) if recipe.favorite else None],
            gap=12,
            height=80,
            padding=(12, 0),
            on_click=lambda: self.open(RecipeDetails(self.app, recipe.id)),
        )


class Categories(Activity[App]):
    def build(self) -> Widget:
        book = RecipeBook(self.system)
        rows = []
        for number, name in book.categories().items():
            ask = functools.partial(self._confirm_deletion, number, name)
            delete = IconButton("delete", description=f"Delete {name}", on_click=ask)
            rows.append(list_item(name, leading="tag", trailing=delete))
        dialog = text_dialog("New Category", book.add_category, hint="Name", yes="Save")
        return scaffold(
            app_bar(self, "Categories"),
            ListView(rows, end_space=88) if rows else empty_state("No categories", "tag"),
            fab=fab("New Category", lambda: self.show(dialog)),
        )

    def _confirm_deletion(self, category_id: int, name: str) -> None:
        delete = functools.partial(RecipeBook(self.system).delete_category, category_id)
        self.show(confirm_dialog("", f"Delete the category {name}?", delete, "Delete"))
