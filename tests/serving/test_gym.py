import concurrent.futures

import gymnasium
import psutil
import pytest
from gymnasium.utils.env_checker import check_env

from aw_pipeline.env.errors import DeviceError
from aw_pipeline.gym import FIRST_TRAINING_SEED, AndroidWorldEnv
from tests.serving.clients import example

TASKS = ["ContactsAddContact", "MarkorCreateFolder"]
HOME = {"action_type": "navigate_home"}


@pytest.fixture(scope="module")
def alone():
    with AndroidWorldEnv(device="sim", tasks=TASKS) as env:
        yield env


def test_the_manuals_example(capsys):
    exec(example("Gymnasium"), {})
    first, second = capsys.readouterr().out.splitlines()
    assert first == second and first.startswith("0.0 ")


def test_it_passes_gymnasiums_own_check(alone):
    check_env(alone, skip_render_check=True)


def test_an_unreadable_action_costs_a_step_until_the_budget_ends(alone):
    _, info = alone.reset()
    assert info["seed"] >= FIRST_TRAINING_SEED
    results = [alone.step("{") for _ in range(info["max_steps"])]
    assert [truncated for *_, truncated, _ in results] == [False] * (len(results) - 1) + [True]
    assert all(info["last_error"] for *_, info in results)
    with pytest.raises(gymnasium.error.ResetNeeded):
        alone.step(HOME)


def test_a_saved_step_comes_back(alone):
    alone.reset(seed=1)
    seen, *_ = alone.step({"action_type": "open_app", "app_name": "markor"})
    saved = alone.save()
    assert alone.reset(seed=2)[0]["ui_elements"] != seen["ui_elements"]
    again, _ = alone.reset(options={"state": saved})
    assert (again["goal"], again["ui_elements"]) == (seen["goal"], seen["ui_elements"])


def test_an_async_vector_environment_draws_what_one_alone_does(alone):
    envs = gymnasium.make_vec(
        "AndroidWorld-v0",
        num_envs=2,
        vectorization_mode="async",
        vector_kwargs={"context": "spawn"},
        device="sim",
        tasks=TASKS,
    )
    try:
        seen, _ = envs.reset(seed=5)
        assert list(seen["goal"]) == [alone.reset(seed=seed)[0]["goal"] for seed in (5, 6)]
        assert envs.step((HOME, HOME))[0]["pixels"].shape == (2, 2400, 1080, 3)
    finally:
        envs.close()


def test_eight_threads_draw_what_one_does_and_a_killed_phone_disturbs_no_other(alone):
    def phones():
        children = psutil.Process().children(recursive=True)
        return {p for p in children if "aw_pipeline.simulator" in " ".join(p.cmdline())}

    expected = [alone.reset(seed=seed)[0]["goal"] for seed in range(8)]
    envs = [AndroidWorldEnv(device="sim", tasks=TASKS, pixels=False) for _ in range(8)]
    with concurrent.futures.ThreadPoolExecutor(8) as threads:
        try:
            earlier = phones()
            envs[0].reset()
            doomed = phones() - earlier
            goals = threads.map(lambda n: envs[n].reset(seed=n)[0]["goal"], range(8))
            assert list(goals) == expected
            for process in doomed:
                process.kill()
            with pytest.raises(DeviceError):
                envs[0].step(HOME)
            assert [env.step(HOME)[4] for env in envs[1:]] == [{"last_error": None}] * 7
            assert envs[0].reset(seed=0)[0]["goal"] == expected[0]
        finally:
            list(threads.map(AndroidWorldEnv.close, envs))
