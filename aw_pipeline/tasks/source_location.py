"""Short descriptions of where a task's code is, and where it failed."""

import inspect
import pathlib
import sysconfig
import traceback

_PACKAGE = pathlib.Path(__file__).parents[1]
_BUILT_IN_TASKS = _PACKAGE / "tasks" / "suite"
_LIBRARIES = tuple({sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")})


def describe_failure(error: BaseException) -> str:
    """One line with the error, and the innermost file and line that a task's author wrote."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{error.filename}:{error.lineno}: {type(error).__name__}: {error.msg}"
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith("<") and not _is_framework(pathlib.Path(frame.filename))
    ]
    own = [frame for frame in frames if not frame.filename.startswith(_LIBRARIES)]
    installed = [frame for frame in frames if "site-packages" in frame.filename]
    place = "".join(f"{frame.filename}:{frame.lineno}: " for frame in (own or installed)[-1:])
    return f"{place}{type(error).__name__}: {error}"


def location_of(definition: type) -> str:
    """The file and line of a class."""
    try:
        return f"{inspect.getfile(definition)}:{inspect.getsourcelines(definition)[1]}"
    except (OSError, TypeError):
        return definition.__module__


def _is_framework(file: pathlib.Path) -> bool:
    return file.is_relative_to(_PACKAGE) and not file.is_relative_to(_BUILT_IN_TASKS)
