"""Puts a phone on the wire: every protocol of an emulator, started and stopped together."""

import contextlib
import dataclasses
import logging
import math
from collections.abc import Callable, Iterator

from aw_pipeline.simulator.faults.disruptions import Disruptions
from aw_pipeline.simulator.faults.plan import FaultPlan
from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.wire import discovery
from aw_pipeline.simulator.wire.adbd import AdbDaemon
from aw_pipeline.simulator.wire.announcer import Announcer
from aw_pipeline.simulator.wire.console import Console
from aw_pipeline.simulator.wire.controller import EmulatorController
from aw_pipeline.simulator.wire.forwarder import Forwarder
from aw_pipeline.simulator.wire.listener import listen_for_console_and_adb

_LISTING_TIMEOUT_S = 20.0

_log = logging.getLogger(__name__)


@dataclasses.dataclass(frozen=True)
class WireOptions:
    """A console or gRPC port of 0 picks a free one."""

    adb_server_port: int
    console_port: int = 0
    grpc_port: int = 0
    avd_name: str = "aw_simulator"
    faults: FaultPlan = dataclasses.field(default_factory=FaultPlan)
    fault_seed: int = 0
    grpc_token: str | None = None
    console_token: str | None = None
    adb_user: str = "root"


@dataclasses.dataclass(frozen=True)
class Address:
    serial: str
    console_port: int
    grpc_port: int


@contextlib.contextmanager
def serving(
    system: System, options: WireOptions, power_off: Callable[[], None]
) -> Iterator[Address]:
    """Enters once the adb server, if one is running, lists the phone.

    `power_off` is called when a client asks the emulator to shut down.
    """
    with contextlib.ExitStack() as stack:
        sockets = listen_for_console_and_adb(options.console_port)
        console_socket, adb_socket = map(stack.enter_context, sockets)
        console_port = console_socket.getsockname()[1]
        system.properties["ro.boot.qemu.avd_name"] = options.avd_name

        controller = EmulatorController(
            system, options.grpc_port, token=options.grpc_token, power_off=power_off
        )
        stack.callback(controller.close)
        forwarder = Forwarder(system)
        stack.callback(forwarder.close)
        console = Console(
            system,
            console_socket,
            avd_name=options.avd_name,
            token=options.console_token,
            power_off=power_off,
        )
        stack.callback(console.close)
        adbd = AdbDaemon(system, adb_socket, forwarder.push, user=options.adb_user)
        stack.callback(adbd.close)
        if options.faults.lags:
            adbd.shell.push_tree = None  # like the real forwarder, it keeps to its own pace
        if strikes := options.faults.disruptions:
            disruptions = Disruptions(strikes, options.fault_seed, adbd, forwarder, power_off)
            adbd.shell.before_reply.append(disruptions.after_command)
        adbd.shell.before_reply.append(lambda line: _stop_if_disk_is_full(system, adbd, power_off))

        address = Address(f"emulator-{console_port}", console_port, controller.port)
        stack.enter_context(discovery.advertised(_discovery_entries(address, options)))
        announcer = Announcer(options.adb_server_port, address.serial, adbd.port)
        stack.callback(announcer.close)
        announcer.wait(_LISTING_TIMEOUT_S)
        yield address


def _stop_if_disk_is_full(system: System, adbd: AdbDaemon, power_off: Callable[[], None]) -> None:
    """Nothing that it said from now on could be trusted, so the command gets no answer."""
    disk = system.files.host_disk
    if disk.is_full():
        _log.error(
            "The disk of %s is full, so the phone stops. Set $TMPDIR to another.", disk.folder
        )
        adbd.go_offline(math.inf)
        power_off()


def _discovery_entries(address: Address, options: WireOptions) -> dict[str, str | int]:
    entries: dict[str, str | int] = {
        "port.serial": address.console_port,
        "port.adb": address.console_port + 1,
        "avd.name": options.avd_name,
        "avd.id": options.avd_name,
        "grpc.port": address.grpc_port,
    }
    if options.grpc_token:
        entries["grpc.token"] = options.grpc_token
    return entries
