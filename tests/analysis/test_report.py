"""The reports, opened from disk in headless Chromium, and once in Firefox."""

import functools
import http.server
import io
import shutil
import threading
from datetime import timedelta

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from aw_pipeline.analysis.export import export
from aw_pipeline.analysis.history import write_history
from aw_pipeline.analysis.report import write_report
from aw_pipeline.env.waits import poll
from aw_pipeline.results import store
from aw_pipeline.results.home import Home
from aw_pipeline.results.object_storage import publish
from aw_pipeline.results.records import Step, compact_json
from aw_pipeline.results.tables import write_tables
from aw_pipeline.results.video import make_videos
from tests.analysis.firefox import firefox_tab
from tests.results.sample_results import FIRST_NIGHT, episode, frames, steps, write_evaluation

MARKUP = "</script><script>window.ran = 1</script><img src=x onerror='window.ran = 1'>\"{{7*7}}"
NOTES = [f"Note{number}" for number in range(6)]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Two nights; on the second the agent loses seven tasks, and one is still pending."""
    home = Home.locate(tmp_path_factory.mktemp("reports") / "a #1 home")
    tasks = ["ClockTimer", "ClockAlarm", MARKUP, *NOTES]
    write_report(write_evaluation(home, "monday", {task: [1] for task in tasks}, model=MARKUP))
    outcomes = {task: [0] for task in tasks} | {"ClockTimer": [1], "ClockAlarm": [None]}
    tuesday = write_evaluation(home, "tuesday", outcomes, night=1, model=MARKUP)
    astray = Step(step=1, action={"action_type": "navigate_back"}, reasoning="Wrong screen.")
    lost = episode("Note0", outcome=0, reason="No note was saved.", side_effects=["Wi-Fi is off"])
    store.write_episode(tuesday, lost, [steps()[0], astray], frames())
    history = "".join(f"📱 Step {number} went as it was planned to go.\n" for number in range(300))
    long = [
        step.model_copy(
            update={
                "prompt": compact_json([[{"role": "user", "content": history + ending}]]),
                "model_reply": "Thinking. " * 900 + "The action.",
            }
        )
        for step, ending in zip(steps(), ("First.", "Second."), strict=True)
    ]
    store.write_episode(tuesday, episode("Note2", outcome=0, stop_reason="agent_gave_up"), long)
    typed = {"action_type": "input_text", "text": MARKUP}
    hostile = Step(step=0, action=typed, reasoning=MARKUP, model_reply=MARKUP, error=MARKUP)
    store.write_episode(tuesday, episode(MARKUP, outcome=0, reason=MARKUP), [hostile])
    make_videos(tuesday)
    write_tables(tuesday)
    write_report(tuesday)
    write_history(home)
    return home


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        if not (chromium := shutil.which("chromium")):
            pytest.skip("needs a Chromium that plays H.264: apt install chromium")
        yield playwright.chromium.launch(
            executable_path=chromium,
            args=["--no-sandbox", "--disable-background-networking"],
        )


@pytest.fixture
def page(browser, home):
    """Tuesday's report. Any error in a page, or request beyond the disk, fails the test."""
    page = browser.new_page()
    faults = []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on(
        "request",
        lambda r: (
            r.url.startswith(("file:", "data:", "blob:", "http://127.0.0.1"))
            or faults.append(r.url)
        ),
    )
    page.goto(home.evaluation("tuesday").report_path.as_uri())
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def plain_server(home):
    """Python's own server, which ignores Range."""
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=home.root)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def expect_screen(page, grey):
    """Waits until the video really shows the screen of this shade."""
    pixel, video = None, page.locator("#this video")
    video.wait_for()
    for _ in range(100):
        box = video.bounding_box()
        clip = {"x": box["x"] + box["width"] / 4, "y": box["y"] + box["height"] / 2}
        picture = page.screenshot(clip=clip | {"width": 2, "height": 2})
        pixel = Image.open(io.BytesIO(picture)).getpixel((0, 0))[0]
        if abs(pixel - grey) < 10:
            return
        page.wait_for_timeout(100)
    pytest.fail(f"The video shows grey {pixel}, not {grey}.")


def test_the_top_says_how_it_went_and_the_table_filters_and_sorts(page):
    expect(page.locator("#headline")).to_contain_text("12.5%")
    expect(page.locator("#headline")).to_contain_text("95% interval 0.3% to 52.7%")
    expect(page.locator("#coverage")).to_contain_text("8 of 9")
    expect(page.locator(".verdict h3")).to_contain_text(["Incomplete", "Worse than monday"])
    tasks = page.locator("#tasks tbody tr:visible .task a")
    page.fill("#search", " CLOCK easy")
    expect(tasks).to_have_text(["ClockAlarm", "ClockTimer"])
    page.select_option("#status", "pending")
    expect(tasks).to_have_text(["ClockAlarm"])
    page.fill("#search", "")
    page.select_option("#status", "")
    page.get_by_role("button", name="Score").dblclick()
    expect(tasks.first).to_have_text("ClockTimer")
    expect(tasks.last).to_have_text("ClockAlarm")


def test_an_episode_opens_where_it_went_astray_and_a_step_seeks_the_video(page):
    page.locator(".verdict .chip", has_text="Note0").click()
    expect(page.locator("#this .facts dd")).to_contain_text(["No note was saved.", "Wi-Fi is off"])
    expect(page.locator("#this .steps [aria-current]")).to_contain_text("differs from monday")
    expect_screen(page, 140)
    page.get_by_role("button", name="Last screen").click()
    expect_screen(page, 220)
    page.get_by_role("button", name="Tap “Save”").click()
    expect_screen(page, 60)
    page.get_by_label("Next episode").click()
    expect(page.locator("#viewer-title")).to_have_text("Note1 #0")
    expect(page.locator("#this .no-video")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#viewer")).to_be_hidden()


def test_markup_stays_text_from_the_history_to_the_viewer(page, home):
    page.goto(home.history_path.as_uri())
    expect(page.locator(".leaderboard .task")).to_contain_text([MARKUP])
    assert page.locator("img, script").count() == 0
    page.locator(".heat tr", has_text="window.ran").locator("a.failed").click()
    page.get_by_text("Raw reply").click()
    for shown in (
        "#viewer-title",
        "#this .facts",
        "#this .steps .error",
        "#this .steps .reasoning",
        "#this .steps .reply pre",
    ):
        expect(page.locator(shown)).to_contain_text(MARKUP)
    assert page.locator("img").count() == 0
    assert page.evaluate("window.ran") is None


def test_both_pages_fit_a_phone(page, home):
    page.set_viewport_size({"width": 375, "height": 700})
    for path in (home.evaluation("tuesday").report_path, home.history_path):
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_the_whole_screen_shows_with_nothing_over_it_also_on_a_phone(page):
    page.locator(".verdict .chip", has_text="Note0").click()
    for width, height in ((1400, 900), (375, 700)):
        page.set_viewport_size({"width": width, "height": height})
        screen = page.locator("#this video").bounding_box()
        assert screen["width"] / screen["height"] == pytest.approx(1080 / 2400, abs=0.01)
        assert screen["width"] > 250 and screen["y"] >= 0
        bottom = screen["y"] + screen["height"]
        assert bottom <= page.locator("#this .controls").bounding_box()["y"] + 1 < height
    page.locator("#this").get_by_label("Next step").click()
    expect_screen(page, 220)


def test_a_long_reply_the_prompt_and_the_elements_can_be_read_whole(page):
    page.locator(".verdict .chip", has_text="Note2").click()
    step = page.locator("#this .steps li").nth(1)
    for title in ("Prompt", "Elements", "Raw reply"):
        step.get_by_text(title, exact=True).click()
    expect(step.locator(".reply pre")).to_have_text("Thinking. " * 900 + "The action.")
    expect(step.locator(".prompt pre")).to_contain_text(
        "📱 Step 299 went as it was planned to go. Second."
    )
    expect(step.locator(".elements pre")).to_have_text("0. Save")


def test_failures_are_charted_and_filtered_and_open_beside_the_earlier_episode(page):
    page.locator("#failures").get_by_text("gave up").click()
    tasks = page.locator("#tasks tbody tr:visible .task a")
    expect(tasks).to_have_text(["Note2"])
    tasks.click()
    page.get_by_text("Beside monday").click()
    expect(page.locator("#earlier .facts")).to_contain_text("monday")
    this, earlier = (page.locator(id).bounding_box() for id in ("#this", "#earlier"))
    assert this["y"] == earlier["y"] and this["x"] < earlier["x"]


def test_filters_survive_back_and_back_leaves_the_page(page, home):
    page.goto(home.history_path.as_uri())
    page.goto(home.evaluation("tuesday").report_path.as_uri())
    page.select_option("#status", "failed")
    for task in ("Note1", "Note3"):
        page.locator("#tasks .task").get_by_text(task).click()
        page.get_by_label("Close").click()
    page.get_by_role("link", name="History").click()
    page.go_back()
    expect(page.locator("#shown")).to_have_text("7 of 9")
    page.go_back()
    expect(page.locator("h1")).to_have_text("History")


def test_a_filter_opens_its_own_status_and_every_lost_task_can_be_opened(page, tmp_path):
    home, many = Home(tmp_path), [f"T{number:02}" for number in range(44)]
    write_evaluation(home, "a", {task: [1] for task in many})
    outcomes = {task: [0] for task in many} | {"Mixed": ["infra_error", 0]}
    later = write_evaluation(home, "b", outcomes, night=1)
    store.write_episode(later, episode("Mixed", 0, "pending", stop_reason="max_cost"))
    page.goto(write_report(later).as_uri())
    expect(page.locator(".verdict code")).to_contain_text("--max_cost")
    page.get_by_text("and 28 more").click()
    page.locator(".chip", has_text="T43").click()
    expect(page.locator("#viewer-title")).to_have_text("T43 #0")
    page.keyboard.press("Escape")
    page.select_option("#status", "failed")
    page.locator("#tasks .task").get_by_text("Mixed").click()
    expect(page.locator("#viewer-title")).to_have_text("Mixed #1")


def test_steps_seek_on_a_server_that_ignores_ranges(page, plain_server):
    page.goto(f"{plain_server}/evaluations/tuesday/report.html#Note0/0")
    expect_screen(page, 140)
    page.get_by_role("button", name="Last screen").click()
    expect_screen(page, 220)


def test_steps_seek_in_firefox_too(home, plain_server, tmp_path):
    box = "document.querySelector('#this video').getBoundingClientRect()"

    def shown():
        """The video has no place until the viewer has opened, so each look asks anew."""
        left, top = (int(tab.evaluate(f"{box}.{side}")) for side in ("left", "top"))
        return tab.screenshot().getpixel((left + 20, top + 20))[0]

    def comes_to_show(grey):
        return poll(lambda: abs(shown() - grey) < 15, 30)

    with firefox_tab(tmp_path) as tab:
        for root in (home.root.as_uri(), plain_server):
            tab.goto(f"{root}/evaluations/tuesday/report.html#Note0/0")
            assert comes_to_show(140)
            tab.evaluate("document.querySelector('#this .steps li:last-child button').click()")
            assert comes_to_show(220)


def test_the_heat_map_tells_runs_and_long_names_apart_in_few_tab_stops(page, tmp_path):
    home = Home.locate(tmp_path / "one day")
    tasks = [f"RecipeDeleteMultipleRecipesWithAVeryLongConstraint{n}" for n in range(30)]
    for minute in range(3):
        started_at = FIRST_NIGHT + timedelta(minutes=minute)
        write_evaluation(home, f"run{minute}", {task: [1] for task in tasks}, started_at=started_at)
    page.goto(write_history(home).as_uri())
    assert len(set(page.locator(".heat thead a").all_inner_texts())) == 3
    names = page.locator(".heat tbody th")
    assert names.count() == 30
    assert not any(names.evaluate_all("all => all.map(th => th.scrollWidth > th.clientWidth)"))
    page.locator(".heat").focus()
    for _ in range(4):
        page.keyboard.press("Tab")
    assert page.locator(".heat :focus").count() == 0


def test_a_report_links_to_the_history_unless_it_travels_without_one(page, home, tmp_path):
    page.get_by_role("link", name="History").click()
    expect(page.locator("h1")).to_have_text("History")
    tuesday = home.evaluation("tuesday")
    export(tuesday, tmp_path / "tuesday.zip")
    shutil.unpack_archive(tmp_path / "tuesday.zip", tmp_path / "exported")
    publish(tuesday, f"file://{tmp_path}/published")
    for copy in ("exported", "published"):
        page.goto((tmp_path / copy / home.relative(tuesday.report_path)).as_uri())
        expect(page.locator("#tasks")).to_be_visible()
        assert page.get_by_role("link", name="History").count() == 0
