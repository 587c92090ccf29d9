"""What `aw serve` holds: one device, a suite, and the record of what clients play."""

import contextlib
import dataclasses
import threading
import time
from collections.abc import Callable, Iterator

from aw_pipeline.agents.outside import HTTP_CLIENT
from aw_pipeline.analysis.outputs import write_outputs
from aw_pipeline.env.errors import ActionError, DeviceError
from aw_pipeline.env.interface import State
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.env.transport.adb import Adb
from aw_pipeline.results import store
from aw_pipeline.results.records import PlannedInstance, Step
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.config.step_budget import steps_allowed
from aw_pipeline.runner.episode.live import LiveEpisode, stop_on_status
from aw_pipeline.runner.episode.outcome import Outcome, Stop
from aw_pipeline.runner.episode.recorder import Began, Recorder
from aw_pipeline.runner.evaluation.evaluation import Evaluation
from aw_pipeline.runner.evaluation.playing import device_record
from aw_pipeline.runner.evaluation.publisher import publishing
from aw_pipeline.runner.outside.stepped import OpenDevice, SteppedDevice
from aw_pipeline.runner.pool.attempt import Attempt
from aw_pipeline.runner.suites.protocol import TaskOutline, open_suite
from aw_pipeline.tasks.instances import Instance, instance_seed

MAX_RECORDED_STEPS = 1000
# AndroidWorld's server starts with these; its `run.py` has others.
_FIRST_SUITE = {"n_task_combinations": 2, "task_random_seed": 42}


class UnknownInstance(LookupError):
    """The suite has no such task, or no such instance of it."""


class WrongOrder(RuntimeError):
    """The request needs another one first."""


@dataclasses.dataclass
class _Play:
    """The episode under way. `checked` is its latest outcome, unless a step has followed."""

    episode: LiveEpisode
    attempt: Attempt
    recorder: Recorder
    last_action: JSONAction | None = None
    checked: Outcome | None = None
    began_at: float = dataclasses.field(default_factory=time.monotonic)


class ServedDevice:
    """Requests take turns, by holding `lock`."""

    def __init__(self, settings: Settings, notify: Callable[[str], None]) -> None:
        self.lock = threading.RLock()
        self._notify = notify
        agent = Settings.parse({"agent_name": HTTP_CLIENT})
        self._settings = self._first = agent.over(settings).over(Settings.parse(_FIRST_SUITE))
        self._opened, self._recording = contextlib.ExitStack(), contextlib.ExitStack()
        self._suite = self._opened.enter_context(open_suite(self._settings))
        self._family = self._suite.family_name(self._settings.suite_family)
        self._first_family = self._family
        tasks = self._suite.select(self._family, self._settings.tasks)
        self.task_names = [task.name for task in tasks]
        apps = list({app: None for task in tasks for app in task.app_names})
        self._device = SteppedDevice(self._settings, apps, notify)
        self._play: _Play | None = None
        self._evaluation: Evaluation | None = None
        self._names: dict[tuple[object, ...], str] = {}  # of each suite's evaluation

    def start(self) -> Adb:
        with self.lock, self._using() as device:
            return device.env.adb

    def close(self) -> None:
        with self.lock, self._opened, contextlib.closing(self._device):
            if self._play and self._play.checked is None:  # The client had not finished.
                self._record(self._play.attempt.outcome)
            with contextlib.suppress(DeviceError):
                self.end_evaluation()

    # The device

    def check_health(self) -> None:
        with self._using() as device:
            device.loader.check_health()

    def reset(self, go_home: bool) -> None:
        with self._using() as device:
            device.loader.reset(go_home)

    def look(self, wait_to_stabilize: bool) -> State:
        with self._using() as device:
            return device.loader.controls.get_state(wait_to_stabilize)

    def packages(self) -> list[str]:
        with self._using() as device:
            return sorted(device.env.apps.installed_packages())

    def execute(self, action: JSONAction) -> None:
        """Raises ActionError if the action is at fault. In an episode, it is a step even so."""
        with self._using() as device:
            controls, play = device.loader.controls, self._play
            if play is None or play.episode.is_over:
                elements = controls.get_state(False).ui_elements if action.index is not None else []
                controls.execute_action(action, elements)
                return
            if action.index is not None:
                play.episode.look_again()
            play.last_action, play.checked = action, None
            if error := play.episode.step(action).error:
                raise ActionError(error)

    # The suite

    def reinitialize(self, n_task_combinations: int, seed: int, family: str) -> None:
        family = self._suite.family_name(family)
        changes = {"n_task_combinations": n_task_combinations, "task_random_seed": seed}
        fields = self._first.given() | changes | {"suite_family": family}
        if family != self._first_family:
            fields.pop("tasks", None)
        settings = Settings.parse(fields)
        self.end_evaluation()
        self.task_names = [task.name for task in self._suite.select(family, settings.tasks)]
        self._settings, self._family = settings, family

    def n_instances(self, task: str) -> int:
        if task not in self.task_names:
            raise UnknownInstance(f"The suite has no task {task[:100]!r}; see /suite/task_list.")
        return self._settings.n_task_combinations

    def outline(self, task: str, index: int) -> TaskOutline:
        return self._suite.outline(self._family, self._instance(task, index))

    def goal(self, task: str, index: int) -> str:
        if (play := self._playing(task, index)) and play.attempt.goal:
            return play.attempt.goal
        if (goal := self.outline(task, index).goal) is None:
            raise WrongOrder(f"{task} knows its goal only after /task/initialize.")
        return goal

    # The episode

    def initialize(self, task: str, index: int) -> None:
        planned = self._suite.draw(self._family, self._instance(task, index))
        budget = steps_allowed(self._settings.step_budget, planned.max_steps)
        self.end_episode()
        with self._using() as device:
            self._open_evaluation(device)
            attempt = Attempt(
                planned.model_copy(update={"max_steps": budget}), device.env.info.serial
            )

            def note(news: Began | Step) -> None:
                if isinstance(news, Began):
                    attempt.goal = news.goal
                else:
                    attempt.steps.append(news)

            # AndroidWorld's server has no budget and ignores `status`, so both count only later.
            unlimited = planned.model_copy(update={"max_steps": MAX_RECORDED_STEPS})
            recorder = Recorder(note, keep_frames=self._settings.keep_frames)
            episode = LiveEpisode(
                device.load_task(unlimited), device.loader.controls, recorder, lambda _: None
            )
            self._device.episode, self._play = episode, _Play(episode, attempt, recorder)
            with self._recording_failure():
                episode.reset()

    def has_ended(self) -> bool:
        return self._play is not None and self._play.episode.is_over

    def score(self, task: str, index: int) -> float:
        """The check's own score, as in AndroidWorld's server."""
        if (play := self._playing(task, index)) is None:
            raise WrongOrder(f"{task} {index} is not under way. POST /task/initialize first.")
        return self._check(play).check_score or 0.0

    def tear_down(self, task: str, index: int) -> None:
        if self._playing(task, index):
            self.end_episode()

    def end_episode(self) -> None:
        if play := self._play:
            self._record(play.checked or self._check(play))
        self._device.close_episode()

    def end_evaluation(self) -> None:
        """Writes its videos, tables and report."""
        try:
            self.end_episode()
        finally:
            self._evaluation = None
            self._recording.close()

    def _instance(self, task: str, index: int) -> Instance:
        count = self.n_instances(task)
        if not 0 <= index < count:
            raise UnknownInstance(f"task_idx must be from 0 to {count - 1}, not {index}.")
        settings = self._settings
        drawn = 0 if settings.fixed_task_seed else index
        return Instance(task, index, instance_seed(settings.task_random_seed, task, drawn))

    def _playing(self, task: str, index: int) -> _Play | None:
        self._instance(task, index)
        return (
            self._play if self._play and self._play.attempt.planned.key == (task, index) else None
        )

    def _check(self, play: _Play) -> Outcome:
        ending, budget = (
            Outcome(stop_on_status(play.last_action) or Stop.AGENT_DONE),
            play.attempt.planned.max_steps,
        )
        if play.episode.n_steps > budget:
            ending = Outcome(Stop.MAX_STEPS, f"the client took more than {budget} steps")
        with self._using(), self._recording_failure():
            play.checked = play.episode.check(ending)
        return play.checked

    def _record(self, outcome: Outcome) -> None:
        play, self._play = self._play, None
        if play and self._evaluation:
            attempt = play.attempt
            attempt.outcome, attempt.frames = outcome, play.recorder.frames
            attempt.duration_s = time.monotonic() - play.began_at
            self._evaluation.record(attempt, replace=True)
            self._encode_video(attempt.planned)

    @contextlib.contextmanager
    def _recording_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._record(Outcome.of_error(error))
            raise

    @contextlib.contextmanager
    def _using(self) -> Iterator[OpenDevice]:
        try:
            with self._device.use() as device:
                yield device
        except DeviceError as error:
            self._record((self._play and self._play.checked) or Outcome.of_error(error))
            raise

    def _open_evaluation(self, device: OpenDevice) -> None:
        """Each suite has an evaluation of its own, which begins with its first episode."""
        if self._evaluation is None:
            settings = self._settings
            suite = (self._family, settings.n_task_combinations, settings.task_random_seed)
            name = self._names.get(suite) or settings.name
            if name and self._names and suite not in self._names:
                name = f"{name}-{len(self._names) + 1}"
            named = Settings.parse(settings.given() | {"name": name})
            with contextlib.ExitStack() as stack:
                evaluation = stack.enter_context(Evaluation.open(named, self._notify))
                evaluation.accept(device.env.info)
                evaluation.note_version(device.env.info, self._notify)
                stack.callback(write_outputs, evaluation.folder, self._notify)
                self._encode_video: Callable[[PlannedInstance], None] = stack.enter_context(
                    publishing(evaluation.folder)
                )
                self._evaluation, self._recording = evaluation, stack.pop_all()
            self._names[suite] = evaluation.folder.name
            self._notify(f"Recording as {evaluation.folder.name}.")
        store.write_device(self._evaluation.folder, device_record(device.env.info))
