"""`pm`, `appops` and `cmd role`."""

import io
import zipfile

from aw_pipeline.simulator.system.commands.intent_syntax import short_component
from aw_pipeline.simulator.system.commands.service import (
    Arguments,
    JavaException,
    by_first_word,
    declare_service,
)
from aw_pipeline.simulator.system.intent import CATEGORY_LAUNCHER
from aw_pipeline.simulator.system.packages import Package
from aw_pipeline.simulator.system.shell.command import Call

_MAX_MANIFEST_BYTES = 4 << 20
_FEATURES = ("bluetooth", "camera", "microphone", "screen.portrait", "telephony", "touchscreen")
_LIBRARIES = ("android.test.base", "android.test.runner", "org.apache.http.legacy")
_MATCH = "priority=0 preferredOrder=0 match=0x108000 specificIndex=-1 isDefault=false"
_APP_OP_MODES = ("allow", "ignore", "deny", "default", "foreground")


def apk_path(package: Package) -> str:
    if package.system:
        return f"/system/app/{package.name}/{package.name}.apk"
    return f"/data/app/{package.name}-1/base.apk"


def _list_packages(call: Call, args: Arguments) -> None:
    options = args.take_options()
    wanted = args.take() if args else ""
    for package in call.system.packages.installed():
        if wanted in package.name and ("-3" if package.system else "-s") not in options:
            path = f"{apk_path(package)}=" if "-f" in options else ""
            uid = f" uid:{package.uid}" if "-U" in options else ""
            call.print(f"package:{path}{package.name}{uid}")


def _list_features(call: Call, _: Arguments) -> None:
    call.write("".join(f"feature:android.hardware.{name}\n" for name in (*_FEATURES, "wifi")))


def _list_libraries(call: Call, _: Arguments) -> None:
    call.write("".join(f"library:{name}\n" for name in _LIBRARIES))


def _take_package(call: Call, args: Arguments) -> Package | None:
    args.take_options()
    return call.system.packages.get(args.take())


def _path(call: Call, args: Arguments) -> int:
    if package := _take_package(call, args):
        call.print(f"package:{apk_path(package)}")
    return 0 if package else 1


def _resolve_activity(call: Call, args: Arguments) -> None:
    args.take_options("-a", "-c")
    package = call.system.packages.get(args.take())
    if package and package.launcher_activity:
        call.print(_MATCH)
        call.print(short_component(package.name, package.launcher_activity))
    else:
        call.print("No activity found")


def _query_activities(call: Call, args: Arguments) -> None:
    """Knows the activities that the launcher lists."""
    words = args.rest()
    wanted = words[words.index("-p") + 1 :][:1] if "-p" in words else []
    found = [
        (package.name, package.launcher_activity)
        for package in call.system.packages.installed()
        if package.launcher_activity
        and CATEGORY_LAUNCHER in words
        and wanted in ([], [package.name])
    ]
    if "--components" not in words or not found:
        call.print(f"{len(found)} activities found:" if found else "No activities found")
    for number, (package, activity) in enumerate(found):
        if "--components" in words:
            call.print(short_component(package, activity))
            continue
        call.print(f"  Activity #{number}:\n    {_MATCH}")
        if "--brief" in words:
            call.print(f"    {short_component(package, activity)}")
        else:
            call.print(f"    ActivityInfo:\n      name={activity}\n      packageName={package}")


def _clear(call: Call, args: Arguments) -> int:
    package = _take_package(call, args)
    if package is None:
        call.print_error("Failed")
        return 1
    call.system.packages.clear(package.name)
    call.print("Success")
    return 0


def _take_permission(call: Call, args: Arguments) -> tuple[str, str]:
    args.take_options()
    name, permission = args.take(), args.take()
    if not call.system.packages.is_installed(name):
        raise JavaException(f"Unknown package: {name}")
    if "." not in permission:
        raise JavaException(f"Unknown permission: {permission}")
    return name, permission


def _grant(call: Call, args: Arguments) -> None:
    call.system.packages.grant(*_take_permission(call, args))


def _revoke(call: Call, args: Arguments) -> None:
    name, permission = _take_permission(call, args)
    if call.system.packages.is_granted(name, permission):
        call.system.packages.revoke(name, permission)
        call.system.force_stop(name)


def _install(call: Call, args: Arguments) -> int:
    """The phone runs no APK's code: it installs its own app of the name that the APK holds."""
    options = args.take_options("-S", "-i", "--abi")
    if "-S" in options:
        apk = call.read_stdin(max(Arguments([options["-S"]]).take_int(), 0))
    else:
        apk = call.files.read_bytes(args.take())
    # AndroidWorld does not flush the forwarder's APK before it installs it, so a small stand-in
    # arrives empty. That changes nothing, and must succeed.
    if apk:
        package = _package_named_in(apk, call.system.packages.known())
        if package is None:
            call.print("Failure [INSTALL_FAILED_INVALID_APK: it names no app that this phone has]")
            return 1
        call.system.packages.install(package.name, grant_all="-g" in options)
    call.print("Success")
    return 0


def _package_named_in(apk: bytes, packages: list[Package]) -> Package | None:
    try:
        with zipfile.ZipFile(io.BytesIO(apk)) as archive, archive.open("AndroidManifest.xml") as f:
            manifest = f.read(_MAX_MANIFEST_BYTES)
    except Exception:  # zipfile raises some ten kinds of error for a damaged archive
        manifest = apk[:_MAX_MANIFEST_BYTES]
    text = manifest.replace(b"\0", b"")  # a compiled manifest holds its strings as UTF-16
    named = [each for each in packages if not each.system and each.name.encode() in text]
    return max(named, key=lambda each: text.count(each.name.encode()), default=None)


def _uninstall(call: Call, args: Arguments) -> int:
    package = _take_package(call, args)
    if package is None or package.system:
        call.print("Failure [DELETE_FAILED_INTERNAL_ERROR]")
        return 1
    call.system.packages.uninstall(package.name)
    call.print("Success")
    return 0


def _app_ops(call: Call, args: Arguments) -> int:
    verb = args.take()
    if verb not in ("get", "set"):
        call.print_error(f"Unknown command: {verb}")
        return 255
    args.take_options()
    name = args.take()
    package = call.system.packages.get(name)
    if package is None:
        call.print_error(f"Error: No UID for {name} in user 0")
        return 255
    operation = args.take().removeprefix("android:").upper() if args or verb == "set" else None
    if verb == "get":
        modes = [f"{op}: {mode}" for op, mode in package.app_ops.items() if operation in (None, op)]
        call.print("\n".join(modes) or "No operations.")
    elif (mode := args.take()) in _APP_OP_MODES and operation:
        package.app_ops[operation] = mode
    else:
        call.print_error(f"Error: Mode {mode} is not valid")
        return 255
    return 0


def _add_role_holder(call: Call, args: Arguments) -> int:
    args.take_options()
    role, name = args.take(), args.take()
    if role != "android.app.role.SMS" or not call.system.packages.is_installed(name):
        call.print_error("Error: see logcat for details.")
        return 255
    call.system.settings.put("secure", "sms_default_application", name)
    return 0


declare_service(
    "package",
    by_first_word(
        {
            "list": by_first_word(
                {
                    "packages": _list_packages,
                    "features": _list_features,
                    "libraries": _list_libraries,
                }
            ),
            "path": _path,
            "query-activities": _query_activities,
            "resolve-activity": _resolve_activity,
            "clear": _clear,
            "grant": _grant,
            "revoke": _revoke,
            "install": _install,
            "uninstall": _uninstall,
        }
    ),
    alias="pm",
)
declare_service("appops", _app_ops, alias="appops")
declare_service("role", by_first_word({"add-role-holder": _add_role_holder}))
