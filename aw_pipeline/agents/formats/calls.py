"""The grammars that several formats share. A reply is only ever matched, never evaluated."""

import dataclasses
import json
import re
from collections.abc import Iterator
from typing import Any

from aw_pipeline.agents.replies import json_objects
from aw_pipeline.env.errors import ActionError
from aw_pipeline.env.json_action import MAX_DURATION_S

_MAX_CALLS = 50
_SUFFIX = r"(?:_never_used_\w{1,40})?"  # on the tags of some Seed models
_XML_FUNCTION = re.compile(rf"<function{_SUFFIX}=([\w.-]+)>")
_XML_END = re.compile(rf"</function{_SUFFIX}>|</(?:seed:)?tool_call{_SUFFIX}>|<function{_SUFFIX}=")
# Models leave closing tags out, so the next parameter also ends a value.
_XML_PARAMETER = re.compile(
    rf"<parameter{_SUFFIX}=(\w+)>(.*?)(?=</parameter{_SUFFIX}>|<parameter{_SUFFIX}=|\Z)", re.S
)
_ARGUMENT = re.compile(
    r"""\s*+(?P<name>\w++)\s*+=\s*+(?:
        # Models forget to escape quotes, so a string ends only where its argument can.
        (?P<quote>["'])(?P<string>(?:[^\\]|\\.)*?)(?P=quote)(?=\s*+(?:,\s*+\w++\s*+=|,?\s*+\)))
        | (?P<bare>\([^()]*+\)|\[[^()]*?\](?=\s*+(?:,\s*+\w++\s*+=|,?\s*+\)))|[^,()'"]++)
    )\s*+,?""",
    re.S | re.X,
)
_CALL_END = re.compile(r"\s*\)")
_ESCAPE = re.compile(r"""\\(u[0-9a-fA-F]{4}|[nrt\\'"])""")
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t"}


@dataclasses.dataclass(frozen=True)
class Call:
    """An action as the model named it, with its arguments."""

    name: str
    arguments: dict[str, Any]

    def get(self, *names: str) -> Any:
        """The argument under the first of these names that is given, or None."""
        given = (self.arguments.get(name) for name in names)
        return next((value for value in given if value is not None), None)

    def need(self, *names: str) -> Any:
        if (value := self.get(*names)) is None:
            raise ActionError(f"{self.name[:40]} needs {names[0]}.")
        return value

    def text(self, *names: str) -> str:
        value = self.need(*names)
        return (
            (value if isinstance(value, str) else json.dumps(value))
            .encode(errors="replace")
            .decode()
        )

    def seconds(self, name: str) -> float | None:
        """From `2` or `"2 seconds"`, and at most the longest that an action may last."""
        number = re.search(r"\d*\.?\d+", str(self.get(name))[:40])
        return min(float(number[0]), MAX_DURATION_S) if number else None

    def unknown(self) -> ActionError:
        return ActionError(f"There is no action {self.name[:40]!r}.")


def tool_call(reply: str) -> Call:
    """The first tool call, in JSON or in XML. Its name is its `action` argument, if it has one."""
    reply = reply[max(0, reply.find("<tool_call>")) :]
    xml = _XML_FUNCTION.search(reply)
    for start, found in json_objects(reply):
        if xml and xml.start() < start:
            break
        # Without a call's last brace, only its arguments are a whole object.
        arguments = found if "action" in found else found.get("arguments")
        if isinstance(arguments, str):
            arguments = next((inner for _, inner in json_objects(arguments)), None)
        if isinstance(arguments, dict):
            return _named(found.get("name"), arguments)
    if not xml:
        raise ActionError("Found no action: it must be a function call in <tool_call> tags.")
    body = _XML_END.split(reply[xml.end() :], maxsplit=1)[0]
    values = {
        name: value.removeprefix("\n").removesuffix("\n")
        for name, value in _XML_PARAMETER.findall(body.replace("\r\n", "\n"))
    }
    return _named(xml[1], values)


def function_calls(reply: str, after: str = r"\b") -> Iterator[Call]:
    """Each `name(key=value, ...)` that follows the pattern `after`. Every value is a string."""
    opening = re.compile(rf"(?:{after})(?P<function>\w{{1,40}})\(", re.I)
    position = 0
    for _ in range(_MAX_CALLS):
        if not (start := opening.search(reply, position)):
            return
        position, arguments = start.end(), {}
        while argument := _ARGUMENT.match(reply, position):
            position = argument.end()
            bare = argument["bare"]
            arguments[argument["name"]] = bare.strip() if bare else _unescaped(argument["string"])
        if _CALL_END.match(reply, position):
            yield Call(start["function"], arguments)


def tagged(name: str, reply: str) -> str:
    """The text in the first `<name>` element, whose closing tag may be missing."""
    return reply.partition(f"<{name}>")[2].partition(f"</{name}>")[0].strip()


def _named(function: object, arguments: dict[str, Any]) -> Call:
    return Call(str(arguments.get("action") or function).strip(), arguments)


def _unescaped(string: str) -> str:
    def character(escape: re.Match[str]) -> str:
        code = escape[1]
        return chr(int(code[1:], 16)) if code[0] == "u" else _ESCAPED.get(code, code)

    # Through UTF-16, which joins the two escapes that JSON writes for an emoji.
    return (
        _ESCAPE.sub(character, string).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    )
