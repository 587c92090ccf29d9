"""The base class of every task."""

import abc
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from aw_pipeline.tasks.errors import CannotRunHere, TaskError
from aw_pipeline.tasks.isolation import clean_slate
from aw_pipeline.tasks.scope import Scope
from aw_pipeline.tasks.screen import Screen, Solution, Steps

if TYPE_CHECKING:
    from aw_pipeline.env import interface

__all__ = ["CannotRunHere", "Params", "TaskEval"]

Params = dict[str, Any]
T = TypeVar("T")


class _FromClass(Generic[T]):
    """A default that is computed from the class, and can be read on it or on an instance."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute

    def __get__(self, instance: object, owner: type) -> T:
        return self._compute(owner)


def _from_class(compute: Callable[[Any], T]) -> T:
    # Typed as its value, so that a subclass can replace it with a plain attribute.
    return _FromClass(compute)  # type: ignore[return-value]


class TaskEval(abc.ABC):
    """One kind of task. An instance is that task with one draw of its params.

    A subclass sets `app_names`, `complexity` and `template`, and defines `is_successful`.
    """

    app_names: ClassVar[tuple[str, ...]] = ()
    complexity: ClassVar[float] = 1
    template: ClassVar[str] = ""
    schema: ClassVar[dict[str, Any]] = {}  # a JSON Schema for the params

    name: ClassVar[str] = _from_class(lambda task: task.__name__)
    max_steps: ClassVar[int] = _from_class(lambda task: int(10 * task.complexity))
    families: ClassVar[tuple[str, ...]] = ("android_world", "android")
    difficulty: ClassVar[str | None] = None
    tags: ClassVar[tuple[str, ...]] = ()
    version: ClassVar[int] = 1  # raise it when a change can alter a score
    guidelines: ClassVar[tuple[str, ...]] = ()  # told to the agent beside the goal

    start_on_home_screen: ClassVar[bool] = True
    goal_needs_device: ClassVar[bool] = False  # the goal is known only after set-up
    needs_forwarder: ClassVar[bool] = False  # it needs field hints, or a screen that keeps moving
    solved_at_start: ClassVar[bool] = False  # doing nothing passes
    scope: ClassVar[Scope] = Scope()

    def __init__(self, params: Params) -> None:
        if self.schema:
            self._validate(params)
        self.params = params
        self.initialized = False
        self._is_part_of_another = False

    @classmethod
    def generate_random_params(cls) -> Params:
        """Draws all that varies between instances from the global `random`, which is seeded."""
        return {}

    @property
    def goal(self) -> str:
        try:
            return self.template.format(**self.params)
        except KeyError as error:
            raise TaskError(f"{self.name}: the template uses {error}, not in its params.") from None

    def initialize_task(self, env: "interface.AsyncEnv") -> None:
        """Clears the device. An override calls this first, then prepares the task's own state.

        Raise CannotRunHere to have the episode skipped.
        """
        for part in vars(self).values():
            if isinstance(part, TaskEval):
                part._is_part_of_another = True
        if not self._is_part_of_another:
            clean_slate.before_task(env, self.app_names)
        self.initialized = True

    @abc.abstractmethod
    def is_successful(self, env: "interface.AsyncEnv") -> float:
        """Scores the device's state from 0 to 1. Return a Verdict to say what is wrong."""
        if not self.initialized:
            raise TaskError(f"{self.name}: initialize_task must call super().initialize_task(env).")
        return 1.0

    def has_ended(self, env: "interface.AsyncEnv") -> bool:
        """Whether the task itself ends the episode now, as a MiniWoB++ page does."""
        return False

    def tear_down(self, env: "interface.AsyncEnv") -> None:
        """Clears what the episode left. It is safe after a set-up that failed."""
        if not self._is_part_of_another:
            clean_slate.after_task(env, self.app_names)
        self.initialized = False

    def solution(self, screen: Screen) -> Steps:
        """Yields the actions of a right solution, from the screen and the params alone."""
        raise TaskError(f"{self.name} has no reference solution; define its `solution` method.")

    @classmethod
    def has_solution(cls) -> bool:
        return cls.solution is not TaskEval.solution

    def near_misses(self) -> dict[str, Solution]:
        """Wrong solutions that the check must fail, each under a name that says what is wrong."""
        return {}

    def solution_with(self, **changed_params: Any) -> Solution:
        """A near miss: the reference solution, given other params."""
        return type(self)({**self.params, **changed_params}).solution

    def solution_then(self, damage: Solution) -> Solution:
        """A near miss: the reference solution, followed by more steps."""

        def steps(screen: Screen) -> Steps:
            yield from self.solution(screen)
            yield from damage(screen)

        return steps

    def _validate(self, params: Params) -> None:
        import jsonschema

        validator = jsonschema.validators.validator_for(self.schema)(self.schema)
        if error := jsonschema.exceptions.best_match(validator.iter_errors(params)):
            raise TaskError(f"{self.name}: the params do not fit its schema: {error.message}.")
