"""Writing down what a video shows."""

import random

from aw_pipeline.env.device_constants import DOWNLOAD_DATA
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.tasks import file_validators, generators, pools
from aw_pipeline.tasks.media import TextVideo
from aw_pipeline.tasks.screen import Screen, Solution, Steps
from aw_pipeline.tasks.suite.markor import solutions
from aw_pipeline.tasks.suite.markor.base import MarkorTask, note_path
from aw_pipeline.tasks.suite.vlc import solutions as vlc_solutions
from aw_pipeline.tasks.suite.vlc import videos
from aw_pipeline.tasks.task_eval import Params


class MarkorTranscribeVideo(MarkorTask):
    app_names = ("markor", "vlc")
    complexity, difficulty = 2, "hard"
    tags = (
        *("multi_app", "transcription", "requires_setup"),
        *("memorization", "screen_reading", "parameterized"),
    )
    template = (
        "The video {video_name} in the Download folder shows a few words, one after another."
        " Watch it in VLC. Then, in Markor, make a note called {file_name} that holds only those"
        ' words, in order and with commas between them, as in "north, east, south".'
    )

    @classmethod
    def generate_random_params(cls) -> Params:
        video, *noise = videos.video_names(1 + random.randint(5, 20))
        messages = generators.distinct(
            lambda: random.choice(pools.GIVEN_NAMES), random.randint(2, 4)
        )
        return {
            "file_name": f"{video.removesuffix('.mp4')}_transcription.txt",
            "text": ",".join(messages),
            "messages": messages,
            "video_name": video,
            "noise_files": noise,
        }

    def noise_note_names(self) -> list[str]:
        return []  # its noise files are videos

    def initialize_task(self, env: AsyncEnv) -> None:
        super().initialize_task(env)
        files = videos.filler_videos(self.params["noise_files"])
        files[self.params["video_name"]] = TextVideo(tuple(self.params["messages"])).render()
        file_validators.write_files(env, DOWNLOAD_DATA, dict(sorted(files.items())))

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        return file_validators.file_has_parts(
            env, note_path(self.params["file_name"]), self.params["messages"], ","
        )

    def solution(self, screen: Screen) -> Steps:
        messages = self.params["messages"]
        yield from vlc_solutions.browse(screen, "Download")
        yield from vlc_solutions.watch(screen, self.params["video_name"], len(messages))
        yield from solutions.create_note(screen, self.params["file_name"], ", ".join(messages))

    def near_misses(self) -> dict[str, Solution]:
        backwards = ", ".join(self.params["messages"][::-1])
        name = self.params["file_name"]
        return {"reverse order": lambda screen: solutions.create_note(screen, name, backwards)}
