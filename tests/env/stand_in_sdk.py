"""An Android SDK that holds only its command-line tools, which are stand-ins."""

import json
import shlex
import sys
from pathlib import Path

_PROJECT = Path(__file__).parents[2]


def write_program(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    run = shlex.join([sys.executable, "-P", "-m", "tests.env.stand_in_tools", path.name])
    path.write_text(f'#!/bin/sh\nPYTHONPATH={shlex.quote(str(_PROJECT))} exec {run} "$@"\n')
    path.chmod(0o755)


def write_version(folder, version):
    (folder / "source.properties").write_text(f"Pkg.UserSrc=false\nPkg.Revision={version}\n")


def version_of(folder):
    return tuple(map(int, (folder / "source.properties").read_text().rpartition("=")[2].split(".")))


class StandInSdk:
    """`variables` keep the SDK, its AVDs, discovery files and the download cache in `home`."""

    def __init__(self, home):
        self.root = home / "Android SDK"
        self.avd_home = home / "avds"
        self.licence = self.root / "licenses/android-sdk-license"
        for name in ("sdkmanager", "avdmanager"):
            write_program(self.root / "cmdline-tools/latest/bin" / name)
        write_version(self.root / "cmdline-tools/latest", "23.0")
        self.licence.parent.mkdir()
        self.licence.touch()
        self.licence.with_name("android-sdk-arm-dbt-license").touch()
        self.variables = {
            "ANDROID_HOME": str(self.root),
            "ANDROID_AVD_HOME": str(self.avd_home),
            "XDG_RUNTIME_DIR": str(home),
            "XDG_CACHE_HOME": str(home / "cache"),
        }

    def calls(self, tool):
        return [call for call in self._notes() if call.get("tool") == tool]

    def end_of(self, call):
        """When the program ended in good order, or None."""
        ends = (note for note in self._notes() if "ended" in note and note["pid"] == call["pid"])
        return next((note["at"] for note in ends), None)

    def _notes(self):
        path = self.root / "calls.jsonl"
        return list(map(json.loads, path.read_text().splitlines())) if path.exists() else []
