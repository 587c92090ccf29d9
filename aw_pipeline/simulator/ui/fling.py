"""How far a finger moves a list. The constants are those of Android's OverScroller."""

import math

from aw_pipeline.simulator.ui.geometry import dp

TOUCH_SLOP = dp(8)
_SLOWEST, _FASTEST = dp(50), dp(8000)  # a second
# Scroll friction x gravity x inches a metre x pixels an inch x Android's tuning factor.
_FRICTION = 0.015 * 9.80665 * 39.37 * dp(160) * 0.84
_INFLEXION = 0.35
_DECELERATION = math.log(0.78) / math.log(0.9)


def travel(dragged: int, duration_ms: int) -> int:
    """The pixels of a drag at an even speed, less the slop, plus the glide after it."""
    pixels = float(max(abs(dragged) - TOUCH_SLOP, 0))
    speed = min(1000 * abs(dragged) / max(duration_ms, 1), _FASTEST)
    if pixels and speed >= _SLOWEST:
        exponent = _DECELERATION / (_DECELERATION - 1)
        pixels += _FRICTION * (_INFLEXION * speed / _FRICTION) ** exponent
    return round(math.copysign(pixels, dragged))
