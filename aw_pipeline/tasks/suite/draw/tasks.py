"""Saving a drawing."""

import posixpath
import random
import re

from aw_pipeline.env.device_constants import PHOTOS_DATA
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.tasks import generators
from aw_pipeline.tasks.screen import Screen, Solution, Steps
from aw_pipeline.tasks.task_eval import Params, TaskEval
from aw_pipeline.tasks.verdict import failed, passed_if

# What a file of each type has within its first bytes.
_SIGNATURES = {".png": b"\x89PNG", ".svg": b"<svg", ".jpg": b"\xff\xd8\xff"}
_VOLUME = re.compile("^sdk_gphone")  # the rest of its name is the emulator's architecture


class SimpleDrawProCreateDrawing(TaskEval):
    app_names = ("simple draw pro",)
    complexity, difficulty, tags = 1.8, "easy", ("data_entry", "parameterized")
    template = (
        "Make any drawing in Simple Draw Pro, and save it as {file_name} in the Pictures folder"
        " of the phone's storage."
    )

    @classmethod
    def generate_random_params(cls) -> Params:
        return {"file_name": generators.file_name(random.choice([*_SIGNATURES])), "text": ""}

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        name = self.params["file_name"]
        if not env.files.is_file(f"{PHOTOS_DATA}/{name}"):
            return failed(f"there is no file {name} in Pictures")
        start = env.files.read_bytes(f"{PHOTOS_DATA}/{name}")[:512]
        return passed_if(
            _SIGNATURES[posixpath.splitext(name)[1]] in start,
            f"{name} is not a picture of that type",
        )

    def solution(self, screen: Screen) -> Steps:
        yield from self._draw_and_save(screen, "Pictures")

    def near_misses(self) -> dict[str, Solution]:
        return {"another folder": lambda screen: self._draw_and_save(screen, "Download")}

    def _draw_and_save(self, screen: Screen, folder: str) -> Steps:
        stem, extension = posixpath.splitext(self.params["file_name"])
        yield screen.open_app("simple draw pro")
        yield screen.scroll("left")
        yield screen.tap("Save")
        yield screen.type("save_image_filename", stem, clear=True)
        yield screen.tap(extension)
        yield screen.tap("OK")
        yield screen.tap("Show roots")
        yield screen.tap(_VOLUME, nth=-1)
        yield screen.tap((yield from screen.scroll_to(folder)))
        yield screen.tap("SAVE")
