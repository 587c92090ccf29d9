"""Settling and recovery, against a scripted screen that sends its trees over real gRPC."""

import contextlib
import dataclasses
import re
import threading
import time

import grpc
import numpy as np
import pytest
from android_env.proto.a11y import a11y_pb2_grpc, android_accessibility_forest_pb2

from aw_pipeline.env.controls.observer import Observer
from aw_pipeline.env.controls.settling import Settling
from aw_pipeline.env.errors import ConnectionLostError, DeviceError
from aw_pipeline.env.transport import forest, forwarder
from aw_pipeline.env.waits import PATIENT, Waits, parse_waits, poll

WAITS = Waits(react_s=0.02, quiet_s=0.02, ticking_s=60, settle_limit_s=60, tree_timeout_s=10)


def tree(*nodes, is_active=True):
    nodes = [{"is_visible_to_user": True} | node for node in nodes]
    return android_accessibility_forest_pb2.AndroidAccessibilityForest(
        windows=[{"tree": {"nodes": nodes}, "is_active": is_active}]
    )


DONE = tree({"text": "done"})
SPLASH = tree({"text": "15:34"}, is_active=False)
BLANK = tree({"class_name": "android.widget.FrameLayout"})


class ScriptedScreen:
    """Stands in for adb and the emulator. The last tree and the last frame repeat."""

    serial = "scripted"
    requests = 0

    def __init__(self, trees, shades, revivable):
        self.trees, self.shades, self.revivable = iter(trees), iter(shades), revivable
        self.shade = 0
        self.sending, self.one_more = threading.Event(), threading.Event()
        self.closed = False
        self.drops = 0

    def shell(self, command, timeout_s=None):
        if self.drops:
            self.drops -= 1
            raise ConnectionLostError("dropped")
        if port := re.search(r"--ei port (\d+)", command):
            self.port = port[1]
            if self.revivable:
                self.sending.set()
        return f"package:{forwarder.PACKAGE}\n0\n"

    def screenshot(self):
        self.shade = next(self.shades, self.shade)
        return np.full((8, 8, 3), self.shade, np.uint8)

    def send_trees(self):
        options = [("grpc.enable_http_proxy", 0)]
        with grpc.insecure_channel(f"127.0.0.1:{self.port}", options) as channel:
            current = None
            while not self.closed:
                if (once := self.one_more.is_set()) or self.sending.is_set():
                    current = next(self.trees, current)
                    a11y_pb2_grpc.A11yServiceStub(channel).SendForest(current, timeout=10)
                    if once:
                        self.one_more.clear()
                time.sleep(0.005)


@contextlib.contextmanager
def watching(trees, shades=(), **waits):
    screen = ScriptedScreen(trees, shades, revivable=True)
    with contextlib.closing(forwarder.Forwarder(screen)) as receiver:
        screen.receiver = receiver
        receiver.enable()
        sender = threading.Thread(target=screen.send_trees)
        sender.start()
        try:
            yield screen, Observer(screen, screen, receiver, dataclasses.replace(WAITS, **waits))
        finally:
            screen.closed = True
            sender.join()


def texts(state):
    return [element.text for element in state.ui_elements]


def test_settling_outlasts_an_animation_and_a_loading_screen():
    moving = [tree({"text": str(n)}) for n in range(20)]
    loading = [tree({"class_name": "android.widget.ProgressBar"})] * 40
    with watching([*moving, *loading, DONE]) as (_, observer):
        assert texts(observer.state(settled=True)) == ["done"]


def test_settling_outlasts_an_empty_first_frame():
    with watching([BLANK] * 40 + [DONE]) as (_, observer):
        assert texts(observer.state(settled=True)) == ["done"]


def test_a_splash_screen_has_a_limit_of_its_own():
    settling = Settling(
        dataclasses.replace(WAITS, settle_limit_s=0.05), 0, None, is_sole_cause=False
    )
    time.sleep(0.1)
    settling.see(SPLASH, time.monotonic())
    assert not settling.is_quiet(within_s=60) and not settling.is_restless()
    settling.see(SPLASH, time.monotonic() + WAITS.splash_limit_s)
    assert settling.is_restless()


def test_settling_waits_for_pixels_that_lag_behind_the_tree():
    with watching([DONE], shades=range(1, 7)) as (_, observer):
        assert observer.state(settled=True).pixels.max() == 6


def test_a_screen_that_never_stops_is_taken_as_it_is():
    stopwatch = (tree({"text": str(n)}) for n in range(10**9))
    with watching(stopwatch, settle_limit_s=0.2) as (_, observer):
        assert int(texts(observer.state(settled=True))[0]) > 0


def test_empty_trees_are_skipped():
    with watching([tree()] * 30 + [DONE]) as (_, observer):
        assert texts(observer.state(settled=False)) == ["done"]


def test_a_look_is_sent_again_after_a_dropped_connection_and_an_input_is_not():
    with watching([DONE]) as (screen, observer):
        screen.drops = 1
        assert texts(observer.state(settled=False)) == ["done"]
        screen.drops = 1
        with pytest.raises(ConnectionLostError):
            observer.send_input("input tap 1 1")


@pytest.mark.parametrize("lasting", [tree({"class_name": "android.widget.ProgressBar"}), BLANK])
def test_a_progress_bar_or_a_blank_screen_that_stays_is_waited_for_only_once(lasting):
    settling = Settling(WAITS, 0, lasting, is_sole_cause=False)
    settling.see(lasting, time.monotonic() + 1)
    assert settling.is_quiet()


def test_a_clock_or_the_status_bar_is_not_taken_for_the_effect_of_a_tap():
    def screen(app, status_bar):
        both = tree({"text": app})
        both.MergeFrom(tree({"text": status_bar}, is_active=False))
        return both

    settling = Settling(WAITS, time.monotonic(), screen("9:59", "wifi"), is_sole_cause=True)
    settling.see(screen("10:00", "no wifi"), 0)
    assert not settling.has_begun
    settling.see(screen("saved", "no wifi"), 0)
    assert settling.has_begun


def test_a_tree_that_comes_late_is_not_taken_for_a_recent_one():
    with watching([DONE]) as (screen, observer):
        observer.look()
        screen.sending.clear()
        time.sleep(0.5)
        resumed_at = time.monotonic()
        screen.one_more.set()
        assert poll(lambda: not screen.one_more.is_set(), 30)
        assert screen.receiver.tree_after(0, 0) == DONE
        assert screen.receiver.built_after < resumed_at


def test_a_silent_forwarder_is_revived_or_reported_but_its_old_tree_is_never_shown():
    with watching([tree({"text": "old"})], tree_timeout_s=0.4) as (screen, observer):
        assert texts(observer.state(settled=False)) == ["old"]
        screen.sending.clear()
        time.sleep(0.2)
        screen.trees, screen.revivable = iter([DONE]), False
        with pytest.raises(DeviceError, match="sends no UI tree"):
            observer.state(settled=False)

        screen.revivable = True
        assert texts(observer.state(settled=False)) == ["done"]


def test_flattening_keeps_leaves_and_described_or_scrollable_parents():
    nodes = tree(
        {"text": "plain parent", "child_ids": [1], "is_clickable": True},
        {"text": "described", "child_ids": [2], "content_description": "x"},
        {"text": "scrollable", "child_ids": [3], "is_scrollable": True},
        {"text": "hidden", "is_visible_to_user": False},
        {"bounds_in_screen": {"left": 1, "top": 2, "right": 3, "bottom": 4}},
    )
    elements = forest.flatten(nodes)
    assert [element.text for element in elements] == ["described", "scrollable", None]
    assert dataclasses.astuple(elements[-1].bbox_pixels) == (1, 3, 2, 4)
    assert forest.flatten(nodes, include_invisible=True)[2].text == "hidden"


def test_airplane_mode_is_switched_off_because_trees_need_the_network(env):
    env.shell("cmd connectivity airplane-mode enable")
    assert env.get_ui_elements()
    assert env.settings.get("global", "airplane_mode_on") == "0"


def test_with_wifi_and_mobile_data_off_the_data_comes_back_and_wifi_stays_off(env, monkeypatch):
    monkeypatch.setattr(env._observer, "_waits", dataclasses.replace(env.waits, tree_timeout_s=1))
    env.shell("svc wifi disable; svc data disable")
    assert env.get_ui_elements()
    assert not env.settings.wifi_on()
    env.settings.set_wifi(True)


def test_waits_are_read_from_a_setting():
    assert parse_waits([]) is None
    assert parse_waits(["Emulator"]) == PATIENT
    assert parse_waits([" QUIET_S = 2.5"]) == dataclasses.replace(PATIENT, quiet_s=2.5)
    for bad, cause in (
        ("quiet=2", "not a wait"),
        ("quiet_s=nan", "seconds"),
        ("pause_s", "seconds"),
    ):
        with pytest.raises(ValueError, match=cause):
            parse_waits([bad])
