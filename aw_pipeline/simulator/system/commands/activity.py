"""`am` and `monkey`: starting and stopping apps, broadcasts, and the task stack."""

import time
import urllib.parse

from aw_pipeline.simulator.system.commands import input_methods
from aw_pipeline.simulator.system.commands.intent_syntax import (
    describe_intent,
    parse_intent,
    short_component,
)
from aw_pipeline.simulator.system.commands.service import Arguments, by_first_word, declare_service
from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.display import DENSITY_DPI, HEIGHT, WIDTH, RecentTask
from aw_pipeline.simulator.system.files_layout import user_name
from aw_pipeline.simulator.system.intent import ACTION_MAIN, BroadcastResult, Intent
from aw_pipeline.simulator.system.settings import FORWARDER_PACKAGE
from aw_pipeline.simulator.system.shell.command import Call, command

_ACTION_SCAN_FILE = "android.intent.action.MEDIA_SCANNER_SCAN_FILE"
_FROM_SHELL_FLAGS = "0x400000"
_UID_ABOVE_PID = 8000
_BOUNDS = f"bounds=[0,0][{WIDTH},{HEIGHT}]"


def _start(call: Call, args: Arguments) -> None:
    intent, switches = parse_intent(args)
    system = call.system
    if "-S" in switches and intent.package:
        call.print(f"Stopping: {intent.package}")
        system.force_stop(intent.package)
    call.print(f"Starting: {describe_intent(intent)}")
    began = time.monotonic()
    running = {task.package for task in system.display.recent_tasks()}
    task = _launch(system, intent)
    if task is None:
        # Android 13 reports this and still exits 0.
        (call.print if "-W" in switches else call.print_error)(_unresolved(intent))
    elif "-W" in switches:
        elapsed_ms = int((time.monotonic() - began) * 1000)
        call.print(
            "Status: ok\n"
            f"LaunchState: {'HOT' if task.package in running else 'COLD'}\n"
            f"Activity: {short_component(task.package, task.top_activity)}\n"
            f"TotalTime: {elapsed_ms}\nWaitTime: {elapsed_ms}\nComplete"
        )


def _launch(system: System, intent: Intent) -> RecentTask | None:
    if intent.package and not system.packages.is_installed(intent.package):
        return None
    return system.display.start(intent)


def _unresolved(intent: Intent) -> str:
    if intent.activity:
        component = f"{intent.package}/{intent.activity}"
        return f"Error type 3\nError: Activity class {{{component}}} does not exist."
    return f"Error: Activity not started, unable to resolve {describe_intent(intent, '0x10000000')}"


def _broadcast(call: Call, args: Arguments) -> None:
    intent, _ = parse_intent(args)
    call.print(f"Broadcasting: {describe_intent(intent, _FROM_SHELL_FLAGS)}")
    result = _deliver(call.system, intent)
    data = "" if result.data is None else f', data="{result.data}"'
    call.print(f"Broadcast completed: result={result.code}{data}")


def _deliver(system: System, intent: Intent) -> BroadcastResult:
    if intent.package == FORWARDER_PACKAGE:
        if system.packages.is_installed(FORWARDER_PACKAGE):
            system.forwarder.receive(intent)
    elif (intent.action or "").startswith("ADB_"):
        input_methods.receive(system, intent)
    elif intent.action == _ACTION_SCAN_FILE:
        if intent.data and intent.data.startswith("file://"):
            system.media.scan(urllib.parse.unquote(intent.data.removeprefix("file://")))
    else:
        return system.display.broadcast(intent)
    return BroadcastResult()


def _force_stop(call: Call, args: Arguments) -> None:
    args.take_options()
    call.system.force_stop(args.take())


def _list_stack(call: Call, _: Arguments) -> None:
    for position, task in enumerate(call.system.display.recent_tasks()):
        call.print(
            f"RootTask id={task.task_id} {_BOUNDS} displayId=0 userId=0\n"
            f" configuration={{1.0 [en_US] {DENSITY_DPI}dpi port finger}}\n"
            f"  taskId={task.task_id}: {task.package}/{task.base_activity} {_BOUNDS} userId=0"
            f" visible={str(position == 0).lower()}"
            f" topActivity=ComponentInfo{{{task.package}/{task.top_activity}}}\n"
        )


def _remove_from_stack(call: Call, args: Arguments) -> None:
    call.system.display.remove_task(args.take_int())


@command("monkey")
def monkey(call: Call) -> int:
    """Only the usual use: one event, which launches the app."""
    packages = [word for flag, word in zip(call.args, call.args[1:], strict=False) if flag == "-p"]
    if not packages or call.args[-1] != "1":
        call.print_error("usage: monkey -p PACKAGE [-c MAIN_CATEGORY] 1")
        return 255
    call.print(f"args: [{', '.join(call.args)}]")
    if _launch(call.system, Intent(ACTION_MAIN, package=packages[0])) is None:
        call.print("** No activities found to run, monkey aborted.")
        return 252
    call.print("Events injected: 1")
    return 0


def _processes(system: System) -> list[tuple[str, int, str]]:
    """The user, id and name of the system's own processes and of each app that has a task."""
    running = {task.package for task in system.display.recent_tasks()} | {"com.android.systemui"}
    apps = [package for package in system.packages.installed() if package.name in running]
    own = [("root", 1, "init"), ("root", 350, "zygote64"), ("system", 560, "system_server")]
    return own + [(user_name(app.uid), app.uid - _UID_ABOVE_PID, app.name) for app in apps]


@command("ps")
def ps(call: Call) -> None:
    row = "{:<12} {:>6} {:>6} {:>8} {:>6} {:<16} {:>6} {} {}".format
    call.print(row("USER", "PID", "PPID", "VSZ", "RSS", "WCHAN", "ADDR", "S", "NAME"))
    for user, pid, name in _processes(call.system):
        parent = {1: 0, 350: 1}.get(pid, 350)
        call.print(row(user, pid, parent, 0, 0, "do_epoll_wait", 0, "S", name))


@command("pidof")
def pidof(call: Call) -> int:
    if found := [str(pid) for _, pid, name in _processes(call.system) if name in call.args]:
        call.print(" ".join(found))
    return 0 if found else 1


declare_service(
    "activity",
    by_first_word(
        {
            "start": _start,
            "start-activity": _start,
            "broadcast": _broadcast,
            "force-stop": _force_stop,
            "stack": by_first_word({"list": _list_stack, "remove": _remove_from_stack}),
            "get-current-user": lambda call, _: call.print("0"),
        }
    ),
    alias="am",
)
