"""What all formats share: the picture, the conversation, and the record of each step."""

import abc
import dataclasses
import re
import secrets
from typing import Any, ClassVar

from PIL import Image
from pydantic import Field, model_validator

from aw_pipeline.agents.base import Observation
from aw_pipeline.agents.errors import AgentConfigError
from aw_pipeline.agents.formats.grid import CoordinateSpace, Grid, Size, patch_size
from aw_pipeline.agents.model_agent import (
    MAX_HISTORY_LINE,
    ImageAgentSettings,
    ModelAgent,
    image_part,
    text_part,
)
from aw_pipeline.agents.replies import MAX_REPLY_LENGTH
from aw_pipeline.agents.screenshots import plain_screenshot
from aw_pipeline.agents.templates import Prompts
from aw_pipeline.agents.thinking import split_thinking
from aw_pipeline.env.json_action import JSONAction

Message = dict[str, Any]

_SYSTEM, _USER = "system.jinja", "user.jinja"
_VARIABLES = ("width", "height", "screenshot", "settings")
# Random, so that no goal or reply can hold it.
_SCREENSHOT_MARK = secrets.token_hex(16)


class FormatSettings(ImageAgentSettings):
    """None leaves the choice to the format."""

    coordinate_space: CoordinateSpace | None = None
    max_images: int | None = Field(None, ge=1, le=50)
    max_pixels: int | None = Field(None, ge=100_000)

    defaults_by_model: ClassVar[dict[str, dict[str, Any]]] = {}
    """Other defaults, for the models whose names match a pattern."""

    @model_validator(mode="before")
    @classmethod
    def _add_the_models_defaults(cls, given: dict[str, Any]) -> dict[str, Any]:
        for pattern, defaults in cls.defaults_by_model.items():
            if re.search(pattern, str(given.get("model")), re.I):
                return defaults | given
        return given


@dataclasses.dataclass
class Turn:
    """One step of the conversation. The current one has no reply yet."""

    image: Message | None
    """None once the step is too old to be shown."""
    caption: str
    """What the model is told with the screenshot."""
    reply: str = ""


class FormatAgent(ModelAgent[FormatSettings]):
    """One call a step, with the screenshot. A subclass sets its prompts and defines `parse`."""

    settings_type = FormatSettings

    system_prompt: ClassVar[str] = ""
    """A Jinja template. If it is empty, no system message is sent."""
    user_prompt: ClassVar[str] = '{% include "task.jinja" %}'
    coordinate_space: ClassVar[CoordinateSpace] = "0-1000"
    """`pixels` are those of the image that is sent."""
    max_images: ClassVar[int] = 1
    keeps_all_replies: ClassVar[bool] = False
    """Otherwise a step whose screenshot is no longer sent becomes a line of `history`."""
    patch_side: ClassVar[int] = 28
    min_patches: ClassVar[int] = 4
    max_patches: ClassVar[int] = 16_384

    @abc.abstractmethod
    def parse(self, reply: str, grid: Grid) -> JSONAction:
        """The action in a reply, whose thinking is gone. Raises ActionError if there is none."""

    def history_line(self, reply: str, thinking: str) -> str:
        """How `history` puts a step that gave an action."""
        return reply

    def assistant_text(self, reply: str, thinking: str) -> str:
        """How the conversation repeats a step that gave an action."""
        return f"<think>{thinking}</think>\n{reply}" if thinking else reply

    @classmethod
    def load_prompts(cls, settings: FormatSettings) -> Prompts:
        inline = {_SYSTEM: cls.system_prompt, _USER: cls.user_prompt}
        prompts = Prompts(inline, settings.prompt_dir, inline=inline, variables=_VARIABLES)
        if "goal" not in prompts.used_variables:
            raise AgentConfigError(
                "No prompt gives the model its goal. Write {{ goal }} where it belongs."
            )
        return prompts

    @classmethod
    def grid(cls, settings: FormatSettings, screen: Size, image: Size) -> Grid:
        """For a screenshot of the size `image`, which is first cut into whole patches if need be.

        A server resizes any other image itself, and points would then be in pixels of that one.
        """
        space = settings.coordinate_space or cls.coordinate_space
        if space == "pixels" or settings.max_pixels:
            area = cls.patch_side**2
            most = settings.max_pixels or cls.max_patches * area
            image = patch_size(image, cls.patch_side, min(cls.min_patches * area, most), most)
        return Grid(screen, image, space)

    def reset(self) -> None:
        super().reset()
        self._turns: list[Turn] = []
        self._has_answered = False

    def decide(self, observation: Observation) -> tuple[JSONAction, str]:
        height, width = observation.pixels.shape[:2]
        image = plain_screenshot(observation, self.settings.image_max_side)
        grid = self.grid(self.settings, (width, height), image.size)
        image = image.resize(grid.image, Image.Resampling.BICUBIC)
        turn = self._add_turn(Turn(image_part(image), self.caption(observation)))

        written = self.ask(*self.messages(observation, grid))
        turn.reply = written[-MAX_HISTORY_LINE:].strip() or "(no reply)"  # if it has no action
        thinking, reply = split_thinking(written)
        reply = reply[-MAX_REPLY_LENGTH:].strip()
        self.report(reasoning=thinking or self.reason(reply) or None)
        try:
            action = self.parse(reply, grid)
        finally:
            self.report(raw_point=grid.first_point)
        thinking = thinking or (self._last_reply.reasoning if self._last_reply else "")
        turn.reply = self.assistant_text(reply, thinking)
        if action.action_type == "status" and self._has_answered:
            action.text = None  # A closing remark must not replace the answer.
        self._has_answered |= action.action_type == "answer"
        return action, self.history_line(reply, thinking)

    def reason(self, reply: str) -> str:
        """Why the model acts so, for the record, if it says it outside thinking tags."""
        return ""

    def caption(self, observation: Observation) -> str:
        error = observation.last_error
        return f"The last step failed: {error}" if error else ""

    def messages(self, observation: Observation, grid: Grid) -> list[Message]:
        """The instructions, the task, and then screenshots and replies in turn."""
        *earlier, current = self._turns
        turns = [*self.latest(earlier), current]
        if not self.keeps_all_replies:
            turns = [turn for turn in turns if turn.image]
        lines = self.latest(self._history)
        older = [] if self.keeps_all_replies else lines[: len(lines) - len(turns) + 1]
        system, task = self.render(observation, grid, history=older)

        messages: list[Message] = [{"role": "system", "content": system}] if system else []
        if self.keeps_all_replies:
            messages.append({"role": "user", "content": task})
        else:
            first, *turns = turns
            before, _, after = task.partition(_SCREENSHOT_MARK)
            messages += turn_messages(first, before, after.replace(_SCREENSHOT_MARK, ""))
        for turn in turns:
            messages += turn_messages(turn, turn.caption)
        return messages

    def render(self, observation: Observation, grid: Grid, history: list[str]) -> tuple[str, str]:
        """The system message and the task."""
        variables = {
            "history": history,
            "width": grid.width,
            "height": grid.height,
            "settings": self.settings,
        }
        mark = "" if self.keeps_all_replies else _SCREENSHOT_MARK
        return (
            self.prompt(_SYSTEM, observation, screenshot="", **variables),
            self.prompt(_USER, observation, screenshot=mark, **variables),
        )

    def _add_turn(self, turn: Turn) -> Turn:
        self._turns.append(turn)
        for old in self._turns[: -(self.settings.max_images or self.max_images)]:
            old.image = None
        return turn


def turn_messages(turn: Turn, before: str = "", after: str = "") -> list[Message]:
    """A turn's screenshot between two texts, and then its reply. What is empty is left out."""
    parts = [before and text_part(before), turn.image, after and text_part(after)]
    messages: list[Message] = [
        {"role": "user", "content": [part for part in parts if part]},
        {"role": "assistant", "content": turn.reply},
    ]
    return [message for message in messages if message["content"]]
