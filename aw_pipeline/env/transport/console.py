"""The emulator's text console, as `adb emu` uses it."""

import socket
from pathlib import Path
from typing import TextIO

from aw_pipeline.env.errors import DeviceError, UnsupportedError
from aw_pipeline.env.transport.discovery import LOOPBACK, console_port, is_local

_TIMEOUT_S = 10.0


class Console:
    def __init__(self, host: str, serial: str) -> None:
        # It listens on the loopback of the emulator's own computer.
        self._port = console_port(serial) if is_local(host) else None
        self._serial = serial

    def send(self, command: str) -> str:
        """Runs a one-line command and returns its output."""
        if self._port is None:
            raise self._out_of_reach()
        try:
            with (
                socket.create_connection((LOOPBACK, self._port), _TIMEOUT_S) as connection,
                connection.makefile(encoding="utf-8", errors="replace") as replies,
            ):
                if "Authentication required" in self._reply(replies):
                    token = (Path.home() / ".emulator_console_auth_token").read_text().strip()
                    connection.sendall(f"auth {token}\n".encode())
                    self._reply(replies)
                connection.sendall(f"{command}\nquit\n".encode())
                return self._reply(replies)
        except ConnectionRefusedError:
            raise self._out_of_reach() from None
        except OSError as error:
            raise DeviceError(f"Cannot use the console of {self._serial}: {error}") from None

    def _out_of_reach(self) -> UnsupportedError:
        return UnsupportedError(
            f"The console of {self._serial}, which delivers text messages, is out of reach. "
            "Run on the computer that the emulator runs on."
        )

    def _reply(self, replies: TextIO) -> str:
        output = ""
        for line in replies:
            if line.strip() == "OK":
                return output
            if line.startswith("KO"):
                raise DeviceError(f"The console of {self._serial} refused: {line.strip()}")
            output += line
        raise DeviceError(f"The console of {self._serial} hung up.")
