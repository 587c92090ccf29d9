"""What all model agents share: the client, the prompts, the history and the accounting."""

import abc
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from PIL import Image
from pydantic import Field

from aw_pipeline.agents.base import Observation
from aw_pipeline.agents.builtin import AgentInfo, BuiltInAgent
from aw_pipeline.agents.errors import AgentConfigError, ModelFatalError
from aw_pipeline.agents.model.prices import has_price
from aw_pipeline.agents.model.settings import UNSCORED_SETTINGS, ModelSettings, find_endpoint
from aw_pipeline.agents.screenshots import data_url
from aw_pipeline.agents.templates import Prompts
from aw_pipeline.env.errors import ActionError
from aw_pipeline.env.json_action import JSONAction

if TYPE_CHECKING:
    from aw_pipeline.agents.model.client import Reply

MAX_HISTORY_LINE = 2000
_MAX_CALLS_PER_STEP = 2


class ModelAgentSettings(ModelSettings):
    history_length: int | None = Field(None, ge=0)
    prompt_dir: Path | None = None


class ImageAgentSettings(ModelAgentSettings):
    image_max_side: int | None = Field(None, ge=64)


T = TypeVar("T")
SettingsT = TypeVar("SettingsT", bound=ModelAgentSettings)


class ModelAgent(BuiltInAgent[SettingsT]):
    """Subclasses define `decide`. The history has one line for each step, wasted ones too."""

    prompt_names: ClassVar[tuple[str, ...]]

    @classmethod
    def describe(cls, settings: SettingsT, *, has_cost_cap: bool) -> AgentInfo:
        endpoint = find_endpoint(settings)
        if has_cost_cap and not has_price(settings, endpoint):
            raise AgentConfigError(
                f"--max_cost needs a price, and none is known for {settings.model!r}. Give the "
                "agent settings input_price and output_price, in dollars per million tokens."
            )
        fingerprint = settings.model_dump(mode="json", exclude={"prompt_dir", *UNSCORED_SETTINGS})
        fingerprint["prompts"] = cls.load_prompts(settings).digest()
        # Without the port: a local server often comes back on another one.
        fingerprint["model_host"] = "localhost" if endpoint.is_loopback else endpoint.host
        if endpoint.deployment:
            fingerprint["deployment"] = endpoint.deployment
        return AgentInfo(settings.model, fingerprint, _MAX_CALLS_PER_STEP * settings.longest_call_s)

    @classmethod
    def load_prompts(cls, settings: SettingsT) -> Prompts:
        return Prompts(cls.prompt_names, settings.prompt_dir)

    def configure(self, settings: Mapping[str, Any]) -> None:
        from aw_pipeline.agents.model.client import ModelClient  # openai is slow to import

        super().configure(settings)
        self._client = ModelClient(self.settings, before_attempt=self.check_budget)
        self._prompts = self.load_prompts(self.settings)
        self.reset()

    def reset(self) -> None:
        self._history: list[str] = []
        self._last_step: tuple[Observation, str] | None = None
        self._last_reply: Reply | None = None

    def act(self, observation: Observation) -> JSONAction:
        if self._last_step is not None:
            (before, attempt), self._last_step = self._last_step, None
            if observation.last_error:
                # Cut here, or a long text or reason would push the failure off the line.
                shown = attempt[: MAX_HISTORY_LINE * 3 // 4]
                self._remember(f"{shown} It failed: {observation.last_error}")
            else:
                self._remember(self.review(attempt, before, observation))
        try:
            action, attempt = self.decide(observation)
        except ActionError as error:
            flaw = self._last_reply and self._last_reply.flaw
            problem = f"{flaw or ''} {error}".strip()
            self._remember(f"Nothing was done. {problem}")
            raise ActionError(problem[:MAX_HISTORY_LINE]) from None
        self._last_step = observation, attempt
        return action

    @abc.abstractmethod
    def decide(self, observation: Observation) -> tuple[JSONAction, str]:
        """The action, and how the history should put it. ActionError means a useless reply."""

    def review(self, attempt: str, before: Observation, after: Observation) -> str:
        """The history's line for an action that was carried out."""
        return attempt

    def prompt(self, name: str, observation: Observation, **variables: object) -> str:
        usual = {
            "goal": observation.goal,
            "guidelines": observation.guidelines,
            "history": self.latest(self._history),
            "step": observation.step + 1,
            "max_steps": observation.max_steps,
        }
        return self._prompts.render(name, **usual | variables)

    def latest(self, steps: list[T]) -> list[T]:
        """As many of the latest steps as `history_length` allows."""
        limit = self.settings.history_length
        return steps[0 if limit is None else max(0, len(steps) - limit) :]

    def ask(self, *messages: dict[str, Any]) -> str:
        """Calls the model, and reports and pays for the reply before anything can go wrong."""
        self.report(prompt=messages)
        reply = self._last_reply = self._client.complete(messages)
        self.report(
            model_reply=reply.text,
            reasoning=reply.reasoning or None,
            cost_usd=reply.cost_usd,
            extra={"temperature": self._client.temperature},
        )
        if reply.tool_calls:
            self.report(extra={"tool_calls": reply.tool_calls})
        if usage := reply.usage:
            self.report(input_tokens=usage.input_tokens, output_tokens=usage.output_tokens)
        elif self._has_cost_cap() and reply.text and not self._is_free():
            raise ModelFatalError(
                "The server reports no token usage, so --max_cost cannot be kept. Run without it."
            )
        return reply.text

    def _has_cost_cap(self) -> bool:
        # A run's ledger also records spending that has no cap.
        return self._budget is not None and getattr(self._budget, "has_cap", True)

    def _is_free(self) -> bool:
        return self.settings.input_price == self.settings.output_price == 0

    def _remember(self, line: str) -> None:
        text = " ".join(line.splitlines())[:MAX_HISTORY_LINE]
        self._history.append(f"Step {len(self._history) + 1}: {text}")


def user_message(text: str, images: Sequence[Image.Image] = ()) -> dict[str, Any]:
    if not images:  # Text-only servers do not all take a list of parts.
        return {"role": "user", "content": text}
    return {"role": "user", "content": [text_part(text), *map(image_part, images)]}


def text_part(text: str) -> dict[str, Any]:
    return {"type": "text", "text": text}


def image_part(image: Image.Image) -> dict[str, Any]:
    """Only `image_url` is sent. The other keys stand for the image in the stored prompt."""
    return {
        "type": "image_url",
        "image_url": {"url": data_url(image), "detail": "high"},
        "step": image.info.get("step"),
        "size": image.size,
        "marked": image.info.get("marked", False),
    }
