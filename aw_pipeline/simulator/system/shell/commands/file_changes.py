"""Commands that create, copy, move and remove files, or change what is recorded about them."""

import contextlib
import posixpath
import re
from collections.abc import Iterator
from datetime import UTC, datetime

from aw_pipeline.simulator.system.files_layout import user_id, user_name
from aw_pipeline.simulator.system.shell.command import Call, CommandError, command
from aw_pipeline.simulator.system.shell.options import Options

_WHO = {"u": 0o700, "g": 0o070, "o": 0o007, "a": 0o777}
_RIGHTS = {"r": 0o444, "w": 0o222, "x": 0o111, "X": 0o111}


@command("mkdir")
def mkdir(call: Call) -> None:
    options = Options(call, "pm:", long={"parents": "p"}, at_least=1)
    for path in options.operands:
        with call.reporting(f"'{path}'"):
            call.files.mkdir(path, parents="p" in options)
            if "m" in options:
                call.files.chmod(path, _changed_mode(options["m"], 0o777, is_dir=True))


@command("rmdir")
def rmdir(call: Call) -> None:
    for path in Options(call, "", at_least=1).operands:
        with call.reporting(path):
            if call.files.stat(path).is_dir:
                call.files.remove(path)
            else:
                call.warn(f"{path}: Not a directory")


@command("rm")
def rm(call: Call) -> None:
    options = Options(call, "rRf", long={"force": "f", "recursive": "r"})
    if not options.operands and "f" not in options:
        raise CommandError("Needs 1 argument")
    ignored = [FileNotFoundError] if "f" in options else []
    for path in options.operands:
        if posixpath.basename(path.rstrip("/")) in (".", ".."):
            call.warn(f"bad path {path}")
            continue
        with call.reporting(path), contextlib.suppress(*ignored):
            if call.files.link_target(path):
                call.warn(f"{path}: Read-only file system")
            elif call.files.stat(path).is_dir and not options.any_of("rR"):
                call.warn(f"{path}: Is a directory")
            else:
                call.files.remove(path, recursive=True)


@command("cp")
def cp(call: Call) -> None:
    options = Options(call, "arRpfFndPLHT", at_least=2)
    for source, target in _transfers(call, options):
        if call.files.is_dir(source) and not options.any_of("arR"):
            call.warn(f"Skipped dir '{source}'")
        elif call.files.resolve(source) == call.files.resolve(target):
            call.warn(f"'{target}' is '{source}'")
        else:
            with call.reporting(target):
                call.files.copy(source, target, preserve=options.any_of("ap"))


@command("mv")
def mv(call: Call) -> None:
    for source, target in _transfers(call, Options(call, "fFnT", at_least=2)):
        with call.reporting(target):
            call.files.rename(source, target)


def _transfers(call: Call, options: Options) -> Iterator[tuple[str, str]]:
    """Each source that exists, with the exact path that it goes to."""
    *sources, destination = options.operands
    into_folder = call.files.is_dir(destination) and "T" not in options
    makes_folder = call.files.is_dir(sources[0])
    if not into_folder and (len(sources) > 1 or (destination.endswith("/") and not makes_folder)):
        raise CommandError(f"'{destination}' not directory")
    for source in sources:
        name = posixpath.basename(source.rstrip("/"))
        target = posixpath.join(destination, name) if into_folder else destination
        try:
            call.files.stat(source)
        except OSError as error:
            call.warn(f"bad '{source}': {error.strerror}")
            continue
        if "n" not in options or not call.files.is_file(target):
            yield source, target


@command("touch")
def touch(call: Call) -> None:
    options = Options(call, "acmhd:t:r:", at_least=1)
    mtime = call.files.stat(options["r"]).mtime if "r" in options else None
    if date := options.get("d") or options.get("t"):
        mtime = _parse_date(date, datetime.fromtimestamp(call.files.now(), UTC).year)
    for path in options.operands:
        with call.reporting(f"'{path}'"):
            if not call.files.exists(path):
                if "c" not in options:
                    call.files.write_bytes(path, b"", mtime=mtime)
            elif "m" in options or "a" not in options:
                call.files.set_mtime(path, mtime)


def _parse_date(text: str, this_year: int) -> float:
    """`@seconds`, ISO 8601, or `[[CC]YY]MMDDhhmm[.ss]`. Without a zone, UTC."""
    try:
        if re.fullmatch(r"@[0-9]{1,10}(\.[0-9]+)?", text):
            return float(text[1:])
        if compact := re.fullmatch(r"(\d\d)??(\d\d)?(\d{8})(?:\.(\d\d))?", text):
            year = str(this_year)
            if compact[2]:
                year = (compact[1] or ("20" if int(compact[2]) < 69 else "19")) + compact[2]
            stamp = f"{year}{compact[3]}{compact[4] or '00'}+0000"
            return datetime.strptime(stamp, "%Y%m%d%H%M%S%z").timestamp()
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise CommandError(f"bad date {text}") from None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


@command("chmod")
def chmod(call: Call) -> None:
    options = Options(call, "Rf", at_least=2)
    change, *paths = options.operands
    for path in paths:
        with call.reporting(path):
            for each in _targets(call, path, options):
                info = call.files.stat(each)
                call.files.chmod(each, _changed_mode(change, info.mode, is_dir=info.is_dir))


def _changed_mode(change: str, mode: int, *, is_dir: bool) -> int:
    if re.fullmatch(r"0*[0-7]{1,4}", change):
        return int(change, 8)
    for clause in change.split(","):
        if not (parts := re.fullmatch(r"([ugoa]*)([-+=])([rwxX]*)", clause)):
            raise CommandError(f"bad mode '{change}'")
        who = rights = 0
        for letter in parts[1] or "a":
            who |= _WHO[letter]
        for letter in parts[3]:
            if letter != "X" or is_dir or mode & 0o111:
                rights |= _RIGHTS[letter] & who
        mode = {"+": mode | rights, "-": mode & ~rights, "=": mode & ~who | rights}[parts[2]]
    return mode


@command("chown", "chgrp")
def chown(call: Call) -> None:
    options = Options(call, "Rhf", at_least=2)
    who, *paths = options.operands
    owner, group, *_ = ["", who] if call.name == "chgrp" else [*re.split("[:.]", who), ""]
    names = _account(owner, "user"), _account(group, "group")
    for path in paths:
        with call.reporting(path):
            for each in _targets(call, path, options):
                call.files.chown(each, *names)


def _account(name: str, kind: str) -> str | None:
    if not name:
        return None
    if (number := user_id(name)) is None:
        raise CommandError(f"bad {kind} '{name}'")
    return user_name(number)


@command("chcon", "restorecon")
def relabel(call: Call) -> None:
    """Checks the paths and the right to change them. The phone keeps no SELinux labels."""
    has_label = call.name == "chcon"
    options = Options(call, "hRv" if has_label else "DFnRrv", at_least=2 * has_label)
    for path in options.operands[has_label:]:
        with call.reporting(path):
            call.files.stat(path)
            call.files.resolve(path, write=True)


def _targets(call: Call, path: str, options: Options) -> list[str]:
    if "R" in options and call.files.is_dir(path):
        return [path, *(info.path for info in call.files.walk(path))]
    return [path]
