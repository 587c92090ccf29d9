"""Android's settings provider: strings by namespace and key."""

from collections.abc import Callable

FORWARDER_PACKAGE = "com.google.androidenv.accessibilityforwarder"
FORWARDER_SERVICE = f"{FORWARDER_PACKAGE}/{FORWARDER_PACKAGE}.AccessibilityForwarder"
GBOARD = "com.google.android.inputmethod.latin/com.android.inputmethod.latin.LatinIME"
ADB_KEYBOARD_PACKAGE = "com.android.adbkeyboard"
ADB_KEYBOARD = f"{ADB_KEYBOARD_PACKAGE}/.AdbIME"

_DEFAULTS = {
    "global": {
        "adb_enabled": "1",
        "airplane_mode_on": "0",
        "animator_duration_scale": "1.0",
        "auto_time": "1",
        "auto_time_zone": "1",
        "bluetooth_on": "1",
        "device_name": "sdk_gphone64_x86_64",
        "device_provisioned": "1",
        "heads_up_notifications_enabled": "1",
        "low_power": "0",
        "mobile_data": "1",
        "transition_animation_scale": "1.0",
        "wifi_on": "1",
        "window_animation_scale": "1.0",
        "zen_duration": "0",
        "zen_mode": "0",
    },
    "secure": {
        "accessibility_enabled": "1",
        "default_input_method": GBOARD,
        "enabled_accessibility_services": FORWARDER_SERVICE,
        "enabled_input_methods": GBOARD,
        "location_mode": "3",
        "navigation_mode": "2",
        "ui_night_mode": "1",
        "user_setup_complete": "1",
        "zen_duration": "0",
    },
    "system": {
        "accelerometer_rotation": "1",
        "font_scale": "1.0",
        "pointer_location": "0",
        "screen_brightness": "102",
        "screen_brightness_mode": "0",
        "screen_off_timeout": "2147483647",
        "show_touches": "0",
        "user_rotation": "0",
        "volume_alarm": "6",
        "volume_music": "5",
        "volume_ring": "5",
    },
}
NAMESPACES = tuple(_DEFAULTS)
# State that a service owns, and the row in which it records it. The service reads that row only
# at boot. Volumes are recorded for each output.
_SERVICE_ROWS = {
    ("global", "airplane_mode_on"): "airplane_mode_on",
    ("global", "bluetooth_on"): "bluetooth_on",
    ("global", "mobile_data"): "mobile_data",
    ("global", "wifi_on"): "wifi_on",
    ("global", "zen_mode"): "zen_mode",
    ("secure", "ui_night_mode"): "ui_night_mode",
    ("system", "volume_alarm"): "volume_alarm_speaker",
    ("system", "volume_music"): "volume_music_speaker",
    ("system", "volume_ring"): "volume_ring_speaker",
}


class Settings:
    """A namespace is `global`, `secure` or `system`.

    `get` and `put` are the phone's own view, and reach the service that owns a setting. The
    methods for rows reach the table alone, as the `settings` command does.
    """

    def __init__(self) -> None:
        self._rows = {namespace: dict(values) for namespace, values in _DEFAULTS.items()}
        self._service_state = {(space, key): _DEFAULTS[space][key] for space, key in _SERVICE_ROWS}
        self._observers: dict[tuple[str, str], list[Callable[[str | None], None]]] = {}

    def get(self, namespace: str, key: str) -> str | None:
        return self._service_state.get((namespace, key), self.row(namespace, key))

    def get_int(self, namespace: str, key: str, default: int = 0) -> int:
        try:
            return int(self.get(namespace, key) or "")
        except ValueError:
            return default

    def put(self, namespace: str, key: str, value: str | int) -> None:
        if (namespace, key) not in _SERVICE_ROWS:
            self.put_row(namespace, key, value)
        elif self.get(namespace, key) != str(value):
            self._service_state[namespace, key] = str(value)
            self._rows[namespace][_SERVICE_ROWS[namespace, key]] = str(value)
            self._notify(namespace, key)

    def row(self, namespace: str, key: str) -> str | None:
        return self._rows[namespace].get(key)

    def all(self, namespace: str) -> dict[str, str]:
        """The table's rows."""
        return dict(sorted(self._rows[namespace].items()))

    def put_row(self, namespace: str, key: str, value: str | int) -> None:
        if self.row(namespace, key) != str(value):
            self._rows[namespace][key] = str(value)
            self._row_changed(namespace, key)

    def delete(self, namespace: str, key: str) -> bool:
        """Returns whether there was such a row."""
        if self._rows[namespace].pop(key, None) is None:
            return False
        self._row_changed(namespace, key)
        return True

    def reset(self, namespace: str) -> None:
        for key in self._rows[namespace].keys() - _DEFAULTS[namespace].keys():
            self.delete(namespace, key)
        for key, value in _DEFAULTS[namespace].items():
            self.put_row(namespace, key, value)

    def start_services(self) -> None:
        """Has each service take its state from its row, as at boot."""
        for (namespace, key), row in _SERVICE_ROWS.items():
            self.put(namespace, key, self.row(namespace, row) or _DEFAULTS[namespace][key])

    def observe(self, namespace: str, key: str, observer: Callable[[str | None], None]) -> None:
        """Calls `observer` with the new value after each change."""
        self._observers.setdefault((namespace, key), []).append(observer)

    def _row_changed(self, namespace: str, key: str) -> None:
        if (namespace, key) not in _SERVICE_ROWS:
            self._notify(namespace, key)

    def _notify(self, namespace: str, key: str) -> None:
        for observer in self._observers.get((namespace, key), ()):
            observer(self.get(namespace, key))
