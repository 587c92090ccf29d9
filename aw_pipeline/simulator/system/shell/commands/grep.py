"""`grep`, and the translation of POSIX regular expressions that it shares with `sed`."""

import itertools
import posixpath
import re
from collections.abc import Iterator

from aw_pipeline.simulator.system.shell.command import Call, CommandError, command, decode
from aw_pipeline.simulator.system.shell.options import Options, inputs, integer, split_lines
from aw_pipeline.simulator.system.shell.patterns import bracket_members

_PIECE = re.compile(r"\\.|\[\^?+\]?+(?:\[:\w+:\]|[^\]])*+\]|.", re.DOTALL)
_ERROR = 2


def python_regex(pattern: str, *, extended: bool) -> str:
    pieces: list[str] = []
    for piece, following in itertools.pairwise([*_PIECE.findall(pattern), ""]):
        char, escaped = piece[-1], len(piece) == 2
        at_start = not pieces or pieces[-1] in ("(", "|", "^")
        if len(piece) > 2:
            negated = piece[1] == "^"
            members = piece[1 + negated : -1].replace("\\t", "\t").replace("\\", "\\\\")
            pieces.append(f"[{'^' * negated}{bracket_members(members)}]")
        elif char in "(){}|+?":
            pieces.append(char if escaped != extended else "\\" + char)
        elif escaped and char in "<>":
            pieces.append(r"\b")
        elif escaped:
            pieces.append(piece if char in "bBsSwWnrt123456789" else re.escape(char))
        else:
            # Where these three have no use, they stand for themselves.
            is_literal = {
                "*": at_start,
                "^": not (extended or at_start),
                "$": not (extended or following in ("", "\\)", "\\|")),
            }.get(char)
            pieces.append("\\" + char if is_literal else char)
    return "".join(pieces)


def compile_regex(expression: str, *, ignore_case: bool, error_code: int = 1) -> re.Pattern[str]:
    try:
        return re.compile(expression, re.IGNORECASE if ignore_case else 0)
    except (re.error, OverflowError) as error:
        raise CommandError(f"bad regex: {error}", error_code) from None


@command("grep", "egrep", "fgrep", locked=False)
def grep(call: Call) -> int:
    options = Options(call, "aEFHhILlcinoqRrsvwxe:m:A:B:C:", error_code=_ERROR)
    paths = list(options.operands)
    if "e" not in options and not paths:
        raise CommandError("no REGEX", _ERROR)
    expression = _expression(call.name, options, options.every("e") or [paths.pop(0)])
    recursive = options.any_of("rR")
    labelled = "h" not in options and ("H" in options or recursive or len(paths) > 1)
    if recursive:
        paths = [file for path in paths or ["."] for file in _files_below(call, path)]
    if "s" in options:
        call.stderr = lambda data: None
    found = False
    for path, data in inputs(call, paths) if paths or not recursive else []:
        name = "(standard input)" if path == "-" else path
        lines = split_lines(decode(data))
        hits = [
            n for n, line in enumerate(lines) if bool(expression.search(line)) != ("v" in options)
        ]
        hits = hits[: integer(options["m"], _ERROR)] if "m" in options else hits
        is_binary = b"\0" in data[:256] and "a" not in options
        if is_binary and "I" in options:
            continue
        found |= bool(hits)
        if "q" in options:
            continue
        if options.any_of("lL"):
            call.write(f"{name}\n" * (bool(hits) == ("l" in options)))
        elif "c" in options:
            call.print(f"{name}:" * labelled + str(len(hits)))
        elif is_binary and hits:
            call.print(f"Binary file {name} matches")
        else:
            call.write("".join(_report(lines, hits, name * labelled, expression, options)))
    return _ERROR if call.failed and not (found and "q" in options) else int(not found)


def _expression(name: str, options: Options, patterns: list[str]) -> re.Pattern[str]:
    patterns = [line for pattern in patterns for line in pattern.split("\n")]
    if "F" in options or name == "fgrep":
        choices = [re.escape(pattern) for pattern in patterns]
    else:
        choices = [python_regex(p, extended="E" in options or name == "egrep") for p in patterns]
    frame = "^(?:{})$" if "x" in options else r"(?<!\w)(?:{})(?!\w)" if "w" in options else "{}"
    expression = frame.format("|".join(choices))
    return compile_regex(expression, ignore_case="i" in options, error_code=_ERROR)


def _files_below(call: Call, path: str) -> Iterator[str]:
    if not call.files.is_dir(path):
        yield path
        return
    with call.reporting(path):
        for name in call.files.list(path):
            yield from _files_below(call, posixpath.join(path, name))


def _report(
    lines: list[str], hits: list[int], label: str, expression: re.Pattern[str], options: Options
) -> Iterator[str]:
    before, after = (integer(options.get(side, options.get("C", "0")), _ERROR) for side in "BA")
    matching, shown = set(hits), 0
    for hit in hits:
        first = max(hit - before, shown)
        if (before or after) and 0 < shown < first:
            yield "--\n"
        shown = min(hit + after + 1, len(lines))
        for index in range(first, shown):
            mark = ":" if index in matching else "-"
            prefix = f"{label}{mark}" * bool(label) + f"{index + 1}{mark}" * ("n" in options)
            if "o" in options:
                yield from (f"{prefix}{m[0]}\n" for m in expression.finditer(lines[index]) if m[0])
            else:
                yield f"{prefix}{lines[index]}\n"
