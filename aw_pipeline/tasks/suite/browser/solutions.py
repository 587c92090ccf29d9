"""The three games, played from the screen. Walls and colours are read from its pixels."""

import itertools
import math
import re

from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.env.ui_element import UIElement
from aw_pipeline.tasks.screen import Screen, Steps, box
from aw_pipeline.tasks.suite.browser import puzzles

PAGE_NAME = "task.html"

_ON_THE_WAY_TO_A_PAGE = ("Accept & continue", "Use without an account", "No thanks")
_MAX_PROMPTS = 4
_BRIGHTEST_WALL = 60
_SMALLEST_SAMPLE_AREA = 2500
_STROKES = (
    (("left", None), ("right", None)),
    (("up", "canvas"), ("left", "canvas")),
    (("down", "canvas"), ("right", "canvas")),
)


def open_page(screen: Screen, landmark: str) -> Steps:
    yield screen.open_app("files")
    yield from _hand_to_chrome(screen)
    for _ in range(_MAX_PROMPTS):
        if buttons := [label for label in _ON_THE_WAY_TO_A_PAGE if screen.has(label)]:
            yield screen.tap(buttons[0])
    if screen.has("Show roots"):  # Chrome's first run loses the page, and Files is back
        yield from _hand_to_chrome(screen)
    yield from screen.wait_for(landmark)


def _hand_to_chrome(screen: Screen) -> Steps:
    yield screen.tap(PAGE_NAME)
    if screen.has("Chrome"):
        # A second tap does what "Just once" does, and saves a step that BrowserDraw needs.
        yield JSONAction("double_tap", index=screen.tap("Chrome").index)
    if screen.has("Just once"):
        yield screen.tap("Just once")


def walk_maze(screen: Screen, *, moves_left_out: int = 0) -> Steps:
    yield from open_page(screen, "X")
    start = box(screen.find("X"))

    def is_floor(row: int, column: int) -> bool:
        # Off the middle, where the marker is drawn.
        x, y = start.x_min + (column + 0.2) * start.width, start.y_min + (row + 0.2) * start.height
        return max(screen.color_at(x, y)) > _BRIGHTEST_WALL

    board = itertools.product(range(puzzles.MAZE_SIZE), repeat=2)
    way = puzzles.shortest_way([(row, column) for row, column in board if is_floor(row, column)])
    for move in way[: len(way) - moves_left_out]:
        yield screen.tap(move)


def multiply(screen: Screen, *, off_by: int = 0) -> Steps:
    yield from open_page(screen, "Click Me")
    seen = []
    for _ in range(puzzles.N_FACTORS):
        seen.append(int(screen.text_of(re.compile(r"^\d+$"), nth=-1)))
        yield screen.tap("Click Me")
    yield screen.type("Enter the product", math.prod(seen) + off_by)
    yield screen.tap("Submit")


def paint(screen: Screen, *, colors_left_out: int = 0) -> Steps:
    """Scrolling is the stroke: a finger goes from the middle of the canvas, or screen, to its edge.

    A thin pen leaves only translucent pixels, in which a mixed colour is often rounded to
    another. So each colour gets two strokes, and the most mixed one gets a third if need be.
    """
    yield from open_page(screen, "Available Colors:")
    patches = _patches_like_the_samples(screen)
    colors = sorted(patches, key=lambda color: sum(0 < level < 255 for level in color))
    for color, strokes in zip(colors[colors_left_out:], _STROKES, strict=False):
        yield screen.tap_at(*box(patches[color]).center)
        for direction, within in strokes:
            yield screen.scroll(direction, within=within)
    yield screen.tap("Submit")
    if not screen.has("Success!"):
        yield screen.scroll("down", within="canvas")
        yield screen.tap("Submit")


def _patches_like_the_samples(screen: Screen) -> dict[tuple[int, ...], UIElement]:
    canvas = box(screen.find("canvas"))
    above = screen.pixels[: int(canvas.y_min), int(canvas.x_min) : int(canvas.x_max)]
    buttons = screen.find_all(lambda one: one.class_name == "android.widget.Button")
    palette = {
        screen.color_at(*box(button).center): button for button in buttons if not button.text
    }
    return {
        color: patch
        for color, patch in palette.items()
        if (above == color).all(axis=2).sum() > _SMALLEST_SAMPLE_AREA
    }
