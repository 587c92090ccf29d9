"""Finds the built-in agents that could read some replies."""

import collections
import contextlib
from collections.abc import Iterable, Iterator

from aw_pipeline.agents.formats import FormatAgent, Grid
from aw_pipeline.agents.loader import built_in_classes
from aw_pipeline.agents.replies import parse_reply, require_fields, to_action, without_thinking
from aw_pipeline.agents.seeact import SeeAct, parse_choice
from aw_pipeline.env.errors import ActionError

# The screen as a model with 28-pixel patches sees it.
_SIZE = 1092, 2408


def agents_that_read(replies: Iterable[str]) -> list[str]:
    """Those that read the most of these replies; none if none reads any."""
    counts = collections.Counter(name for reply in replies for name in _readers(reply))
    return [name for name, count in counts.items() if count == max(counts.values())]


def _readers(reply: str) -> Iterator[str]:
    with contextlib.suppress(ActionError):
        action = to_action(require_fields(parse_reply(reply)))
        yield from ["t3a", "m3a"] * (action.x is None) + ["vision"] * (action.index is None)
    for name, agent_class in built_in_classes().items():
        if issubclass(agent_class, FormatAgent):
            grid = Grid(_SIZE, _SIZE, agent_class.coordinate_space)
            with contextlib.suppress(ActionError):
                agent_class().parse(without_thinking(reply).strip(), grid)
                yield name
        elif agent_class is SeeAct and all(parse_choice(reply)[:2]):
            yield name
