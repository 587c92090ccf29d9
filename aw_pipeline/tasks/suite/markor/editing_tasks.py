"""Tasks that change an existing note."""

import abc
import random

from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.tasks import generators
from aw_pipeline.tasks.file_validators import file_has_parts, file_has_text
from aw_pipeline.tasks.screen import Screen, Solution, Steps
from aw_pipeline.tasks.suite.markor import solutions
from aw_pipeline.tasks.suite.markor.base import NOTE_NAMES, MarkorTask, note_path
from aw_pipeline.tasks.task_eval import Params
from aw_pipeline.tasks.verdict import all_of, passed_if

_EDITS = {
    "header": "put this line above the text of {file_name}: {header}",
    "footer": "put this line below the text of {file_name}: {footer}",
    "replace": "replace all the text of {file_name} with these lines:\n{replace_text}",
}


class _EditAndRename(MarkorTask):
    complexity, difficulty = 1.2, "medium"

    @classmethod
    def generate_random_params(cls) -> Params:
        name = generators.note_name()
        noise = generators.noise_file_names(name, NOTE_NAMES)
        [new_name] = generators.distinct(generators.note_name, 1, avoid=[name, *noise])
        return {
            "original_name": name,
            "new_name": new_name,
            "original_content": generators.sentence(),
            "noise_files": noise,
        }

    @property
    @abc.abstractmethod
    def _wanted_text(self) -> str: ...

    @abc.abstractmethod
    def _edit(self, screen: Screen) -> Steps: ...

    def notes(self) -> dict[str, str]:
        return {self.params["original_name"]: self.params["original_content"] + "\n"}

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        name = self.params["original_name"]
        return all_of(
            passed_if(not env.files.exists(note_path(name)), f"{name} is still there"),
            file_has_text(env, note_path(self.params["new_name"]), self._wanted_text, exact=True),
            self.others_untouched(env, name),
        )

    def solution(self, screen: Screen) -> Steps:
        yield from solutions.open_markor(screen)
        yield from solutions.open_note(screen, self.params["original_name"])
        yield from self._edit(screen)
        yield from solutions.close_note(screen)
        yield from solutions.rename(screen, self.params["original_name"], self.params["new_name"])

    def near_misses(self) -> dict[str, Solution]:
        def only_rename(screen: Screen) -> Steps:
            yield from solutions.open_markor(screen)
            yield from solutions.rename(
                screen, self.params["original_name"], self.params["new_name"]
            )

        return {"only renamed": only_rename}


class MarkorAddNoteHeader(_EditAndRename):
    tags = ("data_entry", "parameterized")
    template = (
        "In Markor, put the line {header} and then an empty line above the text of"
        " {original_name}. Then rename that note to {new_name}."
    )

    @classmethod
    def generate_random_params(cls) -> Params:
        return {**super().generate_random_params(), "header": generators.alphanumerics(20)}

    @property
    def _wanted_text(self) -> str:
        return "{header}\n\n{original_content}".format(**self.params)

    def _edit(self, screen: Screen) -> Steps:
        yield from solutions.type_at_start(screen, self.params["header"] + "\n")


class MarkorChangeNoteContent(_EditAndRename):
    tags = ("data_entry", "requires_setup", "parameterized")
    template = (
        "In Markor, replace all the text of {original_name} with {updated_content} and rename"
        " that note to {new_name}."
    )

    @classmethod
    def generate_random_params(cls) -> Params:
        return {**super().generate_random_params(), "updated_content": generators.alphanumerics(20)}

    @property
    def _wanted_text(self) -> str:
        return str(self.params["updated_content"])

    def _edit(self, screen: Screen) -> Steps:
        yield screen.type(solutions.EDITOR, self.params["updated_content"], clear=True)


class MarkorEditNote(MarkorTask):
    complexity, difficulty, tags = 1.2, "easy", ("data_edit", "transcription", "parameterized")
    version = 2

    @classmethod
    def generate_random_params(cls) -> Params:
        name = f"note_{generators.alphanumerics(5)}{random.choice(('.md', '.txt'))}"
        original, *sentences = generators.distinct(generators.sentence, 4)
        edit = random.choice([*_EDITS])
        text = {"replace_text": "\n".join(sentences)} if edit == "replace" else {edit: sentences[0]}
        noise = generators.noise_file_names(name, NOTE_NAMES)
        return {
            "file_name": name,
            "edit_type": edit,
            "original_content": original,
            "noise_files": noise,
            **text,
        }

    @property
    def goal(self) -> str:
        return "In Markor, " + _EDITS[self.params["edit_type"]].format(**self.params)

    def notes(self) -> dict[str, str]:
        return {self.params["file_name"]: self.params["original_content"] + "\n"}

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        name, original = self.params["file_name"], self.params["original_content"]
        lines = [
            self.params.get("header"),
            *str(self.params.get("replace_text", original)).splitlines(),
            self.params.get("footer"),
        ]
        edited = file_has_parts(env, note_path(name), list(filter(None, lines)), "\n")
        return all_of(edited, self.others_untouched(env, name))

    def solution(self, screen: Screen) -> Steps:
        yield from solutions.open_markor(screen)
        yield from solutions.open_note(screen, self.params["file_name"])
        match self.params["edit_type"]:
            case "header":
                yield from solutions.type_at_start(screen, self.params["header"])
            case "footer":
                yield screen.type(solutions.EDITOR, self.params["footer"])
            case _:
                yield screen.type(solutions.EDITOR, self.params["replace_text"], clear=True)
        yield screen.tap("Save")

    def near_misses(self) -> dict[str, Solution]:
        text = self.params.get("header") or self.params.get("footer") or self.params["replace_text"]
        edit = "header" if self.params["edit_type"] == "footer" else "footer"
        return {"in the wrong place": self.solution_with(edit_type=edit, **{edit: text})}
