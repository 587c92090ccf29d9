"""`aw inspect`."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from aw_pipeline.cli.errors import EXIT_FAILED, CommandError, reporting
from aw_pipeline.cli.options import DeviceOption, FormatOption
from aw_pipeline.cli.printing import Format, print_rows, printable

if TYPE_CHECKING:
    from aw_pipeline.tasks.authoring.app_storage import Store

_COLUMNS = ("kind", "path", "table", "size", "schema", "sample")
_KINDS = {"sqlite": "SQLite", "files": "files", "preferences": "SharedPreferences"}


def command(
    package: Annotated[str, typer.Argument(help="A package, or an app's name such as markor.")],
    table: Annotated[str | None, typer.Option(help="Only this table.")] = None,
    rows: Annotated[int, typer.Option(min=0, max=1000, help="Sample rows or lines to show.")] = 3,
    skeleton: Annotated[
        bool, typer.Option("--skeleton", help="Print a row dataclass and a task to start from.")
    ] = False,
    device: DeviceOption = None,
    output_format: FormatOption = Format.table,
) -> None:
    """Show where and how an app stores its data."""
    from aw_pipeline.env import choose_devices, open_device
    from aw_pipeline.env.errors import DeviceChoiceError, DeviceError
    from aw_pipeline.tasks.authoring import app_storage
    from aw_pipeline.tasks.authoring.skeleton import task_module
    from aw_pipeline.tasks.errors import TaskError

    with reporting(TaskError, DeviceChoiceError), reporting(DeviceError, exit_code=EXIT_FAILED):
        with open_device(choose_devices([device] if device else [])[0]) as env:
            package = app_storage.installed_package(env, package)
            stores = app_storage.find_stores(env, package, rows)
            subject = f"{package} on {env.info.serial} ({env.info.kind})"
        if table is not None:
            stores = _only(table, stores)
        if skeleton:
            print(task_module(package, stores), end="")
        elif output_format is Format.table:
            print(printable(_description(subject, stores)))
        else:
            print_rows(map(vars, stores), output_format, _COLUMNS)


def _only(table: str, stores: list["Store"]) -> list["Store"]:
    if chosen := [store for store in stores if (store.table or "").lower() == table.lower()]:
        return chosen
    tables = ", ".join(store.table for store in stores if store.table)
    raise CommandError(f"The app has no table {table!r}; it has {tables or 'none'}.")


def _description(subject: str, stores: list["Store"]) -> str:
    if not stores:
        return f"{subject} has stored nothing yet. Enter something in the app, then look again."
    kinds = dict.fromkeys(_KINDS[store.kind] for store in stores)
    lines = [f"{subject} uses {' and '.join(kinds)}."]
    for store in stores:
        if store.table:
            lines += ["", f"{store.path}, table {store.table}: {store.size} rows"]
            lines += [f"  {' '.join(str(store.schema).split())}"]
            lines += [f"  {json.dumps(row, ensure_ascii=False)}" for row in store.sample]
        else:
            size = "a shared folder" if store.path.endswith("/") else f"{store.size} bytes"
            lines += ["", f"{store.path}: {size}", *(f"  {line}" for line in store.sample)]
    return "\n".join(lines)
