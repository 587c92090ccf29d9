"""Turns what happens in an episode into step records and frames."""

import contextlib
import dataclasses
import time
from collections.abc import Callable, Iterator
from typing import Any

from aw_pipeline.agents.base import StepReport
from aw_pipeline.agents.redaction import redact
from aw_pipeline.env.controls.observer import State
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.env.ui_element import BoundingBox, UIElement
from aw_pipeline.results.frames import FrameRecorder
from aw_pipeline.results.live import LiveFeed
from aw_pipeline.results.records import Step
from aw_pipeline.results.wording import describe_action


@dataclasses.dataclass(frozen=True)
class Began:
    """The task is set up, and its goal is known."""

    goal: str


@dataclasses.dataclass
class StepDraft:
    """A step while it is being taken."""

    action: JSONAction | None = None
    error: str | None = None
    agent_s: float = 0.0
    report: StepReport = dataclasses.field(default_factory=StepReport)


class Recorder:
    """Sends each step away as it ends, so that even a crash of this process cannot lose it."""

    def __init__(
        self,
        send: Callable[[Began | Step], None],
        *,
        keep_frames: bool = False,
        live: LiveFeed | None = None,
    ) -> None:
        self._receiver = send
        self._live = live
        self._has_stepped = False
        self.frames = FrameRecorder(keep_frames=keep_frames)
        self.tear_down_error: str | None = None

    def begin(self, goal: str) -> None:
        self._send(Began(goal))

    def see(self, screen: State) -> State:
        self.frames.add(screen.pixels)
        if self._live and not self._has_stepped:
            self._live.show(self.frames.latest_jpeg)
        return screen

    def _send(self, news: Began | Step) -> None:
        self._receiver(news)
        if self._live and isinstance(news, Began):
            self._live.screen.goal = news.goal
        elif self._live and isinstance(news, Step):
            self._live.screen.steps.append(f"{news.step + 1}. {describe_action(news)}")
            self._live.show(self.frames.latest_jpeg)  # now, beside the step that led to it

    @contextlib.contextmanager
    def step(
        self, number: int, screen: State, draft: StepDraft | None = None
    ) -> Iterator[StepDraft]:
        """Records the step however the block ends. The block's time is the device's."""
        draft, started = draft or StepDraft(), time.monotonic()
        self._has_stepped = True
        try:
            yield draft
        except Exception as error:
            draft.error = str(error)
            raise
        finally:
            said = {"error": draft.error, **vars(draft.report)}
            self._send(
                Step(
                    step=number,
                    action=draft.action.as_dict() if draft.action else None,
                    ui_elements=[element_fields(element) for element in screen.ui_elements],
                    activity=screen.activity,
                    agent_s=draft.agent_s,
                    device_s=time.monotonic() - started,
                    **{name: _without_secrets(value) for name, value in said.items()},
                )
            )


def element_fields(element: UIElement) -> dict[str, Any]:
    return {
        name: vars(value) if isinstance(value, BoundingBox) else value
        for name, value in vars(element).items()
        if value is not None
    }


def _without_secrets(value: Any) -> Any:
    return redact(value) if isinstance(value, str) else value
