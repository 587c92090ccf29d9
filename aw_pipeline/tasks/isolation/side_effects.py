"""Lists what an episode changed outside its task's scope. It never affects the score."""

import collections
import dataclasses
import hashlib
import posixpath
import re
from collections.abc import Iterator, Mapping

from aw_pipeline.env import app_catalog, device_constants
from aw_pipeline.env.controls import contacts, files, sms
from aw_pipeline.env.controls.apps import package_of
from aw_pipeline.env.controls.databases import SIDE_FILES, identifier
from aw_pipeline.env.controls.files import absolute
from aw_pipeline.env.errors import DeviceError
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.env.transport.batch import Batch, Query
from aw_pipeline.tasks.isolation import user_settings
from aw_pipeline.tasks.scope import Scope, scope_of_apps
from aw_pipeline.tasks.task_eval import TaskEval
from aw_pipeline.tasks.text_match import quoted

# For each table, how often each row occurs, by the row's digest.
_Tables = dict[str, collections.Counter[bytes]]

MAX_LISTED = 50

_STORAGE = device_constants.EMULATOR_DATA.rstrip("/")
_STORAGE_ALIAS = re.compile(r"^/(sdcard|data/media/0)(?=/|$)")
_CLOCK = app_catalog.get_app("clock")
# Where apps keep what a person entered. Other apps' databases are caches that change unasked.
_DATABASE_FOLDERS = {
    posixpath.dirname(path): app for app in app_catalog.APPS for path in app.database_paths
} | {f"{_CLOCK.device_protected_dir}/databases": _CLOCK}
# The apps' own folders in shared storage change unasked, but for these.
_WATCHED_APP_FOLDERS = (
    device_constants.AUDIORECORDER_DATA,
    f"{device_constants.OSMAND_DATA}/favorites",
    f"{device_constants.OSMAND_DATA}/tracks",
)
_BOOKKEEPING_TABLE = re.compile(r"^(sqlite_|android_metadata$|room_)|fts", re.IGNORECASE)
_MAX_REMEMBERED_DATABASES = 256

# By the digests of a database and its log. Snapshots make most of them recur, so few are pulled.
_remembered: dict[tuple[str, str], _Tables] = {}


@dataclasses.dataclass(frozen=True)
class DeviceState:
    """All that side effects are looked for in."""

    settings: user_settings.Values
    files: dict[str, str | None]  # a file's digest; None for a folder
    databases: dict[str, _Tables]
    contacts: collections.Counter[str]
    messages: collections.Counter[str]


def capture(env: AsyncEnv, task: TaskEval | None = None) -> DeviceState:
    """Call this after set-up, before the agent's first step. It leaves the screen alone.

    Given the task, it does not read the data of the task's own apps, which may change freely.
    """
    return _capture(env, scope_of_apps(task.app_names) if task else Scope())


def since(before: DeviceState, env: AsyncEnv, task: TaskEval) -> list[str]:
    """A line for each change that the task does not call for."""
    scope = task.scope | scope_of_apps(task.app_names)
    after = _capture(env, scope)
    changes = [
        *_changed_tables(before, after, scope),
        *([] if scope.contacts else _counted("contacts", before.contacts, after.contacts)),
        *([] if scope.messages else _counted("messages", before.messages, after.messages)),
        *(
            f"settings: {name} went from {before.settings[name]} to {value}"
            for name, value in after.settings.items()
            if value != before.settings[name] and name not in scope.settings
        ),
        *_changed_files(before.files, after.files, scope),
    ]
    if len(changes) > MAX_LISTED:
        changes[MAX_LISTED:] = [f"and {len(changes) - MAX_LISTED} more"]
    return changes


def _capture(env: AsyncEnv, skipped: Scope) -> DeviceState:
    """One adb call, and one more for each database in a state that has not been seen before."""
    scan = Batch(env.adb)
    settings = scan.add(user_settings.VALUES)
    storage = files.listing(_STORAGE, digests=True, skipping=["*/Android/data"])
    listings = [scan.add(storage)]
    listings += [scan.add(files.listing(folder, digests=True)) for folder in _WATCHED_APP_FOLDERS]
    digests = scan.add(_digests_in(_watched_folders(skipped)))
    ways = {} if skipped.messages else {"from": "inbox", "to": "sent"}
    boxes = {way: scan.add(sms.messages_in(box)) for way, box in ways.items()}
    book = None if skipped.contacts else (scan.add(contacts.NAMES), scan.add(contacts.NUMBERS))
    scan.run()
    return DeviceState(
        settings=settings(),
        files={entry.path: entry.digest for listing in listings for entry in listing()},
        databases=_read_databases(env, digests()),
        contacts=collections.Counter(_describe_contacts(book[0](), book[1]()) if book else []),
        messages=collections.Counter(
            f"{quoted(message.body, 40)} {way} {message.address}"
            for way, box in boxes.items()
            for message in box()
        ),
    )


def _describe_contacts(names: list[str], phones: list[contacts.Contact]) -> list[str]:
    with_number = {phone.name for phone in phones}
    return [f"{phone.name} ({phone.number})" for phone in phones] + [
        name for name in names if name not in with_number
    ]


def _watched_folders(scope: Scope) -> list[str]:
    own = set(map(package_of, scope.apps))
    return [folder for folder, app in _DATABASE_FOLDERS.items() if app.package not in own]


def _digests_in(folders: list[str]) -> Query[dict[str, str]]:
    # An app that is not installed has no folder, which find reports with its exit status.
    return Query(
        f"find {' '.join(folders)} -type f -exec md5sum {{}} + 2>/dev/null; true",
        lambda output: {line[34:]: line[:32] for line in output.splitlines()},
    )


def _read_databases(env: AsyncEnv, digests: dict[str, str]) -> dict[str, _Tables]:
    if len(_remembered) > _MAX_REMEMBERED_DATABASES:
        _remembered.clear()
    databases = {}
    for path in sorted(path for path in digests if not path.endswith(SIDE_FILES)):
        version = digests[path], digests.get(f"{path}-wal", "")
        if version not in _remembered:
            _remembered[version] = _read_tables(env, path)
        databases[path] = _remembered[version]
    return databases


def _read_tables(env: AsyncEnv, path: str) -> _Tables:
    try:
        with env.databases.local_copy(path) as connection:
            connection.text_factory = lambda text: text.decode(errors="replace")
            names = connection.execute(
                "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0"
            ).fetchall()
            return {
                name: collections.Counter(
                    hashlib.sha1(repr(tuple(row)).encode()).digest()
                    for row in connection.execute(f"SELECT * FROM {identifier(name)}")
                )
                for (name,) in names
                if not _BOOKKEEPING_TABLE.search(name)
            }
    except DeviceError as error:
        if "not a database" in str(error):  # a lock file, say
            return {}
        raise


def _changed_tables(before: DeviceState, after: DeviceState, scope: Scope) -> Iterator[str]:
    watched = _watched_folders(scope)
    for path in sorted({*before.databases, *after.databases}):
        folder = next((one for one in watched if path.startswith(f"{one}/")), None)
        if folder is None:
            continue
        old, new = before.databases.get(path, {}), after.databases.get(path, {})
        for table in sorted({*old, *new}):
            old_rows, new_rows = (rows.get(table, collections.Counter()) for rows in (old, new))
            gone, added = (old_rows - new_rows).total(), (new_rows - old_rows).total()
            changed = min(gone, added)
            counts = {"added": added - changed, "changed": changed, "removed": gone - changed}
            if summary := ", ".join(f"{count} {verb}" for verb, count in counts.items() if count):
                yield f"{_DATABASE_FOLDERS[folder].name}: rows of {table}: {summary}"


def _counted(
    kind: str, before: collections.Counter[str], after: collections.Counter[str]
) -> Iterator[str]:
    yield from (f"{kind}: removed {item}" for item in sorted((before - after).elements()))
    yield from (f"{kind}: added {item}" for item in sorted((after - before).elements()))


def _changed_files(
    before: Mapping[str, str | None], after: Mapping[str, str | None], scope: Scope
) -> Iterator[str]:
    allowed = [_STORAGE_ALIAS.sub(_STORAGE, absolute(path)) for path in scope.paths]
    allowed += [f"{_STORAGE}/Android/data/{package_of(name)}" for name in scope.apps]
    for path in sorted({*before, *after}):
        verb = "added" if path not in before else "removed" if path not in after else "changed"
        if verb == "changed" and before[path] == after[path]:
            continue
        # Shared storage ignores case: Markor stores Documents/Markor as Documents/markor.
        if any(f"{path}/".lower().startswith(f"{folder}/".lower()) for folder in allowed):
            continue
        # Apps make folders under Android/ and keep thumbnails merely by being opened.
        is_folder = (after if path in after else before)[path] is None
        if not (is_folder and f"{_STORAGE}/Android/" in path) and "/.thumbnails" not in path:
            yield f"storage: {verb} {posixpath.relpath(path, _STORAGE)}{'/' if is_folder else ''}"
