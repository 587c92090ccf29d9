"""An agent for the Say tasks that misbehaves as told: `{"B": "raise"}` raises in SayB.

It gives the right answer first, and misbehaves in its second step.
"""

import asyncio
import contextlib
import os
import subprocess
import time
from pathlib import Path

import psutil

from aw_pipeline.agents import Agent
from aw_pipeline.env import JSONAction


class Unprintable(Exception):
    def __str__(self):
        raise RuntimeError


class Puppet(Agent):
    def configure(self, settings):
        self.settings = settings

    def act(self, observation):
        letter, _, number = observation.goal.split()
        self.letter = letter[0]
        self.report(cost_usd=self.settings.get("cost"))
        if observation.step == 0:
            is_wrong = self.letter in os.environ.get("SAMPLE_WRONG", "")
            return JSONAction("answer", text="no idea" if is_wrong else number)
        behaviour = self.settings.get(self.letter)
        if behaviour and (action := getattr(self, f"do_{behaviour}")()):
            return action
        return JSONAction("status", goal_status="complete")

    def do_raise(self):
        raise KeyError(f"oops with {os.environ.get('OPENAI_API_KEY')}")

    def do_cancel(self):
        raise asyncio.CancelledError

    def do_raise_unprintable(self):
        raise Unprintable

    def do_print(self):
        for _ in range(3000):
            print(f"thinking with {os.environ.get('OPENAI_API_KEY')}")

    def do_exit(self):
        os._exit(7)

    def do_hang_for_good(self):
        while True:
            with contextlib.suppress(BaseException):
                time.sleep(60)

    def do_kill_phone_once(self):
        if self._is_first_time():
            # Its guardian is this worker's child, even where the phone is the fork server's.
            lines = (child.cmdline() for child in psutil.Process().children())
            (folder,) = (line[-1] for line in lines if "aw-phone-" in line[-1])
            (shared,) = Path(folder).glob("screen")
            for other in psutil.Process().parent().children(recursive=True):
                with contextlib.suppress(psutil.Error):
                    has_it = any(one.path == str(shared) for one in other.open_files())
                    if has_it and other.pid != os.getpid():
                        other.terminate()
                        other.wait(60)
            return JSONAction("navigate_home")
        return None

    def do_kill_emulator_once(self):
        """As a crash does, this leaves the AVD's lock file behind."""
        if self._is_first_time():
            (emulator,) = (c for c in psutil.Process().children() if "-avd" in c.cmdline())
            (avd,) = Path(os.environ["ANDROID_AVD_HOME"]).glob("*.avd")
            (avd / "hardware-qemu.ini.lock").write_text(f"{emulator.pid}\0")
            emulator.kill()
            emulator.wait(60)
            return JSONAction("navigate_home")
        return None

    def do_stall_once(self):
        """Holds the run in mid-episode, with a child process."""
        if self._is_first_time():
            subprocess.Popen(["sleep", "600"])
            (self._folder / "stalled").touch()
            time.sleep(600)

    def do_stall_when_told(self):
        if (self._folder / "stall").exists():
            (self._folder / "stall").rename(self._folder / "stalled")
            time.sleep(600)

    @property
    def _folder(self):
        return Path(os.environ["SAMPLE_FOLDER"])

    def _is_first_time(self):
        marker = self._folder / f"seen-{self.letter}"
        is_first = not marker.exists()
        marker.touch()
        return is_first
