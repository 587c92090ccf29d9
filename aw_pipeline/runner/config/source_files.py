"""The user's own Python files behind an agent or a task, and the git commit that they are at."""

import ast
import functools
import hashlib
import importlib.util
import site
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

from aw_pipeline.runner.errors import UsageError

MAX_SOURCE_FILES = 5000
_GIT_TIMEOUT_S = 10


def imported_files(sources: Iterable[str]) -> dict[Path, str]:
    """Each user's file that these modules or .py files reach by `import`, with a portable name.

    The files are read and not run, so an import inside a function counts too.
    """
    found: dict[Path, str] = {}
    for source in sources:
        path = Path(source)
        folder = path.parent if source.endswith(".py") else Path.cwd()
        waiting = [(path, path.name)] if source.endswith(".py") else list(_locate(source, folder))
        while waiting:
            path, name = waiting.pop()
            if path in found or not _is_users(path):
                continue
            found[path] = name
            if len(found) > MAX_SOURCE_FILES:
                raise UsageError(f"{source} imports over {MAX_SOURCE_FILES:,} files of your own.")
            for module in _imports_of(path, package=".".join(Path(name).parent.parts)):
                waiting += _locate(module, folder)
    return found


def digest_of(path: Path) -> str:
    """The same whatever the line endings."""
    try:
        return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()[:16]
    except OSError:
        return "missing"


def git_state(folder: Path) -> dict[str, str]:
    """The commit, and whether a tracked file differs from it. Empty outside a repository."""
    command = ["git", "--no-optional-locks", "status", "--porcelain=v2", "--branch", "-uno"]
    try:
        lines = subprocess.check_output(
            command, cwd=folder, stderr=subprocess.DEVNULL, timeout=_GIT_TIMEOUT_S
        ).splitlines()
    except (OSError, subprocess.SubprocessError):
        return {}
    is_dirty = any(not line.startswith(b"#") for line in lines)
    return {"git_commit": lines[0].split()[-1].decode(), "git_dirty": str(is_dirty).lower()}


def _imports_of(path: Path, package: str) -> Iterator[str]:
    try:
        tree = ast.parse(path.read_bytes())
    except (OSError, SyntaxError, ValueError):  # It is hashed all the same.
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            try:
                base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            except ImportError:
                continue
            yield from (f"{base}.{alias.name}" for alias in node.names)  # Each may be a module.


def _locate(module: str, folder: Path) -> Iterator[tuple[Path, str]]:
    """The files of the module and of the packages above it, without importing any."""
    parts = module.split(".")
    spec = _top_level(parts[0]) or PathFinder.find_spec(parts[0], [str(folder)])
    for depth in range(1, len(parts) + 1):
        if spec is None:
            return
        inside: Sequence[str] = list(spec.submodule_search_locations or ())
        if spec.origin and spec.origin.endswith(".py"):
            name = "/".join(parts[:depth]) + ("/__init__.py" if inside else ".py")
            yield Path(spec.origin).resolve(), name
        spec = PathFinder.find_spec(parts[depth], inside) if inside and parts[depth:] else None


def _top_level(name: str) -> ModuleSpec | None:
    try:
        return importlib.util.find_spec(name)
    except (ImportError, ValueError):
        return None


def _is_users(path: Path) -> bool:
    is_installed = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return not is_installed and not any(map(path.is_relative_to, _library_folders()))


@functools.cache
def _library_folders() -> list[Path]:
    folders = [
        sysconfig.get_path("stdlib"),
        *site.getsitepackages(),
        *sys.modules["aw_pipeline"].__path__,
    ]
    return [Path(folder).resolve() for folder in folders]
