"""Tasks that end with a new note."""

import random
from typing import ClassVar

from aw_pipeline.env.device_constants import GALLERY_DATA
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.tasks import file_validators, generators, sms_validators
from aw_pipeline.tasks.screen import Screen, Solution, Steps
from aw_pipeline.tasks.suite.gallery import receipts
from aw_pipeline.tasks.suite.gallery.solutions import open_picture
from aw_pipeline.tasks.suite.markor import solutions
from aw_pipeline.tasks.suite.markor.base import MarkorTask, note_path
from aw_pipeline.tasks.suite.sms import solutions as sms_solutions
from aw_pipeline.tasks.task_eval import Params
from aw_pipeline.tasks.verdict import all_of, mean_of

_RECEIPT_HEADER = "Date, Item, Amount"


class MarkorCreateNote(MarkorTask):
    complexity, difficulty = 1.6, "medium"
    tags: ClassVar[tuple[str, ...]] = ("data_entry", "parameterized")
    template = "In Markor, make a note called {file_name} that says: {text}"

    @classmethod
    def generate_random_params(cls) -> Params:
        return {"file_name": generators.note_name(), "text": generators.sentence()}

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        return file_validators.file_has_text(
            env, note_path(self.params["file_name"]), self.params["text"]
        )

    def solution(self, screen: Screen) -> Steps:
        yield from solutions.create_note(screen, self.params["file_name"], self.params["text"])

    def near_misses(self) -> dict[str, Solution]:
        return {"half the text": self.solution_with(text=self.params["text"][:12])}


class MarkorCreateNoteAndSms(MarkorCreateNote):
    app_names = ("markor", "simple sms messenger")
    complexity, difficulty, tags = 1.8, "hard", ("multi_app", "data_entry", "parameterized")
    template = (
        'In Markor, make a note called {file_name} that says "{text}" Then text all of the'
        " note's words to {number} with Simple SMS Messenger."
    )

    @classmethod
    def generate_random_params(cls) -> Params:
        return {**super().generate_random_params(), "number": generators.phone_number()}

    def initialize_task(self, env: AsyncEnv) -> None:
        super().initialize_task(env)
        self._sms = sms_validators.SendSms(self.params["number"], self.params["text"])
        self._sms.initialize_task(env)

    def is_successful(self, env: AsyncEnv) -> float:
        return mean_of(super().is_successful(env), self._sms.is_successful(env))

    def solution(self, screen: Screen) -> Steps:
        yield from super().solution(screen)
        yield from sms_solutions.start_conversation(screen, self.params["number"])
        yield from sms_solutions.send(screen, self.params["text"])

    def near_misses(self) -> dict[str, Solution]:
        number = generators.with_one_wrong_digit(self.params["number"])
        return {"one wrong digit": self.solution_with(number=number)}


class MarkorCreateNoteFromClipboard(MarkorTask):
    app_names = ("markor", "clipper")
    complexity, difficulty, tags = 1.4, "medium", ("data_entry", "parameterized")
    template = "In Markor, make a note called {file_name}, paste the clipboard in, and save it."

    @classmethod
    def generate_random_params(cls) -> Params:
        return {"file_name": generators.note_name(), "file_content": generators.alphanumerics(10)}

    def initialize_task(self, env: AsyncEnv) -> None:
        super().initialize_task(env)
        env.clipboard.set(self.params["file_content"])

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        return file_validators.file_has_text(
            env, note_path(self.params["file_name"]), self.params["file_content"], exact=True
        )

    def solution(self, screen: Screen) -> Steps:
        yield from self._create(screen)
        yield screen.long_press(solutions.EDITOR)
        yield screen.tap("Paste")
        yield screen.tap("Save")

    def near_misses(self) -> dict[str, Solution]:
        return {"nothing pasted": self._create}

    def _create(self, screen: Screen) -> Steps:
        yield from solutions.open_markor(screen)
        yield from solutions.create_empty_note(screen, self.params["file_name"])


class MarkorMergeNotes(MarkorTask):
    complexity, difficulty, tags = 7.8, "hard", ("data_edit", "data_entry", "parameterized")
    template = (
        "In Markor, make a note called {new_file_name}, with no file ending, with the texts of"
        " {file1_name}, {file2_name} and {file3_name} in this order, with one empty line between"
        " each text and the next. Leave those three notes as they are."
    )

    @classmethod
    def generate_random_params(cls) -> Params:
        params: Params = {"new_file_name": generators.alphanumerics(8)}
        for number, name in enumerate(generators.distinct(generators.note_name, 3), 1):
            params |= {
                f"file{number}_name": name,
                f"file{number}_content": generators.alphanumerics(20),
            }
        return params

    def notes(self) -> dict[str, str]:
        return {
            self.params[f"file{n}_name"]: self.params[f"file{n}_content"] + "\n" for n in (1, 2, 3)
        }

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        path, merged = note_path(self.params["new_file_name"]), "\n".join(self.notes().values())
        return all_of(
            file_validators.file_has_text(env, path, merged, exact=True), self.others_untouched(env)
        )

    def solution(self, screen: Screen) -> Steps:
        yield from solutions.open_markor(screen)
        texts = []
        for number in (1, 2, 3):
            texts.append(
                (yield from solutions.read_note(screen, self.params[f"file{number}_name"])).strip()
            )
            yield from solutions.close_note(screen)
        yield from solutions.create_empty_note(screen, self.params["new_file_name"])
        yield screen.type(solutions.EDITOR, "\n\n".join(texts))
        yield screen.tap("Save")

    def near_misses(self) -> dict[str, Solution]:
        swapped = {"file1_name": self.params["file2_name"], "file2_name": self.params["file1_name"]}
        return {"another order": self.solution_with(**swapped)}


class MarkorTranscribeReceipt(MarkorTask):
    app_names = ("simple gallery pro", "markor")
    complexity, difficulty, version = 1.8, "medium", 2
    tags = (
        "transcription",
        "data_entry",
        "multi_app",
        "screen_reading",
        "memorization",
        "parameterized",
    )
    template = (
        "Simple Gallery Pro has a picture called receipt.png. In Markor, make a note called"
        f' {{file_name}} whose first line is "{_RECEIPT_HEADER}", followed by one line for each'
        " purchase, exactly as the receipt shows it."
    )

    @classmethod
    def generate_random_params(cls) -> Params:
        purchases = receipts.random_purchases(random.randint(1, 5))
        return {
            "file_name": "receipt.md",
            "img": receipts.receipt(purchases, "PNG"),
            "text": "\n".join([_RECEIPT_HEADER, *purchases]),
        }

    def initialize_task(self, env: AsyncEnv) -> None:
        super().initialize_task(env)
        env.files.write_bytes(f"{GALLERY_DATA}/receipt.png", self.params["img"].render())
        env.files.scan_media()

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        return file_validators.file_has_parts(
            env, note_path(self.params["file_name"]), self.params["text"].splitlines(), "\n"
        )

    def solution(self, screen: Screen) -> Steps:
        yield from open_picture(screen, "DCIM", "receipt.png")
        yield from solutions.create_note(screen, self.params["file_name"], self.params["text"])

    def near_misses(self) -> dict[str, Solution]:
        return {
            "a cent off": self.solution_with(
                text=generators.with_one_wrong_digit(self.params["text"])
            )
        }
