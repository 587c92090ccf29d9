import io
import shlex
from xml.etree import ElementTree

import pytest
from PIL import Image

from aw_pipeline.simulator.ui import Rect


@pytest.fixture
def first_name(handset, sh):
    """Focuses a field, and reads it."""
    sh("am start -a android.intent.action.INSERT -t vnd.android.cursor.dir/contact")

    def field():
        return next(node for node in handset.nodes() if node.hint == "First name")

    x, y = Rect(*field().bounds).center
    sh(f"input tap {x}.5 {y}")
    return lambda: field().text


def test_only_the_first_word_is_typed_and_percent_s_is_a_space(sh, first_name):
    sh("input text a%sb lost; input text 50%; input text s; input text \\$\\'")
    assert first_name() == "a b50%s$'"


def test_non_ascii_text_is_refused_whole(run, first_name):
    result = run("input text ok; input text Schönberg")
    assert result.exit_code == 255
    assert "NullPointerException: Attempt to get length of null array" in result.stderr
    assert first_name() == "ok"


def test_keys_select_delete_and_paste(handset, sh, first_name):
    handset.system.clipboard = "Zoë"
    sh("input text old; input keycombination 113 29 && input keyevent 67 KEYCODE_PASTE")
    assert first_name() == "Zoë"


def test_a_swipe_from_the_edge_goes_back(handset, sh):
    handset.open("com.android.settings")
    sh("input touchscreen swipe 0 1200 1080 1200")
    assert "launcher" in handset.package


@pytest.mark.parametrize("line", ["tap 1", "tap x y", "tap nan 1", "keycombination 29", "wave"])
def test_bad_input_exits_255(run, line):
    assert run(f"input {line}").exit_code == 255


def test_a_dump_holds_the_active_window(sh, first_name):
    text = '<a & "b">'
    sh(f"input text {shlex.quote(text)}")
    assert sh("uiautomator dump") == "UI hierchary dumped to: /sdcard/window_dump.xml\n"
    nodes = list(ElementTree.fromstring(sh("cat /sdcard/window_dump.xml")).iter("node"))
    assert [node.get("text") for node in nodes if node.get("focused") == "true"] == [text]
    assert {node.get("package") for node in nodes} == {"com.google.android.contacts"}


def test_a_moving_screen_is_not_dumped(handset, run):
    handset.open("com.google.android.deskclock")
    handset.tap("Stopwatch", "Start")
    assert run("uiautomator dump /sdcard/d.xml") == ("", "ERROR: could not get idle state.\n", 0)
    assert not handset.system.files.exists("/sdcard/d.xml")


def test_screencap_saves_the_frame(handset, sh):
    sh("screencap /sdcard/shot.png")
    saved = Image.open(io.BytesIO(handset.system.files.read_bytes("/sdcard/shot.png")))
    assert saved.tobytes() == handset.frame().tobytes()
