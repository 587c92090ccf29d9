"""The commands that read or change the shell's own state."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from aw_pipeline.simulator.system.files_layout import absolute
from aw_pipeline.simulator.system.shell.command import COMMANDS, Call, CommandError, decode
from aw_pipeline.simulator.system.shell.expansion import field_separator
from aw_pipeline.simulator.system.shell.options import integer
from aw_pipeline.simulator.system.shell.state import Exit, FatalError, LoopJump, Return, Streams

if TYPE_CHECKING:
    from aw_pipeline.simulator.system.shell.interpreter import Interpreter

Builtin = Callable[["Interpreter", Call], int | None]

_OPTION_LETTERS = {"e": "errexit", "u": "nounset"}


def program_name(word: str) -> str | None:
    """The command that `word` names, with or without its folder."""
    name = re.sub(r"^/(system/x?)?bin/", "", word) if word.startswith("/") else word
    return name if name in COMMANDS or name in PROGRAMS else None


def _streams(call: Call) -> Streams:
    return Streams(call.stdin, call.stdout, call.stderr)


def _cd(shell: Interpreter, call: Call) -> None:
    variables = shell.state.variables
    target = call.args[0] if call.args else variables.get("HOME", "/")
    target = absolute(variables.get("OLDPWD", ".") if target == "-" else target, call.files.cwd)
    if not call.files.is_dir(target):
        raise CommandError(f"{target}: No such file or directory", 2)
    variables.update(OLDPWD=call.files.cwd, PWD=target)
    shell.state.files = call.files.as_user(call.user, target)


def _exit(shell: Interpreter, call: Call) -> None:
    status = integer(call.args[0]) & 0xFF if call.args else shell.state.status
    raise Return(status) if call.name == "return" else Exit(status)


def _jump(shell: Interpreter, call: Call) -> None:
    levels = min(integer(call.args[0]) if call.args else 1, shell.loop_depth)
    if levels > 0:
        raise LoopJump(levels, resume=call.name == "continue")


def _export(shell: Interpreter, call: Call) -> None:
    for argument in call.args:
        name, has_value, value = argument.partition("=")
        shell.state.exported.add(name)
        if has_value:
            shell.state.variables[name] = value


def _unset(shell: Interpreter, call: Call) -> None:
    for name in call.args:
        shell.state.variables.pop(name, None)


def _shift(shell: Interpreter, call: Call) -> None:
    count, arguments = integer(call.args[0]) if call.args else 1, shell.state.arguments
    if not 0 <= count < len(arguments):
        raise FatalError("shift: nothing to shift")
    shell.state.arguments = [arguments[0], *arguments[1 + count :]]


def _set(shell: Interpreter, call: Call) -> None:
    args = list(call.args)
    while args and args[0] != "--" and args[0].startswith(("-", "+")):
        sign, *letters = list(args.pop(0))
        for letter in letters:
            option = args.pop(0) if letter == "o" and args else _OPTION_LETTERS.get(letter, letter)
            if option not in ("pipefail", *_OPTION_LETTERS.values()):
                raise FatalError(f"set: {option}: unknown option")
            (shell.state.options.add if sign == "-" else shell.state.options.discard)(option)
    if args:
        shell.state.arguments = [shell.state.arguments[0], *args[args[0] == "--" :]]


def _read(shell: Interpreter, call: Call) -> int:
    names = [argument for argument in call.args if argument != "-r"] or ["REPLY"]
    if unknown := [name for name in names if not name.isidentifier()]:
        raise CommandError(f"{unknown[0]}: unknown option", 2)
    line = shell.read_line(_streams(call))
    rest = line.removesuffix("\n")
    if "-r" not in call.args:
        rest = re.sub(r"\\(.)", r"\1", rest)
    separators = shell.state.variables.get("IFS", " \t\n")
    rest = rest.strip("".join(filter(str.isspace, separators)))
    for name in names[:-1]:
        value, _, rest = [*field_separator(shell.state).split(rest, 1), "", ""][:3]
        shell.state.variables[name] = value
    shell.state.variables[names[-1]] = rest
    return int(not line.endswith("\n"))


def _eval(shell: Interpreter, call: Call) -> int:
    return shell.run_script(" ".join(call.args), _streams(call))


def _source(shell: Interpreter, call: Call) -> int:
    if not call.args:
        raise CommandError("missing argument")
    try:
        return shell.run_script(decode(call.files.read_bytes(call.args[0])), _streams(call))
    except Return as stop:
        return stop.status


def _exec(shell: Interpreter, call: Call) -> None:
    if not call.args:
        raise CommandError("redirecting the shell itself is not simulated")
    raise Exit(call.spawn(call.args, call.user))


def _command(shell: Interpreter, call: Call) -> int:
    if call.args[:1] != ["-v"]:
        return call.spawn(call.args, call.user) if call.args else 0
    for name in call.args[1:]:
        if name in BUILTINS or name in shell.state.functions:
            call.print(name)
        elif program := program_name(name):
            call.print(_program_path(program))
        else:
            return 1
    return 0


def _which(shell: Interpreter, call: Call) -> int:
    programs = [program_name(name) for name in call.args]
    for program in filter(None, programs):
        call.print(_program_path(program))
    return int(not programs or None in programs)


def _program_path(name: str) -> str:
    return f"/system/{'xbin' if name == 'su' else 'bin'}/{name}"


def _sh(shell: Interpreter, call: Call) -> int:
    if not call.args:
        return shell.run_stdin(_streams(call))
    if call.args[0] != "-c":
        shell.state.arguments = call.args
        return _source(shell, call)
    if len(call.args) < 2:
        raise CommandError("-c: requires an argument")
    shell.state.arguments = call.args[2:] or ["sh"]
    return shell.run_script(call.args[1], _streams(call))


def _env(shell: Interpreter, call: Call) -> int:
    args = list(call.args)
    while args and "=" in args[0]:
        name, _, value = args.pop(0).partition("=")
        shell.state.variables[name] = value
        shell.state.exported.add(name)
    if args:
        return call.spawn(args, call.user)
    call.write("".join(f"{name}={value}\n" for name, value in shell.state.variables.items()))
    return 0


BUILTINS: dict[str, Builtin] = {
    ".": _source,
    ":": lambda shell, call: 0,
    "break": _jump,
    "cd": _cd,
    "command": _command,
    "continue": _jump,
    "eval": _eval,
    "exec": _exec,
    "exit": _exit,
    "export": _export,
    "read": _read,
    "return": _exit,
    "set": _set,
    "shift": _shift,
    "source": _source,
    "unset": _unset,
    "wait": lambda shell, call: 0,  # a job has ended before the next command starts
}
# Separate programs on Android: each gets a fresh shell that holds the exported variables.
PROGRAMS: dict[str, Builtin] = {"env": _env, "sh": _sh, "which": _which}
