"""Devices that AndroidWorld cannot or must not run on, and faults that are not the agent's."""

import contextlib
import os
import re
import sqlite3
from pathlib import Path

import pytest

from aw_pipeline.env import open_device
from aw_pipeline.env.errors import DeviceChoiceError
from aw_pipeline.tasks import instances
from aw_pipeline.tasks.isolation import side_effects
from aw_pipeline.tasks.registry import Registry
from tests.env.short_run import play
from tests.env.users_phone import users_phone

PHYSICAL = "properties.update({'ro.hardware': 'oriole', 'ro.kernel.qemu': '', 'ro.boot.qemu': ''})"
SMALL_SCREEN = "import aw_pipeline.simulator.system.commands.device as wm; wm.HEIGHT = 1920"
LOSES_WRITES = """
from aw_pipeline.simulator.system.files import FileSystem
write, copy = FileSystem.write_bytes, FileSystem.copy
def forgetful(files, path, *arguments, **options):
    write(files, path, *arguments, **options)
    if "/Markor/" in path and files.user:
        files.remove(path)
def failing(files, source, *arguments, **options):
    if "snapshots/com.android.settings/" in source:
        raise OSError(5, "I/O error", source)
    copy(files, source, *arguments, **options)
FileSystem.write_bytes, FileSystem.copy = forgetful, failing
"""


def unchanging(folder):
    """Apps in the background keep replacing their own files."""
    for parent, folders, files in os.walk(folder):
        folders[:] = set(folders) - {"com.google.android.gms"}
        yield from (Path(parent, name) for name in (*folders, *files))


def test_a_physical_phone_is_refused_untouched_unless_wiping_is_allowed(aw, tmp_path):
    data = tmp_path / "phone"

    def state():
        files = {path: path.is_file() and path.read_bytes() for path in unchanging(data)}
        return files, phone.shell("whoami; settings list secure; settings list global")

    with users_phone(
        tmp_path, "--factory_fresh", f"--data_dir={data}", altered_by=PHYSICAL
    ) as phone:
        phone.shell("echo mine > /sdcard/DCIM/photo.jpg")
        before = state()
        flags = ["--device", phone.serial, "--apk_source", tmp_path, "--perform_emulator_setup"]
        assert "--allow_wipe" in aw("run", *flags, "--tasks=SystemWifiTurnOn").expect(2).err
        with pytest.raises(DeviceChoiceError, match="not an emulator"), open_device(phone.serial):
            pass
        assert state() == before

        with open_device(phone.serial, allow_wipe=True) as env:
            assert (env.info.kind, env.info.ui_tree_source) == ("physical", "uiautomator")
            assert env.get_state().ui_elements


@pytest.mark.parametrize(
    ("altered_by", "cause"),
    [
        ("properties['ro.debuggable'] = '0'", "no root access.*not a Play Store one"),
        ("properties['ro.build.version.sdk'] = '34'", "API level 34"),
        (SMALL_SCREEN, "1080x1920 screen"),
    ],
    ids=["root", "api", "screen"],
)
def test_an_unsuitable_emulator_is_a_usage_error(tmp_path, altered_by, cause):
    with (
        users_phone(tmp_path, "--factory_fresh", altered_by=altered_by) as phone,
        pytest.raises(DeviceChoiceError, match=cause),
        open_device(phone.serial),
    ):
        pass


def test_a_lost_push_and_a_failed_restore_are_infra_errors(tmp_path):
    with users_phone(tmp_path, altered_by=LOSES_WRITES) as phone:
        tasks = ["MarkorDeleteNote", "SystemWifiTurnOn"]
        _, episodes = play(tmp_path, device=phone.serial, tasks=tasks, max_attempts=1)

    assert "No such file" in episodes["MarkorDeleteNote"].reason
    assert re.search("Cannot reset .*com.android.settings", episodes["SystemWifiTurnOn"].reason)
    assert {(e.status, e.score) for e in episodes.values()} == {("infra_error", None)}


def test_tasks_on_full_text_databases_work_when_the_hosts_sqlite_lacks_the_module(env, monkeypatch):
    connect, crippled = sqlite3.connect, []

    def without_fts(path):
        """To SQLite, a module that it was built without is one whose name it does not know."""
        with contextlib.closing(connect(path)) as connection:
            connection.execute("PRAGMA writable_schema = ON")
            crippled.extend(
                connection.execute(
                    "UPDATE sqlite_master SET sql = 'CREATE VIRTUAL TABLE ' || name"
                    " || ' USING absent(x)' WHERE sql LIKE '%USING fts%' RETURNING name"
                )
            )
            connection.commit()
        return connect(path)

    monkeypatch.setattr(sqlite3, "connect", without_fts)
    monkeypatch.setattr(side_effects, "_remembered", {})
    task = instances.create_task(Registry([]).get("RecipeDeleteSingleRecipe"), 1)
    instances.set_up(task, env)
    before = side_effects.capture(env)

    assert side_effects.since(before, env, task) == []
    assert instances.check(task, env) == 0
    assert env.databases.query(task.db_path, "SELECT * FROM recipes")
    assert ("recipes_fts",) in crippled
    task.tear_down(env)
