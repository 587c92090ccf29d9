"""Renders a template into one self-contained HTML file."""

import base64
import functools
import hashlib
import importlib.resources
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2

from aw_pipeline.results.atomic import atomic_path


def write_page(path: Path, template: str, script: str = "", **values: Any) -> Path:
    """Streams the page to disk."""
    chunks = render_page(template, script, **values)
    with (
        atomic_path(path) as temporary,
        temporary.open("w", encoding="utf-8", errors="replace", newline="") as file,
    ):
        file.writelines(chunks)
    return path


def render_page(template: str, script: str = "", **values: Any) -> Iterator[str]:
    """Its policy lets no inline script run but the file named by `script`."""
    code = _environment().get_template(script).render() if script else ""
    digest = base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()
    page = _environment().get_template(template)
    return page.generate(style=_asset("style.css"), script=code, script_digest=digest, **values)


def episode_anchor(task: str, instance: int) -> str:
    """What follows `#` in the address of an episode in its report."""
    return f"{quote(task, safe='')}/{instance}"


def _asset(name: str) -> str:
    return (importlib.resources.files(__package__) / "templates" / name).read_text("utf-8")


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_asset),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(percent=_percent, dollars=_dollars, seconds=_seconds, words=_words)
    environment.globals.update(episode_anchor=episode_anchor)
    return environment


def _percent(share: float | None, digits: int = 0) -> str:
    return "–" if share is None else f"{share:.{digits}%}"


def _dollars(amount: float | None) -> str:
    return "–" if amount is None else f"${amount:,.{4 if 0 < amount < 0.01 else 2}f}"


def _seconds(duration: float | None) -> str:
    if duration is None:
        return "–"
    return f"{duration:.1f} s" if duration < 120 else f"{duration / 60:.1f} min"


def _words(identifier: str) -> str:
    return identifier.replace("_", " ")
