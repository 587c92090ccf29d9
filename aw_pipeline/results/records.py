"""The typed records that an evaluation stores. The tables are built from these."""

import json
import math
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, Self

import pydantic

FORMAT_VERSION = 2
MAX_TEXT_CHARS = 100_000
MAX_PROMPT_CHARS = 2_000_000

Status = Literal["passed", "failed", "agent_error", "infra_error", "pending", "skipped"]
DeviceKind = Literal["simulator", "emulator", "physical"]
SuiteSource = Literal["native", "upstream"]
Point = tuple[float, float]
SCORED_STATUSES = frozenset({"passed", "failed", "agent_error"})
_COMPACT = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, default=str)


def _storable_text(value: object, limit: int = MAX_TEXT_CHARS) -> object:
    """Whatever an agent or a screen produced must not cost the episode its record."""
    if not isinstance(value, str):
        return value
    if len(value) > limit:
        value = f"{value[:limit]}… [cut]"
    return value.encode(errors="replace").decode()


Text = Annotated[str, pydantic.BeforeValidator(lambda text: _storable_text(text))]
PromptText = Annotated[
    str, pydantic.BeforeValidator(lambda text: _storable_text(text, MAX_PROMPT_CHARS))
]
Measure = Annotated[
    float | None, pydantic.AfterValidator(lambda x: x if x is None or math.isfinite(x) else None)
]
Count = Annotated[
    int | None, pydantic.AfterValidator(lambda n: n if n is None or 0 <= n < 2**48 else None)
]


def utc_now() -> datetime:
    return datetime.now(UTC)


def compact_json(value: object) -> str:
    """JSON on one line, as the tables' JSON columns hold it."""
    return _COMPACT.encode(value)


class EpisodeKey(NamedTuple):
    """Names one planned episode of an evaluation."""

    task: str
    instance: int


class Record(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def json_line(self) -> bytes:
        return compact_json(self.model_dump()).encode(errors="replace") + b"\n"


class Manifest(Record):
    """What produced an evaluation. `spec` is the runner's own, kept as JSON."""

    format_version: int = FORMAT_VERSION
    agent: str
    model: str | None = None
    suite_family: str
    suite_source: SuiteSource
    suite_version: str | None = None  # AndroidWorld's, if the tasks are its own
    device_kind: DeviceKind
    device_version: str | None = None  # None until a device has played, and in format 1
    step_budget: str | None = None  # such as `1.5x` or `50`; None for the standard budgets
    seed: int
    spec: dict[str, Any]
    spec_hash: str
    started_at: pydantic.AwareDatetime = pydantic.Field(default_factory=utc_now)
    versions: dict[str, str] = {}

    @property
    def is_imported(self) -> bool:
        return "imported_from" in self.spec

    @property
    def known_device_version(self) -> str | None:
        """Format 1 recorded no version, but there was only one simulated phone then."""
        is_first_phone = self.format_version == 1 and self.device_kind == "simulator"
        return self.device_version or ("1" if is_first_phone else None)


class PlannedInstance(Record):
    """One task instance of the plan. `goal` is None if it is known only after set-up."""

    task: str
    instance: int
    seed: int
    goal: Text | None
    params: dict[str, Any]
    max_steps: int
    apps: tuple[str, ...] = ()
    difficulty: str | None = None
    tags: tuple[str, ...] = ()
    solved_at_start: bool = False  # doing nothing passes it, which gives the do-nothing floor

    @property
    def key(self) -> EpisodeKey:
        return EpisodeKey(self.task, self.instance)


class Device(Record):
    """A device that played episodes of an evaluation."""

    serial: str
    device_kind: DeviceKind
    api_level: int | None = None
    build: Text | None = None
    version: Text | None = None
    boot_s: Measure = None
    restarts: int = 0
    ui_tree_source: str | None = None
    screenshot_source: str | None = None
    apk_hashes: dict[str, str] = {}
    # What `aw doctor`'s checks found: check, status, detail and remedy.
    health: tuple[dict[str, str], ...] = ()


class StepTarget:
    """What a step's action is aimed at."""

    __slots__ = ()
    if TYPE_CHECKING:
        action: dict[str, Any] | None

    def element_at(self, index: int) -> dict[str, Any] | None:
        raise NotImplementedError

    @property
    def action_type(self) -> str | None:
        return str(self.action["action_type"]) if self.action else None

    @property
    def target_element(self) -> dict[str, Any] | None:
        """The element that the action names by its index."""
        index = (self.action or {}).get("index")
        return self.element_at(index) if isinstance(index, int) and index >= 0 else None

    @property
    def start_point(self) -> Point | None:
        """The point aimed at: as recorded, else the action's own, else its element's centre."""
        point = self._point("x", "y")
        if point is None and (box := (self.target_element or {}).get("bbox_pixels")):
            return (box["x_min"] + box["x_max"]) / 2, (box["y_min"] + box["y_max"]) / 2
        return point

    @property
    def end_point(self) -> Point | None:
        return self._point("to_x", "to_y")

    def _point(self, x: str, y: str) -> Point | None:
        point = getattr(self, x), getattr(self, y)
        if None in point and self.action:
            point = self.action.get(x), self.action.get(y)
        return None if None in point else (float(point[0]), float(point[1]))


class Step(Record, StepTarget):
    """One observation and what the agent did about it. `action` is None if it gave none."""

    step: int
    action: dict[str, Any] | None = None
    error: Text | None = None
    reasoning: Text | None = None
    model_reply: PromptText | None = None
    # Both are JSON: what the model was sent, and whatever else the agent reported.
    prompt: PromptText | None = None
    extra: Text | None = None
    ui_elements: list[dict[str, Any]] = []
    activity: Text | None = None
    # Where the finger went down and, in a swipe, came up, if the action does not say it.
    x: Measure = None
    y: Measure = None
    to_x: Measure = None
    to_y: Measure = None
    # The point as the model gave it, in its own coordinate space.
    raw_x: Measure = None
    raw_y: Measure = None
    agent_s: Measure = None
    device_s: Measure = None
    input_tokens: Count = None
    output_tokens: Count = None
    cost_usd: Measure = None

    def json_line(self) -> bytes:
        # Its fields are plain already, and copying its elements is slow.
        return compact_json(vars(self)).encode(errors="replace") + b"\n"

    def element_at(self, index: int) -> dict[str, Any] | None:
        return self.ui_elements[index] if index < len(self.ui_elements) else None


class Episode(Record):
    """How one attempt at one instance ended."""

    task: str
    instance: int
    status: Status
    score: Measure = None
    check_score: Measure = None
    stop_reason: str | None = None
    reason: Text | None = None
    side_effects: tuple[Text, ...] = ()
    goal: Text | None = None  # as the agent saw it; overrides the plan's in the tables
    serial: str | None = None
    started_at: pydantic.AwareDatetime = pydantic.Field(default_factory=utc_now)
    duration_s: Measure = None
    attempts: int = 1
    earlier_errors: tuple[Text, ...] = ()  # why earlier attempts were discarded
    earlier_cost_usd: Measure = None  # what those attempts cost
    # `write_episode` fills in the rest from the steps.
    n_steps: int = 0
    input_tokens: Count = None
    output_tokens: Count = None
    cost_usd: Measure = None  # includes `earlier_cost_usd`

    @property
    def key(self) -> EpisodeKey:
        return EpisodeKey(self.task, self.instance)

    @pydantic.model_validator(mode="after")
    def _score_fits_status(self) -> Self:
        if (self.score is not None) != (self.status in SCORED_STATUSES):
            raise ValueError(f"status {self.status} cannot have the score {self.score}")
        if self.score is not None and not 0 <= self.score <= 1:
            raise ValueError(f"a score lies between 0 and 1, unlike {self.score}")
        return self
