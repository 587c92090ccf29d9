"""An Android Virtual Device on disk: finding it, creating it, and checking it."""

import dataclasses
import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from aw_pipeline.env.device_constants import API_LEVEL
from aw_pipeline.env.errors import DeviceChoiceError, DeviceError
from aw_pipeline.env.launch.sdk import Sdk, last_lines, require_disk_space, system_image
from aw_pipeline.env.transport import discovery

_NAME = re.compile(r"[A-Za-z0-9_][A-Za-z0-9._-]*")
_CREATE_GB = 8
_DATA_SIZE_KEY = "disk.dataPartition.size"
# Ample for the 24 apps. With avdmanager's own 10 GB, the first boot would want 12 GB free.
_DATA_SIZE = "6G"
_GB_PER_UNIT = {"": 2**-30, "K": 2**-20, "M": 2**-10, "G": 1, "T": 2**10}
_EMULATOR_LOCKS = ("hardware-qemu.ini.lock", "multiinstance.lock", "snapshot.lock.lock")


def avd_homes() -> list[Path]:
    """The folders that may hold AVDs. A new AVD goes in the first."""
    places = (
        ("ANDROID_AVD_HOME", ""),
        ("ANDROID_USER_HOME", "avd"),
        ("ANDROID_EMULATOR_HOME", "avd"),
        ("ANDROID_SDK_HOME", ".android/avd"),
        ("HOME", ".android/avd"),
        ("XDG_CONFIG_HOME", ".android/avd"),  # avdmanager may use it; the emulator never looks
    )
    homes = [Path(os.environ[key], below) for key, below in places if os.environ.get(key)]
    return [Path(os.path.expanduser(home)).absolute() for home in homes or [Path("~/.android/avd")]]


@dataclasses.dataclass(frozen=True)
class Avd:
    name: str
    home: Path

    @classmethod
    def named(cls, name: str) -> "Avd":
        """The AVD of that name, which need not exist yet."""
        if not _NAME.fullmatch(name):
            raise DeviceChoiceError(f"An AVD's name has letters, digits and ._- only: {name!r}.")
        candidates = [cls(name, home) for home in avd_homes()]
        return next((avd for avd in candidates if avd.exists()), candidates[0])

    @property
    def folder(self) -> Path:
        stated = Path(discovery.read_ini(self.home / f"{self.name}.ini").get("path", ""))
        return stated if (stated / "config.ini").exists() else self.home / f"{self.name}.avd"

    @property
    def variables(self) -> dict[str, str]:
        return {"ANDROID_AVD_HOME": str(self.home)}

    def exists(self) -> bool:
        return (self.home / f"{self.name}.ini").exists()

    def has_image(self, sdk: Sdk) -> bool:
        return self.exists() and (sdk.root / self._image()).is_dir()

    def check(self) -> None:
        """Refuses an existing AVD that has the wrong system image."""
        if not self.exists():
            return
        image = self._image()
        if not {f"android-{API_LEVEL}", "google_apis"} <= set(re.split(r"[/\\]", image)):
            raise DeviceChoiceError(
                f"The AVD {self.name} uses {image or 'no system image'}; AndroidWorld needs "
                f"{system_image()}. Play Store images give no root access, and the others lack "
                "Google's apps. Name an AVD that does not exist yet, and it is created."
            )

    def first_boot_gb(self) -> float:
        """The free space that the emulator demands before it creates the data partition."""
        stated = discovery.read_ini(self.folder / "config.ini").get(_DATA_SIZE_KEY, "")
        size = re.fullmatch(r"(\d+) ?([KMGT]?)B?", stated.upper())
        if size is None or (self.folder / "userdata-qemu.img").exists():
            return 0.0
        return 1.2 * int(size[1]) * _GB_PER_UNIT[size[2]]

    def create_if_missing(
        self, sdk: Sdk, on_progress: Callable[[str], None], *, accept_licenses: bool = False
    ) -> None:
        with_image = not self.has_image(sdk)
        sdk.install_missing(on_progress, with_image=with_image, accept_licenses=accept_licenses)
        if self.exists():
            return
        require_disk_space(self.home, _CREATE_GB, "a new AVD")
        on_progress(f"Creating the AVD {self.name} in {self.home}.")
        self.home.mkdir(parents=True, exist_ok=True)
        create = [str(sdk.tool("avdmanager")), "create", "avd", "--name", self.name]
        create += ["--device", "pixel_6", "--package", system_image()]
        exit_code, output = sdk.run(create, 300, self.variables)
        if exit_code or not self.exists():
            raise DeviceError(f"avdmanager did not create {self.name}: {last_lines(output)}")
        config = discovery.read_ini(self.folder / "config.ini") | {_DATA_SIZE_KEY: _DATA_SIZE}
        lines = (f"{key}={value}\n" for key, value in config.items() if key)
        (self.folder / "config.ini").write_text("".join(lines), encoding="utf-8")

    def running_copies(self) -> list[dict[str, str]]:
        """What each running emulator of this AVD advertises."""
        return [
            keys
            for keys in discovery.advertisements()
            if keys.get("avd.id", keys.get("avd.name")) == self.name
        ]

    def remove_stale_locks(self) -> None:
        """A killed emulator leaves lock files, which keep the next one from starting."""
        if self._lock_owner_lives():
            return
        # The first lock file holds its owner's process id. Running copies may share the rest.
        stale = _EMULATOR_LOCKS[:1] if self.running_copies() else _EMULATOR_LOCKS
        for path in (self.folder / name for name in stale):
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)

    def _lock_owner_lives(self) -> bool:
        try:
            digits = re.match(rb"\d+", (self.folder / _EMULATOR_LOCKS[0]).read_bytes())
        except OSError:
            return False
        return digits is not None and discovery.is_running(int(digits[0]))

    def _image(self) -> str:
        return discovery.read_ini(self.folder / "config.ini").get("image.sysdir.1", "")
