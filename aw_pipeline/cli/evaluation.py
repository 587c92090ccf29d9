"""What `aw run` does once its settings are known, and what it prints."""

import collections
import contextlib
import functools
import shlex
import sys
from collections.abc import Callable
from pathlib import Path

from aw_pipeline.agents.outside import MCP_CLIENT
from aw_pipeline.cli.errors import EXIT_FAILED, EXIT_INTERRUPTED, EXIT_USAGE, CommandError
from aw_pipeline.cli.printing import Format, print_rows, printable
from aw_pipeline.cli.progress import ProgressDisplay, short_reason
from aw_pipeline.cli.signals import stopping_like_ctrl_c
from aw_pipeline.env.errors import DeviceError
from aw_pipeline.pipeline.running import EndedRun, run_to_the_end
from aw_pipeline.results import store
from aw_pipeline.results.addresses import viewer_url
from aw_pipeline.results.errors import WriteError
from aw_pipeline.results.home import EvaluationDir, Home
from aw_pipeline.runner.config.settings import Settings
from aw_pipeline.runner.episode.outcome import Stop
from aw_pipeline.runner.errors import REFUSALS
from aw_pipeline.runner.evaluation.session import Session
from aw_pipeline.runner.evaluation.spec import Spec
from aw_pipeline.runner.evaluation.task_results import read_task_results
from aw_pipeline.runner.evaluation.unreadable import unreadable_replies


def run_evaluation(settings: Settings, output_format: Format | None) -> None:
    """Raises a CommandError unless the evaluation ends complete. Without a format, no rows."""
    # With csv or json, standard output holds the rows alone.
    stream = sys.stdout if output_format is Format.table else sys.stderr
    say = functools.partial(print, file=stream, flush=True)
    session, checks = play(settings, say)
    if output_format:
        say()
        _print_tasks(session.evaluation, output_format)
    statuses = print_summary(session.evaluation, say)
    if not checks["no_regression"].passed:
        say(f"\n{checks['no_regression'].description}")
    if not checks["coverage"].passed:
        raise CommandError(_incomplete(session, statuses), EXIT_FAILED)


def play(settings: Settings, say: Callable[..., None]) -> EndedRun:
    """Runs the job, and shows its progress. What stops it is raised as a CommandError."""
    display = ProgressDisplay()
    opened: list[EvaluationDir] = []

    def announce(session: Session) -> None:
        opened.append(session.evaluation)
        say(_first_line(session.spec, session.evaluation.name))
        say(f"`aw view` shows its screens at {viewer_url(session.evaluation.home)}")
        display.live &= not session.spec.agent.interactive

    try:
        with stopping_like_ctrl_c(), contextlib.closing(display):
            return run_to_the_end(settings, display, announce)
    except KeyboardInterrupt:
        advice = [_how_to_resume(folder) for folder in opened if folder.manifest_path.exists()]
        raise CommandError(" ".join(["Interrupted.", *advice]), EXIT_INTERRUPTED) from None
    except (DeviceError, WriteError) as error:
        raise CommandError(str(error), EXIT_FAILED) from error
    except REFUSALS as error:
        raise CommandError(str(error), EXIT_USAGE) from error


def _first_line(spec: Spec, name: str) -> str:
    agent = f"the {spec.agent_label} agent" + (f" ({spec.agent.model})" if spec.agent.model else "")
    counts = collections.Counter(map(str, spec.devices))
    devices = ", ".join(device if n == 1 else f"{n} x {device}" for device, n in counts.items())
    kind = spec.identity.get("device_kind", "").replace("physical", "physical device")
    place = f"the {kind} ({devices})" if spec.devices else "the cluster's workers"
    return printable(
        f"Evaluating {agent} on {place}: {spec.n_episodes} "
        f"episode{'s' * (spec.n_episodes != 1)} of {spec.settings.suite_family}, named {name}."
    )


def _print_tasks(evaluation: EvaluationDir, output_format: Format) -> None:
    for_people = output_format is Format.table
    rows = [
        {
            "task": result.task,
            "status": result.status,
            "score": result.mean("score"),
            "steps": result.mean("n_steps"),
            "seconds": result.seconds,
            "cost_usd": result.mean("cost_usd"),
            "reason": short_reason(result.reason) or None if for_people else result.reason,
        }
        for result in read_task_results(evaluation)
    ]
    filled = [column for column in rows[0] if any(row[column] is not None for row in rows)]
    print_rows(rows, output_format, filled if for_people else None)


def print_summary(evaluation: EvaluationDir, say: Callable[..., None]) -> collections.Counter[str]:
    from aw_pipeline.analysis.summary import summarize

    summary = summarize(evaluation)
    say(f"\n{printable(summary.headline)}")
    if hint := unreadable_replies(evaluation):
        say(printable(hint))
    if summary.totals.cost_usd is not None:
        say(f"Cost: ${summary.totals.cost_usd:.4f}")
    if summary.manifest.device_kind == "simulator":
        say("A score on the simulator is not a score on a real emulator.")
    home = evaluation.home
    option = "" if home == Home.locate() else f" --output_path {_shown(home.root)}"
    say(f"\nReport  {_shown(evaluation.report_path)}")
    say(f"Videos  {_shown(evaluation.videos_dir)}")
    say(f"Tables  {_shown(home.table_dir('scores').parent)}")
    say(f'Next    aw ui{option}, or aw sql{option} "SELECT * FROM evaluations"')
    return summary.totals.statuses


def _incomplete(session: Session, statuses: collections.Counter[str]) -> str:
    missing = {s: statuses[s] for s in ("infra_error", "pending", "skipped") if statuses[s]}
    listed = ", ".join(f"{count} {status}" for status, count in missing.items())
    scored = statuses.total() - sum(missing.values())
    lines = [f"Only {scored} of {statuses.total()} episodes were scored ({listed})."]
    if session.halt:
        lines[0] += f" {session.halt.reason}"
    if missing.keys() - {"skipped"}:
        lines.append(_how_to_resume(session.evaluation))
        if session.halt and session.halt.stop is Stop.MAX_COST:
            lines[-1] += " --max_cost DOLLARS"
    return printable("\n".join(lines))


def _how_to_resume(evaluation: EvaluationDir) -> str:
    command = "mcp" if store.read_manifest(evaluation).agent == MCP_CLIENT else "run"
    return f"To resume: aw {command} --checkpoint_dir {_shown(evaluation.path)}"


def _shown(path: Path) -> str:
    here = Path.cwd()
    return shlex.quote(str(path.relative_to(here) if path.is_relative_to(here) else path))
