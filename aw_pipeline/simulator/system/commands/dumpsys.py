"""`dumpsys`: the parts of each service's report that clients read."""

from collections.abc import Callable, Iterator

from aw_pipeline.simulator.system.commands.intent_syntax import short_component
from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.display import DENSITY_DPI, HEIGHT, WIDTH, RecentTask
from aw_pipeline.simulator.system.files_layout import user_name
from aw_pipeline.simulator.system.shell.command import Call, command

_Report = Callable[[System, list[str]], Iterator[str]]
_DISPLAY_ID = 4619827259835644672


def _activity_record(task: RecentTask) -> str:
    component = short_component(task.package, task.top_activity)
    return f"ActivityRecord{{{task.task_id:07x} u0 {component}}} t{task.task_id}}}"


def _input(system: System, args: list[str]) -> Iterator[str]:
    frame = f"[0, 0, {WIDTH}, {HEIGHT}]"
    yield "INPUT MANAGER (dumpsys input)\n\nInput Reader State (Nums of device: 1):"
    yield "  Device 1: virtio_input_multi_touch_1\n    Touch Input Mapper (mode - DIRECT):"
    yield (
        f"      Viewport INTERNAL: displayId=0, uniqueId=local:0, port=0, orientation=0,"
        f" logicalFrame={frame}, physicalFrame={frame}, deviceSize=[{WIDTH}, {HEIGHT}],"
        " isActive=[1]"
    )
    yield f"      PhysicalWidth: {WIDTH}px\n      PhysicalHeight: {HEIGHT}px"
    yield "      InputDeviceOrientation: 0"


def _input_method(system: System, args: list[str]) -> Iterator[str]:
    shown = any(window.kind == "input_method" for window in system.display.windows())
    yield f"Current Input Method Manager state:\n  mInputShown={str(shown).lower()}"


def _window(system: System, args: list[str]) -> Iterator[str]:
    top = system.display.recent_tasks()[0]
    yield "WINDOW MANAGER DISPLAY CONTENTS (dumpsys window displays)\n  Display: mDisplayId=0"
    yield f"    init={WIDTH}x{HEIGHT} {DENSITY_DPI}dpi cur={WIDTH}x{HEIGHT}"
    yield f"  mCurrentFocus=Window{{{top.task_id:07x} u0 {top.package}/{top.top_activity}}}"
    yield f"  mFocusedApp={_activity_record(top)}"
    yield "  DisplayRotation\n    mCurrentRotation=ROTATION_0"


def _activity(system: System, args: list[str]) -> Iterator[str]:
    tasks = system.display.recent_tasks()
    if args[:1] != ["activities"]:
        yield from _recents(system, tasks)
    if args[:1] != ["recents"]:
        yield "ACTIVITY MANAGER ACTIVITIES (dumpsys activity activities)"
        yield f"    topResumedActivity={_activity_record(tasks[0])}"
        yield f"  ResumedActivity: {_activity_record(tasks[0])}"


def _recents(system: System, tasks: list[RecentTask]) -> Iterator[str]:
    yield "ACTIVITY MANAGER RECENT TASKS (dumpsys activity recents)\nmRecentsUid=1000"
    yield "  Recent tasks:"
    for index, task in enumerate(tasks):
        package = system.packages.get(task.package)
        uid, number = package.uid if package else 1000, task.task_id
        kind = "home" if "launcher" in task.package else "standard"
        yield (
            f"  * Recent #{index}: Task{{{number:07x} #{number} type={kind}"
            f" A={uid}:{task.package}}}\n"
            f"    userId=0 effectiveUid={user_name(uid).replace('_', '')} mCallingUid=0\n"
            f"    taskId={number} rootTaskId={number}"
        )
    yield "  Visible recent tasks (most recent first):"
    for index, task in enumerate(task for task in tasks if "launcher" not in task.package):
        yield f"  * RecentTaskInfo #{index}:\n    id={task.task_id} userId=0 hasTask=true"


def _package(system: System, args: list[str]) -> Iterator[str]:
    packages = [each for each in system.packages.installed() if not args or each.name in args]
    yield "Packages:" if packages else f"Unable to find package: {args[0]}"
    for package in packages:
        permissions = sorted(package.permissions | package.granted)
        yield f"  Package [{package.name}] ({package.uid:07x}):\n    userId={package.uid}"
        yield "    versionCode=1 minSdk=33 targetSdk=33\n    versionName=simulated"
        yield f"    flags=[ {'SYSTEM ' if package.system else ''}HAS_CODE ALLOW_CLEAR_USER_DATA ]"
        yield f"    dataDir=/data/user/0/{package.name}\n    requested permissions:"
        yield from (f"      {name}" for name in permissions)
        yield "    User 0: installed=true\n      runtime permissions:"
        for name in permissions:
            yield f"        {name}: granted={str(name in package.granted).lower()}"


def _telephony(system: System, args: list[str]) -> Iterator[str]:
    yield f"last known state:\n  Phone Id=0\n    mCallState={system.calls.state:d}"
    yield f"    mCallIncomingNumber={system.calls.number}"


def _display(system: System, args: list[str]) -> Iterator[str]:
    frame = f"Rect(0, 0 - {WIDTH}, {HEIGHT})"
    yield "DISPLAY MANAGER (dumpsys display)"
    yield (
        "  mViewports=[DisplayViewport{type=INTERNAL, valid=true, isActive=true, displayId=0,"
        f" uniqueId='local:{_DISPLAY_ID}', physicalPort=0, orientation=0, logicalFrame={frame},"
        f" physicalFrame={frame}, deviceWidth={WIDTH}, deviceHeight={HEIGHT}}}]"
    )


def _power(system: System, args: list[str]) -> Iterator[str]:
    yield "POWER MANAGER (dumpsys power)\n\nPower Manager State:\n  mWakefulness=Awake"
    yield "  mHoldingWakeLockSuspendBlocker=false\n  mHoldingDisplaySuspendBlocker=true"


def _surface_flinger(system: System, args: list[str]) -> Iterator[str]:
    yield f'Display {_DISPLAY_ID} (HWC display 0): port=0 pnpId=GGL displayName="EMU_display_0"'


_REPORTS: dict[str, _Report] = {
    "SurfaceFlinger": _surface_flinger,
    "activity": _activity,
    "display": _display,
    "input": _input,
    "input_method": _input_method,
    "package": _package,
    "power": _power,
    "telephony.registry": _telephony,
    "window": _window,
}


@command("dumpsys")
def dumpsys(call: Call) -> None:
    service, *args = call.args or ["-l"]
    if service == "-l":
        call.print("\n  ".join(["Currently running services:", *_REPORTS]))
    elif service in _REPORTS:
        call.print("\n".join(_REPORTS[service](call.system, args)))
    else:
        call.print_error(f"Can't find service: {service}")  # with exit code 0, as on Android
