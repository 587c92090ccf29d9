"""Turns words into arguments: parameters, substitutions, field splitting, braces and globs."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from aw_pipeline.simulator.system.shell import arithmetic, patterns
from aw_pipeline.simulator.system.shell.lexer import Parameter, Substitution, Text, Word
from aw_pipeline.simulator.system.shell.state import (
    MAX_FIELDS,
    MAX_WORD_CHARS,
    FatalError,
    LimitError,
    State,
)

_PROCESS_ID = "4321"  # the phone has no process table


class _Piece(NamedTuple):
    text: str
    quoted: bool
    splittable: bool = False
    starts_field: bool = False  # each argument of "$@" after the first


def field_separator(state: State) -> re.Pattern[str]:
    """What `$IFS` splits at. Group 1 is set for a separator that is not white space."""
    characters = state.variables.get("IFS", " \t\n")
    blank = "|".join(char for char in characters if char.isspace()) or "(?!)"
    other = "|".join(re.escape(char) for char in characters if not char.isspace()) or "(?!)"
    return re.compile(f"(?:{blank})*({other})(?:{blank})*|(?:{blank})+")


class Expander:
    def __init__(self, state: State, substitute: Callable[[str], str]) -> None:
        """`substitute` runs a script and returns its output."""
        self._state = state
        self._substitute = substitute

    def fields(self, words: list[Word]) -> list[str]:
        fields: list[str] = []
        for word in words:
            if all(isinstance(part, Text) and part.quoted for part in word):
                fields.append(self.string(word))
                continue
            for field in self._split(_with_home(word)):
                for pattern in patterns.expand_braces(field):
                    fields += patterns.expand_glob(pattern, self._state.files)
                if len(fields) > MAX_FIELDS:
                    raise LimitError("Argument list too long")
        return fields

    def string(self, word: Word) -> str:
        """The word as one string, as an assignment or a redirect takes it."""
        return "".join(" " * piece.starts_field + piece.text for piece in self._pieces(word))

    def pattern(self, word: Word) -> str:
        pieces = self._pieces(word)
        return "".join(patterns.escape(p.text) if p.quoted else p.text for p in pieces)

    def _split(self, word: Word) -> Iterator[str]:
        """The word's fields, as patterns."""
        field: str | None = None  # an unquoted empty expansion makes no field
        for piece in self._pieces(word):
            if piece.starts_field and field is not None:
                yield field
                field = None
            if piece.quoted:
                field = (field or "") + patterns.escape(piece.text)
                continue
            text = piece.text
            chunks = field_separator(self._state).split(text) if piece.splittable else [text]
            for index in range(0, len(chunks), 2):
                if index and (field is not None or chunks[index - 1]):
                    yield field or ""
                    field = None
                if chunks[index]:
                    field = (field or "") + chunks[index].replace("\\", "\\\\")
        if field is not None:
            yield field

    def _pieces(self, word: Word) -> list[_Piece]:
        pieces: list[_Piece] = []
        size = 0
        for part in word:
            if isinstance(part, Text):
                new = [_Piece(part.text, part.quoted)]
            elif isinstance(part, Parameter):
                new = self._parameter(part)
            elif isinstance(part, Substitution):
                output = self._substitute(part.source).replace("\0", "").rstrip("\n")
                new = [_Piece(output, part.quoted, True)]
            else:
                number = arithmetic.evaluate(self.string(part.expression), self._state.variables)
                new = [_Piece(str(number), part.quoted, True)]
            pieces += new
            size += sum(len(piece.text) for piece in new)
            if size > MAX_WORD_CHARS:
                raise LimitError("Argument list too long")
        return pieces

    def _parameter(self, part: Parameter) -> list[_Piece]:
        if part.name == "@" and not part.operator:
            arguments = enumerate(self._state.arguments[1:])
            return [_Piece(text, part.quoted, True, index > 0) for index, text in arguments]
        value = self._value(part.name)
        kind = part.operator.removeprefix(":")
        is_unset = value is None or (part.operator.startswith(":") and not value)
        if (kind == "-" and is_unset) or (kind == "+" and not is_unset):
            operand = [piece._replace(splittable=True) for piece in self._pieces(part.operand)]
            return [_Piece("", part.quoted), *operand]
        if kind == "=" and is_unset:
            value = self._state.variables[part.name] = self.string(part.operand)
        elif kind == "?" and is_unset:
            reason = self.string(part.operand) or "parameter null or not set"
            raise FatalError(f"{part.name}: {reason}")
        elif value is None and "nounset" in self._state.options and kind != "+":
            raise FatalError(f"{part.name}: parameter not set")
        elif kind == "length":
            value = str(len(value or ""))
        elif kind in ("#", "##", "%", "%%"):
            value = _trimmed(value or "", kind, self.pattern(part.operand))
        elif kind in ("/", "//"):
            old, new = _split_at_slash(part.operand)
            value = _replaced(value or "", self.pattern(old), self.string(new), every=kind == "//")
        return [_Piece(value or "", part.quoted, True)]

    def _value(self, name: str) -> str | None:
        arguments = self._state.arguments
        match name:
            case "?":
                return str(self._state.status)
            case "#":
                return str(len(arguments) - 1)
            case "@" | "*":
                return " ".join(arguments[1:])
            case "$":
                return _PROCESS_ID
        if name.isdigit():
            return arguments[int(name)] if int(name) < len(arguments) else None
        return self._state.variables.get(name)


def _with_home(word: Word) -> Word:
    """A bare `~` that is the whole word, or its first folder, stands for `$HOME`."""
    first = word[0]
    if not isinstance(first, Text) or first.quoted:
        return word
    if first.text.startswith("~/") or (first.text == "~" and len(word) == 1):
        return (Parameter("HOME", quoted=True), Text(first.text[1:], False), *word[1:])
    return word


def _trimmed(value: str, operator: str, pattern: str) -> str:
    matches = patterns.compile_glob(pattern).fullmatch
    cuts = range(len(value) + 1)
    for cut in cuts if operator in ("#", "%%") else reversed(cuts):
        if operator[0] == "#" and matches(value, 0, cut):
            return value[cut:]
        if operator[0] == "%" and matches(value, cut):
            return value[:cut]
    return value


def _split_at_slash(word: Word) -> tuple[Word, Word]:
    for index, part in enumerate(word):
        if isinstance(part, Text) and not part.quoted and "/" in part.text:
            before, _, after = part.text.partition("/")
            return (*word[:index], Text(before, False)), (Text(after, False), *word[index + 1 :])
    return word, ()


def _replaced(value: str, pattern: str, replacement: str, *, every: bool) -> str:
    expression = patterns.compile_glob(pattern)
    return expression.sub(lambda found: replacement if found[0] else "", value, 0 if every else 1)
