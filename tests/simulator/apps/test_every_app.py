import random

import pytest

from aw_pipeline.simulator.apps import app_classes, google_apps
from aw_pipeline.simulator.apps.launcher import Launcher
from aw_pipeline.simulator.ui import Rect, keys

# Those with only a first screen are too simple for random input; test_launcher.py opens them.
APPS = [
    pytest.param(app, id=app.label)
    for app in app_classes()
    if app.in_launcher and app.__module__ != google_apps.__name__
]
TEXTS = ["7", "0", "a b", "12.50", "../x", 'Sam\'s "é" %s', "9" * 30, "x" * 300, " ", "-"]


def random_input(handset, draw):
    nodes = handset.nodes()
    targets = [node for node in nodes if node.clickable or node.long_clickable] or nodes
    node = draw.choice(targets)
    x, y = Rect(*node.bounds).center
    roll = draw.random()
    if roll < 0.72:
        handset.display.tap(x, y)
        if node.editable:
            handset.display.type_text(draw.choice(TEXTS) + draw.choice(["", "\n"]))
    elif roll < 0.82:
        handset.display.swipe(x, y, x, y, 1000)
    elif roll < 0.94:
        handset.display.swipe(x, y, draw.randrange(1080), draw.randrange(2400), 300)
    else:
        handset.back()


@pytest.mark.parametrize("app", APPS)
def test_random_input_neither_crashes_nor_traps(handset, app):
    draw = random.Random(app.package)
    for step in range(200):
        if handset.package != app.package:
            handset.open(app.package)
        random_input(handset, draw)
        if step % 25 == 0:
            assert handset.frame().size == (1080, 2400)
    handset.display.key(keys.HOME)
    assert handset.package == Launcher.package


@pytest.mark.parametrize("app", APPS)
def test_it_starts_after_its_data_is_cleared(handset, app):
    handset.system.packages.clear(app.package)
    handset.open(app.package)
    for page in app.first_run:
        handset.tap(page.buttons[0])
    assert handset.package == app.package
    assert handset.labels()
