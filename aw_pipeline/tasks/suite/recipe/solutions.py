"""Ways through Broccoli."""

import collections
import dataclasses
from collections.abc import Iterable

from aw_pipeline.env.ui_element import UIElement
from aw_pipeline.tasks.errors import SolutionError
from aw_pipeline.tasks.screen import Screen, Steps, StepsTo, Target, label
from aw_pipeline.tasks.suite.recipe.rows import Recipe

APP = "broccoli app"

_TITLE = "card_text_view_title"


def add_recipes(screen: Screen, recipes: Iterable[Recipe]) -> Steps:
    yield screen.open_app(APP)
    for recipe in recipes:
        yield screen.tap("New Recipe")
        fields = {
            "new_title": recipe.title,
            "new_description": recipe.description,
            "new_servings": recipe.servings,
            "new_preparation_time": recipe.preparationTime,
            "new_ingredients": recipe.ingredients,
            "new_directions": recipe.directions,
        }
        for field, text in fields.items():
            typing = screen.type((yield from screen.scroll_to(field)), text)
            # Enter would add a line, and that spoils the match of a text as short as "n/a".
            if field == "new_ingredients":
                typing = dataclasses.replace(typing, press_enter=False)
            yield typing
        yield screen.tap("button_save_recipe")
        yield screen.tap("Navigate up")


def delete_titled(screen: Screen, titles: Iterable[str]) -> Steps:
    """In one pass down the list, which is in order of title."""
    yield screen.open_app(APP)
    for title in sorted(titles, key=str.lower):
        yield screen.tap((yield from screen.scroll_to(title)))
        yield from _delete_open_recipe(screen)


def delete_found_using(screen: Screen, ingredient: str) -> Steps:
    """Reads the directions of each recipe that a search for the ingredient finds."""
    yield screen.open_app(APP)
    yield from _search(screen, ingredient)
    kept = 0
    while kept < len(cards := screen.find_all(_TITLE)):
        yield screen.tap(cards[kept])
        if any(ingredient in label(step).lower() for step in screen.find_all("direction_text")):
            yield from _delete_open_recipe(screen)
        else:
            kept += 1
            yield screen.tap("Navigate up")


def delete_copy_in_short_list(screen: Screen) -> Steps:
    """The list is in order of title, so copies are cards in a row that read the same."""
    yield screen.open_app(APP)
    yield from screen.read_list(_twin_titles, until=bool)
    for title in _twin_titles(screen):
        if (yield from _delete_copy(screen, title)):
            return
    raise SolutionError("No two recipes are the same.")


def _twin_titles(screen: Screen) -> list[str]:
    cards = [tuple(label(part) for part in row if part.text) for row in screen.rows(_TITLE)]
    return [card[0] for card, count in collections.Counter(cards).items() if count > 1]


def delete_copy_among_look_alikes(screen: Screen) -> Steps:
    """Searches for each repeated title, and compares its recipes from the last one up."""
    yield screen.open_app(APP)
    titles = yield from screen.read_list(lambda page: map(label, page.find_all(_TITLE)))
    for title, count in collections.Counter(titles).most_common():
        if count > 1:
            yield from _search(screen, title)
            yield from screen.read_list(_repeated_titles)
            if (yield from _delete_copy(screen, title)):
                return
            yield screen.tap("Collapse")
    raise SolutionError("No two recipes are the same.")


def _repeated_titles(screen: Screen) -> list[str]:
    counts = collections.Counter(map(label, screen.find_all(_TITLE)))
    return [title for title, count in counts.items() if count > 1]


def _cards(screen: Screen, target: Target) -> list[UIElement]:
    """Not the search field, which may hold the same words."""
    return [match for match in screen.find_all(target) if not match.is_editable]


def _delete_copy(screen: Screen, title: str) -> StepsTo[bool]:
    seen = []
    for position in reversed(range(len(_cards(screen, title)))):
        yield screen.tap(_cards(screen, title)[position])
        if screen.texts() in seen:
            yield from _delete_open_recipe(screen)
            return True
        seen.append(screen.texts())
        yield screen.tap("Navigate up")
    return False


def _search(screen: Screen, words: str) -> Steps:
    yield screen.tap("action_search")
    yield screen.type("search_src_text", words)


def _delete_open_recipe(screen: Screen) -> Steps:
    yield screen.tap("More options")
    yield screen.tap("Delete")
    yield screen.tap("android:id/button1")
