"""Taking a photo, and filming a clip."""

from typing import ClassVar

from aw_pipeline.env.device_constants import PHOTOS_DATA, VIDEOS_DATA
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.tasks.screen import Screen, Solution, Steps
from aw_pipeline.tasks.suite import captures
from aw_pipeline.tasks.task_eval import TaskEval


class _Camera(TaskEval):
    app_names: ClassVar[tuple[str, ...]] = ("camera",)


class CameraTakePhoto(_Camera):
    difficulty = "easy"
    template = "Use the camera to shoot a single photo."

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        return captures.exactly_one(env, PHOTOS_DATA, "photo")

    def solution(self, screen: Screen) -> Steps:
        yield from _take_photo(screen)

    def near_misses(self) -> dict[str, Solution]:
        return {"two photos": self.solution_then(_take_photo)}


class CameraTakeVideo(_Camera):
    needs_forwarder = True
    difficulty = "medium"
    template = "Use the camera to film a single video clip."

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        return captures.exactly_one(env, VIDEOS_DATA, "clip")

    def solution(self, screen: Screen) -> Steps:
        yield from _start_filming(screen)
        yield screen.tap("Shutter")

    def near_misses(self) -> dict[str, Solution]:
        return {"a photo": _take_photo, "never stopped": _start_filming}


def _take_photo(screen: Screen) -> Steps:
    yield screen.open_app("camera")
    yield screen.tap("Shutter")


def _start_filming(screen: Screen) -> Steps:
    yield screen.open_app("camera")
    for button in ("MODE LIST", "Switch to Video Camera", "Shutter"):
        yield screen.tap(button)
