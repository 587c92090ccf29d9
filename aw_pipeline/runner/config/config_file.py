"""Reads settings from a YAML file."""

import os
from pathlib import Path
from typing import Any, TypeVar

import yaml

from aw_pipeline.runner.config.settings import CheckedModel
from aw_pipeline.runner.errors import UsageError

MAX_CONFIG_BYTES = 1_000_000
MAX_CONFIG_VALUES = 100_000
_Model = TypeVar("_Model", bound=CheckedModel)


class _Loader(yaml.SafeLoader):
    """Refuses a key given twice, and reads `2025-01-31` as the text that it is."""

    def construct_document(self, node: yaml.Node) -> Any:
        """Counts each alias as all that it stands for, since nested ones multiply."""
        waiting = [node]
        for _ in range(MAX_CONFIG_VALUES):
            if not waiting:
                return super().construct_document(node)
            if isinstance(inner := waiting.pop(), yaml.MappingNode):
                waiting += (part for pair in inner.value for part in pair)
            elif isinstance(inner, yaml.SequenceNode):
                waiting += inner.value
            if len(waiting) > MAX_CONFIG_VALUES:
                break
        problem = f"with its aliases written out, it has over {MAX_CONFIG_VALUES:,} values"
        raise yaml.MarkedYAMLError(problem=problem)

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        try:
            return super().construct_object(node, deep)
        except (LookupError, ValueError, TypeError):  # as from `!!bool maybe`
            problem = f"{str(node.value)[:40]!r} is not a valid {node.tag.rpartition(':')[2]}"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark) from None

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen: set[str] = set()
        for key, _ in node.value if isinstance(node, yaml.MappingNode) else ():
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(
                        problem=f"{key.value} is given twice", problem_mark=key.start_mark
                    )
                seen.add(key.value)
        return super().construct_mapping(node, deep)


_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)


def read_config(path: Path, model: type[_Model]) -> _Model:
    """The file's settings, checked. Every fault is a UsageError that names the file."""
    try:
        with open(os.path.expanduser(path), "rb") as file:
            content = file.read(MAX_CONFIG_BYTES + 1)
    except OSError as error:
        raise UsageError(f"Cannot read {path}: {error.strerror}.") from None
    if len(content) > MAX_CONFIG_BYTES:
        raise UsageError(f"{path} is larger than the limit of {MAX_CONFIG_BYTES:,} bytes.")
    try:
        fields = yaml.load(content, _Loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise UsageError(f"{path}{line}: {error.problem}.{_odd_space(content)}") from None
    except (yaml.YAMLError, RecursionError, ValueError):
        raise UsageError(f"{path} is not YAML text. Save it as UTF-8.") from None
    if not isinstance(fields, dict | None):
        raise UsageError(f"{path} must hold lines of `setting: value`.")
    try:
        return model.parse(fields or {})
    except UsageError as error:
        raise UsageError(f"{path}: {error}") from None


def _odd_space(content: bytes) -> str:
    """Names what an editor does not show, and YAML does not take for a space."""
    for number, line in enumerate(content.decode(errors="replace").split("\n"), 1):
        for character, name in (("\t", "a tab"), ("\xa0", "a no-break space")):
            if character in line:
                return f" Line {number} has {name}; use plain spaces."
    return ""


def parse_value(text: str) -> Any:
    """A value typed on the command line: a number, truth value, [list] or {mapping}, else text."""
    try:
        value = yaml.load(text, _Loader)
    except (yaml.YAMLError, RecursionError, ValueError):
        return text
    is_bracketed = text.lstrip().startswith(("[", "{", '"', "'"))
    return value if is_bracketed or isinstance(value, int | float) or text == "null" else text
