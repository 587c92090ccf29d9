"""Rows of the app's table, and random ones."""

import dataclasses
import datetime
import random

from aw_pipeline.env.device_constants import DT
from aw_pipeline.tasks import datetime_utils
from aw_pipeline.tasks.pools import lines

METRES_PER_MILE = 1609.34
_LEAST_MILES = 0.51  # the app shows half a mile or less in feet, for which no goal gives a factor

# A usual pace in metres a minute. No sport's name is part of another's, or another word for it.
PACES = {
    "climbing": 8,
    "cycling": 300,
    "hiking": 60,
    "inline skating": 220,
    "kayaking": 85,
    "rowing": 130,
    "running": 160,
    "sailing": 140,
    "skateboarding": 150,
    "skiing": 240,
    "snowboarding": 210,
    "swimming": 35,
}
# The app's list shows a sport only as an icon, so a track's name starts with it.
_NAMES = lines("""
    Against the wind
    Back after a cold
    Before the rain came
    Club outing
    Easy does it
    Further than planned
    Heavy legs
    In good company
    Making up for last week
    New gear
    No hurry
    One for the logbook
    Out on my own
    Personal best attempt
    Quick one
    Shaking off the desk
    Steady all the way
    The long way round
    The usual route
    With the neighbours
""")
_DESCRIPTIONS = lines("""
    Chilly at first.
    Felt strong near the end.
    Forgot the water bottle.
    Had the place to myself.
    Met an old classmate.
    Sore the next day.
    Stopped twice for photos.
    Too crowded for my taste.
    Took a wrong turn.
    Would do it again.
""")


@dataclasses.dataclass(frozen=True)
class Track:
    """In milliseconds, metres and metres a second. The field names are the table's."""

    name: str
    description: str
    category: str
    activity_type: str
    starttime: int
    stoptime: int
    totaltime: int
    movingtime: int
    totaldistance: float
    avgspeed: float
    avgmovingspeed: float
    maxspeed: float
    elevationgain: float
    elevationloss: float
    uuid: bytes

    @property
    def start(self) -> datetime.datetime:
        return datetime_utils.timestamp_to_localized_datetime(self.starttime // 1000)

    @property
    def minutes(self) -> int:
        return self.totaltime // 60_000

    @property
    def metres(self) -> int:
        return round(self.totaldistance)


def random_category() -> str:
    return random.choice(list(PACES))


def random_track(day: datetime.date, category: str) -> Track:
    """It lies within the day, and has ended by the device's time."""
    minutes = random.randint(15, 210)
    last_hour = 11 if day == DT.date() else 18
    start = datetime_utils.at(day, random.randint(6, last_hour), random.randint(0, 59))
    # The app shows hundredths of a mile, so that is all that an answer can know.
    miles = round(PACES[category] * minutes * random.uniform(0.7, 1.2) / METRES_PER_MILE, 2)
    miles += _LEAST_MILES
    metres = float(round(miles * METRES_PER_MILE))
    speed, millis = metres / (minutes * 60), minutes * 60_000
    return Track(
        name=f"{category.capitalize()}: {random.choice(_NAMES).lower()}",
        description=random.choice(_DESCRIPTIONS),
        category=category,
        activity_type=category,
        starttime=datetime_utils.unix_ms(start),
        stoptime=datetime_utils.unix_ms(start) + millis,
        totaltime=millis,
        movingtime=millis,
        totaldistance=metres,
        avgspeed=speed,
        avgmovingspeed=speed,
        maxspeed=speed * 1.5,
        elevationgain=float(random.randint(0, 400)),
        elevationloss=float(random.randint(0, 400)),
        uuid=random.randbytes(16),
    )


def random_noise_track() -> Track:
    return random_track(
        DT.date() - datetime.timedelta(days=random.randint(0, 14)), random_category()
    )
