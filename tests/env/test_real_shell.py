"""What the client sends has the same effect under real mksh and toybox as on the phone."""

import shutil

import pytest

from aw_pipeline.env import open_device
from aw_pipeline.env.app_catalog import get_app
from aw_pipeline.env.controls import files, snapshots
from aw_pipeline.env.errors import ShellError
from aw_pipeline.env.transport.batch import Batch
from aw_pipeline.tasks import instances
from aw_pipeline.tasks.isolation import clean_slate, side_effects
from aw_pipeline.tasks.registry import Registry
from tests.env.command_kinds import kinds_of, recording
from tests.env.host_shell import PROGRAMS, HostShell

pytestmark = pytest.mark.skipif(
    not (shutil.which("mksh") and shutil.which("toybox")),
    reason="needs mksh and toybox: apt install mksh toybox",
)

APP = get_app("osmand")
(MAP,) = APP.data_files
NAMES = ("Sam's Blue Song.mp3", ".hidden", "-n", 'a "b" $c `d` *', "Привет 🙂", "in/side/deep.txt")
WATCHED = ("/sdcard", APP.data_dir, APP.device_protected_dir, snapshots.STORE)
WATCHED += (snapshots.UPSTREAM_SNAPSHOTS,)
LONG_AGO = 1_600_000_000


def described(entries):
    """A folder's size and the present time differ from one file system to another."""
    return [(e.path, e.digest, None if e.is_dir else e.size, e.mtime == LONG_AGO) for e in entries]


def use_files(adb):
    device, folder = files.Files(adb), "/sdcard/Download/a folder"
    device.write_many({f"{folder}/{name}": name.encode() for name in NAMES}, LONG_AGO)
    yield described(device.list(folder, recursive=False))
    yield [(device.is_file(path), device.is_dir(path)) for path in (folder, f"{folder}/-n")]
    yield device.exists(f"{folder}/absent"), device.list(f"{folder}/absent")
    device.write_text(f"{folder}/new", "dated now")
    yield adb.shell(f"head -c 5 '{folder}/new' && cat '{folder}/new' | grep now")
    yield device.remove(f"{folder}/{NAMES[3]}", f"{folder}/absent")
    yield device.clear_folder(f"{folder}/in")
    device.mkdir("/sdcard/Android notes/empty", "/sdcard/Stray/empty")
    device.write_text("/sdcard/Android/data/com.example/cache/theirs", "")
    batch = Batch(adb)
    storage = batch.add(files.listing("/sdcard", digests=True, skipping=["*/Android/data"]))
    digests = batch.add(side_effects._digests_in([APP.data_dir, "/data/data/absent"]))
    batch.run()
    yield described(storage()), digests()
    adb.shell(clean_slate.WIPE_STORAGE)
    yield None


def use_snapshots(adb):
    device, package = files.Files(adb), APP.package
    with pytest.raises(ShellError):
        adb.shell(snapshots.restore_command(package))
    yield snapshots.SAVED_PACKAGES.run(adb)
    for _ in range(2):
        adb.shell(snapshots.save_command(package))
        yield snapshots.SAVED_PACKAGES.run(adb)
    for private in (APP.data_dir, APP.device_protected_dir):
        device.write_many({f"{private}/.stray": b"", f"{private}/files/saved": b"changed"})
    device.remove(MAP)
    device.write_text(f"{MAP}.cache", "")
    for command in (
        snapshots.restore_command(package),
        snapshots.empty_shared_folder_command(package),
        snapshots.export_command(),
        snapshots.import_command(package),
    ):
        adb.shell(command)
        yield None


def effects(adb):
    """Each step's result, and all the files after it."""
    device = files.Files(adb)
    for steps in (use_files, use_snapshots):
        for result in steps(adb):
            yield (
                result,
                {row for each in WATCHED for row in described(device.list(each, digests=True))},
            )


def give_both_the_same_files(phone, host):
    for device in (phone.files, files.Files(host)):
        device.remove(snapshots.STORE)
        for folder in WATCHED[:3]:
            device.clear_folder(folder)
        saved = {f"{folder}/files/saved": b"saved" for folder in WATCHED[1:3]}
        device.write_many({MAP: b"map", **saved})


def test_files_wipes_scans_and_snapshots_come_out_the_same(tmp_path):
    host = HostShell(tmp_path)
    with open_device("sim") as phone:
        with recording() as sent:
            task = instances.create_task(Registry().get("FilesDeleteFile"), 1)
            instances.set_up(task, phone)
            side_effects.capture(phone)
            instances.check(task, phone)
            clean_slate.after_task(phone, [APP.name])
        give_both_the_same_files(phone, host)

        for on_phone, on_host in zip(effects(phone.adb), effects(host), strict=True):
            assert on_phone[0] == on_host[0]
            assert on_phone[1] == on_host[1]

    compared = set().union(*map(kinds_of, host.commands))
    assert {kind for kind in sent if kind.split()[0] in PROGRAMS} - compared == set()


@pytest.mark.parametrize("command", ["ls /etc", "ls '/database'", "ls /data/../..", "cat </x"])
def test_a_command_with_a_path_outside_the_folder_is_not_run(tmp_path, command):
    with pytest.raises(ValueError, match="could leave the folder"):
        HostShell(tmp_path).confined(command)
