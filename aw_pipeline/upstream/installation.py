"""What can be asked of an AndroidWorld installation before any device starts."""

import contextlib
import dataclasses
import json
import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from aw_pipeline.agents.builtin import AgentInfo, suggest
from aw_pipeline.agents.errors import AgentConfigError
from aw_pipeline.agents.loader import AgentSpec, checked_settings, preflight
from aw_pipeline.agents.redaction import redact
from aw_pipeline.tasks.errors import TaskError
from aw_pipeline.upstream.bridge import Bridge
from aw_pipeline.upstream.errors import BridgeError, InstallationError, UpstreamError

_START_TIMEOUT_S = 120.0
# Its setup.py imports pkg_resources, which the setuptools of an isolated build no longer has.
_REMEDY = (
    "Install it there from its checkout, with `pip install -r requirements.txt 'setuptools<80' "
    "wheel` and then `pip install --no-build-isolation .`"
)


def find_interpreter(path: str) -> str:
    """A program, or a virtual environment's folder. A link is kept: it names the environment."""
    named = os.path.expanduser(path)
    if found := shutil.which(Path(named, "bin/python") if os.path.isdir(named) else named):
        return os.path.abspath(found)
    raise InstallationError(
        f"--upstream_python {path} is not a program. Name the Python of an environment that has "
        "AndroidWorld installed."
    )


@contextlib.contextmanager
def open_installation(python: str) -> Iterator["Installation"]:
    """Raises InstallationError unless AndroidWorld imports in that interpreter."""
    with tempfile.TemporaryFile() as output, contextlib.closing(Bridge(python, output)) as bridge:
        try:
            facts = bridge.call("installation", _START_TIMEOUT_S)
        except (BridgeError, InstallationError) as error:
            cause = str(error)
            if isinstance(error, BridgeError):  # Its last words say more than its exit status.
                output.seek(max(0, output.tell() - 300))
                cause = redact(output.read().decode(errors="replace")).strip() or cause
            cause = cause.splitlines()[-1].rstrip(".")
            raise InstallationError(
                f"{python} cannot run AndroidWorld: {cause}.\n{_REMEDY}"
            ) from None
        try:
            yield Installation(bridge, **facts)
        except BridgeError as error:
            raise InstallationError(f"{python} cannot run AndroidWorld: {error}") from None


@dataclasses.dataclass(frozen=True)
class Installation:
    bridge: Bridge
    commit: str | None
    source_digest: str
    families: dict[str, list[str]]

    @property
    def version(self) -> str:
        return f"{self.commit or 'unknown'}+{self.source_digest}"

    def family_name(self, family: str) -> str:
        if (name := family.strip().lower().replace("-", "_")) in self.families:
            return name
        raise TaskError(f"AndroidWorld has no family {family!r}. {suggest(family, self.families)}")

    def select(self, family: str, names: Sequence[str] | None) -> list[str]:
        """A family's tasks in alphabetical order: all, or those named, in any letter case."""
        if names is None:
            return self.families[family]
        if not names:
            raise TaskError("The list of tasks is empty; leave it out to run the whole family.")
        known = {name.lower(): name for name in self.families[family]}
        for name in names:
            if name.lower() not in known:
                hint = suggest(name, known.values())
                hint = hint if hint.startswith("Did") else "Check --suite_family."
                raise TaskError(f"AndroidWorld's family {family} has no task {name!r}. {hint}")
        return sorted({known[name.lower()] for name in names})

    def describe_instance(self, family: str, name: str, seed: int) -> dict[str, Any]:
        """Its `goal`, `params`, `max_steps`, `apps`, `difficulty` and `tags`."""
        return self._ask_of_instance("describe_instance", family, name, seed)

    def outline(self, family: str, name: str, seed: int) -> dict[str, Any]:
        """Its `template`, `complexity`, `start_on_home_screen`, and `goal` before set-up."""
        return self._ask_of_instance("outline", family, name, seed)

    def _ask_of_instance(self, request: str, family: str, name: str, seed: int) -> dict[str, Any]:
        try:
            return dict(self.bridge.call(request, family=family, name=name, seed=seed))
        except UpstreamError as error:
            raise TaskError(f"{name} cannot draw its params (seed {seed}): {error}") from None

    def preflight_agent(self, spec: AgentSpec, *, has_cost_cap: bool) -> AgentInfo:
        """Describes an agent of either kind, or raises AgentConfigError."""
        digest = their_complaint = None
        if ":" in spec.name:
            try:
                digest = self.bridge.call("agent_digest", name=spec.name)
            except UpstreamError as error:
                their_complaint = f"{spec.name} does not load beside AndroidWorld: {error}"
        if digest is not None:
            return self._describe_agent(spec, digest, has_cost_cap)
        try:
            return preflight(spec, has_cost_cap=has_cost_cap)
        except AgentConfigError as error:
            # An agent that is written for one side fails on the other for want of its base class.
            is_ours = not str(error).startswith("Cannot import")
            if is_ours or not their_complaint or "'aw_pipeline'" in their_complaint:
                raise
            ours = "" if "'android_world'" in str(error) else f"\n{error}"
            raise AgentConfigError(their_complaint + ours) from None

    def _describe_agent(self, spec: AgentSpec, digest: str, has_cost_cap: bool) -> AgentInfo:
        if has_cost_cap:
            raise AgentConfigError(
                f"--max_cost cannot be kept: {spec.name} does not report what it spends."
            )
        settings = checked_settings(spec)
        try:
            self.bridge.call("check_agent_settings", name=spec.name, settings=settings)
        except UpstreamError as error:
            raise AgentConfigError(f"Cannot start {spec.name}: {error}") from None
        identity = {"agent": Path(spec.name).name, "agent_source": digest}
        fingerprint = json.loads(json.dumps(settings)) | identity
        model = settings.get("model")
        return AgentInfo(model and str(model), fingerprint, runs_upstream=True)
