"""The Stopwatch tab."""

from aw_pipeline.simulator.apps.clock.counter import Counter, short_time
from aw_pipeline.simulator.apps.clock.look import round_buttons
from aw_pipeline.simulator.ui import ROUND, Action, App, ListView, Rect, Row, Stack, Text, Widget


class Stopwatch(Counter):
    def __init__(self, app: App) -> None:
        super().__init__(app, "stopwatch")

    @property
    def _laps(self) -> list[float]:
        """The time at which each ended."""
        return [*map(float, self._preferences.get("stopwatch_laps", "").split())]

    def build(self) -> Widget:
        elapsed, laps = self.elapsed, self._laps
        middle = 780 if laps else 1043
        time = short_time(elapsed)
        size = 76 if len(time) < 6 else 60
        width = Text(time, size=size).measure(1080)[0] + 10
        digits = Rect.around(540, middle - 48, max(width, 246), 248)
        hundredths = Text(f"{int(elapsed * 100) % 100:02}", size=54, align="end", in_tree=False)
        hundredths.at = Rect(digits.left, middle + 40, digits.right - 5, middle + 210)
        ring = Widget(at=Rect.around(540, middle, 840, 840), radius=ROUND, border="outline")
        ring.border_width = 10
        return Stack(
            [
                *round_buttons(
                    self.start_or_pause(),
                    Action("Reset", self.reset, "restore") if elapsed or self.is_running else None,
                    Action("Lap", self._add_lap, "timer-outline") if self.is_running else None,
                    wide=self.is_running,
                ),
                ring,
                Text(time, size=size, align="center", id="stopwatch_time_text", at=digits),
                hundredths,
                _lap_list([*laps, elapsed]) if laps else None,
            ]
        )

    def reset(self) -> None:
        super().reset()
        self._preferences.put("stopwatch_laps", "")

    def _add_lap(self) -> None:
        self._preferences.put("stopwatch_laps", " ".join(map(str, [*self._laps, self.elapsed])))


def _lap_list(ends: list[float]) -> Widget:
    def precise(seconds: float) -> str:
        minutes, hundredths = divmod(int(seconds * 100), 6000)
        return f"{minutes} {hundredths / 100:05.2f}"

    rows = [
        Row(
            [
                Text(f"# {number}", color="muted", id="lap_number"),
                Text(precise(end - start), id="lap_time"),
                Text(precise(end), id="lap_total"),
            ],
            gap=24,
            height=32,
            justify="center",
        )
        for number, (start, end) in enumerate(zip([0.0, *ends], ends, strict=False), 1)
    ]
    return ListView(rows[::-1], key="laps", id="laps_list", at=(0, 1260, 1080, 1800))
