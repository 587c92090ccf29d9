"""The Android SDK on this computer: finding it, and installing what an emulator needs."""

import dataclasses
import os
import platform
import re
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from aw_pipeline.env.device_constants import API_LEVEL
from aw_pipeline.env.errors import DeviceChoiceError, DeviceError
from aw_pipeline.env.launch.guarded_process import GuardedProcess
from aw_pipeline.env.transport.discovery import read_ini

_USUAL_PLACES = ("~/Library/Android/sdk", "~/Android/Sdk", "/opt/android-sdk")
_INSTALL_TIMEOUT_S = 3000.0
_INSTALL_GB = 8
_TERMS = "https://developer.android.com/studio/terms"
_LICENCE_NOTICE = re.compile(r"^.*\b(?:licen[cs]e|terms)\b.*$", re.IGNORECASE | re.MULTILINE)


def host_abi() -> str:
    """The emulator runs only images of the host's own architecture."""
    # An Intel build of Python on Apple silicon reports x86_64, but not in the kernel's version.
    is_arm = platform.machine().lower() in ("arm64", "aarch64") or "_ARM64_" in platform.version()
    return "arm64-v8a" if is_arm else "x86_64"


def system_image() -> str:
    """Play Store images give no root access, and images without Google APIs lack apps."""
    return f"system-images;android-{API_LEVEL};google_apis;{host_abi()}"


def require_disk_space(folder: Path, gigabytes: float, purpose: str) -> float:
    """Returns the gigabytes that are free."""
    existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if (free := shutil.disk_usage(existing).free / 2**30) < gigabytes:
        raise DeviceChoiceError(
            f"The disk of {folder} has {free:.1f} GB free, and {purpose} needs {gigabytes:.3g} GB."
        )
    return free


@dataclasses.dataclass(frozen=True)
class Sdk:
    root: Path

    @classmethod
    def find(cls) -> "Sdk":
        for variable in ("ANDROID_HOME", "ANDROID_SDK_ROOT"):
            if named := os.environ.get(variable, "").strip():
                if not (root := Path(os.path.expanduser(named))).is_dir():
                    raise DeviceChoiceError(f"${variable} is {named}, which is not a folder.")
                return cls(root.absolute())
        roots = [Path(place).expanduser() for place in _USUAL_PLACES]
        if sdkmanager := shutil.which("sdkmanager"):
            tools = (up for up in Path(sdkmanager).resolve().parents if up.name == "cmdline-tools")
            roots += [folder.parent for folder in tools]
        for root in roots:
            if root.is_dir():
                return cls(root)
        raise DeviceChoiceError(
            "No Android SDK was found. Install Android Studio or Android's command-line tools, "
            "and set $ANDROID_HOME to the SDK's folder."
        )

    @property
    def emulator(self) -> Path:
        return self.root / "emulator/emulator"

    @property
    def adb(self) -> Path:
        return self.root / "platform-tools/adb"

    @property
    def variables(self) -> dict[str, str]:
        """The tools refuse to run if these two disagree."""
        return {"ANDROID_HOME": str(self.root), "ANDROID_SDK_ROOT": str(self.root)}

    def missing_packages(self, *, with_image: bool = True) -> list[str]:
        image_folder = self.root.joinpath(*system_image().split(";"))
        present = {
            "emulator": self.emulator.exists(),
            "platform-tools": self.adb.exists(),
            # The emulator takes a folder without `platforms` for no SDK at all.
            f"platforms;android-{API_LEVEL}": (self.root / "platforms").is_dir(),
            system_image(): not with_image or (image_folder / "system.img").exists(),
        }
        return [package for package, is_present in present.items() if not is_present]

    def emulator_version(self) -> tuple[int, ...]:
        revision = read_ini(self.emulator.with_name("source.properties")).get("Pkg.Revision", "")
        return tuple(map(int, re.findall(r"\d+", revision)))

    def install_missing(
        self, on_progress: Callable[[str], None], *, with_image: bool, accept_licenses: bool = False
    ) -> None:
        if not (missing := self.missing_packages(with_image=with_image)):
            return
        sdkmanager = [str(self.tool("sdkmanager")), f"--sdk_root={self.root}"]
        not_accepted = DeviceChoiceError(
            f"The licence of {', '.join(missing)} has not been accepted. Read and accept it with "
            f"`{shlex.join([*sdkmanager, '--licenses'])}`, or read {_TERMS} and pass "
            "--accept_sdk_licenses with --perform_emulator_setup."
        )
        # Checked here, because from version 23 sdkmanager accepts licences without asking.
        if not (accept_licenses or self._has_licences(missing)):
            raise not_accepted
        require_disk_space(self.root, _INSTALL_GB if with_image else 2, "the Android SDK")
        on_progress(f"Installing {', '.join(missing)} in {self.root}.")
        command = [*sdkmanager, "--install", *missing]
        _, output = self.run(command, _INSTALL_TIMEOUT_S, answer="yes" if accept_licenses else "no")
        # sdkmanager exits with 0 after skipping a package.
        if missing := self.missing_packages(with_image=with_image):
            if "not accepted" in output or "not been accepted" in output:
                raise not_accepted
            raise DeviceError(
                f"sdkmanager did not install {', '.join(missing)}: {last_lines(output)}"
            )
        for notice in _LICENCE_NOTICE.findall(output)[:3]:
            on_progress(f"sdkmanager: {notice.strip()[:300]}")

    def _has_licences(self, packages: Sequence[str]) -> bool:
        names = ["android-sdk-license"]
        if any("arm64" in package for package in packages):
            names.append("android-sdk-arm-dbt-license")
        return all((self.root / "licenses" / name).exists() for name in names)

    def acceleration_problem(self) -> str | None:
        exit_code, output = self.run([str(self.emulator), "-accel-check"], 60)
        return (" ".join(output.split()) or f"exit status {exit_code}") if exit_code else None

    def tool(self, name: str) -> Path:
        folder = self.root / "cmdline-tools"
        found = [folder / "latest/bin" / name, *sorted(folder.glob(f"*/bin/{name}"), reverse=True)]
        if program := next(filter(Path.exists, found), None):
            return program
        raise DeviceChoiceError(
            f"The SDK in {self.root} has no {name}. In Android Studio's SDK Manager, install "
            f'"Android SDK Command-line Tools", or unpack them as {folder / "latest"}.'
        )

    def run(
        self,
        command: Sequence[str],
        timeout_s: float,
        variables: Mapping[str, str] = {},
        answer: str = "no",
    ) -> tuple[int, str]:
        """Runs one of the SDK's programs, and gives `answer` to whatever it asks."""
        with tempfile.TemporaryFile() as answers, tempfile.TemporaryFile() as output:
            answers.write(f"{answer}\n".encode() * 20)
            answers.seek(0)
            try:
                tool = GuardedProcess(
                    command,
                    grace_s=2,
                    stdin=answers,
                    stdout=output,
                    stderr=output,
                    env={**os.environ, **self.variables, **variables},
                )
            except OSError as error:
                raise DeviceChoiceError(f"Cannot run {command[0]}: {error.strerror}.") from None
            try:
                exit_code = tool.process.wait(timeout_s)
            except subprocess.TimeoutExpired:
                raise DeviceError(f"{command[0]} did not end within {timeout_s:.0f} s.") from None
            finally:
                tool.stop()
            output.seek(0)
            return exit_code, output.read().decode(errors="replace")


def last_lines(output: str) -> str:
    """The end of a program's output, on one line: its error lines, if it has any."""
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    errors = [line for line in lines if line.upper().startswith(("ERROR", "FATAL", "PANIC"))]
    return " ".join((errors or lines)[-3:])[-600:] or "it printed nothing"
