"""Set-up and checks for files, to be used from inside a task. They clear nothing themselves."""

import hashlib
import posixpath
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar

from aw_pipeline.env.controls import files
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.tasks import generators, instances
from aw_pipeline.tasks.task_eval import Params, TaskEval
from aw_pipeline.tasks.text_match import fuzzy_match, quoted
from aw_pipeline.tasks.verdict import Verdict, all_of, failed, passed_if

NOISE_FILES = "noise_files"


def _schema(*names: str) -> dict[str, Any]:
    properties = {name: {"type": "string"} for name in names}
    return {"type": "object", "properties": properties, "required": list(names)}


def write_files(env: AsyncEnv, folder: str, contents: Mapping[str, str | bytes]) -> None:
    """Writes files by their paths below a folder. Text is written exactly as given."""
    env.files.write_many(
        {
            posixpath.join(folder, name): content.encode() if isinstance(content, str) else content
            for name, content in contents.items()
        }
    )


def filler_text(file_name: str) -> str:
    """Content for a file whose content does not matter; it differs from file to file."""
    with instances.seeded(int(hashlib.sha256(file_name.encode()).hexdigest(), 16)):
        return f"{generators.sentence()}\nRef. {random.randint(1000, 9999)}\n"


def file_has_text(env: AsyncEnv, path: str, text: str, *, exact: bool = False) -> Verdict:
    """Passes when the file holds the text: fuzzily, or exactly but for newlines at its end."""
    return _file_holds(env, path, text, _equal_but_for_last_newlines if exact else fuzzy_match)


def file_has_parts(env: AsyncEnv, path: str, parts: Sequence[str], separator: str) -> Verdict:
    """Passes when the file's lines, or words, fuzzily match the parts. Blank ones do not count.

    In a long text as a whole, a missing, extra or wrong part can pass for a slip of spelling.
    """

    def same(found: str, _: str) -> bool:
        pieces = [piece for piece in found.split(separator) if piece.strip()]
        return len(pieces) == len(parts) and all(map(fuzzy_match, pieces, parts))

    return _file_holds(env, path, separator.join(parts), same)


def _file_holds(env: AsyncEnv, path: str, text: str, same: Callable[[str, str], bool]) -> Verdict:
    name = posixpath.basename(path)
    if not env.files.is_file(path):
        return failed(f"there is no file {name} in {posixpath.dirname(path)}")
    found = env.files.read_text(path)
    return passed_if(same(found, text), f"{name} holds {quoted(found)}, not {quoted(text)}")


def _equal_but_for_last_newlines(one: str, other: str) -> bool:
    return one.rstrip("\n") == other.rstrip("\n")


class FolderSnapshot:
    """The files below a folder at one moment, by their paths relative to it.

    The apps' own folders are left out, unless the folder is one of them: they change unasked.
    """

    def __init__(self, env: AsyncEnv, folder: str) -> None:
        self.folder = posixpath.normpath("/" + folder.lstrip("/"))
        entries = files.listing(folder, digests=True, skipping=["*/Android/data"]).run(env.adb)
        self.digests = {
            posixpath.relpath(entry.path, self.folder): entry.digest
            for entry in entries
            if not entry.is_dir
        }

    def untouched(self, env: AsyncEnv, *, except_for: Iterable[str] = ()) -> Verdict:
        """Passes when every file but the named ones is still there, with the same content."""
        return self.kept_in(FolderSnapshot(env, self.folder), except_for=except_for)

    def kept_in(self, later: "FolderSnapshot", *, except_for: Iterable[str] = ()) -> Verdict:
        spared = sorted(self.digests.keys() - set(except_for))
        harmed = [name for name in spared if later.digests.get(name) != self.digests[name]]
        more = f" and {len(harmed) - 3} more" if len(harmed) > 3 else ""
        return passed_if(not harmed, f"{', '.join(harmed[:3])}{more} should have been left alone")


class _FileValidator:
    """Neighbours of the file are the param `noise_files` (names), if there is one."""

    schema: ClassVar[dict[str, Any]]
    _before: FolderSnapshot

    def __init__(self, params: Params, data_directory: str) -> None:
        self.params = params
        self.data_directory = data_directory

    def tear_down(self, env: AsyncEnv) -> None:
        """Removes the file. The task's own tear-down wipes the rest of shared storage."""
        env.files.remove(*(posixpath.join(self.data_directory, path) for path in self._paths()))

    def _paths(self) -> list[str]:
        return [self._in("subfolder")]

    def _in(self, folder_param: str) -> str:
        return posixpath.join(self.params.get(folder_param, ""), self.params["file_name"])

    def _prepare(self, env: AsyncEnv, target: str, *, create_target: bool) -> None:
        name, folder = posixpath.basename(target), posixpath.dirname(target)
        names = list(self.params.get(NOISE_FILES, ()))
        if create_target:
            if NOISE_FILES not in self.params:
                with instances.seeded(self.params.get("seed", 0)):
                    candidates = self.params.get("noise_candidates", ())
                    names = generators.noise_file_names(name, candidates)
            names.append(name)
        if not names:
            env.files.mkdir(posixpath.join(self.data_directory, folder))
        contents = {posixpath.join(folder, name): filler_text(name) for name in sorted(names)}
        write_files(env, self.data_directory, contents)
        self._before = FolderSnapshot(env, self.data_directory)


class CreateFile(_FileValidator):
    """The agent must create `file_name`, holding `text`; with an empty `text`, anything at all."""

    schema = _schema("file_name", "text")

    def initialize_task(self, env: AsyncEnv) -> None:
        env.files.remove(posixpath.join(self.data_directory, self._in("subfolder")))
        self._prepare(env, self._in("subfolder"), create_target=False)

    def is_successful(self, env: AsyncEnv) -> Verdict:
        path = posixpath.join(self.data_directory, self._in("subfolder"))
        if self.params["text"]:
            created = file_has_text(env, path, self.params["text"])
        else:
            has_content = env.files.is_file(path) and env.files.read_bytes(path)
            created = passed_if(has_content, f"{path} is missing or empty")
        return all_of(created, self._before.untouched(env))


class DeleteFile(_FileValidator):
    """The agent must delete `file_name`, which is in `subfolder` if there is that param.

    Without `noise_files`, its neighbours follow from the seed and `noise_candidates`.
    """

    schema = _schema("file_name")

    def initialize_task(self, env: AsyncEnv) -> None:
        self._prepare(env, self._in("subfolder"), create_target=True)

    def is_successful(self, env: AsyncEnv) -> Verdict:
        target, now = self._in("subfolder"), FolderSnapshot(env, self.data_directory)
        if target in now.digests:
            return failed(f"{target} is still there")
        # Renaming or moving is not deleting. An app's bin is hidden, and may hold it.
        copies = [
            path
            for path, digest in now.digests.items()
            if digest == self._before.digests[target]
            and path not in self._before.digests
            and "/." not in f"/{path}"
        ]
        return all_of(
            passed_if(not copies, f"{target} lives on as {', '.join(copies[:3])}"),
            self._before.kept_in(now, except_for=[target]),
        )


class MoveFile(_FileValidator):
    """The agent must move `file_name` from `source_folder` to `destination_folder`."""

    schema = _schema("file_name", "source_folder", "destination_folder")

    def initialize_task(self, env: AsyncEnv) -> None:
        env.files.mkdir(posixpath.join(self.data_directory, self.params["destination_folder"]))
        self._prepare(env, self._in("source_folder"), create_target=True)

    def is_successful(self, env: AsyncEnv) -> Verdict:
        source, destination = self._paths()
        now = FolderSnapshot(env, self.data_directory)
        if destination not in now.digests:
            return failed(f"there is no {destination}")
        return all_of(
            passed_if(source not in now.digests, f"{source} is still there"),
            passed_if(
                now.digests[destination] == self._before.digests[source],
                f"{destination} does not hold what {source} held",
            ),
            self._before.kept_in(now, except_for=[source]),
        )

    def _paths(self) -> list[str]:
        return [self._in("source_folder"), self._in("destination_folder")]


class FileTask(TaskEval):
    """A task that is one validator on one folder; a subclass names both."""

    validator: ClassVar[type[CreateFile | DeleteFile | MoveFile]]
    folder: ClassVar[str]

    def initialize_task(self, env: AsyncEnv) -> None:
        super().initialize_task(env)
        self._validator = self.validator(self.params, self.folder)
        self._validator.initialize_task(env)

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        return self._validator.is_successful(env)
