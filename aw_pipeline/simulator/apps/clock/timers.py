"""The Timer and Stopwatch tabs. Both keep counting while the app is closed."""

import functools

from aw_pipeline.simulator.ui import (
    ROUND,
    Aligned,
    App,
    Button,
    Callback,
    Column,
    IconButton,
    ListView,
    Row,
    Text,
    Widget,
    grid_rows,
)


class _Counter:
    """Elapsed seconds, kept in the app's preferences under a prefix."""

    def __init__(self, app: App, prefix: str) -> None:
        self._preferences, self._clock = app.preferences, app.system.clock
        self._started, self._accumulated = f"{prefix}_start_time", f"{prefix}_accumulated_time"

    @property
    def is_running(self) -> bool:
        return self._preferences.get(self._started, 0.0) > 0

    @property
    def elapsed(self) -> float:
        current = self._clock.uptime() - self._preferences.get(self._started, 0.0)
        return self._preferences.get(self._accumulated, 0.0) + (
            max(current, 0) if self.is_running else 0
        )

    def toggle(self) -> None:
        self._preferences.put(self._accumulated, self.elapsed)
        self._preferences.put(self._started, 0.0 if self.is_running else self._clock.uptime())

    def reset(self) -> None:
        self._preferences.put(self._accumulated, 0.0)
        self._preferences.put(self._started, 0.0)

    def start_or_pause_button(self) -> Widget:
        label, icon = ("Pause", "pause") if self.is_running else ("Start", "play")
        return _round_button(label, icon, self.toggle, main=True)


class Stopwatch(_Counter):
    def __init__(self, app: App) -> None:
        super().__init__(app, "stopwatch")
        self._laps: list[float] = []

    def build(self) -> Widget:
        laps = [
            Text(f"# {number}    {_split_time(lap)}", align="center", color="muted", height=32)
            for number, lap in enumerate(self._laps, 1)
        ]
        lap = _round_button("Lap", "timer-outline", lambda: self._laps.append(self.elapsed))
        controls = [
            _round_button("Reset", "restore", self.reset) if self.elapsed else Widget(width=64),
            self.start_or_pause_button(),
            lap if self.is_running else Widget(width=64),
        ]
        return Column(
            [
                _dial(_split_time(self.elapsed)),
                ListView(laps[::-1], key="laps"),
                _control_row(controls),
            ]
        )

    def reset(self) -> None:
        super().reset()
        self._laps.clear()


class Timer(_Counter):
    def __init__(self, app: App) -> None:
        super().__init__(app, "timer")
        self._digits = ""

    @property
    def is_counting(self) -> bool:
        return self.is_running and self._remaining > 0

    @property
    def _remaining(self) -> int:
        return max(self._preferences.get("timer_length", 0) - int(self.elapsed), 0)

    def build(self) -> Widget:
        if not self._preferences.get("timer_length", 0):
            return self._key_pad()
        minutes, seconds = divmod(self._remaining, 60)
        left = f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if self._remaining else "Time's up"
        controls = [
            _round_button("Delete", "delete-outline", lambda: self._set_length(0)),
            self.start_or_pause_button(),
            _round_button("Reset", "restore", self.reset),
        ]
        return Column([_dial(left), Widget(flex=1), _control_row(controls)])

    def _key_pad(self) -> Widget:
        padded = self._digits.zfill(6)
        hours, minutes, seconds = (int(padded[start : start + 2]) for start in (0, 2, 4))
        entry = Text(
            f"{hours:02}h {minutes:02}m {seconds:02}s",
            description=f"{hours} hours, {minutes} minutes, {seconds} seconds",
            size=52,
            align="center",
            color="primary" if self._digits else "muted",
            padding=(0, 24),
            id="timer_setup_time",
        )
        keys: list[Widget] = [
            Button(
                key,
                style="tonal",
                background="surface",
                size=30,
                height=88,
                on_click=functools.partial(self._press, key),
            )
            for key in [*"123456789", "00", "0"]
        ]
        keys.append(
            IconButton(
                "backspace-outline",
                description="Backspace",
                width=None,
                height=88,
                background="highlight",
                radius=ROUND,
                on_click=self._erase,
            )
        )
        length = hours * 3600 + minutes * 60 + seconds
        start = _round_button("Start", "play", lambda: self._set_length(length), main=True)
        pad = Column(grid_rows(keys, 3, gap=6), padding=(66, 0))
        return Column([entry, pad, Widget(flex=1), _control_row([start] if length else [])])

    def _press(self, key: str) -> None:
        self._digits = (self._digits + key).lstrip("0")[:6]

    def _erase(self) -> None:
        self._digits = self._digits[:-1]

    def _set_length(self, seconds: int) -> None:
        self._preferences.put("timer_length", seconds)
        self._digits = ""
        self.reset()
        if seconds:
            self.toggle()


def _split_time(seconds: float) -> str:
    minutes, hundredths = divmod(int(seconds * 100), 6000)
    return f"{minutes:02}:{hundredths / 100:05.2f}"


def _dial(text: str) -> Widget:
    return Aligned(
        Text(text, size=52, align="center", width=290, height=290, radius=ROUND, border="muted"),
        padding=24,
    )


def _round_button(label: str, icon: str, on_click: Callback, *, main: bool = False) -> Widget:
    return IconButton(
        icon,
        description=label,
        on_click=on_click,
        width=92 if main else 64,
        height=92 if main else 64,
        radius=ROUND,
        background="primary" if main else "highlight",
        color="on_primary" if main else "text",
    )


def _control_row(controls: list[Widget]) -> Widget:
    return Row(controls, gap=28, justify="center", padding=20)
