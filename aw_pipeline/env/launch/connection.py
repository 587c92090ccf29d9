"""Connects to a booted device by the best means that reach it."""

import contextlib
import dataclasses

from aw_pipeline.env.controls.observer import Observer
from aw_pipeline.env.device_info import DeviceInfo
from aw_pipeline.env.errors import DeviceChoiceError, DeviceError
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.env.setup.installer import installed_hashes
from aw_pipeline.env.transport import forwarder as forwarder_app
from aw_pipeline.env.transport.adb import Adb
from aw_pipeline.env.transport.console import Console
from aw_pipeline.env.transport.discovery import GrpcEndpoint, is_local
from aw_pipeline.env.transport.emulator_grpc import EmulatorGrpc
from aw_pipeline.env.transport.forwarder import Forwarder
from aw_pipeline.env.transport.screencap import Screencap
from aw_pipeline.env.transport.uiautomator import UiAutomator
from aw_pipeline.env.waits import Waits


def connect(
    stack: contextlib.ExitStack,
    info: DeviceInfo,
    adb: Adb,
    endpoint: GrpcEndpoint | None,
    waits: Waits,
    *,
    may_fall_back: bool,
) -> AsyncEnv:
    """`env.info` says what fell back, and why. A device that we started must not need to."""
    fallbacks = []
    emulator: EmulatorGrpc | Screencap
    try:
        emulator = _reach_grpc(stack, endpoint)
    except DeviceError as error:
        if not may_fall_back:
            raise
        emulator = Screencap(adb)
        info = dataclasses.replace(info, screenshot_source="screencap")
        fallbacks.append(f"{adb.serial} uses screencap, and types ASCII only. {error}")

    trees: Forwarder | UiAutomator
    try:
        trees = _reach_forwarder(stack, info, adb, emulator, waits)
    except (DeviceError, DeviceChoiceError) as error:
        if not may_fall_back:
            raise
        trees = UiAutomator(adb)
        info = dataclasses.replace(info, ui_tree_source="uiautomator")
        fallbacks.append(f"{adb.serial} uses uiautomator, so some tasks are skipped. {error}")
        waits = dataclasses.replace(waits, quiet_s=0.0)  # each dump waits for a still screen

    info = dataclasses.replace(info, fallbacks=tuple(fallbacks), apk_hashes=installed_hashes(adb))
    return AsyncEnv(info, adb, emulator, Console(adb.server.host, adb.serial), trees, waits)


def _reach_grpc(stack: contextlib.ExitStack, endpoint: GrpcEndpoint | None) -> EmulatorGrpc:
    if endpoint is None:
        raise DeviceError("It has no gRPC port; start an emulator with -grpc PORT.")
    emulator = stack.enter_context(contextlib.closing(EmulatorGrpc(endpoint)))
    emulator.is_booted()
    return emulator


def _reach_forwarder(
    stack: contextlib.ExitStack,
    info: DeviceInfo,
    adb: Adb,
    emulator: EmulatorGrpc | Screencap,
    waits: Waits,
) -> Forwarder:
    if info.kind == "physical" or not is_local(adb.server.host):
        raise DeviceError("The forwarder reaches only the computer that its emulator runs on.")
    if not forwarder_app.is_installed(adb):
        raise DeviceChoiceError(
            f"{info.avd_name or adb.serial} lacks the accessibility forwarder. "
            "Run once with --perform_emulator_setup."
        )
    with contextlib.ExitStack() as attempt:
        forwarder = attempt.enter_context(contextlib.closing(Forwarder(adb)))
        Observer(adb, emulator, forwarder, waits).wait_for_first_tree()
        stack.push(attempt.pop_all())
    return forwarder
