"""One evaluation's report.html, with a viewer for each episode."""

import base64
import gzip
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from aw_pipeline.analysis.compare import Comparison, check_regression
from aw_pipeline.analysis.pages import episode_anchor, write_page
from aw_pipeline.analysis.summary import Summary, summarize
from aw_pipeline.results import store
from aw_pipeline.results.atomic import write_atomically
from aw_pipeline.results.errors import ResultsError
from aw_pipeline.results.home import EvaluationDir, episode_stem
from aw_pipeline.results.played import Played, read_played
from aw_pipeline.results.records import Episode, EpisodeKey, PlannedInstance, compact_json
from aw_pipeline.results.stored_steps import StoredStep
from aw_pipeline.results.video import step_start_s
from aw_pipeline.results.wording import describe_action

_MAX_SHOWN_CHARS = 4000  # An episode's details hold the rest.
_FACTS = {"status", "score", "check_score", "stop_reason", "reason"}
_FACTS |= {"side_effects", "earlier_errors"}
_View = dict[str, Any]


def write_report(evaluation: EvaluationDir) -> Path:
    """Writes report.html from the evaluation's records. It needs no server and no network."""
    report = Report(evaluation)
    for played in read_played(evaluation):
        report.add(played)
    report.write()
    return evaluation.report_path


class Report:
    """Takes the records one by one, so that it can share a pass over them with the tables."""

    def __init__(self, evaluation: EvaluationDir) -> None:
        self.regression = check_regression(evaluation)
        comparison = self.regression.comparison
        self._evaluation = evaluation
        self._earlier = _changed_episodes(evaluation, comparison) if comparison else {}
        self._outcomes: list[tuple[PlannedInstance, Episode | None]] = []
        self._failure_kinds: dict[EpisodeKey, str] = {}
        self._views: defaultdict[str, list[bytes]] = defaultdict(list)  # as JSON, by task

    def add(self, played: Played) -> None:
        key, view = played.planned.key, _episode_view(played, folder="")
        view["details"] = _write_details(self._evaluation, played)
        if other := self._earlier.get(key):
            view["earlier"] = other
            view["parted_at"] = _parting_step(other["steps"], view["steps"])
        if played.failure_kind:
            self._failure_kinds[key] = played.failure_kind
        self._outcomes.append((played.planned, played.episode))
        self._views[key.task].append(compact_json(view).encode(errors="replace"))

    def write(self) -> Summary:
        summary = summarize(self._evaluation, self._outcomes)
        write_page(
            self._evaluation.report_path,
            "report.html",
            script="report.js",
            summary=summary,
            comparison=self.regression.comparison,
            devices=store.read_devices(self._evaluation),
            packed_episodes={quote(task, safe=""): _packed(v) for task, v in self._views.items()},
            failure_kind_of=self._failure_kinds,
            failure_kinds=Counter(self._failure_kinds.values()).most_common(),
            is_at_cost_cap=any(one and one.stop_reason == "max_cost" for _, one in self._outcomes),
        )
        return summary


def _packed(views: Sequence[bytes]) -> str:
    """A browser would take seconds to read the steps of ten thousand episodes as plain text."""
    return base64.b64encode(gzip.compress(b"[%b]" % b",".join(views), 1, mtime=0)).decode()


def _changed_episodes(
    evaluation: EvaluationDir, comparison: Comparison
) -> dict[tuple[str, int], _View]:
    """The earlier evaluation's episodes of the instances that were lost or gained."""
    changed = {(change.task, change.instance) for change in (*comparison.lost, *comparison.gained)}
    try:
        return {
            played.planned.key: _episode_view(played, f"../{comparison.a}/")
            | {"evaluation": comparison.a}
            for played in read_played(evaluation.home.evaluation(comparison.a), only=changed)
        }
    except ResultsError:  # It is not here, as in an export.
        return {}


def _episode_view(played: Played, folder: str) -> _View:
    planned, episode = played.planned, played.episode
    return {
        "anchor": episode_anchor(*planned.key),
        "title": f"{planned.task} #{planned.instance}",
        "goal": played.goal,
        "status": "pending",
        "failure_kind": played.failure_kind,
        "max_steps": planned.max_steps,
        "video": quote(folder + played.video) if played.video else "",
        "steps": [*_step_views(played.steps)],
        "end_s": step_start_s(len(played.steps)),
    } | (episode.model_dump(include=_FACTS) if episode else {})


def _step_views(steps: Sequence[StoredStep]) -> Iterator[_View]:
    for position, step in enumerate(steps):
        texts = {
            "summary": describe_action(step),
            "action": step.action and compact_json(step.action),
            "reasoning": step.reasoning,
            "reply": step.model_reply,
            "error": step.error,
        }
        shown = {name: _shortened(text) for name, text in texts.items() if isinstance(text, str)}
        yield {"at_s": step_start_s(position), **shown}


def _shortened(text: str) -> str:
    return text if len(text) <= _MAX_SHOWN_CHARS else f"{text[:_MAX_SHOWN_CHARS]}…"


def _write_details(evaluation: EvaluationDir, played: Played) -> str:
    """The episode's file as a script, which is all that a page opened from disk may load."""
    if not any(step.prompt or step.extra or step.model_reply for step in played.steps):
        return ""
    key = played.planned.key
    path = evaluation.details_dir / f"{episode_stem(key)}.js"
    script = b'document.currentScript.episodeFile = "%b";\n' % base64.b64encode(played.file)
    if not (path.exists() and path.read_bytes() == script):
        write_atomically(path, script)
    return quote(path.relative_to(evaluation.path).as_posix())


def _parting_step(earlier: Sequence[_View], steps: Sequence[_View]) -> int | None:
    """The first step whose action differs from that of the earlier episode."""
    pairs = enumerate(zip(earlier, steps, strict=False))
    return next((n for n, (old, new) in pairs if old.get("action") != new.get("action")), None)
