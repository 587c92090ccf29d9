"""Plays each named task's reference, and prints the mean milliseconds of a reset and of a step.

It uses Gymnasium if this version has it, and else the calls that an episode of 0.1 makes. The
first argument is `pixels` or `elements`. A reset includes the tear-down of the episode before.
"""

import contextlib
import importlib.util
import json
import statistics
import sys
import time

from aw_pipeline.env import open_device
from aw_pipeline.tasks import instances, side_effects
from aw_pipeline.tasks.registry import Registry
from aw_pipeline.tasks.solution_driver import SolutionDriver

_SEEDS = range(5)


class _Released:
    def __init__(self, stack: contextlib.ExitStack) -> None:
        self._env, self._task = stack.enter_context(open_device("sim")), None

    def reset(self, seed, options):
        if self._task:
            self._task.tear_down(self._env)
        self._task = instances.create_task(Registry().get(options["task"]), seed)
        instances.set_up(self._task, self._env)
        side_effects.capture(self._env)
        return self._look()

    def step(self, action):
        self._env.execute_action(action)
        return self._look()

    def _look(self):
        return [vars(self._env.get_state(wait_to_stabilize=True))]


def main(observed: str, *tasks: str) -> None:
    times: dict[str, list[float]] = {"reset": [], "step": []}

    def timed(method, *arguments, **options):
        started = time.perf_counter()
        seen = method(*arguments, **options)[0]
        times[method.__name__].append(1000 * (time.perf_counter() - started))
        return seen

    with contextlib.ExitStack() as stack:
        if importlib.util.find_spec("aw_pipeline.gym"):
            from aw_pipeline.gym import AndroidWorldEnv

            env = stack.enter_context(AndroidWorldEnv(pixels=observed == "pixels"))
        else:
            env = _Released(stack)
        env.reset(seed=0, options={"task": tasks[0]})  # This starts the phone.
        for seed in _SEEDS:
            for name in tasks:
                driver = SolutionDriver(instances.create_task(Registry().get(name), seed).solution)
                seen = timed(env.reset, seed=seed, options={"task": name})
                # The last step, which runs the check, is left out.
                while (action := driver.act(seen["ui_elements"])).action_type != "status":
                    seen = timed(env.step, action)
    print(json.dumps({name: statistics.fmean(each) for name, each in times.items()}))


if __name__ == "__main__":
    main(*sys.argv[1:])
