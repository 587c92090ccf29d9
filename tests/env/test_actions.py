import pytest

from aw_pipeline.env import JSONAction
from aw_pipeline.env.errors import ActionError
from aw_pipeline.env.ui_element import BoundingBox, UIElement

SEEN = [
    UIElement(bbox_pixels=BoundingBox(100, 301, 2000, 2600)),
    UIElement(bbox_pixels=BoundingBox(0, 100, 2500, 2600)),
    UIElement(),
]


@pytest.fixture
def sent(env, monkeypatch):
    """The commands that reach the phone, which starts at its home screen."""
    env.reset(go_home=True)
    commands, run = [], env.adb.run

    def record(command, *arguments):
        commands.append(command.partition(" || exit; echo --look--")[0])
        return run(command, *arguments)

    monkeypatch.setattr(env.adb, "run", record)
    yield commands
    env.shell("input keyevent KEYCODE_BACK KEYCODE_HOME")
    env.apps.remove_recent_tasks()


def index_of(elements, text):
    return next(index for index, element in enumerate(elements) if element.text == text)


@pytest.mark.parametrize(
    ("fields", "command"),
    [
        ({"action_type": "click", "index": 0}, "tap 200 2200"),
        ({"action_type": "click", "x": 1080, "y": 900.7}, "tap 1079 900"),
        ({"action_type": "double_tap", "x": 5, "y": 900}, "tap 5 900 && input tap 5 900"),
        ({"action_type": "long_press", "x": 5, "y": 900}, "swipe 5 900 5 900 1000"),
        ({"action_type": "scroll", "direction": "down"}, "swipe 540 1200 540 0"),
        ({"action_type": "scroll", "direction": "left"}, "swipe 540 1200 1080 1200"),
        (
            {"action_type": "scroll", "direction": "down", "duration_s": 2},
            "swipe 540 1200 540 0 2000",
        ),
        ({"action_type": "scroll", "direction": "up", "index": 0}, "swipe 200 2200 200 2400"),
        ({"action_type": "scroll", "direction": "right", "index": 0}, "swipe 200 2200 100 2200"),
        ({"action_type": "swipe", "direction": "up"}, "swipe 540 2400 540 0 500"),
        ({"action_type": "swipe", "direction": "right"}, "swipe 1080 1200 0 1200 500"),
        ({"action_type": "drag", "x": 90, "y": 900, "to_x": 7, "to_y": 8}, "swipe 90 900 7 8 1500"),
        ({"action_type": "keyboard_enter"}, "keyevent KEYCODE_ENTER"),
        ({"action_type": "navigate_back"}, "keyevent KEYCODE_BACK"),
        (
            {"action_type": "input_text", "text": "a b"},
            "text a%s && input text b && input keyevent KEYCODE_ENTER",
        ),
        (
            {"action_type": "input_text", "text": "a b", "press_enter": False},
            "text a%s && input text b",
        ),
        ({"action_type": "input_text", "text": "", "press_enter": True}, "keyevent KEYCODE_ENTER"),
        ({"action_type": "navigate_recents"}, "keyevent KEYCODE_APP_SWITCH"),
        ({"action_type": "press_key", "keycode": "KEYCODE_DEL"}, "keyevent KEYCODE_DEL"),
        ({"action_type": "long_press", "x": 5, "y": 9, "duration_s": 0.6}, "swipe 5 9 5 9 600"),
        (
            {"action_type": "drag", "x": 9, "y": 900, "to_x": 7, "to_y": 800, "duration_s": "0.3"},
            "swipe 9 900 7 800 300",
        ),
    ],
)
def test_each_action_is_one_call_with_androidworlds_gesture(env, sent, fields, command):
    env.execute_action(JSONAction(**fields), SEEN)
    assert sent == [f"input {command}"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"action_type": "click"}, "needs index, or x and y"),
        ({"action_type": "click", "index": 3}, "no element 3; use 0 to 2"),
        ({"action_type": "click", "index": -1}, "no element -1"),
        ({"action_type": "click", "index": 1}, "not on the screen"),
        ({"action_type": "long_press", "index": 2}, "not on the screen"),
        ({"action_type": "click", "x": -1, "y": 5}, "outside"),
        ({"action_type": "click", "x": 1e308, "y": 5}, r"\(1e\+308, 5\) is outside"),
        ({"action_type": "scroll", "direction": []}, "Unknown direction"),
        ({"action_type": "drag", "x": 1, "y": 5}, "needs to_x and to_y"),
        ({"action_type": "scroll"}, "needs a direction"),
        ({"action_type": "input_text", "index": 0}, "needs text"),
        ({"action_type": "input_text", "index": 0, "text": "\0"}, "control character"),
        ({"action_type": "input_text", "text": "a", "press_enter": "false"}, "without quotes"),
        ({"action_type": "wait", "duration_s": 3600}, "from 0 to 20"),
        ({"action_type": "wait", "duration_s": "nan"}, "must be a number"),
        ({"action_type": "press_key", "keycode": "KEYCODE_A; reboot"}, "needs a keycode"),
        ({"action_type": "press_key", "keycode": "KEYCODE_POWER"}, "turns the screen off"),
        ({"action_type": "open_app"}, "needs app_name"),
        ({"action_type": "open_app", "app_name": "setings"}, "Did you mean 'settings'"),
        ({"action_type": "open_app", "app_name": "x; reboot"}, "No app called"),
    ],
)
def test_a_faulty_action_names_its_fault_and_sends_nothing(env, sent, fields, cause):
    with pytest.raises(ActionError, match=cause):
        env.execute_action(JSONAction(**fields), SEEN)
    assert sent == []


def test_opening_an_app_that_is_not_installed_is_the_agents_fault(env):
    with pytest.raises(ActionError, match="No app called"):
        env.execute_action(JSONAction("open_app", app_name="com.example.absent"))


@pytest.mark.parametrize("name", ["Settings", "settings app", "com.android.settings"])
def test_open_app_then_click_by_index(env, sent, name):
    env.execute_action(JSONAction("open_app", app_name=name))
    state = env.get_state(wait_to_stabilize=True)
    assert state.pixels.shape == (2400, 1080, 3)
    assert state.activity.startswith("com.android.settings/")

    env.execute_action(JSONAction("click", index=index_of(state.ui_elements, "Apps")))
    assert env.foreground_activity_name.endswith("SubSettings")
    assert (env.get_state().pixels != state.pixels).any()


@pytest.mark.parametrize(
    ("label", "package"),
    [
        ("Calendar", "com.simplemobiletools.calendar.pro"),
        ("Gallery", "com.simplemobiletools.gallery.pro"),
        ("SMS Messenger", "com.simplemobiletools.smsmessenger"),
        ("Draw", "com.simplemobiletools.draw.pro"),
        ("Gmail", "com.google.android.gm"),
    ],
)
def test_open_app_knows_the_drawers_labels(env, label, package):
    env.execute_action(JSONAction("open_app", app_name=label))
    assert env.foreground_package == package


def test_a_part_of_a_screenshot_that_is_kept_outlives_later_ones(env):
    env.execute_action(JSONAction("navigate_home"))
    part = env.get_state().pixels[200:].transpose()[1]
    before = part.copy()
    env.execute_action(JSONAction("open_app", app_name="settings"))
    for _ in range(3):
        assert (before != env.get_state().pixels[200:, :, 1].T).any()
    assert (part == before).all()
    assert not part.flags.writeable


def test_an_index_refers_to_the_list_that_was_last_returned(env, sent):
    env.apps.launch("settings")
    elements = env.get_ui_elements()
    index = index_of(elements, "Battery")
    env.shell("input keyevent KEYCODE_HOME")

    env.execute_action(JSONAction("long_press", index=index))

    x, y = map(int, elements[index].bbox_pixels.center)
    assert sent[-1] == f"input swipe {x} {y} {x} {y} 1000"


def test_the_last_answer_is_kept_until_a_reset(env):
    env.execute_action(JSONAction("answer", text="3"))
    env.execute_action(JSONAction("answer", text="4"))
    env.execute_action(JSONAction("status", goal_status="complete"))
    assert env.interaction_cache == "4"
    env.reset()
    assert env.interaction_cache == ""
