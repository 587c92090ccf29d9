"""Debian's mksh and toybox in place of a phone's shell, with the phone's paths in one folder."""

import os
import re
import shlex
import shutil
import subprocess

from aw_pipeline.env.transport.adb import Adb, ShellResult

# The only programs on its PATH. `date` is not among them, since it would set this computer's clock.
PROGRAMS = ("cat", "chmod", "chown", "cp", "find", "grep", "head", "ls", "md5sum", "mkdir", "mv")
PROGRAMS += ("printf", "rm", "stat", "touch")
# These need Android, and do nothing here.
SERVICES = ("am", "appops", "chcon", "cmd", "content", "pm", "restorecon")
_PHONE_PATH = re.compile(r"""(?<![^\s'"<>])/(?=(?:data|sdcard|storage)\b)""")
_ANY_PATH = re.compile(r"""(?<![^\s'"<>=;&|(])/[^\s'";]*""")


class HostShell:
    """Has the methods of `Adb` that files and snapshots use."""

    serial = "mksh"
    shell = Adb.shell

    def __init__(self, folder):
        self.root, self._programs = folder / "root", folder / "bin"
        assert shlex.quote(str(self.root)) == str(self.root)
        (self.root / "storage/emulated/0").mkdir(parents=True)
        (self.root / "sdcard").symlink_to("storage/emulated/0")
        self._programs.mkdir()
        for name in PROGRAMS:
            (self._programs / name).symlink_to(shutil.which("toybox"))
        for name in SERVICES:
            (self._programs / name).symlink_to(shutil.which("true"))
        self.commands = []

    def run(self, command, timeout_s=30):
        self.commands.append(command)
        done = subprocess.run(
            [shutil.which("mksh"), "-c", self.confined(command)],
            cwd=self.root,
            env={"PATH": str(self._programs), "TZ": "UTC", "LC_ALL": "C.UTF-8"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=timeout_s,
        )
        outputs = (text.decode().replace(str(self.root), "") for text in (done.stdout, done.stderr))
        return ShellResult(done.returncode, *outputs)

    def confined(self, command):
        """The command with its paths moved into the folder. Refuses one that has any other."""
        moved = _PHONE_PATH.sub(f"{self.root}/", command)
        outside = [
            path
            for path in _ANY_PATH.findall(moved)
            if not path.startswith(f"{self.root}/") and path != "/dev/null"
        ]
        if outside or ".." in moved:
            raise ValueError(f"This command could leave the folder: {command}")
        return moved

    def push_many(self, files, mtime):
        for path, data in files.items():
            file = self.root / path.lstrip("/")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)
            os.utime(file, (mtime, mtime))
