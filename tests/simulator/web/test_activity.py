import time

from aw_pipeline.simulator.ui import Rect, keys
from tests.simulator.web.pages import FOLDER, HEAD, node, show


def touch(handset, element_id):
    handset.display.tap(*Rect(*node(handset, element_id).bounds).center)


def test_elements_are_reported_as_android_reports_them_and_drawn_where_they_are(handset):
    show(
        handset,
        """<p id=text>Plain   words</p><a id=link href=#top>More</a>
        <input id=field placeholder=Name><input id=secret type=password value=abc>
        <label><input id=box type=checkbox checked>Tea</label>
        <button id=off disabled>Go</button><p hidden>Hidden</p>
        <details><summary>Fold</summary>Folded<p>away</p></details>
        <div id=patch style="height: 9px; background: #12ab34"></div>
        <p style="margin-top: 2000px">Far below</p>""",
    )

    described = {
        one.resource_id: (one.class_name.rpartition(".")[2], one.text, one.description, one.hint)
        for one in handset.nodes()
    }
    assert described["text"] == ("TextView", "Plain words", "", "")
    assert described["link"] == ("View", "", "More", "")
    assert described["field"] == ("EditText", "", "", "Name")
    assert described["secret"] == ("EditText", "•••", "", "")
    assert described["box"] == ("CheckBox", "Tea", "", "")
    assert node(handset, "box").checked
    assert not node(handset, "off").enabled
    assert not {"Hidden", "Folded", "away", "Far below"} & set(handset.labels())
    assert handset.frame().getpixel(Rect(*node(handset, "patch").bounds).center) == (18, 171, 52)

    handset.tap("Fold")
    assert {"Folded", "away"} <= set(handset.labels())
    for _ in range(4):
        handset.scroll_down()
    assert "Far below" in handset.labels()


def test_input_arrives_as_touches_and_keys_and_its_delayed_effects_are_over(handset):
    show(
        handset,
        """<input id=field style="margin-top: 650px"><p id=log style="position: fixed; top: 0">:</p>
        <script>for (const type of ["touchstart", "click", "keydown"])
          field.addEventListener(type, (event) =>
            setTimeout(() => log.append(` ${event.key ?? type}`), 900));
        </script>""",
    )

    touch(handset, "field")
    handset.display.type_text("a%\n")

    assert node(handset, "log").text == ": touchstart click a % Enter"
    assert node(handset, "field").bounds[3] <= handset.find("q", "input_method").bounds[1]
    handset.system.clipboard = "Привет"
    handset.display.key(keys.PASTE)
    assert node(handset, "field").text == "a%Привет"


def test_a_page_goes_on_while_nobody_touches_it(handset):
    show(handset, "<p id=p>Early</p><script>setTimeout(() => p.append(' late'), 1500)</script>")

    deadline = time.monotonic() + 30
    while not handset.display.is_moving() and "Early late" not in handset.labels():
        assert time.monotonic() < deadline
        time.sleep(0.05)

    assert "Early late" in handset.labels()


def test_an_animation_that_stands_still_does_not_stop_the_page(handset):
    show(handset, "<p id=p>Still</p><script>p.animate({top: 0}, 500).playbackRate = 0</script>")
    assert "Still" in handset.labels()


def test_select_date_and_time_open_native_pickers(handset):
    show(
        handset,
        """<select id=one><option>Red<option disabled>Sold<option>Blue</select>
        <select id=many multiple><option selected>A<option>B<option>C</select>
        <input id=day type=date><input id=hour type=time value=09:30><p id=log>:</p>
        <script>onchange = (event) => log.append(` ${event.target.value}`)</script>""",
    )

    touch(handset, "one")
    assert handset.labels() == ["Red", "Blue"]
    handset.tap("Blue")
    touch(handset, "many")
    handset.tap("A", "B", "C", "OK")
    touch(handset, "day")
    handset.tap("03 October 2023", "OK")
    touch(handset, "hour")
    handset.tap("17", "Cancel")
    touch(handset, "hour")
    handset.tap("18", "OK")

    assert node(handset, "log").text == ": Blue B 2023-10-03 18:30"
    assert [one.text for one in node(handset, "many").children if one.selected] == ["B", "C"]


def test_a_long_press_selects_a_word_and_a_drag_extends_it(handset):
    show(
        handset,
        """<span id=a>one</span> <span id=b>two</span> <span id=c>three</span>
        <button id=b2 onclick="this.textContent = getSelection()">Read</button>""",
    )

    handset.long_press("two")
    handset.tap("Copy")
    assert handset.system.clipboard == "two"

    start, end = Rect(*node(handset, "b").bounds), Rect(*node(handset, "c").bounds)
    handset.display.swipe(start.right, start.center[1], end.right - 2, end.center[1], 1500)
    handset.tap("Read")
    assert node(handset, "b2").text == "two three"


def test_links_lead_on_and_back_and_a_new_visit_remembers_nothing(handset):
    counter = """<p id=n></p><a href="other page.html">Next</a><script>
        n.append(localStorage.n = (localStorage.n ?? "") + "i", sessionStorage.n ?? "");
        sessionStorage.n = "s"; onpagehide = () => localStorage.n = "left"</script>"""
    handset.system.files.write_text(f"{FOLDER}/other page.html", f"{HEAD}<p>Arrived</p>")
    show(handset, counter, "Sam's 100%.html")

    handset.tap("Next")
    assert "Arrived" in handset.labels()
    handset.back()
    assert "Next" in handset.labels()
    show(handset, counter)
    assert node(handset, "n").text == "i"
    handset.back()
    assert handset.package != "com.android.chrome"
