"""One recipe, to read and to cook from."""

import dataclasses
import functools
import re

from aw_pipeline.simulator.apps.broccoli.editor import RecipeEditor
from aw_pipeline.simulator.apps.broccoli.store import PACKAGE, Recipe, RecipeBook
from aw_pipeline.simulator.system.intent import ACTION_SEND, Intent
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Column,
    Icon,
    IconButton,
    Pager,
    Row,
    ScrollView,
    Text,
    Widget,
    app_bar,
    confirm_dialog,
    fab,
    scaffold,
)

_QUANTITY = r"^\d+[,/.-]*\d*(\s*-\s*\d+[,/.-]*\d*)?(?=.)"
_small = functools.partial(Text, size=14, color="muted")


class RecipeDetails(Activity[App]):
    class_name = f"{PACKAGE}.recipe.details.RecipeDetailsActivity"

    def __init__(self, app: App, recipe: Recipe) -> None:
        super().__init__(app)
        self._book, self._recipe = RecipeBook(self.system), recipe

    def build(self) -> Widget:
        recipe = self._recipe
        like = Action("Mark as favorite", self._like, "heart-outline", id="action_details_like")
        if recipe.favorite:
            like = Action("Remove from favorites", self._like, "heart", id="action_details_unlike")
        edit = functools.partial(RecipeEditor, self.app, recipe, self._show)
        file = Intent(ACTION_SEND, mime_type="application/broccoli")
        menu = [
            Action("Share", self._share),
            Action("Share as file", lambda: self.start(file)),
            Action("Edit", lambda: self.open(edit())),
            Action("Delete", self._confirm_deletion),
        ]
        # The collapsing toolbar draws the title itself, and gives it as its description.
        title = Text(recipe.title, size=20, weight="Medium", color="on_bar", lines=1, in_tree=False)
        bar = app_bar(self, title, like, menu=menu, action_cls="Button")
        bar.description, bar.id, bar.cls = recipe.title, "toolbar_layout", "FrameLayout"
        page = Column(self._page(recipe), gap=16, padding=(16, 16, 16, 90))
        cook = fab(
            "Cook",
            lambda: self.open(CookingAssistant(self.app, recipe)),
            "silverware-fork-knife",
            id="fab_cooking_assistant",
        )
        return scaffold(bar, ScrollView([page], id="scroll_view"), fab=cook)

    def _page(self, recipe: Recipe) -> list[Widget | None]:
        filed = self._book.categories_of(recipe.id)
        tags = ", ".join(name for key, name in self._book.categories().items() if key in filed)
        amounts = [
            _fact("account", "Servings", "servings", recipe.servings),
            _fact("clock-outline", "Time", "preparation_time", recipe.time),
        ]
        description = _small(recipe.description, margin=(0, 0, 0, 5), id="details_description")
        about = [
            description if recipe.description else None,
            _fact("link", "Source", "source", recipe.source),
        ]
        steps = [_step(*numbered) for numbered in enumerate(recipe.steps, 1)]
        return [
            Text(recipe.title.strip(), size=22, id="details_title"),
            Row(amounts, gap=50) if any(amounts) else None,
            _fact("label", "Categories", "categories", tags),
            Column(about) if any(about) else None,
            _section("Ingredients", [_ingredient(line) for line in recipe.ingredient_lines]),
            _section("Directions", steps),
        ]

    def _show(self, recipe: Recipe) -> None:
        self._recipe = recipe

    def _like(self) -> None:
        self._recipe = dataclasses.replace(self._recipe, favorite=not self._recipe.favorite)
        self._book.save(self._recipe)

    def _share(self) -> None:
        recipe = self._recipe
        self.share("\n\n".join(filter(None, (recipe.title, recipe.ingredients, recipe.directions))))

    def _confirm_deletion(self) -> None:
        def delete() -> None:
            self._book.delete(self._recipe.id)
            self.finish()
            self.toast("The recipe has been deleted.")

        self.show(confirm_dialog("", "Delete this recipe?", delete, "Delete"))


class CookingAssistant(Activity[App]):
    """The ingredients and then each step, on pages of their own."""

    class_name = f"{PACKAGE}.recipe.cooking.CookingAssistantActivity"
    fullscreen = True

    def __init__(self, app: App, recipe: Recipe) -> None:
        super().__init__(app)
        pages = [("Ingredients", "\n".join(recipe.ingredient_lines))]
        pages += [(str(number), step) for number, step in enumerate(recipe.steps, 1)]
        self._pages = [page for page in pages if page[1]] or [
            ("", "There is nothing to cook from.")
        ]
        self._number = 0

    def build(self) -> Widget:
        title, text = self._pages[self._number]
        close = IconButton("close", color="primary", description="Cancel", id="button_cancel")
        close.on_click = self.finish
        scale = IconButton(
            "tune", color="primary", description="Adjust ingredients", id="button_scaling"
        )
        page = [
            Text(title, size=24, color="primary", padding=32, id="cooking_assistant_title"),
            Text(text, size=22, align="center", id="cooking_assistant_text"),
        ]
        content = Column(page, align="center", justify="center", padding=16)
        return Column(
            [
                Row([close, Widget(flex=1), scale], padding=(8, 48, 8, 0)),
                Pager(content, self._turn, id="cooking_assistant_pager"),
            ]
        )

    def _turn(self, direction: int) -> None:
        self._number = min(max(self._number + direction, 0), len(self._pages) - 1)


def _fact(icon: str, label: str, name: str, text: str) -> Widget | None:
    sign = Icon(icon, description=label, id=f"details_icon_{name}")
    return Row([sign, _small(text, id=f"details_{name}")], gap=5) if text else None


def _section(title: str, rows: list[Widget]) -> Widget | None:
    heading = Row([Text(title, size=18, color="primary")], margin=(0, 0, 0, 5))
    return Column([heading, Column(rows, id=f"details_{title.lower()}")]) if rows else None


def _ingredient(line: str) -> Widget:
    found = re.match(_QUANTITY, line)
    quantity = found[0] if found else ""
    amount = _small(quantity, weight="Medium", id="ingredient_quantity")
    return Row([amount, _small(line[len(quantity) :], id="ingredient_text")], align="start")


def _step(number: int, text: str) -> Widget:
    position = _small(str(number), color="primary", id="direction_position")
    return Row(
        [position, _small(text, flex=1, id="direction_text")], gap=10, padding=5, align="start"
    )
