"""Tasks that delete or move notes, or make a folder."""

import datetime
import random
import re

from aw_pipeline.env.device_constants import DT, MARKOR_DATA
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.tasks import file_validators, generators, pools
from aw_pipeline.tasks.screen import Screen, Solution, Steps
from aw_pipeline.tasks.suite.markor import solutions
from aw_pipeline.tasks.suite.markor.base import NOTE_NAMES, MarkorTask, note_path
from aw_pipeline.tasks.task_eval import Params
from aw_pipeline.tasks.verdict import all_of, passed_if

_FOLDERS = pools.words("""
Archive Bills Club Drafts Family Garden Health Household Ideas
Lectures Letters Reading Trips Workshop
""")
# The real app keeps its own files in a hidden folder of the notebook.
_IN_HIDDEN_FOLDER = re.compile(r"\.[^/]*/")


def _some_notes(least: int, most: int) -> list[str]:
    return generators.distinct(
        lambda: generators.name_variant(random.choice(NOTE_NAMES)), random.randint(least, most)
    )


def _delete(screen: Screen, name: str) -> Steps:
    yield from solutions.mark(screen, name)
    yield from solutions.delete_marked(screen)


def _delete_all(screen: Screen) -> Steps:
    yield from solutions.open_markor(screen)
    # There is no "Select all". A selected row is no longer called a file.
    yield screen.long_press(solutions.ANY_FILE)
    while screen.has(solutions.ANY_FILE):
        yield screen.tap(solutions.ANY_FILE)
    yield from solutions.delete_marked(screen)


class MarkorCreateFolder(MarkorTask):
    difficulty, tags = "easy", ("data_entry", "parameterized")
    template = "In Markor, make a folder called {folder_name}."

    @classmethod
    def generate_random_params(cls) -> Params:
        moment = DT - datetime.timedelta(seconds=random.randrange(280 * 86400))
        return {"folder_name": f"folder_{moment:%Y%m%d_%H%M%S}", "noise_files": _some_notes(1, 8)}

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        name = self.params["folder_name"]
        made = passed_if(env.files.is_dir(note_path(name)), f"there is no folder {name}")
        return all_of(made, self.others_untouched(env))

    def solution(self, screen: Screen) -> Steps:
        yield from solutions.open_markor(screen)
        yield from solutions.start_creating(screen, self.params["folder_name"])
        yield screen.tap("FOLDER")

    def near_misses(self) -> dict[str, Solution]:
        return {
            "a file instead": lambda screen: solutions.create_note(
                screen, self.params["folder_name"], "text"
            )
        }


class MarkorDeleteAllNotes(MarkorTask):
    complexity, difficulty, tags = 1.4, "easy", ("data_edit", "repetition", "parameterized")
    template = "Get rid of every note in Markor."
    version = 2

    @classmethod
    def generate_random_params(cls) -> Params:
        return {"noise_files": _some_notes(2, 6)}

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        left = sorted(file_validators.FolderSnapshot(env, MARKOR_DATA).digests)
        left = [name for name in left if not _IN_HIDDEN_FOLDER.match(name)]
        return passed_if(not left, f"these notes are left: {', '.join(left)}")

    def solution(self, screen: Screen) -> Steps:
        yield from _delete_all(screen)

    def near_misses(self) -> dict[str, Solution]:
        def delete_one(screen: Screen) -> Steps:
            yield from solutions.open_markor(screen)
            yield from _delete(screen, self.params["noise_files"][0])

        return {"only one": delete_one}


class MarkorDeleteNewestNote(MarkorTask):
    difficulty, tags = "easy", ("data_edit", "parameterized")
    template = "In Markor, get rid of the note that was changed most recently."

    @classmethod
    def generate_random_params(cls) -> Params:
        names = _some_notes(3, 6)
        ages = sorted(random.sample(range(10, 5000, 7), len(names)))
        return {"minutes_old": dict(zip(names, ages, strict=True))}

    def initialize_task(self, env: AsyncEnv) -> None:
        super().initialize_task(env)
        for name, minutes in self.params["minutes_old"].items():
            changed = DT - datetime.timedelta(minutes=minutes)
            env.files.write_text(note_path(name), file_validators.filler_text(name), changed)
        self._before = file_validators.FolderSnapshot(env, MARKOR_DATA)

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        newest = min(self.params["minutes_old"], key=self.params["minutes_old"].get)
        now = file_validators.FolderSnapshot(env, MARKOR_DATA)
        gone = (
            self._before.digests[newest] not in now.digests.values() and newest not in now.digests
        )
        return all_of(
            passed_if(gone, f"{newest} is still there"),
            self._before.kept_in(now, except_for=[newest]),
        )

    def solution(self, screen: Screen) -> Steps:
        yield from self._delete_by_age(screen, -1)

    def near_misses(self) -> dict[str, Solution]:
        return {"the one before it": lambda screen: self._delete_by_age(screen, -2)}

    def _delete_by_age(self, screen: Screen, position: int) -> Steps:
        yield from solutions.open_markor(screen)
        yield screen.tap("Sort by")
        yield screen.tap("Date")
        yield screen.long_press(solutions.ANY_FILE, nth=position)
        yield from solutions.delete_marked(screen)


class MarkorDeleteNote(file_validators.FileTask):
    app_names = ("markor",)
    difficulty, tags = "easy", ("data_edit", "requires_setup", "parameterized")
    template = "In Markor, get rid of the note called {file_name}."
    validator, folder = file_validators.DeleteFile, MARKOR_DATA

    @classmethod
    def generate_random_params(cls) -> Params:
        name = generators.file_name()
        return {
            "file_name": name,
            "noise_candidates": NOTE_NAMES,
            "noise_files": generators.noise_file_names(name, NOTE_NAMES),
        }

    def solution(self, screen: Screen) -> Steps:
        yield from solutions.open_markor(screen)
        yield from _delete(screen, self.params["file_name"])

    def near_misses(self) -> dict[str, Solution]:
        return {
            "another note too": self.solution_then(
                lambda screen: _delete(screen, self.params["noise_files"][0])
            ),
            "its look-alike": self.solution_with(file_name=self.params["noise_files"][0]),
        }


class MarkorMoveNote(file_validators.FileTask):
    app_names = ("markor",)
    complexity, difficulty, tags = 1.4, "medium", ("parameterized", "complex_ui_understanding")
    template = (
        "In Markor, take {file_name} out of the folder {source_folder}"
        " and put it in the folder {destination_folder}."
    )
    validator, folder = file_validators.MoveFile, MARKOR_DATA

    @classmethod
    def generate_random_params(cls) -> Params:
        name, (source, destination) = generators.note_name(), random.sample(_FOLDERS, 2)
        return {
            "file_name": name,
            "source_folder": source,
            "destination_folder": destination,
            "noise_candidates": NOTE_NAMES,
            "noise_files": generators.noise_file_names(name, NOTE_NAMES),
        }

    def solution(self, screen: Screen) -> Steps:
        yield from self._transfer(screen, "Move")

    def near_misses(self) -> dict[str, Solution]:
        return {"copied": lambda screen: self._transfer(screen, "Copy")}

    def _transfer(self, screen: Screen, verb: str) -> Steps:
        yield from solutions.open_markor(screen)
        yield from solutions.open_note(screen, self.params["source_folder"])
        yield from solutions.mark(screen, self.params["file_name"])
        for choice in ("More options", verb, solutions.row("..")):
            yield screen.tap(choice)
        yield from solutions.open_note(screen, self.params["destination_folder"])
        yield screen.tap("SELECT THIS FOLDER")
