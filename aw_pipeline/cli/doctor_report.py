"""The file that `aw doctor --thorough` writes, to attach to a bug report."""

import dataclasses
import importlib.metadata
import io
import json
import platform
import time
import zipfile
from pathlib import Path
from typing import Any

from PIL import Image

from aw_pipeline.agents.redaction import redact
from aw_pipeline.env.doctor.findings import Finding
from aw_pipeline.env.interface import AsyncEnv, State


class DoctorReport:
    """A zip of `report.json`, and of a picture and a list of elements for each screen."""

    def __init__(self) -> None:
        self._facts: dict[str, Any] = {
            "aw_pipeline": importlib.metadata.version("aw-pipeline"),
            "python": platform.python_version(),
            "host": platform.platform(),
        }
        self._findings: list[dict[str, Any]] = []
        self._screens: dict[str, bytes] = {}
        self._last_finding_at = time.monotonic()

    def add_device(self, env: AsyncEnv) -> None:
        self._facts |= {"device": vars(env.info), "waits": vars(env.waits)}

    def add_finding(self, finding: Finding) -> None:
        now = time.monotonic()
        self._findings.append({**vars(finding), "seconds": round(now - self._last_finding_at, 2)})
        self._last_finding_at = now

    def add_screen(self, app_name: str, state: State) -> None:
        stem, picture = f"screens/{app_name.replace(' ', '_')}", io.BytesIO()
        Image.fromarray(state.pixels).save(picture, "PNG")
        elements = [dataclasses.asdict(element) for element in state.ui_elements]
        self._screens[f"{stem}.png"] = picture.getvalue()
        self._screens[f"{stem}.json"] = _json({"activity": state.activity, "elements": elements})

    def write(self, path: Path) -> None:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("report.json", _json({**self._facts, "findings": self._findings}))
            for name, content in self._screens.items():
                archive.writestr(name, content)


def _json(value: object) -> bytes:
    return json.dumps(_without_secrets(value), indent=1).encode()


def _without_secrets(value: object) -> object:
    """Also leaves out the home folder, whose path holds the user's name."""
    if isinstance(value, dict):
        return {key: _without_secrets(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_without_secrets(item) for item in value]
    return redact(value).replace(f"{Path.home()}/", "~/") if isinstance(value, str) else value
