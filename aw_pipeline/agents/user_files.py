"""Makes a module of a user's file, under a name that another process can import.

The name is this module's own, followed by the file's path. So a file called random.py shadows
nothing, and a child that multiprocessing spawns finds the file from a function's module alone.
"""

import importlib
import importlib.abc
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from urllib.parse import unquote

__path__: list[str] = []  # Python looks for submodules of packages only.
_PREFIX = f"{__name__}."


def import_file(path: Path) -> ModuleType:
    """Runs the file anew each time."""
    name = _PREFIX + str(path).replace("%", "%25").replace(".", "%2E")
    sys.modules.pop(name, None)
    return importlib.import_module(name)


class _Importer(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(fullname, self) if fullname.startswith(f"{_PREFIX}/") else None

    def exec_module(self, module: ModuleType) -> None:
        file = module.__file__ = unquote(module.__name__.removeprefix(_PREFIX))
        module.__package__ = ""  # so that a relative import fails as it does in a script
        # Compiled afresh: cached bytecode can outlive an edit, and then differ from what is hashed.
        exec(compile(Path(file).read_bytes(), file, "exec"), vars(module))


sys.meta_path.append(_Importer())
