"""Rows of the app's table, and random ones."""

import dataclasses
import datetime
import random

from aw_pipeline.env.device_constants import DT
from aw_pipeline.tasks import datetime_utils
from aw_pipeline.tasks.datetime_utils import unix_ms
from aw_pipeline.tasks.pools import lines, words

HIGH_PRIORITY = 0

_ACTIONS = words("Clean Insure Label Measure Mend Photograph Return Sell")
_THINGS = lines("""
    accordion
    barbecue
    bookcase
    camping stove
    canoe
    cargo bike
    chest freezer
    dining table
    garden bench
    hammock
    keyboard stand
    ladder
    lawn mower
    microscope
    pram
    projector
    record player
    roof box
    sewing machine
    suitcase
    typewriter
    wardrobe
    wheelbarrow
    workbench
""")
TITLES = tuple(f"{action} {thing}" for action in _ACTIONS for thing in _THINGS)
_NOTES = lines("""
    Ask next door for a hand.
    The receipt is in the blue folder.
    Allow about an hour.
    Best done in daylight.
    Look up the model number first.
    It is behind the boxes in the cellar.
    Borrow the van if need be.
    Check the manual before starting.
    Put off twice already.
    Keep the spare parts together.
""")


@dataclasses.dataclass(frozen=True)
class Todo:
    """Times are in milliseconds, with 0 for none. The field names are the table's."""

    title: str
    importance: int
    dueDate: int
    hideUntil: int
    completed: int
    created: int
    modified: int
    notes: str | None
    remoteId: str

    @property
    def due(self) -> datetime.datetime:
        return datetime_utils.timestamp_to_localized_datetime(self.dueDate // 1000)

    def due_on(self, day: datetime.date) -> "Todo":
        """The same to-do, at the same time of another day."""
        return dataclasses.replace(self, dueDate=unix_ms(self.due + (day - self.due.date())))

    def readings(self) -> list["Todo"]:
        """What its row can be taken for: two to six days away, it shows a bare weekday."""
        ahead = (self.due.date() - DT.date()).days
        if not 2 <= abs(ahead) <= 6:
            return [self]
        return [
            self,
            self.due_on(self.due.date() + datetime.timedelta(weeks=-1 if ahead > 0 else 1)),
        ]


def random_todo(
    due: datetime.date, *, importance: int | None = None, completed: bool = False
) -> Todo:
    """It was created and started, and if so completed, before the device's time."""
    # The app keeps a day without a time as its noon, and marks a time with an extra second.
    timed = datetime_utils.at(due, random.randint(7, 21), random.randrange(0, 60, 15))
    due_ms = random.choice([unix_ms(datetime_utils.at(due, 12)), unix_ms(timed) + 1000])
    start = datetime_utils.at(min(due, DT.date()) - datetime.timedelta(days=random.randint(2, 6)))
    done = unix_ms(start + datetime.timedelta(hours=random.randint(8, 44))) if completed else 0
    return Todo(
        title=random.choice(TITLES),
        importance=random.randint(0, 3) if importance is None else importance,
        dueDate=due_ms,
        hideUntil=unix_ms(start),
        completed=done,
        created=unix_ms(start),
        modified=done or unix_ms(start),
        notes=random.choice([None, random.choice(_NOTES)]),
        remoteId=str(random.getrandbits(62)),
    )


def random_noise_todo() -> Todo:
    """Due from a week ago to sixteen days ahead; half are completed."""
    due = DT.date() + datetime.timedelta(days=random.randint(-7, 16))
    return random_todo(due, completed=random.random() < 0.5)


def with_distinct_titles(todos: list[Todo]) -> list[Todo]:
    pairs = zip(todos, random.sample(TITLES, len(todos)), strict=True)
    return [dataclasses.replace(todo, title=title) for todo, title in pairs]
