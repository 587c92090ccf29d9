"""An app's look. Widgets take a colour role's name, such as "primary", or a "#rrggbb" value."""

import contextlib
import contextvars
import dataclasses
import functools
from collections.abc import Iterator
from typing import Any, Literal

RGB = tuple[int, int, int]
# The library that the real app is built on. It decides the metrics of dialogs, bars and buttons.
Style = Literal["appcompat", "material2", "material3"]

_DEFAULT_ROLES = {
    "accent": "primary",
    "status_bar": "bar",
    "navigation_bar": "background",
    "dialog": "surface",
    "menu": "surface",
}


@dataclasses.dataclass(frozen=True)
class Theme:
    style: Style = "material3"
    primary: str = "#0b57d0"
    on_primary: str = "#ffffff"
    background: str = "#fbfbff"
    surface: str = "#eef1f8"
    highlight: str = "#d3e3fd"
    text: str = "#1b1b1f"
    muted: str = "#5c5f66"
    outline: str = "#d0d3da"
    bar: str = "#fbfbff"
    on_bar: str = "#1b1b1f"
    error: str = "#ba1a1a"
    # Left empty, each of these five follows its role in _DEFAULT_ROLES.
    accent: str = ""
    status_bar: str = ""
    navigation_bar: str = ""
    dialog: str = ""
    menu: str = ""
    dim: float | None = None  # how much a dialog darkens the screen; by default as the style does
    menu_covers_bar: bool = False  # in Material 3; in the older styles it always does

    @property
    def is_material3(self) -> bool:
        return self.style == "material3"

    def hex(self, color: str) -> str:
        return color if color[0] == "#" else self.hex(getattr(self, color) or _DEFAULT_ROLES[color])

    def rgb(self, color: str) -> RGB:
        return _parse(self.hex(color))

    def is_light(self, color: str) -> bool:
        red, green, blue = self.rgb(color)
        return 0.299 * red + 0.587 * green + 0.114 * blue > 160


_DARK = Theme(
    primary="#a8c7fa",
    on_primary="#0a1e3f",
    background="#1b1b1f",
    surface="#2c2d33",
    highlight="#3c4a63",
    text="#e6e6ea",
    muted="#a9abb3",
    outline="#45474e",
    bar="#1b1b1f",
    on_bar="#e6e6ea",
    error="#ffb4ab",
)
# The colours that Android 13 derives from the default wallpaper, for the system's own screens.
SYSTEM_THEME = Theme(
    primary="#00658e",
    background="#f0f0f3",
    surface="#fcfcff",
    highlight="#c7e7ff",
    text="#191c1e",
    muted="#41484d",
    outline="#c5c6c9",
    bar="#f0f0f3",
    on_bar="#191c1e",
    dialog="#f0f0f3",
    dim=0.6,
)
_building: contextvars.ContextVar[Theme] = contextvars.ContextVar("theme")


def dark_theme(**changes: Any) -> Theme:
    """A dark theme, with the given fields replaced."""
    return dataclasses.replace(_DARK, **changes)


def current_theme() -> Theme:
    """The theme of the window that is being built."""
    return _building.get(Theme())


@contextlib.contextmanager
def building_with(theme: Theme) -> Iterator[None]:
    token = _building.set(theme)
    try:
        yield
    finally:
        _building.reset(token)


def mix(color: str, below: str, opacity: float) -> str:
    """What a translucent colour looks like over another."""
    theme = current_theme()
    pairs = zip(theme.rgb(color), theme.rgb(below), strict=True)
    return "#" + bytes(round(top * opacity + under * (1 - opacity)) for top, under in pairs).hex()


@functools.lru_cache(maxsize=1024)
def _parse(color: str) -> RGB:
    red, green, blue = bytes.fromhex(color[1:7])
    return red, green, blue
