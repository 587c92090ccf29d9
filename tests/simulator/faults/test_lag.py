"""The lagging display, on a clock that the test turns."""

import pytest

from aw_pipeline.simulator.faults.lag import LaggingDisplay
from aw_pipeline.simulator.system.intent import ACTION_MAIN, Intent
from aw_pipeline.simulator.ui import Rect, keys
from tests.simulator.handset import Handset

SETTINGS = Intent(ACTION_MAIN, package="com.android.settings")


class Lagging:
    def __init__(self, phone, seed):
        self.now = 0.0
        self.display = LaggingDisplay(phone.display, seed, lambda: self.now)


@pytest.fixture(scope="module")
def phone(tmp_path_factory):
    return Handset(tmp_path_factory.mktemp("phone"))


def change_times(phone, seed):
    """When the tree, and when the frame, changed after an input that changes nothing itself."""
    lagging = Lagging(phone, seed)
    lagging.display.key(keys.HOME)
    change = lagging.display._change
    return change.tree_at, change.frame_at, change.loading_s


def test_changes_begin_late_and_out_of_step_and_one_in_ten_loads(phone):
    times = [change_times(phone, seed) for seed in range(200)]
    assert times[7] == change_times(phone, 7)
    assert all(0.05 <= min(tree, frame) <= 0.4 for tree, frame, _ in times)
    assert all(0.02 <= abs(tree - frame) <= 0.15 for tree, frame, _ in times)
    assert 70 < sum(tree < frame for tree, frame, _ in times) < 130
    loads = [loading_s for *_, loading_s in times if loading_s]
    assert 10 <= len(loads) <= 30 and max(loads) <= 2


def test_the_old_screen_gives_way_to_a_loading_screen_and_then_to_the_new_one(phone):
    seed = next(seed for seed in range(200) if change_times(phone, seed)[2])
    phone.display.start(SETTINGS)
    phone.display.key(keys.HOME)
    lagging, home = Lagging(phone, seed), phone.frame()
    lagging.display.start(SETTINGS)
    trees, frames = [], []
    for lagging.now in (0.04, 0.56, 2.56):
        front = lagging.display.windows()[0]
        trees.append((front.package, front.root.children[0].class_name.endswith("ProgressBar")))
        frames.append(lagging.display.frame().image)
    launcher = trees[0][0]
    assert trees == [(launcher, False), (SETTINGS.package, True), (SETTINGS.package, False)]
    assert frames[0] == home and frames[2] == phone.frame() and frames[1] not in (home, frames[2])


def test_a_cold_start_shows_a_splash_screen_whose_tree_is_the_status_bar(phone):
    lengths = []
    for seed in range(20):
        phone.display.force_stop(SETTINGS.package)
        lagging = Lagging(phone, seed)
        lagging.display.start(SETTINGS)
        lengths.append(lagging.display._change.stages["splash"])
        lagging.now = lagging.display._change.tree_at + 0.1
        assert {window.package for window in lagging.display.windows()} == {"com.android.systemui"}
    assert 2 < max(lengths) <= 2.5


def test_what_is_typed_before_a_field_has_focus_is_lost(phone):
    phone.open("com.google.android.contacts")
    phone.tap("Create contact")
    lagging = Lagging(phone, 0)
    lagging.display.tap(*Rect(*phone.find("First name").bounds).center)
    lagging.display.type_text("early")
    lagging.now = 0.4
    lagging.display.type_text("in time")
    assert phone.find("First name").text == "in time"
