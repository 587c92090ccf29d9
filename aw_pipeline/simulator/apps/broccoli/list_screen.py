"""The list of recipes, with its filter and its search."""

import functools

from aw_pipeline.simulator.apps.broccoli.details import RecipeDetails
from aw_pipeline.simulator.apps.broccoli.editor import RecipeEditor
from aw_pipeline.simulator.apps.broccoli.page import (
    ALL,
    FAVORITES,
    FILTERS,
    PREFERRED_FILTER,
    UNASSIGNED,
    Page,
)
from aw_pipeline.simulator.apps.broccoli.store import Recipe
from aw_pipeline.simulator.ui import (
    Activity,
    App,
    Column,
    Icon,
    IconButton,
    ListView,
    Placed,
    Row,
    SearchableActivity,
    Stack,
    Text,
    TextField,
    TextValue,
    Widget,
    fab,
    px,
    scaffold,
    spinner,
)

_TOOLS = "#4caf50"


class RecipeList(Page, SearchableActivity[App]):
    title, icon, entry_id = "Recipes", "clipboard-text", "nav_recipes"
    _filter: int | None = None
    _had_keyboard = False

    def build(self) -> Widget:
        names = FILTERS | self.book.categories()
        if self._filter is None or self._filter not in names:
            self._filter = int(self.app.preferences.get(PREFERRED_FILTER, str(ALL)))
        chosen, query = self._filter, self.query.text if self.query else ""
        tools = (
            self._search(self.query, names[chosen]) if self.query else self._tools(names, chosen)
        )
        cards = [self._card(recipe) for recipe in self._recipes(chosen, query)]
        recipes = ListView(
            cards, key=f"{chosen} {query}", end_space=90, id="recycler_view", description="Recipes"
        )
        return scaffold(
            Column([self.bar(), Placed((0, 275, 1080, 422), tools, background=_TOOLS)]),
            Stack([None if cards else _nothing_found(), recipes]),
            fab=fab("New Recipe", self._add, id="fab_recipes"),
        )

    def on_resume(self) -> None:
        self.view.keyboard_shown, self._had_keyboard = self._had_keyboard, False

    def _recipes(self, chosen: int, query: str) -> list[Recipe]:
        recipes = [recipe for recipe in self.book.all() if self._passes(recipe, chosen)]
        if not query:
            return recipes
        ranks = {one: rank for one in recipes if (rank := one.search_rank(query)) is not None}
        return sorted(ranks, key=ranks.__getitem__)

    def _passes(self, recipe: Recipe, chosen: int) -> bool:
        """No recipe is seasonal, since no region can be chosen."""
        if chosen in (ALL, FAVORITES):
            return chosen == ALL or recipe.favorite
        filed = self.book.categories_of(recipe.id)
        return not filed if chosen == UNASSIGNED else chosen in filed

    def _tools(self, names: dict[int, str], chosen: int) -> list[Widget | None]:
        keys = list(names)
        filters = spinner(
            self,
            list(names.values()),
            keys.index(chosen),
            lambda position: setattr(self, "_filter", keys[position]),
            color="on_bar",
            size=20,
            description="Categories",
            id="spinner",
            at=(42, 285, 953, 411),
        )
        search = IconButton("magnify", color="on_bar", description="Search", id="action_search")
        search.cls, search.at, search.on_click = "Button", (953, 285, 1080, 411), self.start_search
        return [filters, search]

    def _search(self, query: TextValue, filter_name: str) -> list[Widget | None]:
        def clear() -> None:
            query.text = ""
            self.focus(query)

        collapse = IconButton("arrow-left", color="on_bar", description="Collapse")
        collapse.at, collapse.on_click = (0, 275, 147, 422), self.end_search
        field = TextField(
            query,
            f"Search in {filter_name.upper()}",
            style="plain",
            size=18,
            color="on_bar",
            hint_color="#a5d6a7",
            inset=(8, 0),
            action="Search",
            cls="AutoCompleteTextView",
            id="search_src_text",
            at=(168, 301, 933 if query.text else 1059, 396),
            on_submit=lambda: None,
        )
        close = Icon("close", color="on_bar", description="Clear query", id="search_close_btn")
        close.at, close.on_click = (944, 285, 1070, 411), clear
        return [collapse, field, close if query.text else None]

    def _card(self, recipe: Recipe) -> Widget:
        line = functools.partial(Text, size=14, lines=2, padding=(8, 0))
        texts = [
            line(recipe.title, size=22, id="card_text_view_title"),
            line(recipe.description, color="muted", id="card_text_view_description"),
            line(recipe.source, color="primary", lines=1, id="card_text_view_source"),
        ]
        photo = Icon("flower", size=56, width=120, description="Recipe photo", id="card_image")
        return Row(
            [photo, Column(texts, flex=1, justify="center")],
            align="stretch",
            height=120,
            margin=(8, 8, 8, 0),
            radius=4,
            elevation=1,
            background="surface",
            cls="androidx.cardview.widget.CardView",
            on_click=lambda: self._leave_for(RecipeDetails(self.app, recipe)),
        )

    def _add(self) -> None:
        def show(recipe: Recipe) -> None:
            self._filter = ALL
            self._leave_for(RecipeDetails(self.app, recipe))

        self._leave_for(RecipeEditor(self.app, Recipe(), show))

    def _leave_for(self, screen: Activity[App]) -> None:
        """Android brings the search's keyboard back with this screen."""
        self._had_keyboard = self.view.keyboard_shown
        self.open(screen)


def _nothing_found() -> Widget:
    def tip(icon: str, text: str) -> Widget:
        return Row([Icon(icon, color="primary"), Text(text, size=22, flex=1)], gap=8)

    lines = [
        Text("No recipes found.", size=22, padding=(0, 0, 0, 16)),
        tip("plus", "create a new recipe"),
        tip("share-variant", "import a recipe from a website"),
    ]
    return Column(lines, justify="center", padding=(50, 0, 50, px(147)), id="recipes_empty")
