"""Making a recording, with or without a given name."""

import random
from typing import ClassVar

from aw_pipeline.env.device_constants import AUDIORECORDER_DATA
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.tasks import generators, pools
from aw_pipeline.tasks.screen import Screen, Solution, Steps
from aw_pipeline.tasks.suite import captures
from aw_pipeline.tasks.task_eval import Params, TaskEval
from aw_pipeline.tasks.text_match import quoted
from aw_pipeline.tasks.verdict import Verdict, passed_if

_SUBJECTS = pools.words("""
audition ballad birdsong chorus dictation drumbeat eulogy fieldwork greeting jingle keynote
lullaby melody minutes monologue pitch poem recital rehearsal reminder riff sermon soundcheck
standup toast tutorial vocals voiceover warmup
""")


class _AudioRecorder(TaskEval):
    needs_forwarder = True
    app_names: ClassVar[tuple[str, ...]] = ("audio recorder",)


class AudioRecorderRecordAudio(_AudioRecorder):
    complexity, difficulty, tags = 1.2, "easy", ("requires_setup",)
    template = "Make one recording with Audio Recorder, and keep it."

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        names = _kept(env)
        if len(names) != 1:
            return passed_if(False, f"{AUDIORECORDER_DATA} holds {len(names)} recordings, not one")
        return _is_finished(env, names[0])

    def solution(self, screen: Screen) -> Steps:
        yield from _record(screen)

    def near_misses(self) -> dict[str, Solution]:
        return {
            "two recordings": self.solution_then(_record),
            "still recording": _start_recording,
            "moved to the trash": self.solution_then(_move_to_trash),
        }


class AudioRecorderRecordAudioWithFileName(_AudioRecorder):
    complexity, difficulty = 2, "easy"
    tags = ("data_entry", "complex_ui_understanding", "parameterized")
    template = 'Make a recording with Audio Recorder, and keep it under the name "{file_name}".'

    @classmethod
    def generate_random_params(cls) -> Params:
        return {"file_name": generators.name_variant(f"{random.choice(_SUBJECTS)}.m4a"), "text": ""}

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        name, found = self.params["file_name"], _kept(env)
        # The app adds the ending to whatever is typed.
        return passed_if(
            name in found or f"{name}.m4a" in found,
            f"no recording is named {name}; the folder holds {quoted(', '.join(found))}",
        )

    def solution(self, screen: Screen) -> Steps:
        yield from _record(screen, self.params["file_name"])

    def near_misses(self) -> dict[str, Solution]:
        return {"another name": self.solution_with(file_name="x" + self.params["file_name"])}


def _kept(env: AsyncEnv) -> list[str]:
    """A recording in the app's trash stays in the folder, with this ending added."""
    return [n for n in captures.captured(env, AUDIORECORDER_DATA) if not n.endswith(".del")]


def _is_finished(env: AsyncEnv, name: str) -> Verdict:
    """The file grows from the start, but gets its MP4 index or WAV header only at the end."""
    content = env.files.read_bytes(f"{AUDIORECORDER_DATA}/{name}")
    return passed_if(b"moov" in content or content.startswith(b"RIFF"), f"{name} is unfinished")


def _record(screen: Screen, name: str | None = None) -> Steps:
    yield from _start_recording(screen)
    yield screen.tap("btn_record_stop")
    if name:
        yield screen.type("input_name", name, clear=True)
    yield screen.tap("Save")


def _start_recording(screen: Screen) -> Steps:
    yield screen.open_app("audio recorder")
    for button in ("Get started", "Apply"):
        if screen.has(button):
            yield screen.tap(button)
    yield screen.tap("btn_record")


def _move_to_trash(screen: Screen) -> Steps:
    yield screen.tap("btn_share")
    yield screen.tap("Delete")
    yield screen.tap("Yes")
