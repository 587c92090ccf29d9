"""`aw doctor`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from aw_pipeline.cli.errors import EXIT_FAILED, CommandError, reporting
from aw_pipeline.cli.options import AllowWipeOption, DeviceOption, FormatOption, OutputPathOption
from aw_pipeline.cli.printing import Format, print_rows, printable

if TYPE_CHECKING:
    from aw_pipeline.cli.doctor_report import DoctorReport
    from aw_pipeline.env import DeviceChoice
    from aw_pipeline.env.doctor.findings import Finding


def command(
    device: DeviceOption = None,
    console_port: Annotated[int | None, typer.Option(help="Check the running emulator-N.")] = None,
    adb_path: Annotated[str | None, typer.Option(help="The adb program.")] = None,
    allow_wipe: AllowWipeOption = False,
    output_path: OutputPathOption = None,
    output_format: FormatOption = Format.table,
    thorough: Annotated[
        bool,
        typer.Option(
            "--thorough",
            help="Also reboot an avd: device, try one task of each app, and write doctor.zip in "
            "the results folder. Like a run, this wipes shared storage, contacts and messages.",
        ),
    ] = False,
) -> None:
    """Say whether this computer and a device can run, and how to mend what cannot.

    It installs nothing and, without --thorough, deletes nothing of yours. Exits with 1 if a check
    fails.
    """
    from aw_pipeline.cli.doctor_report import DoctorReport
    from aw_pipeline.env import choose_devices
    from aw_pipeline.env.doctor.host import check_host
    from aw_pipeline.env.errors import DeviceChoiceError
    from aw_pipeline.results.errors import ResultsError
    from aw_pipeline.results.home import Home
    from aw_pipeline.results.video import find_ffmpeg

    with reporting(DeviceChoiceError, ResultsError):
        choice, *others = choose_devices([device] if device else [], console_port=console_port)
        home = Home.locate(output_path)
    if others:
        raise CommandError("aw doctor checks one device at a time; name it with --device.")
    findings: list[Finding] = []
    report, report_path = DoctorReport() if thorough else None, home.root / "doctor.zip"
    if report:
        with reporting(OSError):  # Now, and not after minutes of checks.
            home.root.mkdir(parents=True, exist_ok=True)
            report_path.touch()

    def note(finding: "Finding") -> None:
        findings.append(finding)
        if report:
            report.add_finding(finding)
        if output_format is Format.table:  # as they come: a real emulator takes a minute
            print(printable(f"{finding.status:8}{finding.check:28}{finding.detail}"), flush=True)
            if finding.remedy:
                print(printable(f"{'':36}{finding.remedy}"), flush=True)

    try:
        for finding in check_host(choice, home.root, find_ffmpeg(), adb_path):
            note(finding)
        # Booting an AVD would install and create what is missing.
        if choice.source != "avd" or all(finding.status != "failed" for finding in findings):
            for finding in _check_device(choice, adb_path, allow_wipe, report):
                note(finding)
    finally:
        if report:
            with reporting(OSError):
                report.write(report_path)
            typer.echo(f"Wrote {report_path}. Attach it to a bug report.", err=True)
    if output_format is not Format.table:
        print_rows(map(vars, findings), output_format)
    if failed := [finding.check for finding in findings if finding.status == "failed"]:
        raise CommandError(f"Failed: {', '.join(failed)}.", EXIT_FAILED)


def _check_device(
    choice: "DeviceChoice", adb_path: str | None, allow_wipe: bool, report: "DoctorReport | None"
) -> Iterator["Finding"]:
    from aw_pipeline.env import app_catalog, open_device
    from aw_pipeline.env.doctor.device import check_device
    from aw_pipeline.env.doctor.findings import Finding
    from aw_pipeline.env.errors import DeviceChoiceError, DeviceError

    try:
        with open_device(
            choice,
            allow_wipe=allow_wipe,
            adb_path=adb_path,
            on_wait=lambda line: typer.echo(line, err=True),
            needed_apps=[app.name for app in app_catalog.APPS] if report else None,
        ) as env:
            if report:
                report.add_device(env)
            yield from check_device(env)
            if report:
                from aw_pipeline.runner.thorough_checks import check_thoroughly

                # An emulator that the user started would lose AndroidWorld's own snapshots.
                yield from check_thoroughly(env, report.add_screen, reboot=choice.source == "avd")
    except (DeviceChoiceError, DeviceError) as error:
        cause, _, remedy = str(error).partition(". ")
        yield Finding("device", "failed", cause, remedy or "See docs/real-emulators.md.")
