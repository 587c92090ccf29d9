"""The order in which several devices take their episodes."""

import heapq
from collections.abc import Iterable, Iterator

from aw_pipeline.results.records import PlannedInstance

# Only the end of a run gains from the order, and memory must not grow with the plan.
LOOK_AHEAD = 1000


def longest_first(plan: Iterable[PlannedInstance]) -> Iterator[PlannedInstance]:
    """By step budget, so that no long episode begins when the other devices are nearly done."""
    waiting: list[tuple[int, int, PlannedInstance]] = []
    for position, planned in enumerate(plan):
        heapq.heappush(waiting, (-planned.max_steps, position, planned))
        if len(waiting) > LOOK_AHEAD:
            yield heapq.heappop(waiting)[-1]
    yield from (planned for *_, planned in sorted(waiting))
