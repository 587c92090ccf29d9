"""Sizes and points, against the packages that the models' makers publish."""

import ast
import importlib
import random
import sys
from unittest import mock

import pytest
from ui_tars import action_parser

from aw_pipeline.agents.formats.qwen import Qwen25VL
from aw_pipeline.agents.formats.ui_tars import UiTars, UiTars15

SCREENS = [(1080, 2400), (2400, 1080), (720, 1280), (1440, 3120), (3840, 4000), (90, 160)]


def grid_of(agent_class, screen, **settings):
    parsed = agent_class.settings_type.parse({"model": "m", **settings})
    return agent_class.grid(parsed, screen, screen)


def test_images_are_resized_as_qwen_does():
    # Its module imports torch, which the resizing rule does not use.
    unused = ("torch", "torchvision", "torchvision.transforms")
    with mock.patch.dict(sys.modules, dict.fromkeys(unused, mock.MagicMock())):
        smart_resize = importlib.import_module("qwen_vl_utils").smart_resize
    draw = random.Random(1)
    screens = SCREENS + [(draw.randint(30, 4000), draw.randint(30, 4000)) for _ in range(200)]
    for width, height in screens:
        for most in (None, 1280 * 28 * 28, draw.randint(200_000, 4_000_000)):
            ours = grid_of(Qwen25VL, (width, height), max_pixels=most).image
            assert ours == smart_resize(height, width, 28, max_pixels=most)[::-1]
            # So a server with the same limit leaves the image alone.
            assert ours == smart_resize(*ours[::-1], 28, max_pixels=most)[::-1]


@pytest.mark.parametrize(("agent_class", "kind"), [(UiTars, "qwen2vl"), (UiTars15, "qwen25vl")])
@pytest.mark.parametrize("spelling", ["start_box='({},{})'", "point='<point>{} {}</point>'"])
def test_points_land_where_ui_tars_puts_them(agent_class, kind, spelling):
    draw = random.Random(2)
    for width, height in SCREENS * 10:
        grid = grid_of(agent_class, (width, height))
        point = draw.randrange(grid.width), draw.randrange(grid.height)
        reply = f"Thought: Tap it.\nAction: click({spelling.format(*point)})"
        (theirs,) = action_parser.parse_action_to_structure_output(reply, 1000, height, width, kind)
        x, y, _, _ = ast.literal_eval(theirs["action_inputs"]["start_box"])
        ours = agent_class().parse(reply, grid)
        assert (ours.x, ours.y) == pytest.approx((x * width, y * height), abs=1)
