"""Questions about a full calendar."""

import dataclasses
import datetime
import random
from collections.abc import Callable

from aw_pipeline.env.device_constants import DT
from aw_pipeline.tasks import datetime_utils, generators
from aw_pipeline.tasks.date_reading import read_day, read_time
from aw_pipeline.tasks.datetime_utils import TODAY, october, span_of, unix_ts
from aw_pipeline.tasks.errors import SolutionError
from aw_pipeline.tasks.pools import GIVEN_NAMES
from aw_pipeline.tasks.questions import Answer, QuestionTask, format_answer
from aw_pipeline.tasks.screen import Screen, Steps
from aw_pipeline.tasks.sqlite_validators import NOISE_ROW_OBJECTS, ROW_OBJECTS
from aw_pipeline.tasks.suite.calendar import navigation, pools
from aw_pipeline.tasks.suite.calendar.events import CalendarEvent, CalendarTask
from aw_pipeline.tasks.suite.calendar.events_generator import generate_event, generate_noise_events
from aw_pipeline.tasks.suite.calendar.navigation import Listed
from aw_pipeline.tasks.task_eval import Params

Span = tuple[datetime.datetime, datetime.datetime]

_NOISE_EVENTS = 75
_NOISE_REACH_MINUTES = 15 * 24 * 60
_EVENING = datetime.time(20)
_TITLES = "Reply with nothing but the titles, separated by commas."
_TITLE = "Reply with nothing but its title."


def _random_day(first: int = 15, last: int = 29) -> datetime.date:
    return october(random.randint(first, last))


def _event_on(
    day: datetime.date, hours: tuple[int, int] = (6, 20), minutes: int | None = None
) -> CalendarEvent:
    """It ends before midnight."""
    start = datetime_utils.at(day, random.randint(*hours), random.randrange(0, 60, 5))
    return generate_event(unix_ts(start), minutes or random.randrange(15, 181, 15))


def _instance(events: list[CalendarEvent], kept_free: Span | None = None) -> Params:
    """The events, among noise that stays clear of the span."""
    noise = generate_noise_events(
        events,
        _NOISE_EVENTS,
        lambda event: not (kept_free and event.touches(*kept_free)),
        start_ts=lambda: (
            unix_ts(DT) + 60 * random.randint(-_NOISE_REACH_MINUTES, _NOISE_REACH_MINUTES)
        ),
    )
    first = events[0]
    return {
        "date": datetime_utils.random_date_wording(first.start_datetime.date()),
        "time": datetime_utils.random_time_wording(first.start_datetime.time()),
        "duration": f"{first.duration_mins} minutes",
        "title": first.title,
        ROW_OBJECTS: events,
        NOISE_ROW_OBJECTS: noise,
    }


def _without(params: Params, key: str) -> Params:
    return {name: value for name, value in params.items() if name != key}


def _earliest(events: list[Listed]) -> Listed:
    if not events:
        raise SolutionError("The calendar shows no event that fits the question.")
    return min(events, key=lambda event: event.start)


class _CalendarQuestion(QuestionTask, CalendarTask):
    def initial_rows(self) -> list[CalendarEvent]:
        events = self.params[ROW_OBJECTS] + self.params[NOISE_ROW_OBJECTS]
        return sorted(events, key=lambda event: event.start_ts)

    @property
    def expected_answer(self) -> Answer:
        return [event.title for event in self.params[ROW_OBJECTS]]

    def _moment(self, time: datetime.time) -> datetime.datetime:
        return datetime_utils.at(read_day(self.params["date"]), time.hour, time.minute)

    def _name_events(self, screen: Screen, fits: Callable[[Listed], bool]) -> Steps:
        events = yield from navigation.read_day_page(screen, read_day(self.params["date"]))
        yield screen.answer([event.title for event in events if fits(event)])

    def _name_first_from(self, screen: Screen, moment: datetime.datetime) -> Steps:
        events = yield from navigation.read_day_page(screen, moment.date())
        yield screen.answer(_earliest([event for event in events if event.start >= moment]).title)


class SimpleCalendarEventsOnDate(_CalendarQuestion):
    difficulty, tags = "medium", ("information_retrieval", "parameterized")
    template = f"Which events does Simple Calendar Pro hold for {{date}}? {_TITLES}"

    @classmethod
    def generate_random_params(cls) -> Params:
        day = _random_day()
        return _instance([_event_on(day)], span_of(day))

    def solution(self, screen: Screen) -> Steps:
        yield from self._name_events(screen, lambda event: True)


class SimpleCalendarAnyEventsOnDate(_CalendarQuestion):
    difficulty, tags = "easy", ("information_retrieval", "parameterized")
    template = f"Is anything planned for {{date}} in Simple Calendar Pro? {_TITLES}"

    @classmethod
    def generate_random_params(cls) -> Params:
        day = _random_day()
        events = generators.distinct(
            lambda: _event_on(day, minutes=60), 3, key=lambda event: event.title
        )
        return _without(_instance(events, span_of(day)), "duration")

    def solution(self, screen: Screen) -> Steps:
        yield from self._name_events(screen, lambda event: True)


class SimpleCalendarEventOnDateAtTime(_CalendarQuestion):
    difficulty, tags = "medium", ("information_retrieval", "parameterized")
    template = f"Which event does Simple Calendar Pro hold for {{date}} at {{time}}? {_TITLE}"

    @classmethod
    def generate_random_params(cls) -> Params:
        event = _event_on(_random_day())
        return _instance([event], (event.start_datetime, event.start_datetime))

    def solution(self, screen: Screen) -> Steps:
        moment = self._moment(read_time(self.params["time"]))
        yield from self._name_events(screen, lambda event: event.start <= moment < event.end)


class SimpleCalendarEventsInTimeRange(_CalendarQuestion):
    difficulty = "easy"
    tags = (
        *("complex_ui_understanding", "screen_reading", "search", "transcription"),
        *("information_retrieval", "parameterized"),
    )
    template = (
        "Which events does Simple Calendar Pro hold for {date} from {start_time} until 8:00 pm?"
        f" {_TITLES}"
    )

    @classmethod
    def generate_random_params(cls) -> Params:
        day = _random_day()
        event = _event_on(day, hours=(6, 16))
        params = _instance([event], (event.start_datetime, datetime_utils.at(day, _EVENING.hour)))
        return {**_without(params, "time"), "start_time": params["time"]}

    def solution(self, screen: Screen) -> Steps:
        first, last = self._moment(read_time(self.params["start_time"])), self._moment(_EVENING)
        yield from self._name_events(screen, lambda event: event.end > first and event.start < last)


class SimpleCalendarFirstEventAfterStartTime(_CalendarQuestion):
    difficulty, tags = "easy", ("parameterized", "screen_reading")
    template = (
        "Of the events that Simple Calendar Pro holds for {date}, which is the first to start at"
        f" or after {{time}}? {_TITLE}"
    )

    @classmethod
    def generate_random_params(cls) -> Params:
        day = _random_day()
        event = _event_on(day)
        return _instance([event], (event.start_datetime, span_of(day)[1]))

    def solution(self, screen: Screen) -> Steps:
        yield from self._name_first_from(screen, self._moment(read_time(self.params["time"])))


class SimpleCalendarNextEvent(_CalendarQuestion):
    difficulty = "easy"
    tags = ("complex_ui_understanding", "screen_reading", "information_retrieval", "parameterized")
    template = f"Which event in Simple Calendar Pro is the next to start? {_TITLE}"

    @classmethod
    def generate_random_params(cls) -> Params:
        # The clock runs on from 15:34: even a slow agent must find this event still ahead.
        event = _event_on(TODAY, hours=(17, 20))
        return _without(_instance([event], (DT, event.start_datetime)), "date")

    def solution(self, screen: Screen) -> Steps:
        yield from self._name_first_from(screen, DT)


class SimpleCalendarEventsInNextWeek(_CalendarQuestion):
    difficulty, tags = "easy", ("data_entry", "parameterized")
    template = (
        "Which events does Simple Calendar Pro hold for next week, from Monday to Sunday?"
        f" {_TITLES}"
    )

    @classmethod
    def generate_random_params(cls) -> Params:
        days = iter(generators.shuffled(range(16, 23)))
        events = generators.distinct(
            lambda: _event_on(october(next(days))), 2, key=lambda event: event.title
        )
        # AndroidWorld has a `person` here too, and does not use it either.
        return {
            **_instance(events, span_of(TODAY, october(22))),
            "person": random.choice(GIVEN_NAMES),
        }

    def solution(self, screen: Screen) -> Steps:
        monday, sunday = october(16), october(22)
        events = yield from navigation.read_event_list(screen, sunday)
        yield screen.answer([one.title for one in events if monday <= one.start.date() <= sunday])


class SimpleCalendarLocationOfEvent(_CalendarQuestion):
    difficulty, tags = "easy", ("search", "parameterized")
    template = (
        'Where does the event "{title}" in Simple Calendar Pro take place? Reply with nothing but'
        " the location, as the event has it."
    )

    @classmethod
    def generate_random_params(cls) -> Params:
        def located(event: CalendarEvent) -> CalendarEvent:
            return dataclasses.replace(event, location=random.choice(pools.LOCATIONS))

        event = located(_event_on(_random_day()))
        params = _without(_instance([event]), "duration")
        params[NOISE_ROW_OBJECTS][::3] = map(located, params[NOISE_ROW_OBJECTS][::3])
        return {**params, "location": event.location}

    @property
    def expected_answer(self) -> Answer:
        return str(self.params["location"])

    def solution(self, screen: Screen) -> Steps:
        yield from navigation.search(screen, self.params["title"])
        yield screen.tap(navigation.titled(self.params["title"]))
        yield screen.answer(screen.text_of("event_location"))


class SimpleCalendarNextMeetingWithPerson(_CalendarQuestion):
    difficulty, tags = "medium", ("information_retrieval", "parameterized")
    template = (
        "When does my next event with {person} start, going by Simple Calendar Pro? Reply with"
        ' nothing but the date and the 24-hour time, in the form "March 4 2021 17:05".'
    )

    @classmethod
    def generate_random_params(cls) -> Params:
        def with_person(event: CalendarEvent, name: str) -> CalendarEvent:
            return dataclasses.replace(
                event, title=f"{random.choice(pools.GET_TOGETHERS)} with {name}"
            )

        person, *others = generators.distinct(lambda: random.choice(GIVEN_NAMES), 6)
        day = _random_day()
        event = with_person(_event_on(day, hours=(17 if day == TODAY else 6, 20)), person)
        params = _without(_without(_instance([event]), "duration"), "title")
        noise = params[NOISE_ROW_OBJECTS]
        for index, name in enumerate(others):
            if person.lower() not in name.lower():
                noise[index] = with_person(noise[index], name)
        return {**params, "person": person}

    @property
    def expected_answer(self) -> Answer:
        event: CalendarEvent = self.params[ROW_OBJECTS][0]
        return event.start_datetime

    def solution(self, screen: Screen) -> Steps:
        person = self.params["person"]
        yield from navigation.search(screen, f"with {person}")
        found = [
            event for event in navigation.read_headed_list(screen) if person in event.title.split()
        ]
        # AndroidWorld's instances can put the only such event earlier today.
        upcoming = [event for event in found if event.start >= DT] or found
        yield screen.answer(format_answer(_earliest(upcoming).start))
