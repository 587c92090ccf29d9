"""`aw audit`."""

import collections
import dataclasses
import sys
from pathlib import Path
from typing import Annotated

import typer

from aw_pipeline.cli.errors import EXIT_FAILED, CommandError, reporting
from aw_pipeline.cli.options import AllowWipeOption, DeviceOption, FormatOption, TaskModuleOption
from aw_pipeline.cli.printing import Format, print_rows

_TABLE_COLUMNS = ("task", "seed", "control", "result", "score", "steps", "reason")


def command(
    tasks: Annotated[
        str | None, typer.Option(help="A comma list of tasks. Default: the whole family.")
    ] = None,
    suite_family: Annotated[str, typer.Option(help="The family of tasks.")] = "android_world",
    seeds: Annotated[int, typer.Option(min=1, max=1000, help="Instances of each task.")] = 1,
    task_random_seed: Annotated[int, typer.Option(help="The suite's seed, as in `aw run`.")] = 30,
    task_module: TaskModuleOption = None,
    device: DeviceOption = None,
    allow_wipe: AllowWipeOption = False,
    reference_only: Annotated[
        bool, typer.Option("--reference_only", help="Play only the reference solutions.")
    ] = False,
    screenshots: Annotated[
        Path | None,
        typer.Option(help="Save each step's screen and UI elements here.", metavar="DIR"),
    ] = None,
    output_format: FormatOption = Format.table,
) -> None:
    """Try every task's check against its controls.

    The reference solution must pass, within budget and with no side effects. Doing nothing and
    each near miss must fail. Exits with 1 on any miss.
    """
    from rich.console import Console
    from rich.progress import track

    from aw_pipeline.env import choose_devices, open_device
    from aw_pipeline.env.errors import DeviceChoiceError, DeviceError
    from aw_pipeline.runner import audit
    from aw_pipeline.tasks import instances
    from aw_pipeline.tasks.errors import TaskError
    from aw_pipeline.tasks.registry import Registry

    with reporting(TaskError, DeviceChoiceError, OSError):
        registry = Registry(task_module or ())
        names = [task.name for task in registry.select(suite_family, tasks)]
        choice = choose_devices([device] if device else [])[0]
        if screenshots:
            screenshots.mkdir(parents=True, exist_ok=True)
    plan = instances.plan_instances(names, seeds, task_random_seed)
    findings: list[audit.Finding] = []
    console = Console(stderr=True)
    try:
        with (
            reporting(DeviceChoiceError),
            reporting(DeviceError, exit_code=EXIT_FAILED),
            open_device(choice, allow_wipe=allow_wipe, on_wait=_say) as env,
        ):
            _say(f"Auditing {len(plan)} instances on {env.info.serial} ({env.info.kind}).")
            for instance in track(
                plan, "", console=console, transient=True, disable=not console.is_terminal
            ):
                findings += audit.audit_task(
                    registry.get(instance.task),
                    instance.seed,
                    env,
                    reference_only=reference_only,
                    screenshots=screenshots,
                )
    finally:
        if findings:
            _print([dataclasses.asdict(finding) for finding in findings], output_format)
    counts = collections.Counter(finding.result for finding in findings)
    summary = f"{counts[audit.OK]} ok, {counts[audit.MISS]} missed, {counts[audit.SKIPPED]} skipped"
    if missed := dict.fromkeys(one.task for one in findings if one.result == audit.MISS):
        raise CommandError(f"Controls: {summary}. Mend {', '.join(missed)}.", EXIT_FAILED)
    _say(f"Controls: {summary}.")


def _print(rows: list[dict[str, object]], output_format: Format) -> None:
    if output_format is not Format.table:
        print_rows(rows, output_format)
        return
    for row in rows:
        row["steps"] = f"{row['steps'] or '-'}/{row['max_steps']}"
    print_rows(rows, output_format, _TABLE_COLUMNS)


def _say(line: str) -> None:
    print(line, file=sys.stderr)
