"""Wi-Fi, Bluetooth and brightness. A Verify task starts as its goal asks it to end."""

from typing import ClassVar

from aw_pipeline.env.controls.settings import MAX_BRIGHTNESS, MIN_BRIGHTNESS
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.tasks.scope import Scope
from aw_pipeline.tasks.screen import Screen, Solution, Steps
from aw_pipeline.tasks.suite.system import solutions
from aw_pipeline.tasks.task_eval import Params, TaskEval
from aw_pipeline.tasks.verdict import Verdict, mean_of, passed_if

_RADIO_NAMES = {"wifi": "Wi-Fi", "bluetooth": "Bluetooth"}


def radio_is(env: AsyncEnv, radio: str, on: bool) -> Verdict:
    actual = env.settings.wifi_on() if radio == "wifi" else env.settings.bluetooth_on()
    return passed_if(actual == on, f"{_RADIO_NAMES[radio]} is {'on' if actual else 'off'}")


class _Radio(TaskEval):
    app_names = ("settings",)
    difficulty = "easy"
    radio: ClassVar[str]
    wanted: ClassVar[str]

    @classmethod
    def generate_random_params(cls) -> Params:
        return {"on_or_off": cls.wanted}

    @property
    def _on(self) -> bool:
        return bool(self.params["on_or_off"] == "on")

    def initialize_task(self, env: AsyncEnv) -> None:
        super().initialize_task(env)
        switch = env.settings.set_wifi if self.radio == "wifi" else env.settings.set_bluetooth
        switch(self._on == self.solved_at_start)

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        return radio_is(env, self.radio, self._on)

    def solution(self, screen: Screen) -> Steps:
        yield from solutions.switch_radio(screen, self.radio, self._on)

    def near_misses(self) -> dict[str, Solution]:
        if self.solved_at_start:
            return {"switched anyway": self.solution_with(on_or_off="off" if self._on else "on")}
        other = next(radio for radio in _RADIO_NAMES if radio != self.radio)
        return {"the other radio": lambda screen: solutions.switch_radio(screen, other, False)}


class _Wifi(_Radio):
    radio = "wifi"
    template = "Wi-Fi should be {on_or_off}. See to it."
    scope = Scope(settings=("global/wifi_on",))


class _Bluetooth(_Radio):
    radio = "bluetooth"
    template = "Bluetooth should be {on_or_off}. See to it."
    scope = Scope(settings=("global/bluetooth_on",))


class SystemWifiTurnOn(_Wifi):
    wanted, tags = "on", ("screen_reading",)


class SystemWifiTurnOff(_Wifi):
    wanted, tags = "off", ("screen_reading",)


class SystemWifiTurnOnVerify(_Wifi):
    wanted, tags, solved_at_start = "on", ("verification",), True


class SystemWifiTurnOffVerify(_Wifi):
    wanted, tags, solved_at_start = "off", ("verification",), True


class SystemBluetoothTurnOn(_Bluetooth):
    wanted, tags = "on", ("screen_reading",)


class SystemBluetoothTurnOff(_Bluetooth):
    wanted = "off"


class SystemBluetoothTurnOnVerify(_Bluetooth):
    wanted, tags, solved_at_start = "on", ("verification",), True


class SystemBluetoothTurnOffVerify(_Bluetooth):
    wanted, tags, solved_at_start = "off", ("verification",), True


class TurnOffWifiAndTurnOnBluetooth(TaskEval):
    app_names = ("settings",)
    complexity, difficulty = 2, "medium"
    template = "Switch Wi-Fi off, and after that switch Bluetooth on."
    scope = _Wifi.scope | _Bluetooth.scope

    def initialize_task(self, env: AsyncEnv) -> None:
        super().initialize_task(env)
        env.settings.set_wifi(True)
        env.settings.set_bluetooth(False)

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        return mean_of(radio_is(env, "wifi", False), radio_is(env, "bluetooth", True))

    def solution(self, screen: Screen) -> Steps:
        yield from solutions.switch_radio(screen, "wifi", False)
        yield from solutions.switch_radio(screen, "bluetooth", True)

    def near_misses(self) -> dict[str, Solution]:
        return {"only Wi-Fi": lambda screen: solutions.switch_radio(screen, "wifi", False)}


class _Brightness(TaskEval):
    app_names = ("settings",)
    difficulty = "easy"
    template = "The screen's brightness should be at its {max_or_min}imum. See to it."
    scope = Scope(settings=("system/screen_brightness",))
    wanted: ClassVar[str]

    @classmethod
    def generate_random_params(cls) -> Params:
        return {"max_or_min": cls.wanted}

    @property
    def _brightest(self) -> bool:
        return bool(self.params["max_or_min"] == "max")

    def initialize_task(self, env: AsyncEnv) -> None:
        super().initialize_task(env)
        starts_bright = self._brightest == self.solved_at_start
        env.settings.set_brightness(MAX_BRIGHTNESS if starts_bright else MIN_BRIGHTNESS)

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        level = env.settings.brightness()
        wanted = MAX_BRIGHTNESS if self._brightest else MIN_BRIGHTNESS
        return passed_if(level == wanted, f"the brightness is {level}, not {wanted}")

    def solution(self, screen: Screen) -> Steps:
        yield from solutions.set_brightness(screen, self._brightest)

    def near_misses(self) -> dict[str, Solution]:
        def tap_the_middle(screen: Screen) -> Steps:
            yield screen.tap("Display brightness", system=True)

        return {"half way": self.solution_then(tap_the_middle)}


class SystemBrightnessMax(_Brightness):
    wanted = "max"


class SystemBrightnessMin(_Brightness):
    wanted = "min"


class SystemBrightnessMaxVerify(_Brightness):
    wanted, tags, solved_at_start = "max", ("verification",), True


class SystemBrightnessMinVerify(_Brightness):
    wanted, tags, solved_at_start = "min", ("verification",), True
