"""One recipe, to read and to edit."""

import dataclasses
import functools
from typing import Any

from aw_pipeline.simulator.apps.broccoli.store import PACKAGE, Recipe, RecipeBook
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Checkbox,
    Dialog,
    Icon,
    Row,
    ScrollView,
    Text,
    TextField,
    TextValue,
    Widget,
    app_bar,
    confirm_dialog,
    empty_state,
    list_item,
    scaffold,
    section_header,
)

_SHORT_FIELDS = ("title", "source", "servings", "time")
_LONG_FIELDS = ("description", "ingredients", "directions")


class RecipeDetails(Activity[App]):
    class_name = f"{PACKAGE}.recipe.details.RecipeDetailsActivity"

    def __init__(self, app: App, recipe_id: int | None) -> None:
        super().__init__(app)
        self._book, self._id = RecipeBook(self.system), recipe_id

    def build(self) -> Widget:
        recipe = self._book.get(self._id)
        if recipe is None:
            return scaffold(app_bar(self, "Recipe"), empty_state("This recipe no longer exists"))
        label, icon = ("Unlike", "heart") if recipe.favorite else ("Like", "heart-outline")
        toggled = dataclasses.replace(recipe, favorite=not recipe.favorite)
        menu = [
            Action("Edit", lambda: self.open(RecipeEditor(self.app, recipe))),
            Action("Share", lambda: self._share(recipe)),
            Action("Delete", self._confirm_deletion),
        ]
        like = Action(label, lambda: self._book.save(toggled), icon)
        return scaffold(app_bar(self, "Recipe", like, menu=menu), ScrollView(self._page(recipe)))

    def _page(self, recipe: Recipe) -> list[Widget]:
        filed = self._book.categories_of(recipe.id)
        tags = ", ".join(name for key, name in self._book.categories().items() if key in filed)
        facts = {
            "account-multiple": recipe.servings,
            "clock-outline": recipe.time,
            "link": recipe.source,
            "tag": tags,
        }
        page: list[Widget] = [
            Icon("sprout", size=56, color="primary", height=96, background="surface"),
            Text(recipe.title, size=24, padding=(16, 12), id="details_title"),
        ]
        for icon, fact in facts.items():
            if fact:
                page.append(Row([Icon(icon, size=20), Text(fact, flex=1)], gap=12, padding=(16, 4)))
        for field in _LONG_FIELDS:
            if text := getattr(recipe, field):
                page.append(section_header(field.title()))
                page.append(Text(text, padding=(16, 0, 16, 8), id=f"details_{field}"))
        return page

    def _share(self, recipe: Recipe) -> None:
        self.share("\n\n".join(filter(None, (recipe.title, recipe.ingredients, recipe.directions))))

    def _confirm_deletion(self) -> None:
        def delete() -> None:
            self._book.delete(self._id)
            self.finish()

        self.show(confirm_dialog("", "Delete this recipe?", delete, "DELETE", "CANCEL"))


class RecipeEditor(Activity[App]):
    class_name = f"{PACKAGE}.recipe.crud.CreateAndEditRecipeActivity"

    def __init__(self, app: App, recipe: Recipe) -> None:
        super().__init__(app)
        self._book, self._recipe = RecipeBook(self.system), recipe
        self._values = {
            field: TextValue(getattr(recipe, field)) for field in (*_SHORT_FIELDS, *_LONG_FIELDS)
        }
        self._filed = self._book.categories_of(recipe.id)

    def build(self) -> Widget:
        title, *others = (
            TextField(
                value,
                field.title(),
                multiline=field in _LONG_FIELDS,
                margin=(16, 8),
                id=f"new_{field}",
            )
            for field, value in self._values.items()
        )
        names = [name for key, name in self._book.categories().items() if key in self._filed]
        categories = list_item(
            "Categories", ", ".join(names), leading="tag", on_click=self._choose_categories
        )
        heading = "New Recipe" if self._recipe.id is None else "Edit Recipe"
        return scaffold(
            app_bar(self, heading, Action("SAVE", self._save)),
            ScrollView([title, categories, *others], padding=(0, 8)),
        )

    def on_back(self) -> None:
        was_filed = self._book.categories_of(self._recipe.id)
        if self._edited() == self._recipe and self._filed == was_filed:
            self.finish()
        else:
            self.show(confirm_dialog("", "Discard your changes?", self.finish, "DISCARD", "CANCEL"))

    def _edited(self) -> Recipe:
        texts: dict[str, Any] = {name: value.text.strip() for name, value in self._values.items()}
        return dataclasses.replace(self._recipe, **texts)

    def _choose_categories(self) -> None:
        def rows() -> list[Widget]:
            return [
                list_item(
                    name,
                    leading=Checkbox(key in self._filed),
                    on_click=functools.partial(self._filed.symmetric_difference_update, [key]),
                )
                for key, name in self._book.categories().items()
            ] or [Text("There are no categories yet.")]

        self.show(Dialog("Categories", rows, [Action("OK")]))

    def _save(self) -> None:
        recipe = self._edited()
        if not recipe.title:
            self.toast("A recipe needs a title")
            return
        recipe_id = self._book.save(recipe)
        self._book.file_under(recipe_id, self._filed)
        if recipe.id is None:
            self.open(RecipeDetails(self.app, recipe_id))
        self.finish()
