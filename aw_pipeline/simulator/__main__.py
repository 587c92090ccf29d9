"""Runs one simulated phone: `python -m aw_pipeline.simulator`."""

import argparse
import contextlib
import dataclasses
import gc
import itertools
import json
import logging
import os
import secrets
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from aw_pipeline.simulator.apps import create_display
from aw_pipeline.simulator.faults.churn import churning
from aw_pipeline.simulator.faults.cold_boot import ColdBoot
from aw_pipeline.simulator.faults.lag import LaggingDisplay
from aw_pipeline.simulator.faults.plan import FaultPlan
from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.saved_state import load_state, save_state
from aw_pipeline.simulator.system.settings import FORWARDER_PACKAGE
from aw_pipeline.simulator.wire.emulator import WireOptions, serving
from aw_pipeline.simulator.wire.listener import PortError

_DEFAULT_ADB_SERVER_PORT = "5037"
_POWER_OFF, _REBOOT = b"\0", b"r"  # a signal writes its own number, which is neither
_SLOW_BOOT_S = 1.0


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _faults(text: str) -> FaultPlan:
    try:
        return FaultPlan.parse(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m aw_pipeline.simulator",
        description="A simulated phone. Prints its serial and ports as JSON when it is ready.",
    )
    add = parser.add_argument
    add("--console_port", type=_port, default=0, help="adb uses the next port; 0 picks a free pair")
    add("--grpc_port", type=_port, default=0, help="0 picks a free port")
    add(
        "--adb_server_port",
        type=_port,
        default=os.environ.get("ANDROID_ADB_SERVER_PORT") or _DEFAULT_ADB_SERVER_PORT,
        help="the adb server to appear on; by default $ANDROID_ADB_SERVER_PORT, or 5037",
    )
    add("--data_dir", type=Path, help="keeps the phone's files; by default a temporary folder")
    add(
        "--faults",
        type=_faults,
        default=FaultPlan(),
        help="any of lag,adb_drop,a11y_stall,crash; crash:3 strikes at the third input",
    )
    add(
        "--seed",
        type=int,
        default=0,
        help="decides when the faults strike and, unless 0, how a factory-fresh phone varies",
    )
    add("--avd_name", default=WireOptions.avd_name)
    add("--grpc_use_token", action="store_true", help="the token is in the discovery file")
    add("--console_token_file", type=Path, help="makes the console ask for the token in this file")
    add(
        "--factory_fresh",
        action="store_true",
        help="boot slowly, without root, and with only the apps that --data_dir has been given",
    )
    add("--exit_with_stdin", action="store_true", help="exit when standard input closes")
    return parser.parse_args(argv)


def _wire_options(flags: argparse.Namespace) -> WireOptions:
    token_file: Path | None = flags.console_token_file
    return WireOptions(
        adb_server_port=flags.adb_server_port,
        console_port=flags.console_port,
        grpc_port=flags.grpc_port,
        avd_name=flags.avd_name,
        faults=flags.faults,
        fault_seed=flags.seed,
        grpc_token=secrets.token_urlsafe(32) if flags.grpc_use_token else None,
        console_token=(token_file and token_file.read_text("utf-8-sig", "replace").strip()) or None,
        adb_user="shell" if flags.factory_fresh else "root",
    )


def _call_when_stdin_closes(callback: Callable[[], None]) -> None:
    def watch() -> None:
        with contextlib.suppress(OSError):
            while os.read(0, 4096):
                pass
        callback()

    threading.Thread(target=watch, daemon=True).start()


def _boot(system: System, flags: argparse.Namespace, stack: contextlib.ExitStack) -> None:
    with system.lock:
        system.display = create_display(system, factory_fresh=flags.factory_fresh)
        if flags.factory_fresh:
            system.packages.uninstall(FORWARDER_PACKAGE)
            system.settings.delete("secure", "enabled_accessibility_services")
            load_state(system)
        system.packages.drop_unknown_data()
        if flags.faults.lags:
            system.display = LaggingDisplay(system.display, flags.seed)
    if flags.factory_fresh or flags.faults.lags:
        stack.enter_context(churning(system))
    if not flags.factory_fresh:
        # Clients read these: the apps are ready, and the screen never lags behind an input.
        system.properties["ro.boot.set_up"] = "1"
        if not flags.faults:
            system.properties["ro.boot.instant_ui"] = "1"
        return
    stack.callback(save_state, system)
    if flags.seed:
        system.first_run_seed = flags.seed
        stack.callback(ColdBoot(system, flags.seed).close)
    del system.properties["sys.boot_completed"]
    booting = threading.Timer(_SLOW_BOOT_S, system.properties.update, [{"sys.boot_completed": "1"}])
    stack.callback(booting.cancel)
    booting.start()


def _run(flags: argparse.Namespace) -> None:
    # A pipe, because a signal handler may not take the lock of a threading.Event.
    request_reader, request_writer = os.pipe()
    os.set_blocking(request_writer, False)
    signal.set_wakeup_fd(request_writer)
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, lambda *_: None)

    def power_off() -> None:
        os.write(request_writer, _POWER_OFF)

    def reboot() -> None:
        os.write(request_writer, _REBOOT)

    if flags.exit_with_stdin:
        _call_when_stdin_closes(power_off)
    with contextlib.ExitStack() as until_exit:
        root = flags.data_dir or until_exit.enter_context(
            tempfile.TemporaryDirectory(prefix="aw-phone-", ignore_cleanup_errors=True)
        )
        options = _wire_options(flags)
        for boots in itertools.count():
            with contextlib.ExitStack() as stack:
                system = System(Path(root))
                stack.callback(system.close)
                system.power_off, system.reboot = power_off, reboot
                _boot(system, flags, stack)
                address = stack.enter_context(serving(system, options, power_off))
                if not boots:
                    print(json.dumps(dataclasses.asdict(address)), flush=True)
                gc.freeze()  # what boot made stays, so collections need not walk it
                if os.read(request_reader, 1) != _REBOOT:
                    return
                with system.lock:
                    for package in system.packages.installed():
                        system.force_stop(package.name)
            options = dataclasses.replace(
                options, console_port=address.console_port, grpc_port=address.grpc_port
            )


def main(argv: Sequence[str] | None = None) -> int:
    flags = _parse(argv)
    logging.basicConfig(format="simulated phone: %(message)s")
    os.environ.setdefault("GRPC_VERBOSITY", "ERROR")  # or it logs each client that leaves
    try:
        _run(flags)
    except (PortError, OSError) as error:
        print(f"The simulated phone cannot start: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
