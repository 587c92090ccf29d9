"""The APKs and the map that set-up installs: from a folder, or downloaded once into a cache."""

import hashlib
import io
import os
import urllib.parse
import uuid
import zipfile
from collections.abc import Callable
from pathlib import Path

from aw_pipeline.env.device_constants import MAX_TRANSFER_BYTES
from aw_pipeline.env.errors import DeviceChoiceError, DeviceError
from aw_pipeline.env.transport.discovery import is_local

FORWARDER_APK = "2024.05.13-accessibility_forwarder.apk"
_APPS_URL = "https://storage.googleapis.com/gresearch/android_world"
_FORWARDER_URL = "https://storage.googleapis.com/android_env-tasks"
_SILENCE_TIMEOUT_S = 60


def cache_folder() -> Path:
    base = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(base, "aw_pipeline", "apks")


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def check_source(source: str | None) -> None:
    if source and not _is_url(source) and not os.path.isdir(os.path.expanduser(source)):
        raise DeviceChoiceError(f"--apk_source {source} is neither a folder nor an http(s) URL.")


class Downloads:
    """`source` is a folder or the URL of one. By default the files come from their publishers."""

    def __init__(self, source: str | None, on_progress: Callable[[str], None]) -> None:
        check_source(source)
        self._source = source
        self._on_progress = on_progress

    def get(self, name: str) -> bytes:
        try:
            if self._source and not _is_url(self._source):
                return _read_from_folder(Path(self._source).expanduser(), name)
            return self._cached(name) or self._download(name)
        except OSError as error:
            raise DeviceError(f"Cannot get {name}: {error}") from None

    def _cached(self, name: str) -> bytes | None:
        """Only a file that still has the hash that was recorded when it arrived."""
        try:
            content = (cache_folder() / name).read_bytes()
            recorded = (cache_folder() / f"{name}.sha256").read_text()
        except FileNotFoundError:
            return None
        return content if recorded.startswith(sha256(content)) else None

    def _download(self, name: str) -> bytes:
        url = f"{self._source.rstrip('/')}/{name}" if self._source else _published_url(name)
        self._on_progress(f"Downloading {name}.")
        content = _fetch(url)
        if name.endswith(".apk") and not zipfile.is_zipfile(io.BytesIO(content)):
            raise DeviceError(f"What arrived as {name} is not an APK; a proxy may have answered.")
        _store(name, content)
        _store(f"{name}.sha256", f"{sha256(content)}  {name}\n".encode())
        return content


def _is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def _published_url(name: str) -> str:
    return f"{_FORWARDER_URL if name == FORWARDER_APK else _APPS_URL}/{name}"


def _read_from_folder(folder: Path, name: str) -> bytes:
    for path in folder.iterdir():
        if path.name.lower() == name.lower():
            _check_size(path.stat().st_size, name)
            return path.read_bytes()
    raise DeviceError(f"{folder} has no {name}; it is published at {_published_url(name)}")


def _fetch(url: str) -> bytes:
    import requests

    parts = urllib.parse.urlsplit(url)
    name, content = parts.path.rpartition("/")[2], bytearray()
    try:
        with requests.Session() as session:
            session.trust_env = not is_local(parts.hostname or "")  # loopback never uses a proxy
            with session.get(url, stream=True, timeout=_SILENCE_TIMEOUT_S) as response:
                if response.ok:
                    for chunk in response.iter_content(2**20):
                        content += chunk
                        _check_size(len(content), name)
                    return bytes(content)
                cause = f"HTTP {response.status_code}"
    except requests.RequestException as error:
        cause = type(error).__name__  # its text repeats the URL, which may hold a password
    raise DeviceError(
        f"Cannot download {name} from {parts.hostname} ({cause}). "
        "Try again, or name a folder that holds it with --apk_source."
    )


def _check_size(size: int, name: str) -> None:
    if size > MAX_TRANSFER_BYTES:
        raise DeviceError(f"{name} is larger than the limit of {MAX_TRANSFER_BYTES} bytes.")


def _store(name: str, content: bytes) -> None:
    cache_folder().mkdir(parents=True, exist_ok=True)
    partial = cache_folder() / f".{uuid.uuid4().hex}.part"
    try:
        partial.write_bytes(content)
        partial.replace(cache_folder() / name)
    finally:
        partial.unlink(missing_ok=True)
