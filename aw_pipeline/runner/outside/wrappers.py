"""Lets another kind of player stand in for a suite's agent."""

import contextlib
from collections.abc import Callable, Sequence

from aw_pipeline.runner.episode.protocols import Task
from aw_pipeline.runner.suites.protocol import TaskLoader
from aw_pipeline.tasks.verdict import Verdict


class WrappedLoader:
    """A `TaskLoader`, once a subclass has given it `load_task`."""

    def __init__(self, wrapped: TaskLoader) -> None:
        self.wrapped = wrapped
        self.controls = wrapped.controls

    def reset(self, go_home: bool) -> None:
        self.wrapped.reset(go_home)

    def check_health(self) -> None:
        self.wrapped.check_health()


class PlayedTask:
    """A `Task` with a context that is entered after set-up, and left before the check."""

    def __init__(
        self, task: Task, playing: Callable[[], contextlib.AbstractContextManager[None]]
    ) -> None:
        self.seed, self.max_steps, self.guidelines = task.seed, task.max_steps, task.guidelines
        self._task = task
        self._playing = playing
        self._entered = contextlib.ExitStack()

    def set_up(self) -> str:
        goal = self._task.set_up()
        self._entered.enter_context(self._playing())
        return goal

    def has_ended(self) -> bool:
        return self._task.has_ended()

    def check(self) -> Verdict:
        self._entered.close()
        return self._task.check()

    def side_effects(self) -> Sequence[str]:
        return self._task.side_effects()

    def tear_down(self) -> None:
        try:
            self._entered.close()
        finally:
            self._task.tear_down()
