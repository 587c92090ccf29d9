"""AndroidWorld as a Gymnasium environment.

env = gymnasium.make("aw_pipeline.gym:AndroidWorld-v0", device="sim")
"""

import contextlib
import dataclasses
import logging
from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np

from aw_pipeline.agents.base import Observation
from aw_pipeline.env import device_constants
from aw_pipeline.env.errors import ActionError
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.gym_spaces import ActionSpace, ElementsSpace, GoalSpace, parse_action
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.config.step_budget import steps_allowed
from aw_pipeline.runner.episode.live import LiveEpisode, StepResult
from aw_pipeline.runner.episode.without_pixels import WithoutPixels
from aw_pipeline.runner.errors import UsageError
from aw_pipeline.runner.outside.stepped import DEVICE_AND_SUITE_SETTINGS, SteppedDevice
from aw_pipeline.runner.suites.protocol import Suite, open_suite
from aw_pipeline.tasks.instances import Instance

__all__ = ["FIRST_TRAINING_SEED", "AndroidWorldEnv", "SavedStep"]

logger = logging.getLogger(__name__)

# The seed of every instance in every evaluation is below this.
FIRST_TRAINING_SEED = 2**32
_SCREEN = (device_constants.SCREEN_HEIGHT, device_constants.SCREEN_WIDTH, 3)

Seen = dict[str, Any]
Action = JSONAction | Mapping[str, Any] | str


@dataclasses.dataclass(frozen=True)
class SavedStep:
    """The way to one step of an episode. Each action is JSON; one that was unreadable is empty."""

    task: str
    seed: int
    actions: tuple[str, ...] = ()


class AndroidWorldEnv(gymnasium.Env[Seen, Action]):
    """Takes the settings of `aw run` that concern the device and the tasks."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 1}

    def __init__(
        self, *, pixels: bool = True, render_mode: str | None = None, **settings: Any
    ) -> None:
        self._settings = Settings.parse(settings)
        if unused := sorted(self._settings.given().keys() - DEVICE_AND_SUITE_SETTINGS):
            raise UsageError(f"{unused[0]} has no effect on a Gymnasium environment.")
        self.render_mode = render_mode
        self._with_pixels = pixels
        self._opened = contextlib.ExitStack()
        self._suite: Suite | None = None
        self._family = self._open_suite().family_name(self._settings.suite_family)
        tasks = self._open_suite().select(self._family, self._settings.tasks)
        self.tasks: Sequence[str] = tuple(task.name for task in tasks)
        apps = list({app: None for task in tasks for app in task.app_names})
        # It starts at the first reset: a vector environment builds one more, to read its spaces.
        self._device = SteppedDevice(self._settings, apps, logger.warning)
        self._saved = SavedStep("", 0)

        spaces: dict[str, gymnasium.Space[Any]] = {
            "goal": GoalSpace(),
            "ui_elements": ElementsSpace(),
        }
        if pixels:
            spaces["pixels"] = gymnasium.spaces.Box(0, 255, _SCREEN, np.uint8)
        self.observation_space = gymnasium.spaces.Dict(spaces)
        self.action_space = ActionSpace()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Seen, dict[str, Any]]:
        """`options` may hold a `task`, or a `state` from `save`."""
        super().reset(seed=seed)
        start = self._starting_point(seed, options or {})
        planned = self._open_suite().draw(self._family, Instance(start.task, 0, start.seed))
        max_steps = steps_allowed(self._settings.step_budget, planned.max_steps)
        self._device.close_episode()
        with self._device.use() as device:
            task = device.load_task(planned.model_copy(update={"max_steps": max_steps}))
            may_skip_pixels = not (self._with_pixels or self._settings.upstream_python)
            controls = WithoutPixels(device.env) if may_skip_pixels else device.loader.controls
            self._device.episode = episode = LiveEpisode(task, controls)
            self._saved = SavedStep(start.task, start.seed)
            observation = episode.reset()
            for action in start.actions:
                observation = self._step(episode, action).observation
        info = {"task": start.task, "seed": start.seed, "max_steps": max_steps}
        return self._seen(observation), info | {"last_error": observation.last_error}

    def step(self, action: Action) -> tuple[Seen, float, bool, bool, dict[str, Any]]:
        """An action that cannot be read costs the step, and `last_error` says why."""
        episode = self._running_episode()
        with self._device.use():
            result, reward = self._step(episode, action), 0.0
            info: dict[str, Any] = {"last_error": result.error}
            if episode.is_over:
                outcome = episode.score()
                reward = outcome.score or 0.0
                info["reason"], info["check_score"] = outcome.reason, outcome.check_score
                info["side_effects"] = outcome.side_effects
        return self._seen(result.observation), reward, result.terminated, result.truncated, info

    def save(self) -> SavedStep:
        """For `reset(options={"state": ...})`, in this environment or in another."""
        self._running_episode()
        return self._saved

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        with self._device.use() as device:
            return device.loader.controls.get_state(wait_to_stabilize=False).pixels.copy()

    def close(self) -> None:
        self._device.close()
        self._suite = None
        self._opened.close()

    def _open_suite(self) -> Suite:
        self._suite = self._suite or self._opened.enter_context(open_suite(self._settings))
        return self._suite

    def _starting_point(self, seed: int | None, options: Mapping[str, Any]) -> SavedStep:
        if unknown := sorted(options.keys() - {"task", "state"}):
            raise UsageError(f"Unknown option {unknown[0]!r}; the options are task and state.")
        if (state := options.get("state")) is not None:
            if not isinstance(state, SavedStep):
                raise UsageError("The option `state` takes what `save()` has returned.")
            return state
        if name := options.get("task"):
            name = self._open_suite().select(self._family, [name])[0].name
        else:
            name = self.tasks[int(self.np_random.integers(len(self.tasks)))]
        if seed is None:
            seed = int(self.np_random.integers(FIRST_TRAINING_SEED, 2**53))
        return SavedStep(name, seed)

    def _running_episode(self) -> LiveEpisode:
        episode = self._device.episode
        if episode is None or episode.is_over:
            raise gymnasium.error.ResetNeeded("No episode is under way. Call reset() first.")
        return episode

    def _step(self, episode: LiveEpisode, given: Action) -> StepResult:
        action: JSONAction | ActionError
        try:
            action = parse_action(given)
        except ActionError as error:
            action = error
        text = action.json_str() if isinstance(action, JSONAction) else ""
        self._saved = dataclasses.replace(self._saved, actions=(*self._saved.actions, text))
        return episode.step(action)

    def _seen(self, observation: Observation) -> Seen:
        seen: Seen = {"goal": observation.goal, "ui_elements": tuple(observation.ui_elements)}
        if self._with_pixels:
            seen["pixels"] = observation.pixels.copy()  # The device's own is read-only.
        return seen


gymnasium.register("AndroidWorld-v0", AndroidWorldEnv)
