"""The everyday part of `sed`: addresses, and the commands `s`, `p`, `d`, `q` and `=`."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from aw_pipeline.simulator.system.shell.command import Call, CommandError, command, decode
from aw_pipeline.simulator.system.shell.commands.grep import compile_regex, python_regex
from aw_pipeline.simulator.system.shell.options import Options, inputs, split_lines

_ADDRESS = r"[0-9]{1,9}|\$|/(?:\\.|[^/\\])*/"
_INSTRUCTION = re.compile(
    rf"(?:(?P<first>{_ADDRESS})(?:,(?P<last>{_ADDRESS}))?)?\s*(?P<negated>!?)\s*"
    r"(?:(?P<action>[pdq=])|s(?P<mark>[^\\\n])"
    r"(?P<old>(?:\\.|(?!(?P=mark))[^\\])*)(?P=mark)(?P<new>(?:\\.|(?!(?P=mark))[^\\])*)(?P=mark)"
    r"(?P<flags>[gpiI0-9]{0,6}))[ \t]*(?:[;\n][;\s]*|$)",
    re.DOTALL,
)

_Address = Callable[[int, str, bool], bool]  # of the line's number and text, and if it is the last


@dataclass
class _Instruction:
    parts: re.Match[str]
    first: _Address | None
    last: _Address | None
    old: re.Pattern[str] | None
    in_range: bool = False

    def selects(self, number: int, line: str, is_last: bool) -> bool:
        selected = self.in_range or self.first is None or self.first(number, line, is_last)
        if selected and self.last:
            # A pattern ends a range no sooner than on the line after its start.
            may_end = self.in_range or not self.parts["last"].startswith("/")
            self.in_range = not (may_end and self.last(number, line, is_last))
        return selected != bool(self.parts["negated"])

    def substitute(self, old: re.Pattern[str], line: str) -> tuple[str, bool]:
        """The changed line, and whether there was anything to change."""
        flags = self.parts["flags"]
        nth, seen, last_end = int(re.sub(r"\D", "", flags) or 1), 0, -1

        def replacement(found: re.Match[str]) -> str:
            nonlocal seen, last_end
            if found.end() == last_end:  # only Python finds an empty match right after another
                return ""
            seen, last_end = seen + 1, found.end()
            wanted = seen == nth or (seen > nth and "g" in flags)
            return _filled(self.parts["new"], found) if wanted else found[0]

        return old.sub(replacement, line), seen >= nth


@command("sed", locked=False)
def sed(call: Call) -> None:
    options = Options(call, "nErie:")
    paths = list(options.operands)
    if "e" not in options and not paths:
        raise CommandError("no pattern")
    source = "\n".join(options.every("e") or [paths.pop(0)])
    extended, quiet = options.any_of("Er"), "n" in options
    if "i" in options:
        if not paths:
            raise CommandError("-i on stdin")
        for path, data in inputs(call, paths):
            call.files.write_text(path, _edited(decode(data), _parse(source, extended), quiet))
    else:
        script = _parse(source, extended)
        *earlier, last = [decode(data) for _, data in inputs(call, paths) if data] or [""]
        text = "".join(each.removesuffix("\n") + "\n" for each in earlier) + last
        call.write(_edited(text, script, quiet))


def _parse(source: str, extended: bool) -> list[_Instruction]:
    def regex(pattern: str, flags: str = "") -> re.Pattern[str]:
        if not pattern:
            raise CommandError("an empty pattern, which repeats the last one, is not simulated")
        expression = python_regex(pattern, extended=extended)
        return compile_regex(expression, ignore_case="i" in flags.lower())

    def address(text: str | None, *, ends_range: bool) -> _Address | None:
        if not text:
            return None
        if text == "$":
            return lambda number, line, is_last: is_last
        if text.isdigit():
            wanted = int(text)
            return lambda number, line, is_last: (
                number >= wanted if ends_range else number == wanted
            )
        search = regex(text[1:-1]).search
        return lambda number, line, is_last: bool(search(line))

    script, rest = [], source.strip()
    while rest:
        if not (parts := _INSTRUCTION.match(rest)):
            raise CommandError(f"bad pattern '{source}'")
        first = address(parts["first"], ends_range=False)
        last = address(parts["last"], ends_range=True)
        old = regex(parts["old"], parts["flags"]) if parts["mark"] else None
        script.append(_Instruction(parts, first, last, old))
        rest = rest[parts.end() :]
    return script


def _edited(text: str, script: list[_Instruction], quiet: bool) -> str:
    lines, output = split_lines(text), []
    for number, line in enumerate(lines, 1):
        is_last, action = number == len(lines), None
        ending = "" if is_last and not text.endswith("\n") else "\n"
        for instruction in script:
            if not instruction.selects(number, line, is_last):
                continue
            action = instruction.parts["action"]
            if instruction.old:
                line, changed = instruction.substitute(instruction.old, line)
                action = "p" if changed and "p" in instruction.parts["flags"] else None
            if action == "p":
                output.append(line + (ending if quiet else "\n"))
            elif action == "=":
                output.append(f"{number}\n")
            elif action:
                break
        if not quiet and action != "d":
            output.append(line + ending)
        if action == "q":
            break
    return "".join(output)


def _filled(template: str, found: re.Match[str]) -> str:
    def piece(mark: re.Match[str]) -> str:
        char = mark[1] or "0"
        if char not in "0123456789":
            return {"n": "\n", "t": "\t", "r": "\r"}.get(char, char)
        if int(char) > found.re.groups:
            raise CommandError(f"no s//\\{char}/")
        return found[int(char)] or ""

    return re.sub(r"&|\\(.)", piece, template, flags=re.DOTALL)
