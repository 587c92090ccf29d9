import io
import itertools
import re
import zipfile

import pytest

SETTINGS = "com.android.settings"
CLIPPER = "ca.zgrs.clipper"
CAMERA_PERMISSION = "android.permission.CAMERA"


def foreground(sh):
    return re.findall(r"\{(.*?)\}", sh("am stack list | grep -E visible=true"))[-1]


def test_an_app_is_started_seen_and_stopped(sh):
    report = sh(f"am start  -W -n {SETTINGS}/.Settings").splitlines()
    assert report[:4] == [
        f"Starting: Intent {{ cmp={SETTINGS}/.Settings }}",
        "Status: ok",
        "LaunchState: COLD",
        f"Activity: {SETTINGS}/.Settings",
    ]
    assert foreground(sh) == f"{SETTINGS}/{SETTINGS}.Settings"
    assert f"u0 {SETTINGS}/" in sh("dumpsys window | grep mCurrentFocus")
    sh(f"am force-stop {SETTINGS}")
    assert "nexuslauncher" in foreground(sh)


def test_every_id_among_the_recents_can_be_removed(sh):
    sh(f"monkey -p {SETTINGS} -candroid.intent.category.LAUNCHER 1")
    assert SETTINGS in sh("am stack list")
    for task_id in re.findall(r"id=(\d+)", sh("dumpsys activity recents")):
        sh(f"am stack remove {task_id}")
    assert SETTINGS not in sh("am stack list")


@pytest.mark.parametrize(
    ("line", "exit_code", "message"),
    [
        ("am start -W -n no.such/.App", 0, "Error: Activity class {no.such/no.such.App} does not"),
        ("am start -a no.such.ACTION", 0, "Error: Activity not started, unable to resolve"),
        ("am start", 255, "No intent supplied"),
        ("am start -n half", 255, "Bad component name: half"),
        ("am broadcast -a x --ei n one", 255, 'NumberFormatException: For input string: "one"'),
        ("am broadcast -a x --es key", 255, 'Argument expected after "key"'),
        ("am dance", 255, "Unknown command: dance"),
        ("monkey -p no.such 1", 252, "No activities found to run, monkey aborted."),
        ("pm clear no.such", 1, "Failed"),
        (f"pm grant no.such {CAMERA_PERMISSION}", 255, "Unknown package: no.such"),
        (f"pm uninstall {SETTINGS}", 1, "DELETE_FAILED_INTERNAL_ERROR"),
        (f"appops set {CLIPPER} CAMERA maybe", 255, "Mode maybe is not valid"),
        ("cmd nothing", 20, "Can't find service: nothing"),
    ],
)
def test_failures_are_reported(run, line, exit_code, message):
    result = run(line)
    assert result.exit_code == exit_code
    assert message in result.stdout + result.stderr


def test_a_broadcast_carries_extras_there_and_a_result_back(sh):
    assert sh("am broadcast -a clipper.get").endswith("Broadcast completed: result=0\n")
    sh(f"am start -n {CLIPPER}/.Main; am broadcast -a clipper.set -e text two\\ words")
    assert sh("am broadcast -a clipper.get") == (
        "Broadcasting: Intent { act=clipper.get flg=0x400000 }\n"
        'Broadcast completed: result=-1, data="two words"\n'
    )


def test_clearing_an_app_takes_its_files_and_permissions(sh):
    sh(f"pm grant {CLIPPER} {CAMERA_PERMISSION}; echo x > /data/data/{CLIPPER}/note")
    assert f"{CAMERA_PERMISSION}: granted=true" in sh(f"dumpsys package {CLIPPER}")
    assert sh(f"pm clear {CLIPPER}") == "Success\n"
    assert sh(f"ls /data/data/{CLIPPER}").split() == ["cache", "code_cache"]
    assert "granted=true" not in sh(f"dumpsys package {CLIPPER}")


def test_an_app_op_is_kept_until_the_app_is_uninstalled(handset, sh):
    sh(f"appops set {CLIPPER} android:system_alert_window allow")
    assert sh(f"appops get {CLIPPER}") == "SYSTEM_ALERT_WINDOW: allow\n"
    sh(f"pm uninstall {CLIPPER}")
    handset.system.packages.install(CLIPPER)
    assert sh(f"appops get {CLIPPER}") == "No operations.\n"


def test_an_apk_with_any_byte_damaged_is_installed_or_refused(run):
    apk = io.BytesIO()
    with zipfile.ZipFile(apk, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("AndroidManifest.xml", CLIPPER)
    for position, value in itertools.product(range(apk.tell()), (1, 12, 255)):
        damaged = bytearray(apk.getvalue())
        damaged[position] = value
        result = run(f"pm install -S {len(damaged)}", stdin=damaged)
        assert result.stdout.startswith(("Success", "Failure [INSTALL_FAILED_INVALID_APK"))


def test_a_reinstalled_app_gets_a_new_user(run, sh):
    owner = sh(f"stat -c %U /data/data/{CLIPPER}")
    sh(f"pm uninstall {CLIPPER}")
    assert CLIPPER not in sh("pm list packages -3")
    assert run(f"monkey -p {CLIPPER} 1").exit_code == 252

    apk = io.BytesIO()
    with zipfile.ZipFile(apk, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("AndroidManifest.xml", CLIPPER.encode("utf-16-le"))
    assert run(f"cmd package install -S {apk.tell()}", stdin=apk.getvalue()).stdout == "Success\n"
    assert sh("pm list packages -3 clipper") == f"package:{CLIPPER}\n"
    assert sh(f"stat -c %U /data/data/{CLIPPER}") != owner


def test_a_call_is_placed_ended_and_logged(sh):
    sh("am start -a android.intent.action.CALL -d tel:5550100")
    assert "mCallState=2" in sh("dumpsys telephony.registry")
    assert foreground(sh).endswith("InCallActivity")
    sh("input keyevent KEYCODE_ENDCALL")
    assert "mCallState=0" in sh("dumpsys telephony.registry")
    assert not foreground(sh).endswith("InCallActivity")
    log = sh("content query --uri content://call_log/calls --projection number:type")
    assert log == "Row: 0 number=5550100, type=2\n"
