"""The form for a new or an existing recipe."""

import dataclasses
import functools
from collections.abc import Callable
from typing import Any

from aw_pipeline.simulator.apps.broccoli.store import PACKAGE, Recipe, RecipeBook
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    Aligned,
    App,
    Button,
    Checkbox,
    Dialog,
    Icon,
    Row,
    ScrollView,
    Stack,
    Text,
    TextField,
    TextValue,
    Widget,
    app_bar,
    confirm_dialog,
    px,
    scaffold,
)

# Each text of a recipe, in the form's order, with its field's id and icon.
_FIELDS = {
    "title": ("new_title", "format-title"),
    "description": ("new_description", "information"),
    "source": ("new_source", "link"),
    "servings": ("new_servings", "account"),
    "time": ("new_preparation_time", "clock-outline"),
    "ingredients": ("new_ingredients", "format-list-bulleted"),
    "directions": ("new_directions", "format-list-numbered"),
}
_MULTILINE = ("description", "ingredients", "directions")
_MARGIN = (16, px(14), 16, 16)


class RecipeEditor(Activity[App]):
    class_name = f"{PACKAGE}.recipe.crud.CreateAndEditRecipeActivity"

    def __init__(self, app: App, recipe: Recipe, on_saved: Callable[[Recipe], object]) -> None:
        super().__init__(app)
        self._book, self._recipe, self._on_saved = RecipeBook(self.system), recipe, on_saved
        self._values = {name: TextValue(getattr(recipe, name)) for name in _FIELDS}
        self._filed = self._book.categories_of(recipe.id)

    def build(self) -> Widget:
        """The real app's title is "New Recipe" for an existing one too."""
        save = Button("Save", style="text", color="on_bar", width=88, margin=(0, 0, 4, 0))
        save.id, save.on_click = "button_save_recipe", self._save
        title = Text("New Recipe", size=20, weight="Medium", color="on_bar")
        bar = app_bar(
            self,
            Row([title, Widget(flex=1), save]),
            navigation=Action("Navigate up", self.on_back, "close"),
        )
        first, *others = map(self._field, _FIELDS)
        form = [self._photo(), first, self._categories(), *others]
        return scaffold(bar, ScrollView(form, end_space=20))

    def on_back(self) -> None:
        was_filed = self._book.categories_of(self._recipe.id)
        if self._edited() == self._recipe and self._filed == was_filed:
            self.finish()
        else:
            self.show(confirm_dialog("", "Discard changes?", self.finish, "Discard"))

    def _photo(self) -> Widget:
        photo = Icon("flower", size=170, description="Recipe photo", id="new_image")
        photo.on_click = self._change_photo
        camera = Icon("camera", description="Change photo", margin=10)
        parts = [photo, Aligned(camera, "end", "end")]
        return Stack(parts, height=180, margin=16, border="muted", radius=4)

    def _field(self, name: str) -> Widget:
        id, icon = _FIELDS[name]
        return TextField(
            self._values[name],
            name.title(),
            icon=icon,
            multiline=name in _MULTILINE,
            inset=(16, px(45)),
            margin=_MARGIN,
            id=id,
        )

    def _categories(self) -> Widget:
        """It looks like a field, but takes no focus."""
        names = ", ".join(
            name for key, name in self._book.categories().items() if key in self._filed
        )
        text = Text(names or "Categories", color="text" if names else "muted", lines=1, flex=1)
        return Row(
            [Icon("label"), text, Icon("menu-down")],
            gap=16,
            height=56,
            padding=(12, 0),
            margin=_MARGIN,
            border="muted",
            radius=4,
            cls="EditText",
            id="new_categories",
            node_text=text.text,
            leaf=True,
            on_click=self._choose_categories,
        )

    def _change_photo(self) -> None:
        def rows() -> list[Widget]:
            return [
                Text(label, height=48, id="android:id/text1", on_click=dialog.dismiss)
                for label in ("Take photo", "Pick photo")
            ]

        dialog = Dialog("Change photo", rows)
        self.show(dialog)

    def _choose_categories(self) -> None:
        def rows() -> list[Widget]:
            return [
                Checkbox(
                    key in self._filed,
                    label=name,
                    label_size=16,
                    height=48,
                    cls="CheckedTextView",
                    id="android:id/text1",
                    on_click=functools.partial(self._filed.symmetric_difference_update, [key]),
                )
                for key, name in self._book.categories().items()
            ]

        none = "No categories have been created yet."
        self.show(Dialog("Categories", rows if self._book.categories() else none, [Action("OK")]))

    def _edited(self) -> Recipe:
        texts: dict[str, Any] = {name: value.text for name, value in self._values.items()}
        return dataclasses.replace(self._recipe, **texts)

    def _save(self) -> None:
        recipe = self._edited()
        if not recipe.title.strip():
            self.toast("Please add a title.")
            return
        recipe_id = self._book.save(recipe)
        self._book.file_under(recipe_id, self._filed)
        self.finish()
        self._on_saved(dataclasses.replace(recipe, id=recipe_id))
        self.toast("The recipe has been saved.")
