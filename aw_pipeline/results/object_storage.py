"""Copies results to any address that fsspec knows."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from aw_pipeline.results.errors import ResultsError, WriteError
from aw_pipeline.results.home import TABLE_NAMES, EvaluationDir

_HISTORY_LINK = re.compile(rb'<span id="history">.*?</span>')
_OPTIONS: dict[str, dict[str, Any]] = {
    "s3": {"config_kwargs": {"connect_timeout": 10, "read_timeout": 60}},
    "file": {"auto_mkdir": True},
}


def is_address(target: str) -> bool:
    return "://" in target


def check_address(address: str) -> None:
    """Raises unless its protocol is installed. It contacts nothing."""
    _open(address)


def upload(files: Mapping[str, Path | bytes], address: str) -> None:
    """Puts each file at its key below the address, in order. It changes nothing here."""
    storage, root = _open(address)
    with _uploading(address):
        for key, source in files.items():
            target = f"{root.rstrip('/')}/{key}"
            if isinstance(source, bytes):
                storage.pipe_file(target, source)
            else:
                storage.put_file(str(source), target)


def publish(evaluation: EvaluationDir, address: str) -> None:
    """Copies videos, report and tables, laid out as in a results folder."""
    paths = [
        *sorted(evaluation.videos_dir.glob("*.mp4")),
        *sorted(evaluation.details_dir.glob("*.js")),
        evaluation.manifest_path,
        evaluation.report_path,
        # `evaluations` goes last, so a reader that finds its row finds all the rest.
        *map(evaluation.table_path, reversed(TABLE_NAMES)),
    ]
    files: dict[str, Path | bytes] = {evaluation.home.relative(path): path for path in paths}
    files[evaluation.home.relative(evaluation.report_path)] = report_for_elsewhere(evaluation)
    upload(files, address)


def report_for_elsewhere(evaluation: EvaluationDir) -> bytes:
    """Without its link to the history, which stays behind."""
    return _HISTORY_LINK.sub(b"", evaluation.report_path.read_bytes(), count=1)


def _open(address: str) -> tuple[Any, str]:
    import fsspec

    protocol = fsspec.utils.get_protocol(address)
    try:
        storage, root = fsspec.url_to_fs(address, **_OPTIONS.get(protocol, {}))
    except (ImportError, ValueError) as error:
        hint = " In a checkout, run: pip install '.[s3]'." if protocol == "s3" else ""
        raise ResultsError(f"Cannot use {protocol}:// addresses: {error}.{hint}") from error
    return storage, root


@contextlib.contextmanager
def _uploading(address: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Each storage's library has errors of its own.
        raise WriteError(
            f"Cannot upload to {address}: {error}. The results are whole here; try it again."
        ) from error
