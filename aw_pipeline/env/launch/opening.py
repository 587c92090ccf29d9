"""Starts or attaches a device, checks it, and prepares it for tasks."""

from __future__ import annotations

import contextlib
import dataclasses
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from aw_pipeline.env.controls import dialogs
from aw_pipeline.env.controls.snapshots import SNAPSHOTS
from aw_pipeline.env.errors import DeviceChoiceError, DeviceError
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.env.launch import boot
from aw_pipeline.env.launch.choice import DeviceChoice
from aw_pipeline.env.setup.procedure import SetupOptions, adopt_prepared_apps, perform_setup
from aw_pipeline.env.waits import INSTANT, PATIENT, Waits

if TYPE_CHECKING:
    from aw_pipeline.env.launch.avd_emulator import Emulator
    from aw_pipeline.env.transport.adb import Adb
    from aw_pipeline.env.transport.discovery import GrpcEndpoint


@contextlib.contextmanager
def open_device(
    device: str | DeviceChoice = "sim",
    *,
    allow_wipe: bool = False,
    adb_path: str | None = None,
    setup: SetupOptions | None = None,
    sim_faults: Sequence[str] = (),
    sim_seed: int = 0,
    waits: Waits | None = None,
    on_wait: Callable[[str], None] | None = None,
    on_progress: Callable[[str], None] | None = None,
    needed_apps: Sequence[str] | None = None,
) -> Iterator[AsyncEnv]:
    """Gives sole use of `sim`, a copy of `avd:NAME` or an adb serial. What it starts, it stops.

    With `setup`, apps are installed and set up first. While another process holds the device this
    waits, after calling `on_wait` with a line for the user; `on_progress` gets the other news.
    A device that is not an emulator is refused unless `allow_wipe` is set.

    `needed_apps` are those that tasks will use. Set-up then fails only for these and for those
    that `setup` names, and a device that was prepared elsewhere gets the snapshots that it lacks.
    """
    choice = DeviceChoice.parse(device) if isinstance(device, str) else device
    if setup:
        setup.check()
    opener = _Opener(
        allow_wipe, adb_path, waits, needed_apps, on_wait or _ignore, on_progress or _ignore
    )
    with contextlib.ExitStack() as stack:
        if choice.source == "sim":
            yield opener.simulated(stack, setup, sim_faults, sim_seed)
        elif choice.source == "avd":
            yield opener.avd_copy(stack, choice.name, setup)
        else:
            yield opener.attached(stack, choice.name, setup)


def device_kind(device: str | DeviceChoice, *, allow_wipe: bool = False) -> str:
    """The kind of device that `open_device` would give, or its refusal. Starts nothing."""
    choice = DeviceChoice.parse(device) if isinstance(device, str) else device
    if choice.source == "sim":
        return "simulator"
    if choice.source == "avd":
        from aw_pipeline.env.launch.provisioning import expected_kind

        return expected_kind(choice.name)
    adb = _find_attached(choice.name)
    boot.wait_for_boot(adb, lambda: _check_listed(adb))
    return boot.inspect(adb, allow_wipe).kind


def _ignore(line: str) -> None:
    pass


@dataclasses.dataclass(frozen=True)
class _Opener:
    allow_wipe: bool
    adb_path: str | None
    waits: Waits | None
    needed_apps: Sequence[str] | None
    on_wait: Callable[[str], None]
    on_progress: Callable[[str], None]

    def simulated(
        self,
        stack: contextlib.ExitStack,
        setup: SetupOptions | None,
        faults: Sequence[str],
        seed: int,
    ) -> AsyncEnv:
        from aw_pipeline.env.launch import simulated_phone

        started_at = time.monotonic()
        adb, endpoint = stack.enter_context(simulated_phone.running(self.adb_path, faults, seed))
        boot.wait_for_boot(adb, lambda: _check_listed(adb))
        return self._prepare(stack, adb, endpoint, started_at, setup)

    def avd_copy(
        self, stack: contextlib.ExitStack, name: str, setup: SetupOptions | None
    ) -> AsyncEnv:
        from aw_pipeline.env.launch import provisioning

        def set_up(emulator: Emulator) -> str:
            with contextlib.ExitStack() as connections:
                return self._booted(connections, emulator, setup).info.kind

        copy = provisioning.read_only_copy(
            name,
            adb_path=self.adb_path,
            set_up=set_up if setup else None,
            on_progress=self.on_progress,
            on_wait=self.on_wait,
            accept_licenses=bool(setup and setup.accept_sdk_licenses),
        )
        return self._booted(stack, stack.enter_context(copy), None)

    def attached(
        self, stack: contextlib.ExitStack, serial: str, setup: SetupOptions | None
    ) -> AsyncEnv:
        from aw_pipeline.env.launch import locks
        from aw_pipeline.env.transport import discovery

        adb = _find_attached(serial)
        stack.enter_context(locks.device_lock(adb.server.host, serial, self.on_wait))
        started_at = time.monotonic()
        boot.wait_for_boot(adb, lambda: _check_listed(adb))
        endpoint = discovery.find_grpc_endpoint(adb.server.host, serial)
        return self._prepare(stack, adb, endpoint, started_at, setup, may_fall_back=True)

    def _booted(
        self, stack: contextlib.ExitStack, emulator: Emulator, setup: SetupOptions | None
    ) -> AsyncEnv:
        endpoint = emulator.wait_for_grpc()
        boot.wait_for_boot(emulator.adb, emulator.check_alive)
        return self._prepare(stack, emulator.adb, endpoint, emulator.started_at, setup)

    def _prepare(
        self,
        stack: contextlib.ExitStack,
        adb: Adb,
        endpoint: GrpcEndpoint | None,
        started_at: float,
        setup: SetupOptions | None,
        *,
        may_fall_back: bool = False,
    ) -> AsyncEnv:
        from aw_pipeline.env.launch import connection
        from aw_pipeline.env.setup.downloads import FORWARDER_APK, Downloads
        from aw_pipeline.env.setup.installer import Installer, installed_hashes
        from aw_pipeline.env.transport import forwarder

        boot_s = time.monotonic() - started_at
        info = dataclasses.replace(boot.inspect(adb, self.allow_wipe), boot_s=boot_s)
        adb.become_root()
        adb.shell(dialogs.HIDE_AND_CLOSE)
        installer = None
        # A simulated phone that came set up has all the apps that it can have.
        if setup and not info.came_set_up:
            installer = Installer(adb, Downloads(setup.apk_source, self.on_progress))
            if not forwarder.is_installed(adb):
                installer.install(forwarder.PACKAGE, [FORWARDER_APK], "-r -t -g")
        waits = self.waits or (INSTANT if info.has_instant_ui else PATIENT)
        env = connection.connect(stack, info, adb, endpoint, waits, may_fall_back=may_fall_back)
        for fallback in env.info.fallbacks:
            self.on_progress(fallback)
        if info.came_set_up and not env.files.exists(SNAPSHOTS):
            env.apps.save_missing_snapshots()
        if setup:
            for path in setup.extra_apks:
                Installer(adb, Downloads(setup.apk_source, self.on_progress)).install_file(path)
            apps = setup.apps or None
            needed = (
                None
                if self.needed_apps is None
                else [*self.needed_apps, *setup.apps, *setup.by_hand]
            )
            perform_setup(
                env,
                apps,
                self.on_progress,
                installer=installer,
                by_hand=setup.by_hand,
                needed_apps=needed,
            )
            env.info = dataclasses.replace(env.info, apk_hashes=installed_hashes(adb))
        elif self.needed_apps and not info.came_set_up:
            adopt_prepared_apps(env, self.needed_apps, self.on_progress)
        return env


def _find_attached(serial: str) -> Adb:
    from aw_pipeline.env.transport.adb import Adb, AdbServer

    server = AdbServer.of_user()
    states = server.device_states()
    if states is None:
        raise DeviceChoiceError(
            f"No adb server answers at {server.host}:{server.port}, so {serial} cannot be "
            "reached. Start the emulator and run `adb devices`, or use --device sim."
        )
    if serial not in states:
        raise DeviceChoiceError(
            f"The adb server at {server.host}:{server.port} has no device {serial}; "
            f"it has {', '.join(states) or 'none'}. Start it, or use --device sim."
        )
    if states[serial] not in ("device", "offline"):
        raise DeviceChoiceError(f"adb lists {serial} as {states[serial]}.")
    return Adb(server, serial)


def _check_listed(adb: Adb) -> None:
    if not adb.server.wait_until_listed(adb.serial):
        raise DeviceError(f"{adb.serial} went away while it was booting.")
