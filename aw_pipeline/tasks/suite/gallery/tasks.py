"""Copying a picture."""

from aw_pipeline.env.device_constants import DOWNLOAD_DATA, GALLERY_DATA
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.tasks import generators
from aw_pipeline.tasks.file_validators import FolderSnapshot
from aw_pipeline.tasks.scope import Scope
from aw_pipeline.tasks.screen import Screen, Solution, Steps
from aw_pipeline.tasks.suite.gallery import receipts
from aw_pipeline.tasks.suite.gallery.solutions import open_picture
from aw_pipeline.tasks.task_eval import Params, TaskEval
from aw_pipeline.tasks.verdict import all_of, passed_if


class SaveCopyOfReceiptTaskEval(TaskEval):
    app_names = ("simple gallery pro",)
    complexity, difficulty, tags = 1.6, "hard", ("parameterized", "complex_ui_understanding")
    template = (
        "With Simple Gallery Pro, put a copy of {file_name}, which is in DCIM, into the Download"
        " folder, under the same name."
    )
    scope = Scope(paths=(DOWNLOAD_DATA,))

    @classmethod
    def generate_random_params(cls) -> Params:
        picture = receipts.receipt(receipts.random_purchases(1), "JPEG")
        return {"file_name": f"receipt_{generators.file_name('.jpg')}", "receipt_image": picture}

    def initialize_task(self, env: AsyncEnv) -> None:
        super().initialize_task(env)
        env.files.write_bytes(
            f"{GALLERY_DATA}/{self.params['file_name']}", self.params["receipt_image"].render()
        )
        env.files.scan_media()
        self._originals = FolderSnapshot(env, GALLERY_DATA)

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        name = self.params["file_name"]
        copied = (
            FolderSnapshot(env, DOWNLOAD_DATA).digests.get(name) == self._originals.digests[name]
        )
        return all_of(
            passed_if(copied, f"Download has no copy of {name}"), self._originals.untouched(env)
        )

    def solution(self, screen: Screen) -> Steps:
        yield from self._transfer(screen, "Copy to")

    def near_misses(self) -> dict[str, Solution]:
        return {"moved": lambda screen: self._transfer(screen, "Move to")}

    def _transfer(self, screen: Screen, command: str) -> Steps:
        yield from open_picture(screen, "DCIM", self.params["file_name"])
        yield screen.tap("More options")
        yield screen.tap(command)
        yield screen.tap("Other folder")
        yield screen.tap("Internal")
        yield screen.tap((yield from screen.scroll_to("Download", within="filepicker_list")))
        yield screen.tap("OK")
