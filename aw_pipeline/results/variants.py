"""What was evaluated, in a short label: the agent, its model and what sets it apart."""

import hashlib
from pathlib import PurePath
from typing import Any

from aw_pipeline.results.records import Manifest, compact_json

_MAX_VALUE_CHARS = 24
# Settings of the run that change a score, with the value that needs no mention.
_USUAL_SETTINGS: dict[str, object] = {"agent_timeout_s": 300, "sim_faults": []}


def run_settings(manifest: Manifest) -> dict[str, Any]:
    """The settings with which the evaluation began."""
    settings: dict[str, Any] = manifest.spec.get("settings", manifest.spec)
    return settings


def agent_settings(manifest: Manifest) -> dict[str, Any]:
    """What the user passed to the agent, in the order of the keys."""
    return dict(sorted((run_settings(manifest).get("agent_settings") or {}).items()))


def variant(manifest: Manifest) -> str:
    """Such as `t3a · gpt-5 · history_length=10`.

    Tasks, seeds and the agent's code are left out, so that a variant has a history.
    """
    settings = run_settings(manifest)
    apart = {
        name: PurePath(str(value)).name if name == "prompt_dir" else value
        for name, value in agent_settings(manifest).items()
        if name != "model" and _affects_score(manifest, name)
    }
    if command := settings.get("agent_command"):
        apart["command"] = command
    apart |= {
        name: settings[name]
        for name, usual in _USUAL_SETTINGS.items()
        if settings.get(name, usual) != usual
    }
    if manifest.step_budget:
        apart["step_budget"] = manifest.step_budget
    words = ", ".join(f"{name}={_short(value)}" for name, value in apart.items())
    return " · ".join(filter(None, [manifest.agent, manifest.model, words]))


def _affects_score(manifest: Manifest, agent_setting: str) -> bool:
    identity = manifest.spec.get("identity")
    # The spec's identity knows a folder of prompts only by a digest of its files.
    return not identity or agent_setting == "prompt_dir" or f"agent.{agent_setting}" in identity


def _short(value: object) -> str:
    """A long value ends in a hash, so that two with the same start stay distinct."""
    text = value if isinstance(value, str) else compact_json(value)
    if len(text) <= _MAX_VALUE_CHARS and text.isprintable():
        return text
    start = " ".join(text.split())[: _MAX_VALUE_CHARS - 7]
    return f"{start}…{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:6]}"
