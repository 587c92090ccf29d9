"""What the timer and the stopwatch share. Both keep counting while the app is closed."""

from aw_pipeline.simulator.ui import Action, App


class Counter:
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

    def start_or_pause(self) -> Action:
        label, icon = ("Pause", "pause") if self.is_running else ("Start", "play")
        return Action(label, self.toggle, icon)


def short_time(seconds: float) -> str:
    """Such as 07, 1:07 or 1:00:07."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    if hours:
        return f"{hours}:{minute:02}:{second:02}"
    return f"{minute}:{second:02}" if minute else f"{second:02}"
