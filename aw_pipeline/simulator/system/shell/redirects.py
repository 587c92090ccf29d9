"""Points a command's streams at files, at each other, or at a here-document."""

import io

from aw_pipeline.simulator.system.shell.command import Writer, encode
from aw_pipeline.simulator.system.shell.expansion import Expander
from aw_pipeline.simulator.system.shell.lexer import Redirect
from aw_pipeline.simulator.system.shell.state import Budget, State, Streams

NULL_DEVICE = "/dev/null"


class RedirectError(Exception):
    """The command is not run, and its status is 1."""


def _discard(data: bytes) -> None:
    del data


def redirected(
    streams: Streams, redirects: list[Redirect], expander: Expander, state: State, budget: Budget
) -> Streams:
    if not redirects:
        return streams
    stdin, writers = streams.stdin, {"1": streams.stdout, "2": streams.stderr}
    for redirect in redirects:
        target, descriptor = expander.string(redirect.target), str(redirect.descriptor)
        if redirect.operator.startswith("<"):
            stdin = io.BytesIO(_input(redirect.operator, target, state))
        elif target == NULL_DEVICE or (redirect.operator, target) == (">&", "-"):
            writers[descriptor] = _discard
        elif redirect.operator == ">&":
            if target not in writers:
                raise RedirectError(f">&{target} : bad file descriptor")
            writers[descriptor] = writers[target]
        elif target in ("/dev/stdout", "/dev/stderr"):
            writers[descriptor] = writers["1" if target == "/dev/stdout" else "2"]
        else:
            writer = _file_writer(target, state, append=redirect.operator == ">>")
            writers[descriptor] = budget.metered(writer)
    return Streams(stdin, writers["1"], writers["2"])


def _input(operator: str, target: str, state: State) -> bytes:
    if operator.startswith("<<"):
        return encode(target + "\n" * (operator == "<<<"))
    if target == NULL_DEVICE or (operator, target) == ("<&", "-"):
        return b""
    if operator == "<&":
        raise RedirectError(f"<&{target} : bad file descriptor")
    try:
        return state.files.read_bytes(target)
    except OSError as error:
        raise RedirectError(f"can't open {target}: {error.strerror}") from None


def _file_writer(path: str, state: State, *, append: bool) -> Writer:
    try:
        state.files.write_bytes(path, b"", append=append)
    except OSError as error:
        raise RedirectError(f"can't create {path}: {error.strerror}") from None
    files = state.files

    def write(data: bytes) -> None:
        if files.is_file(path):  # what is written to a deleted file is lost, without an error
            files.write_bytes(path, data, append=True)

    return write
