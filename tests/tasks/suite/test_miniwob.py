import pytest

from aw_pipeline.env import JSONAction
from aw_pipeline.runner import audit
from aw_pipeline.simulator.ui.fonts import package_folder
from aw_pipeline.tasks import instances
from aw_pipeline.tasks.registry import Registry
from aw_pipeline.tasks.screen import box

REGISTRY = Registry()
# One page for each kind of control.
SAMPLE = [
    *("choose-list", "click-checkboxes", "click-dialog-2", "click-tab-2", "copy-paste"),
    *("drag-item", "enter-date", "enter-time", "login-user", "use-autocomplete", "use-slider"),
]


def task(name, seed=1):
    return instances.create_task(REGISTRY.get(name), seed)


def test_the_families_have_their_pages():
    family = REGISTRY.select("miniwob")
    pages = {path.stem for path in (package_folder("miniwob") / "html" / "miniwob").iterdir()}

    assert (len(family), len(REGISTRY.select("miniwob_subset"))) == (92, 62)
    assert {one.name for one in family} - pages == {"drag-item"}
    assert {one.max_steps for one in family} == {30}
    assert sum(one.has_solution() for one in family) >= 30


@pytest.mark.parametrize("name", SAMPLE)
def test_the_reference_passes(name, env):
    [finding] = audit.audit_task(REGISTRY.get(name), 1, env, reference_only=True)

    assert finding.result == audit.OK, finding.reason


def test_the_seed_decides_the_goal_and_doing_nothing_fails(env):
    tasks = [task("email-inbox-nl-turk", seed) for seed in (1, 2, 1)]

    assert [audit.play(one, audit.do_nothing, env).verdict for one in tasks] == [0, 0, 0]
    assert tasks[0].goal == tasks[2].goal != tasks[1].goal
    assert "object" not in tasks[0].goal


def test_a_wrong_answer_ends_the_episode_and_fails(env):
    entering = task("enter-text")

    played = audit.play(entering, entering.near_misses()["one character too many"], env)

    assert (played.verdict, played.steps) == (0, 2)
    assert played.verdict.reason == "the page gave a reward of -1"


def test_a_fractional_reward_is_kept_and_earns_nothing(env):
    def tap_off_centre(screen):
        x, y = box(screen.find(lambda element: not element.text)).center
        yield screen.tap_at(x + 25, y)
        yield screen.tap("Submit")

    verdict = audit.play(task("circle-center"), tap_off_centre, env).verdict

    assert 0 < verdict < 1
    assert not verdict.partial_credit


def test_back_does_nothing_and_leaving_the_app_is_the_agents_failure(env):
    def leave(screen):
        yield screen.back()
        assert screen.has("Click Me!")
        yield JSONAction("navigate_home")

    verdict = audit.play(task("click-test"), leave, env).verdict

    assert (verdict, verdict.reason) == (0, "the agent left the MiniWoB app")
