"""`find`, with toybox's tests and actions."""

import functools
import math
import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass

from aw_pipeline.simulator.system.files import FileInfo
from aw_pipeline.simulator.system.shell.command import Call, CommandError, command
from aw_pipeline.simulator.system.shell.commands.file_status import DIRECTIVE, STAT_FIELDS, padded
from aw_pipeline.simulator.system.shell.escapes import expand_escapes
from aw_pipeline.simulator.system.shell.options import integer
from aw_pipeline.simulator.system.shell.patterns import compile_glob

# -printf's letters, and those of `stat -c` that mean the same.
_AS_IN_STAT = dict(zip("bgGimMsuU", "bGgiaAsUu", strict=True))
_SIZE_UNITS = {"": 512, "b": 512, "c": 1, "k": 1 << 10, "M": 1 << 20, "G": 1 << 30}


@dataclass
class _Visit:
    path: str  # as it is printed
    start: str
    info: FileInfo
    kind: str  # the letter of -type
    depth: int
    pruned: bool = False

    @property
    def name(self) -> str:
        return posixpath.basename(self.path.rstrip("/")) or "/"


_Test = Callable[[_Visit], bool]


@command("find")
def find(call: Call) -> None:
    args, starts, follow_links = list(call.args), [], False
    while args and args[0] in ("-H", "-L"):
        follow_links = bool(args.pop(0))
    while args and not args[0].startswith("-") and args[0] not in ("!", "("):
        starts.append(args.pop(0))
    search = _Search(call, args, follow_links=follow_links)
    for start in starts or ["."]:
        with call.reporting(f"'{start}'"):
            search.visit(start, start, call.files.stat(start), 0)
    search.run_batches()


class _Search:
    def __init__(self, call: Call, args: list[str], *, follow_links: bool) -> None:
        self._call = call
        self._args = args
        self._follow_links = follow_links
        self._children_first = False
        self._has_action = False
        self._batches: list[tuple[list[str], list[str]]] = []  # of `-exec … {} +`, and its paths
        self._test = self._alternatives()
        if args:
            raise CommandError(f"bad arg '{args[0]}'")

    def visit(self, path: str, start: str, info: FileInfo, depth: int) -> None:
        files = self._call.files
        is_link = info.is_dir and not self._follow_links and files.link_target(path)
        visit = _Visit(path, start, info, "l" if is_link else "d" if info.is_dir else "f", depth)
        if not self._children_first:
            self._apply(visit)
        if visit.kind == "d" and not visit.pruned:
            with self._call.reporting(path):
                for entry in files.entries(path):
                    self.visit(posixpath.join(path, entry.name), start, entry, depth + 1)
        if self._children_first:
            self._apply(visit)

    def run_batches(self) -> None:
        for argv, paths in self._batches:
            if paths and self._call.spawn([*argv, *paths], self._call.user):
                self._call.failed = True

    def _apply(self, visit: _Visit) -> None:
        if self._test(visit) and not self._has_action:
            self._call.print(visit.path)

    def _alternatives(self) -> _Test:
        groups: list[list[_Test]] = [[]]
        while self._args and self._args[0] != ")":
            word = self._args.pop(0)
            if word in ("-o", "-or"):
                groups.append([])
            elif word not in ("-a", "-and"):
                groups[-1].append(self._term(word))
        return lambda visit: any(all(test(visit) for test in group) for group in groups)

    def _value(self, word: str) -> str:
        if not self._args:
            raise CommandError(f"'{word}' needs 1 arg")
        return self._args.pop(0)

    def _term(self, word: str) -> _Test:
        match word:
            case "!" | "-not":
                negated = self._term(self._value(word))
                return lambda visit: not negated(visit)
            case "(":
                group = self._alternatives()
                self._value(word)
                return group
            # Unlike GNU's options, these are tests, and say nothing about the other side of an -o.
            case "-mindepth":
                least = integer(self._value(word))
                return lambda visit: visit.depth >= least
            case "-maxdepth":
                return functools.partial(_within_depth, integer(self._value(word)))
            case "-depth" | "-xdev" | "-true" | "-false":
                self._children_first |= word == "-depth"
                return lambda visit: word != "-false"
            case "-prune":
                return _prune
            case "-print" | "-print0" | "-printf" | "-delete" | "-exec":
                self._has_action |= word != "-delete"  # toybox prints what it deletes
                return self._action(word)
        return self._condition(word)

    def _condition(self, word: str) -> _Test:
        files = self._call.files
        match word:
            case "-name" | "-iname" | "-path" | "-ipath" | "-wholename":
                matches = compile_glob(self._value(word), ignore_case=word[1] == "i").fullmatch
                by_name = word in ("-name", "-iname")
                return lambda visit: bool(matches(visit.name if by_name else visit.path))
            case "-type":
                kinds = self._value(word).split(",")
                if not set(kinds) <= set("bcdflps"):
                    raise CommandError(f"bad -type '{','.join(kinds)}'")
                return lambda visit: visit.kind in kinds
            case "-newer":
                reference = files.stat(self._value(word)).mtime_ns
                return lambda visit: visit.info.mtime_ns > reference
            case "-user":
                owner = self._value(word)
                return lambda visit: visit.info.owner == owner
            case "-empty":
                return lambda v: not (files.list(v.path) if v.info.is_dir else v.info.size)
            case "-size":
                holds, unit = _comparison(self._value(word), "bckMG")
                return lambda visit: holds(math.ceil(visit.info.size / _SIZE_UNITS[unit]))
            case "-mmin" | "-mtime":
                holds, _ = _comparison(self._value(word), "")
                now, period = files.now(), 60 if word == "-mmin" else 86400
                return lambda visit: holds(int((now - visit.info.mtime) // period))
        raise CommandError(f"bad arg '{word}'")

    def _action(self, word: str) -> _Test:
        if word == "-exec":
            return self._exec()
        if word == "-delete":
            self._children_first = True
            return self._delete
        ending = "\0" if word == "-print0" else "\n"
        template = None
        if word == "-printf":
            template = expand_escapes(self._value(word), c_style=True)[0]

        def show(visit: _Visit) -> bool:
            self._call.write(visit.path + ending if template is None else _filled(template, visit))
            return True

        return show

    def _delete(self, visit: _Visit) -> bool:
        with self._call.reporting(visit.path):
            if visit.kind == "l":
                self._call.warn(f"{visit.path}: Read-only file system")
            else:
                self._call.files.remove(visit.path, missing_ok=True)
                return True
        return False

    def _exec(self) -> _Test:
        argv: list[str] = []
        while self._args and self._args[0] != ";" and [*argv[-1:], self._args[0]] != ["{}", "+"]:
            argv.append(self._args.pop(0))
        if not self._args or argv in ([], ["{}"]):
            raise CommandError("-exec without \\;")
        batch: list[str] | None = None
        if self._args.pop(0) == "+":
            batch = []
            self._batches.append((argv[:-1], batch))

        def execute(visit: _Visit) -> bool:
            if batch is not None:
                batch.append(visit.path)
                return True
            # Toybox fills in only a `{}` that is a whole argument.
            filled = [visit.path if word == "{}" else word for word in argv]
            return self._call.spawn(filled, self._call.user) == 0

        return execute


def _within_depth(most: int, visit: _Visit) -> bool:
    visit.pruned |= visit.depth == most
    return visit.depth <= most


def _prune(visit: _Visit) -> bool:
    visit.pruned = True
    return True


def _comparison(text: str, units: str) -> tuple[Callable[[int], bool], str]:
    """Reads `N`, `+N` or `-N`, and the unit after it."""
    parts = re.fullmatch(r"([-+]?)([0-9]{1,18})(.?)", text)
    if not parts or parts[3] not in units:
        raise CommandError(f"not integer: {text}")
    sign, limit, unit = parts[1], int(parts[2]), parts[3]
    return lambda value: {"+": value > limit, "-": value < limit}.get(sign, value == limit), unit


def _filled(template: str, visit: _Visit) -> str:
    def value(directive: re.Match[str]) -> str:
        letter = directive[3]
        if letter in _AS_IN_STAT:
            return padded(directive, STAT_FIELDS[_AS_IN_STAT[letter]](visit.info))
        own = {
            "%": "%",
            "f": visit.name,
            "p": visit.path,
            "P": visit.path[len(visit.start) :].lstrip("/"),
            "T@": "{}.{}".format(*divmod(visit.info.mtime_ns, 10**9)),  # toybox pads no zeros
        }
        if letter not in own:
            raise CommandError(f"bad -printf %{letter}")
        return padded(directive, own[letter])

    return DIRECTIVE.sub(value, template)
