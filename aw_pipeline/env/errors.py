"""What can go wrong with a device, split by whose fault it is."""


class DeviceError(RuntimeError):
    """The device, or the connection to it, failed. Never the agent's fault."""


class ConnectionLostError(DeviceError):
    """adb lost the device. The request may or may not have been carried out."""


class ShellError(DeviceError):
    """A shell command exited with a non-zero status."""

    def __init__(self, command: str, exit_code: int, output: str) -> None:
        super().__init__(f"`{command[:200]}` exited with {exit_code}: {output.strip()[:300]}")
        self.command = command
        self.exit_code = exit_code
        self.output = output


class UnsupportedError(DeviceError):
    """The way that this device is reached cannot do that. Trying again is of no use."""


class ActionError(ValueError):
    """An action is invalid, or cannot be carried out on this screen. It costs the agent a step."""


class DeviceChoiceError(ValueError):
    """The user named a device that cannot be used. Found before anything on it changes."""


class SetupError(DeviceError, DeviceChoiceError):
    """An app could not be set up on a healthy device. Another try would end the same way."""
