"""Tries each command that this client sends and AndroidWorld does not.

The simulated phone answers them as we believe Android does. These probes let a real emulator
confirm it, mostly through the very methods that tasks use.
"""

import contextlib
import functools
import hashlib
import posixpath
import re
from collections.abc import Callable, Iterator

import numpy as np

from aw_pipeline.env import app_catalog
from aw_pipeline.env.controls import content, network, snapshots
from aw_pipeline.env.controls.databases import identifier
from aw_pipeline.env.controls.files import listing
from aw_pipeline.env.controls.settings import Namespace
from aw_pipeline.env.doctor.findings import CheckFailed, Finding, examine, expect
from aw_pipeline.env.errors import DeviceError
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.env.transport.screencap import Screencap
from aw_pipeline.env.waits import poll

_SCRATCH = "/data/local/tmp/aw-doctor"
_SETTINGS = app_catalog.get_app("settings")
_ASCII = """cost$five #2 it's "ok"  50%s a*b"""
_NOT_ASCII = "Schönberg Привет"
_REMEDY = (
    "This device answers otherwise than the client expects, so scores from it may be wrong. "
    "Use the API 33 google_apis image; if you do, report this line as a bug."
)


def run_all(env: AsyncEnv) -> Iterator[Finding]:
    chosen: dict[str, Callable[[AsyncEnv], str]] = {
        "files": _files,
        "find": _find,
        "file ownership": _ownership,
        "sqlite3": _sqlite,
        "database writes": _database_writes,
        "providers": _providers,
        "settings": _settings,
        "services": _services,
        "network": _network,
        "grants": _grants,
        "shutdown": _shutdown,
        "launching": _launching,
        "exact typing": _typing,
        "keys": _keys,
    }
    if env.info.screenshot_source == "grpc":
        chosen |= {"pasting": _pasting, "screenshots": _screenshots}
    try:
        for name, probe in chosen.items():
            yield examine(name, functools.partial(probe, env), _REMEDY)
    finally:
        with contextlib.suppress(DeviceError):
            env.files.remove(_SCRATCH)
            env.apps.force_stop(_SETTINGS.name)
            env.reset(go_home=True)


def _files(env: AsyncEnv) -> str:
    folder, text = f"{_SCRATCH}/files", "two\nlines"
    old, new = f"{folder}/Sam's old song.mp3", f"{folder}/inner/.new"
    env.files.clear_folder(folder)
    env.files.write_text(old, text, mtime=1_600_000_000)
    env.files.write_text(new, "")
    listed = {entry.path: entry for entry in env.files.list(folder, digests=True)}
    expect("the listing", sorted(listed), [old, f"{folder}/inner", new])
    facts = listed[old].size, listed[old].mtime, listed[old].digest
    digest = hashlib.md5(text.encode(), usedforsecurity=False).hexdigest()
    expect("size, time and MD5", facts, (len(text), 1_600_000_000, digest))
    age_s = env.clock.now().timestamp() - listed[new].mtime
    expect("a new file is dated now", abs(age_s) < 120, True)
    top = [(entry.name, entry.is_dir) for entry in env.files.list(folder, recursive=False)]
    expect("the top level", top, [("Sam's old song.mp3", False), ("inner", True)])
    expect("head -c", env.shell(f'head -c 3 "{old}"'), "two")
    env.shell(f"mv {folder}/inner {folder}/moved")
    expect("a moved file exists", env.files.exists(f"{folder}/moved/.new"), True)
    env.shell(f"[ ! -f {new} ]")
    return "find -printf and -exec, stat, touch, head and mv work"


def _find(env: AsyncEnv) -> str:
    folder = f"{_SCRATCH}/find"
    env.files.clear_folder(folder)
    names = ("app/map.obf", "app/cache", "kept/note.txt", "stray/inside/note.txt")
    env.files.write_many({f"{folder}/{name}": b"" for name in names})
    outside_app = f"find {folder} -path '*/app' -prune -o -mindepth 1"
    env.shell(f"find {folder}/app -type f ! -name '*.obf' -delete")
    env.shell(f"{outside_app} -type f -exec rm -f {{}} +")
    env.shell(f"{outside_app} -type d ! -path {folder}/kept -prune -exec rm -rf {{}} +")
    left = listing(folder, skipping=["*/nothing"]).run(env.adb)
    expect("what is left", [entry.name for entry in left], ["app", "map.obf", "kept"])
    return "! -name, ! -path and -prune spare what they should"


def _ownership(env: AsyncEnv) -> str:
    path = f"{_SETTINGS.data_dir}/aw-doctor"
    try:
        env.files.write_text(path, "")
        owner, apps = env.shell(f"stat -c %u:%g {path} {_SETTINGS.data_dir}").split()
    finally:
        env.files.remove(path)
    expect("the owner of a file written for an app", owner, apps)
    return "a file written for an app belongs to it"


def _sqlite(env: AsyncEnv) -> str:
    path, databases = f"{_SCRATCH}/probe.db", env.databases
    env.files.write_bytes(path, b"")
    databases.execute(
        path,
        "CREATE TABLE notes (body TEXT UNIQUE); CREATE VIRTUAL TABLE words USING fts4(body);"
        "CREATE TRIGGER feed AFTER INSERT ON notes BEGIN INSERT INTO words VALUES (new.body); END",
    )
    long_text = "x" * 40_000  # too long for a command line, so it goes through a file
    for bodies in ([f"{_ASCII}\n{_NOT_ASCII}"], [long_text]):
        databases.insert(path, "notes", [{"body": body} for body in bodies])
    for bodies in (["twice", "twice"], ["undone", long_text]):
        with contextlib.suppress(DeviceError):
            databases.insert(path, "notes", [{"body": body} for body in bodies])
            raise CheckFailed("a failed write was not reported")
    stored = [row["body"] for row in databases.query(path, "SELECT body FROM notes ORDER BY rowid")]
    expect("the rows", stored, [f"{_ASCII}\n{_NOT_ASCII}", long_text])
    return "writes are exact, all or nothing, and may use FTS4"


def _database_writes(env: AsyncEnv) -> str:
    """Writes to a copy of each app's database, since an app may bring a newer SQLite."""
    apps = [app for app in _set_up_apps(env) if app.databases]
    on_host = []
    for app, name in [(each, name) for each in apps for name in each.databases]:
        saved, folder = f"{snapshots.SNAPSHOTS}/{app.package}/{name}", f"{_SCRATCH}/{app.package}"
        env.shell(f"rm -rf {folder} && mkdir -p {folder} && cp -a {saved}* {folder}/")
        copy = f"{folder}/{posixpath.basename(name)}"
        virtual_tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage = 0"
        reads = "".join(
            f"SELECT 1 FROM {identifier(row['name'])} LIMIT 0;"
            for row in env.databases.query(copy, virtual_tables)
        )
        env.databases.execute(copy, f"{reads}CREATE TABLE aw_doctor (x)")
        if env.databases.is_edited_on_host(copy):
            on_host.append(app.name)
    return f"those of {len(apps)} apps work; on this computer: {', '.join(on_host) or 'none'}"


def _providers(env: AsyncEnv) -> str:
    messages = len(env.sms.inbox()) + len(env.sms.sent())
    names = content.query(env.adb, "content://com.android.contacts/contacts", ["display_name"])
    return f"read {messages} messages, {len(names)} contacts, {len(env.contacts.list())} numbers"


def _settings(env: AsyncEnv) -> str:
    key, value = "aw_doctor", "a = b"
    env.settings.put("global", key, value)
    listed = env.settings.list("global").get(key)
    env.shell(f"settings delete global {key}")
    expect("the listed value", listed, value)
    expect("the deleted value", env.settings.get("global", key), None)
    return "list and delete work"


def _services(env: AsyncEnv) -> str:
    """Each is switched and switched back, to see that its row in the settings table follows."""
    rows: tuple[tuple[Namespace, str, str, dict[str, str]], ...] = (
        ("global", "zen_mode", "cmd notification set_dnd", {"0": "off", "1": "priority"}),
        ("secure", "ui_night_mode", "cmd uimode night", {"1": "no", "2": "yes"}),
    )
    for namespace, key, command, arguments in rows:
        read = functools.partial(env.settings.get, namespace, key)
        found = read() or min(arguments)
        if found in arguments:  # Any other value is the user's own choice.
            for value in (*(arguments.keys() - {found}), found):
                env.shell(f"{command} {arguments[value]}")
                _expect_soon(env, key, read, value)
    volume = "cmd media_session volume --stream 3"
    if not (level := re.search(r"volume is (\d+)", env.shell(f"{volume} --get"))):
        raise CheckFailed(f"`{volume} --get` gave no volume")
    env.shell(f"{volume} --set {level[1]}")
    env.shell("dumpsys telephony.registry | grep mCallState")
    return "Do Not Disturb, night mode and the volume can be set, and the call state read"


def _expect_soon(env: AsyncEnv, what: str, read: Callable[[], object], wanted: object) -> None:
    poll(lambda: read() == wanted, env.waits.appear_timeout_s)
    expect(what, read(), wanted)


def _network(env: AsyncEnv) -> str:
    env.shell(f"{network.END_AIRPLANE_MODE} && svc data enable")
    _expect_soon(
        env, "a route to the host", lambda: not env.adb.run(network.HAS_ROUTE).exit_code, True
    )
    return "the guest has a route to this computer"


def _grants(env: AsyncEnv) -> str:
    apps = [app for app in _set_up_apps(env) if app.needs_all_files or app.roles]
    for app in apps:
        env.shell(" && ".join(snapshots.grant_commands(app)))
    return f"{len(apps)} apps got their access to all files, or their role, again"


def _set_up_apps(env: AsyncEnv) -> list[app_catalog.App]:
    saved = snapshots.SAVED_PACKAGES.run(env.adb)
    return [app for app in app_catalog.APPS if app.package in saved]


def _shutdown(env: AsyncEnv) -> str:
    usage = env.adb.run("sync && svc power")
    expect("svc offers it", "svc power shutdown" in usage.stdout + usage.stderr, True)
    return "svc power offers it (not tried)"


def _launching(env: AsyncEnv) -> str:
    env.apps.force_stop(_SETTINGS.name)
    env.apps.launch_from_icon(_SETTINGS.name)
    if not poll(lambda: env.foreground_package == _SETTINGS.package, env.waits.appear_timeout_s):
        raise CheckFailed(f"{env.foreground_activity_name} is in front, not Settings")
    return "monkey starts an app as the launcher does"


def _typing(env: AsyncEnv) -> str:
    _focus_empty_field(env)
    env.keyboard.type(_ASCII)
    expect("the field", _field_text(env), _ASCII)
    return f"typed {_ASCII}"


def _pasting(env: AsyncEnv) -> str:
    _focus_empty_field(env)
    env.keyboard.type(_NOT_ASCII)
    expect("the field", _field_text(env), _NOT_ASCII)
    return f"pasted {_NOT_ASCII} through the emulator's clipboard"


def _keys(env: AsyncEnv) -> str:
    _focus_empty_field(env)
    env.keyboard.type("gone")
    env.keyboard.clear_field()
    expect("Ctrl+A and Delete clear the field", "go" in _field_text(env), False)
    env.execute_action(JSONAction("navigate_home"))
    if not poll(lambda: "launcher" in env.foreground_package, env.waits.appear_timeout_s):
        raise CheckFailed(f"Home led to {env.foreground_activity_name}")
    return "Ctrl+A, Delete and Home work"


def _screenshots(env: AsyncEnv) -> str:
    """Finds rows that are upside down, swapped colours, and another emulator's port."""
    env.reset(go_home=True)
    ours = env.get_state(wait_to_stabilize=True).pixels[::8, ::8].astype(int)
    androids = Screencap(env.adb).screenshot()[::8, ::8]
    expect("the size of screencap's picture", androids.shape, ours.shape)
    if (unlike := (np.abs(ours - androids).max(axis=2) > 16).mean()) > 0.02:
        raise CheckFailed(f"{unlike:.0%} of the gRPC screenshot differs from screencap's")
    return "gRPC and screencap show the same picture"


def _focus_empty_field(env: AsyncEnv) -> None:
    """The search box of Settings, which remembers nothing unless Enter is pressed."""
    env.apps.force_stop(_SETTINGS.name)
    env.apps.launch(_SETTINGS.name)
    if not env.click_label("Search settings"):
        raise CheckFailed("Settings shows no search box to type in")
    _field_text(env)


def _field_text(env: AsyncEnv) -> str:
    def fields() -> list[str]:
        elements = env.get_ui_elements(wait_to_stabilize=True)
        return [element.text or "" for element in elements if element.is_editable]

    if found := poll(fields, env.waits.appear_timeout_s):
        return found[0]
    raise CheckFailed("Settings shows no text field")
