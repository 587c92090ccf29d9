"""Questions about sports, times and distances."""

import datetime
import random
from collections.abc import Callable

from aw_pipeline.tasks import datetime_utils, generators
from aw_pipeline.tasks.date_reading import read_day
from aw_pipeline.tasks.datetime_utils import TODAY, long_date, october, random_date
from aw_pipeline.tasks.questions import Answer, QuestionTask
from aw_pipeline.tasks.screen import Screen, Steps, StepsTo
from aw_pipeline.tasks.sqlite_validators import NOISE_ROW_OBJECTS, ROW_OBJECTS, SQLiteApp
from aw_pipeline.tasks.suite.open_tracks import navigation, tracks
from aw_pipeline.tasks.suite.open_tracks.tracks import Track, random_category, random_track
from aw_pipeline.tasks.task_eval import Params

Days = tuple[datetime.date, datetime.date]

_NOISE_TRACKS = 20
_TOLERANCE_METRES = 10
_THIS_WEEK = datetime_utils.week_of(TODAY)
_WEEK_WORDS = "this week, which began on Monday"
_MINUTES = "Reply with nothing but the whole number of minutes, in digits."
# The app shows miles, and over a long ride a rounder factor is off by more than the tolerance.
_METRES = (
    f"Count a mile as {tracks.METRES_PER_MILE} meters. Reply with nothing but the whole number of"
    " meters, in digits with no separators."
)


def _instance(targets: list[Track], fits: Callable[[Track], bool], **dates: str) -> Params:
    """The targets, and noise that does not fit the question."""
    noise = generators.drawn(
        tracks.random_noise_track, _NOISE_TRACKS, keep=lambda track: not fits(track)
    )
    first = targets[0]
    return {
        **dates,
        "category": first.category,
        "duration": str(first.minutes),
        "distance": str(first.metres),
        "start_time": f"{first.start:%H:%M}",
        "elevation": str(round(first.elevationgain)),
        "activity_name": first.name,
        "activity_description": first.description,
        ROW_OBJECTS: targets,
        NOISE_ROW_OBJECTS: noise,
    }


def _of_sport(category: str, days: Days) -> Callable[[Track], bool]:
    return lambda track: track.category == category and days[0] <= track.start.date() <= days[1]


def _outings(days: Days, count: int) -> list[Track]:
    """In one sport, each on another day."""
    category = random_category()
    dates = generators.distinct(lambda: random_date(*days), count)
    return [random_track(day, category) for day in dates]


def _week_instance(count: int) -> Params:
    targets = _outings(_THIS_WEEK, count)
    fits = _of_sport(targets[0].category, _THIS_WEEK)
    return _instance(targets, fits, start_date=long_date(targets[0].start))


class _SportsQuestion(QuestionTask, SQLiteApp):
    app_names = (navigation.APP,)
    db_path = "/data/data/de.dennisguse.opentracks/databases/database.db"
    table_name = "tracks"
    db_key = "_id"
    row_type = Track
    column_defaults = {"numpoints": 0, "starttime_offset": 0}
    version = 2

    def initial_rows(self) -> list[Track]:
        return sorted(self.targets + self.params[NOISE_ROW_OBJECTS], key=lambda row: row.starttime)

    @property
    def targets(self) -> list[Track]:
        return list(self.params[ROW_OBJECTS])

    def _read(self, screen: Screen, days: Days) -> StepsTo[list[navigation.Listed]]:
        return navigation.read_tracks(screen, *days, self.params["category"])


class SportsTrackerActivitiesOnDate(_SportsQuestion):
    complexity, difficulty = 2, "hard"
    tags = (
        *("search", "complex_ui_understanding", "screen_reading", "information_retrieval"),
        *("transcription", "parameterized"),
    )
    template = (
        "Which sports does OpenTracks have on record for {date}? Reply with nothing but the"
        " activity types, separated by commas."
    )

    @classmethod
    def generate_random_params(cls) -> Params:
        day = random_date(TODAY - datetime.timedelta(days=21), october(13))
        targets = [random_track(day, sport) for sport in generators.distinct(random_category, 2)]
        wording = datetime_utils.random_date_wording(day)
        return _instance(targets, lambda track: track.start.date() == day, date=wording)

    @property
    def expected_answer(self) -> Answer:
        return [track.category for track in self.targets]

    def solution(self, screen: Screen) -> Steps:
        day = read_day(self.params["date"], past=True)
        sports = []
        for track in (yield from navigation.read_tracks(screen, day, day)):
            sports.append((yield from navigation.read_sport(screen, track)))
        yield screen.answer(sports)


class SportsTrackerActivitiesCountForWeek(_SportsQuestion):
    difficulty, tags = "easy", ("search", "requires_setup", "parameterized")
    template = (
        f"How many {{category}} activities does OpenTracks have on record for {_WEEK_WORDS}?"
        " Reply with nothing but the number, in digits."
    )

    @classmethod
    def generate_random_params(cls) -> Params:
        return _week_instance(random.randint(1, 5))

    @property
    def expected_answer(self) -> Answer:
        return len(self.targets)

    def solution(self, screen: Screen) -> Steps:
        yield screen.answer(len((yield from self._read(screen, _THIS_WEEK))))


class SportsTrackerActivityDuration(_SportsQuestion):
    difficulty, tags = "easy", ("information_retrieval", "parameterized")
    template = (
        "OpenTracks has one {category} activity on record for {date}. How long did it take?"
        f" {_MINUTES}"
    )

    @classmethod
    def generate_random_params(cls) -> Params:
        day, category = random_date(october(5), TODAY), random_category()
        wording = datetime_utils.random_date_wording(day)
        return _instance(
            [random_track(day, category)], _of_sport(category, (day, day)), date=wording
        )

    @property
    def expected_answer(self) -> Answer:
        return self.targets[0].minutes

    def solution(self, screen: Screen) -> Steps:
        day = read_day(self.params["date"], past=True)
        listed = yield from self._read(screen, (day, day))
        yield screen.answer(sum(track.minutes for track in listed))


class SportsTrackerLongestDistanceActivity(_SportsQuestion):
    difficulty = "easy"
    tags = ("parameterized", "screen_reading", "information_retrieval", "math_counting")
    template = (
        f"Of the {{category}} activities that OpenTracks has on record for {_WEEK_WORDS}, how"
        f" far did the farthest go? {_METRES}"
    )
    tolerance, version = _TOLERANCE_METRES, 3

    @classmethod
    def generate_random_params(cls) -> Params:
        [target] = _outings(_THIS_WEEK, 1)
        is_rival = _of_sport(target.category, _THIS_WEEK)
        return _instance(
            [target],
            lambda track: is_rival(track) and track.metres >= target.metres - _TOLERANCE_METRES,
            start_date=long_date(target.start),
        )

    @property
    def expected_answer(self) -> Answer:
        return self.targets[0].metres

    def solution(self, screen: Screen) -> Steps:
        listed = yield from self._read(screen, _THIS_WEEK)
        yield screen.answer(max((track.metres for track in listed), default=0))


class SportsTrackerTotalDurationForCategoryThisWeek(_SportsQuestion):
    difficulty, tags = "hard", ("math_counting", "search", "parameterized")
    template = (
        f"How much time in all does OpenTracks have on record for {{category}} {_WEEK_WORDS}?"
        f" {_MINUTES}"
    )

    @classmethod
    def generate_random_params(cls) -> Params:
        return _week_instance(2)

    @property
    def expected_answer(self) -> Answer:
        return sum(track.minutes for track in self.targets)

    def solution(self, screen: Screen) -> Steps:
        listed = yield from self._read(screen, _THIS_WEEK)
        yield screen.answer(sum(track.minutes for track in listed))


class SportsTrackerTotalDistanceForCategoryOverInterval(_SportsQuestion):
    complexity, difficulty, tags = 2, "hard", ("search", "parameterized", "math_counting")
    template = (
        "What distance in all does OpenTracks have on record for {category} from {start_date} to"
        f" {{end_date}}, both days included? {_METRES}"
    )
    tolerance, version = _TOLERANCE_METRES, 3

    @classmethod
    def generate_random_params(cls) -> Params:
        days = october(random.randint(1, 9)), october(random.randint(10, 15))
        targets = _outings(days, 2)
        start, end = map(datetime_utils.random_date_wording, days)
        return _instance(
            targets, _of_sport(targets[0].category, days), start_date=start, end_date=end
        )

    @property
    def expected_answer(self) -> Answer:
        return sum(track.metres for track in self.targets)

    def solution(self, screen: Screen) -> Steps:
        first, last = (read_day(self.params[key], past=True) for key in ("start_date", "end_date"))
        listed = yield from self._read(screen, (first, last))
        yield screen.answer(sum(track.metres for track in listed))
