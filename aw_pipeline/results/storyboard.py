"""Draws the pictures of an episode's video: the screen at the left, its story at the right."""

import math
from collections.abc import Iterable, Iterator, Sequence

from PIL import Image, ImageDraw

from aw_pipeline.results import lettering
from aw_pipeline.results.frames import SMALL_FRAME_HEIGHT, SmallFrame
from aw_pipeline.results.records import Episode, Manifest, PlannedInstance, Point, Step
from aw_pipeline.results.stored_steps import StoredStep
from aw_pipeline.results.wording import describe_action

AnyStep = Step | StoredStep

_SCREEN_SIZE = (360, SMALL_FRAME_HEIGHT)
SIZE = (704, SMALL_FRAME_HEIGHT)
_LEFT, _RIGHT = _SCREEN_SIZE[0] + 24, SIZE[0] - 24
_STEP_TOP, _BOTTOM = 416, 784

_BACKGROUND, _INK, _MUTED, _RULE = "#151a23", "#f2f4f8", "#9aa5b8", "#303949"
_TOUCH, _GOOD, _BAD, _UNSCORED = "#ff2d6f", "#4ade80", "#ff8585", "#fbbf24"
_STATUS_COLOURS = {"passed": _GOOD, "failed": _BAD, "agent_error": _BAD}
# The way the finger moves. Scrolling down drags the content up.
_FINGER = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def draw(
    manifest: Manifest,
    planned: PlannedInstance,
    episode: Episode,
    steps: Sequence[AnyStep],
    frames: Iterable[SmallFrame],
) -> Iterator[Image.Image]:
    """One picture per step, then the last screen with the verdict.

    Each is the same image, redrawn: use it before asking for the next.
    """
    picture = _backdrop(manifest, planned, episode)
    remaining = iter(frames)
    frame = None
    for position, step in enumerate([*steps, None]):
        if (frame := next(remaining, frame)) is not None:
            _paste_screen(picture, frame, step)
        picture.paste(_BACKGROUND, (_SCREEN_SIZE[0], _STEP_TOP, *SIZE))
        if step is None:
            _write_verdict(picture, episode)
        else:
            _write_step(picture, step, position, len(steps))
        yield picture


def _backdrop(manifest: Manifest, planned: PlannedInstance, episode: Episode) -> Image.Image:
    picture = Image.new("RGB", SIZE, _BACKGROUND)
    # These come first because a player's controls cover the bottom.
    origin = f"{manifest.device_kind.capitalize()} · {manifest.suite_source} tasks"
    top = _write(picture, origin, 20, 15, _INK, weight="Medium")
    top = _write(
        picture, " · ".join(filter(None, (manifest.agent, manifest.model))), top, 15, _MUTED
    )
    picture.paste(_RULE, (_LEFT, top + 14, _RIGHT, top + 16))
    top = _write(picture, f"{planned.task} #{planned.instance}", top + 32, 15, _MUTED, lines=2)
    goal = episode.goal or planned.goal or ""
    size, lines = (20, 10) if len(goal) < 240 else (15, 13)
    _write(picture, goal, top + 8, size, _INK, lines=lines)
    return picture


def _write_step(picture: Image.Image, step: AnyStep, position: int, total: int) -> None:
    picture.paste(_RULE, (_LEFT, _STEP_TOP, _RIGHT, _STEP_TOP + 2))
    progress = _LEFT + (_RIGHT - _LEFT) * (position + 1) // total
    picture.paste(_TOUCH, (_LEFT, _STEP_TOP, progress, _STEP_TOP + 2))
    top = _write(picture, f"Step {position + 1} of {total}", _STEP_TOP + 18, 15, _MUTED)
    top = _write(picture, describe_action(step), top + 6, 22, _INK, lines=4, weight="Medium")
    if step.error:
        top = _write(picture, step.error, top + 10, 15, _BAD, lines=4)
    if step.reasoning:
        _write(picture, step.reasoning, top + 10, 15, _MUTED, lines=(_BOTTOM - top - 10) // 20)


def _write_verdict(picture: Image.Image, episode: Episode) -> None:
    colour = _STATUS_COLOURS.get(episode.status, _UNSCORED)
    picture.paste(colour, (_LEFT, _STEP_TOP, _RIGHT, _STEP_TOP + 2))
    verdict = episode.status.replace("_", " ").capitalize()
    top = _write(picture, verdict, _STEP_TOP + 18, 40, colour, weight="Medium")
    score = "Not scored" if episode.score is None else f"Score {episode.score:g}"
    steps = f"{episode.n_steps} step{'' if episode.n_steps == 1 else 's'}"
    top = _write(picture, f"{score} · {steps}", top, 15, _MUTED)
    _write(picture, episode.reason or "", top + 14, 17, _INK, lines=9)


def _paste_screen(picture: Image.Image, frame: SmallFrame, step: AnyStep | None) -> None:
    screen = frame.image.copy()
    if screen.size != _SCREEN_SIZE:
        screen.thumbnail(_SCREEN_SIZE)
        picture.paste(_BACKGROUND, (0, 0, *_SCREEN_SIZE))
    if step is not None:
        scale = screen.width / frame.screen_size[0]
        # Clamped, since an agent may name any point at all.
        path = [
            (min(max(x * scale, 0), screen.width), min(max(y * scale, 0), screen.height))
            for x, y in _finger_path(step, frame.screen_size)
        ]
        _draw_touch(ImageDraw.Draw(screen, "RGBA"), path)
    left, top = (_SCREEN_SIZE[0] - screen.width) // 2, (_SCREEN_SIZE[1] - screen.height) // 2
    picture.paste(screen, (left, top))


def _finger_path(step: AnyStep, screen_size: tuple[int, int]) -> list[Point]:
    """No point, one for a touch, or two for a swipe."""
    action = step.action or {}
    start, end = step.start_point, step.end_point
    if end is None and step.action_type in ("scroll", "swipe"):
        dx, dy = _FINGER.get(str(action.get("direction")), (0, 0))
        # Android names a swipe by the finger going down or up, but by the content going sideways.
        if step.action_type == "scroll" or dx:
            dx, dy = -dx, -dy
        x, y = start or (screen_size[0] / 2, screen_size[1] / 2)
        reach = min(screen_size) / 3
        return [(x - dx * reach, y - dy * reach), (x + dx * reach, y + dy * reach)]
    return [point for point in (start, end) if point is not None]


def _draw_touch(canvas: ImageDraw.ImageDraw, path: list[Point]) -> None:
    if not path:
        return
    if len(path) == 2 and path[0] != path[1]:
        (x0, y0), (x1, y1) = path
        angle = math.atan2(y1 - y0, x1 - x0)
        barbs = [
            (x1 - 24 * math.cos(angle + turn), y1 - 24 * math.sin(angle + turn))
            for turn in (-0.55, 0.55)
        ]
        for colour, width in (("white", 9), (_TOUCH, 5)):
            canvas.line(path, colour, width)
            canvas.line([barbs[0], path[1], barbs[1]], colour, width, joint="curve")
    canvas.circle(path[0], 24, outline="white", width=7)
    canvas.circle(path[0], 22, fill=f"{_TOUCH}40", outline=_TOUCH, width=4)


def _write(
    picture: Image.Image,
    text: str,
    top: int,
    size: int,
    colour: str,
    *,
    lines: int = 1,
    weight: str = "Regular",
) -> int:
    """Writes wrapped text in the right-hand panel, and returns where it ends."""
    font = lettering.Font(size, weight)
    for line in lettering.wrap(text, font, _RIGHT - _LEFT, lines):
        lettering.write(picture, line, (_LEFT, top), font, colour)
        top += font.line_height
    return top
