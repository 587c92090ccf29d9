"""Where everything lives under the results folder, and what an evaluation may be called."""

import dataclasses
import difflib
import functools
import os
import re
from datetime import datetime
from pathlib import Path
from urllib.parse import quote

from aw_pipeline.results.errors import ResultsError

DEFAULT_HOME = "aw_results"
TABLE_NAMES = ("evaluations", "emulators", "task_params", "steps", "scores")
MAX_NAME_LENGTH = 100
# pandas skips files that start with `.` or `_`, and Dagster splits partition keys at `|`.
_NAME = re.compile(rf"[A-Za-z0-9][A-Za-z0-9._-]{{0,{MAX_NAME_LENGTH - 1}}}")


def check_name(name: str) -> str:
    """Returns `name` if it can name an evaluation; else raises, with a suggestion."""
    if _NAME.fullmatch(name):
        return name
    raise ResultsError(
        f"{name[:120]!r} cannot name an evaluation: use up to {MAX_NAME_LENGTH} letters, digits, "
        f"'.', '_' or '-', starting with a letter or digit, such as {name_from(name)!r}."
    )


def name_from(text: str) -> str:
    """A valid name that resembles `text`."""
    name = re.sub(r"[^A-Za-z0-9._-]+", "-", text).strip("._-")
    return name[:MAX_NAME_LENGTH] or "evaluation"


def default_name(agent: str, when: datetime) -> str:
    """The name of an evaluation that was given none. Of `module:Class`, the class is enough."""
    return f"{name_from(agent.rpartition(':')[2])[:60]}-{when:%Y%m%d-%H%M%S}"


@dataclasses.dataclass(frozen=True)
class Home:
    """The results folder."""

    root: Path

    @classmethod
    def locate(cls, output_path: str | Path | None = None) -> "Home":
        """`output_path` if given, else $AW_HOME, else ./aw_results. Creates nothing."""
        chosen = output_path or os.environ.get("AW_HOME") or DEFAULT_HOME
        return cls(_absolute(chosen))

    def create(self) -> None:
        """Makes the folder, and raises now if results could not be written to it."""
        evaluations = self.root / "evaluations"
        try:
            evaluations.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = error.strerror
        else:
            if os.access(evaluations, os.W_OK | os.X_OK):
                return
            cause = "Permission denied"
        raise ResultsError(
            f"Cannot write results to {self.root}: {cause}. Choose another --output_path."
        )

    @property
    def dagster_dir(self) -> Path:
        return self.root / "dagster"

    @property
    def history_path(self) -> Path:
        return self.root / "history.html"

    @property
    def exports_dir(self) -> Path:
        return self.root / "exports"

    @property
    def staging_dir(self) -> Path:
        """Where tables are written before they are moved into their readers' sight."""
        return self.root / ".staging"

    def table_dir(self, table: str) -> Path:
        return self.root / "tables" / table

    def relative(self, path: Path) -> str:
        """How tables and archives name a file of this folder."""
        return path.relative_to(self.root).as_posix()

    def evaluation(self, name: str) -> "EvaluationDir":
        """The folder of `name`, whether or not it exists yet."""
        return EvaluationDir(self, check_name(name))

    def names(self) -> list[str]:
        """The evaluations that have a manifest, in alphabetical order."""
        found = (path.parent.name for path in self.root.glob("evaluations/*/manifest.json"))
        return sorted(filter(_NAME.fullmatch, found))

    def require_names(self) -> list[str]:
        """Like `names`, but an empty home is an error."""
        if names := self.names():
            return names
        raise ResultsError(
            f"No evaluations in {self.root}. Make one with `aw run`, or pass --output_path."
        )

    def existing(self, name: str) -> "EvaluationDir":
        """The evaluation `name`, in any letter case; an unknown one gets a suggestion."""
        names = self.require_names()
        if name in names:
            return self.evaluation(name)
        by_lower_case = {known.lower(): known for known in names}
        if name.lower() in by_lower_case:
            return self.evaluation(by_lower_case[name.lower()])
        close = difflib.get_close_matches(name[:MAX_NAME_LENGTH], names, n=1)
        more = f" and {len(names) - 5} more" if len(names) > 5 else ""
        listed = f"There are: {', '.join(names[-5:])}{more}."
        hint = f"Did you mean {close[0]!r}?" if close else listed
        raise ResultsError(f"No evaluation {name[:120]!r} in {self.root}. {hint}")


@dataclasses.dataclass(frozen=True)
class EvaluationDir:
    """The paths of one evaluation. An episode is named by (task, instance)."""

    home: Home
    name: str

    @classmethod
    def at(cls, checkpoint_dir: str | Path) -> "EvaluationDir":
        """The evaluation whose folder is `checkpoint_dir`."""
        path = _absolute(checkpoint_dir)
        if path.parent.name != "evaluations":
            raise ResultsError(
                f"{path} is not an evaluation's folder, which is <results>/evaluations/<name>. "
                "To start a new one elsewhere, use --output_path and --name."
            )
        return Home(path.parent.parent).evaluation(path.name)

    @functools.cached_property
    def path(self) -> Path:
        return self.home.root / "evaluations" / self.name

    @property
    def manifest_path(self) -> Path:
        return self.path / "manifest.json"

    @property
    def plan_path(self) -> Path:
        return self.path / "plan.jsonl"

    @property
    def report_path(self) -> Path:
        return self.path / "report.html"

    @property
    def devices_dir(self) -> Path:
        return self.path / "devices"

    @functools.cached_property
    def episodes_dir(self) -> Path:
        return self.path / "episodes"

    @property
    def videos_dir(self) -> Path:
        return self.path / "videos"

    @property
    def details_dir(self) -> Path:
        """Prompts and element lists, which the report loads when an episode is opened."""
        return self.path / "details"

    @property
    def comparison_path(self) -> Path:
        """In an export, which lacks the evaluation that it was compared with."""
        return self.path / "comparison.json"

    @property
    def frames_dir(self) -> Path:
        return self.path / "frames"

    def table_path(self, table: str) -> Path:
        return self.home.table_dir(table) / f"{self.name}.parquet"

    def device_path(self, serial: str) -> Path:
        return self.devices_dir / f"{quote(serial, safe='')}.json"

    def episode_path(self, key: tuple[str, int]) -> Path:
        return self.episodes_dir / f"{episode_stem(key)}.jsonl.gz"

    def log_path(self, key: tuple[str, int]) -> Path:
        """What the episode's attempts printed, and their tracebacks. It exists if there is any."""
        return self.path / "logs" / f"{episode_stem(key)}.log"

    def video_path(self, key: tuple[str, int]) -> Path:
        return self.videos_dir / f"{episode_stem(key)}.mp4"

    def small_frames_path(self, key: tuple[str, int]) -> Path:
        """The small screenshots from which the video is made; gone once it exists."""
        return self.frames_dir / f"{episode_stem(key)}.zip"

    def clean_frames_dir(self, key: tuple[str, int]) -> Path:
        return self.frames_dir / episode_stem(key)

    def clean_frame_path(self, key: tuple[str, int], step: int) -> Path:
        """The full-size screenshot that the agent saw at `step`, if frames were kept."""
        return self.clean_frames_dir(key) / f"{step:03d}.png"


def _absolute(path: str | Path) -> Path:
    """As in a shell, `~name` stays as it is if there is no such user; pathlib would raise."""
    return Path(os.path.expanduser(path)).resolve()


def episode_stem(key: tuple[str, int]) -> str:
    """The name of an episode's files, without their endings."""
    task, instance = key
    return f"{quote(task, safe='')}_{instance}"
