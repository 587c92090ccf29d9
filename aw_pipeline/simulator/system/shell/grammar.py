"""Turns a command line into a tree of statements, with tree-sitter's bash grammar.

That grammar serves editors: it drops an escaped space at the start of a word, reads `[ … ]` as an
expression, and hangs a redirect on a whole `&&` list. So it is shown only a skeleton, in which
every word is `w`, and `lexer` reads the words.
"""

from __future__ import annotations

import functools
import re
from dataclasses import dataclass

import tree_sitter
import tree_sitter_bash

from aw_pipeline.simulator.system.shell.lexer import (
    Redirect,
    ShellSyntaxError,
    Text,
    Token,
    Word,
    bare_text,
    tokenize,
)


@dataclass(frozen=True)
class Simple:
    assignments: list[tuple[str, Word]]
    words: list[Word]
    redirects: list[Redirect]


@dataclass(frozen=True)
class Block:
    statements: list[Statement]
    subshell: bool = False


@dataclass(frozen=True)
class Pipeline:
    stages: list[Statement]


@dataclass(frozen=True)
class AndOr:
    left: Statement
    operator: str
    right: Statement


@dataclass(frozen=True)
class Not:
    body: Statement


@dataclass(frozen=True)
class Redirected:
    body: Statement
    redirects: list[Redirect]


@dataclass(frozen=True)
class If:
    branches: list[tuple[Block, Block]]  # condition and body; `else` has an empty condition


@dataclass(frozen=True)
class While:
    condition: Block
    body: Block
    until: bool


@dataclass(frozen=True)
class For:
    variable: str
    values: list[Word] | None  # None for the positional parameters
    body: Block


@dataclass(frozen=True)
class Case:
    subject: Word
    items: list[tuple[list[Word], Block]]


@dataclass(frozen=True)
class Function:
    name: str
    body: Statement


Statement = (
    Simple | Block | Pipeline | AndOr | Not | Redirected | If | While | For | Case | Function
)

_BASH = tree_sitter.Language(tree_sitter_bash.language())
_OPENERS = {"if", "while", "until", "for", "case", "{", "("}
_CLOSERS = {"fi", "done", "esac", "}", ")"}
_KEYWORDS = (_OPENERS | _CLOSERS | {"then", "elif", "else", "do", "!"}) - {"(", ")"}
_WORD, _REDIRECT, _PATTERN_END, _PARAMETERS = "w", ">w", " )", "()"
# The grammar has no `!` before a compound command, so it is written as a first stage.
_NEGATION, _NEGATING_STAGE = "n |", Block([])
_ENDS_COMMAND = {_WORD, _REDIRECT, *_CLOSERS}
_ASSIGNMENT = re.compile(r"([A-Za-z_][A-Za-z0-9_]*)=(.*)", re.DOTALL)
_LONGEST_CACHED = 8000


def parse(source: str) -> Block:
    try:
        return _parse_cached(source) if len(source) <= _LONGEST_CACHED else _parse(source)
    except RecursionError:
        raise ShellSyntaxError("syntax error: nested too deeply") from None


def _parse(source: str) -> Block:
    bones = _skeleton(tokenize(source))
    token_at, offset = {}, 0
    for bone, token in bones:
        token_at[offset] = token
        offset += len(bone) + 1
    shape = [bone for bone, _ in bones]
    unclosed = sum((bone in _OPENERS) - (bone in _CLOSERS) for bone in shape) > 0
    if unclosed or (shape and shape[-1] in ("&&", "||", "|", _NEGATION, _PARAMETERS)):
        raise ShellSyntaxError("syntax error: unexpected EOF", incomplete=True)
    root = tree_sitter.Parser(_BASH).parse(" ".join(shape).encode()).root_node
    builder = _Builder(token_at)
    if root.has_error:
        raise builder.unexpected(root)
    return builder.block(root.children)


_parse_cached = functools.lru_cache(maxsize=48)(_parse)


def _skeleton(tokens: list[Token]) -> list[tuple[str, Token]]:
    """Each token beside the text that stands for it in the skeleton."""
    bones: list[tuple[str, Token]] = []
    before_last, last, in_pattern = "", "", False
    for token in tokens:
        text = bare_text(token)
        if token == "\n":
            if last not in (*_ENDS_COMMAND, "in") or before_last == "case" or in_pattern:
                continue
            bone = ";"
        elif in_pattern and token == "(":
            continue
        elif in_pattern and token == ")":
            bone, in_pattern = _PATTERN_END, False
        elif token == ")" and (before_last, last) == (_WORD, "("):
            bones.pop()
            bone = _PARAMETERS
        elif isinstance(token, str):
            bone, in_pattern = token, in_pattern or token == ";;"
            if token in (";", "&", "|", "&&", "||") and last not in (*_ENDS_COMMAND, "in"):
                raise ShellSyntaxError(f"syntax error: unexpected '{token}'")
            if token == ";;" and last == ";":
                bones.pop()
        elif isinstance(token, Redirect):
            bone = _REDIRECT if last in (*_CLOSERS, _REDIRECT) else _WORD
        elif text == "in" and before_last in ("for", "case"):
            bone, in_pattern = text, before_last == "case"
        elif text == "do" and before_last == "for":
            bones.append((";", ";"))
            bone = text
        elif in_pattern:
            bone, in_pattern = ("esac", False) if text == "esac" else (_WORD, True)
        elif text in _KEYWORDS and last not in (_WORD, "for", "case", "in"):
            bone = _NEGATION if text == "!" else text
            if last in (*_CLOSERS, _REDIRECT):
                bones.append((";", ";"))
        else:
            bone = _WORD
        if bone == ";" and last == "in":  # the grammar wants at least one word to loop over
            bones.append((_WORD, (Text("", False),)))
        bones.append((bone, token))
        before_last, last = last, bone
    return bones


class _Builder:
    def __init__(self, token_at: dict[int, Token]) -> None:
        self._token_at = token_at

    def unexpected(self, node: tree_sitter.Node) -> ShellSyntaxError:
        while node.children:
            faulty = [child for child in node.children if child.has_error]
            node = faulty[0] if faulty else node.children[-1 if node.is_error else 0]
        token = self._token_at.get(node.start_byte, "EOF")
        text = token if isinstance(token, str) else bare_text(token) or "word"
        return ShellSyntaxError(f"syntax error: unexpected '{text}'")

    def block(self, nodes: list[tree_sitter.Node], *, subshell: bool = False) -> Block:
        return Block([self._statement(node) for node in nodes if node.is_named], subshell)

    def _statement(self, node: tree_sitter.Node) -> Statement:
        children = node.children
        match node.type:
            case "command":
                return _NEGATING_STAGE if node.text == b"n" else self._simple(children)
            case "list":
                left, operator, right = children
                return AndOr(self._statement(left), operator.type, self._statement(right))
            case "pipeline":
                return functools.reduce(_piped, self.block(children).statements)
            case "subshell" | "compound_statement":
                return self.block(children, subshell=node.type == "subshell")
            case "redirected_statement":
                return self._redirected(children[0], children[1:])
            case "if_statement":
                return If(self._branches(node))
            case "while_statement":
                body = self.block(children[-1].children)
                return While(self.block(children[:-1]), body, children[0].type == "until")
            case "for_statement":
                values = [self._word(value) for value in node.children_by_field_name("value")]
                has_values = children[2].type == "in"
                body = self.block(children[-1].children)
                return For(self._name(children[1]), values if has_values else None, body)
            case "case_statement":
                items = [self._case_item(item) for item in children if item.type == "case_item"]
                return Case(self._word(children[1]), items)
            case "function_definition":
                return Function(self._name(children[0]), self._statement(children[3]))
        raise self.unexpected(node)

    def _simple(self, nodes: list[tree_sitter.Node]) -> Simple:
        simple = Simple([], [], [])
        for node in nodes:
            token = self._token_at.get(node.start_byte)
            if node.text != _WORD.encode() or not isinstance(token, tuple | Redirect):
                raise self.unexpected(node)  # a stray `fi` looks like a command to the grammar
            if isinstance(token, Redirect):
                simple.redirects.append(token)
            elif not simple.words and (assignment := as_assignment(token)):
                simple.assignments.append(assignment)
            else:
                simple.words.append(token)
        return simple

    def _redirected(self, body: tree_sitter.Node, nodes: list[tree_sitter.Node]) -> Statement:
        redirects = []
        for node in nodes:
            token = self._token_at.get(node.start_byte)
            if node.text != _REDIRECT.encode() or not isinstance(token, Redirect):
                raise self.unexpected(node.children[-1])
            redirects.append(token)
        return _redirect_last(self._statement(body), redirects)

    def _branches(self, node: tree_sitter.Node) -> list[tuple[Block, Block]]:
        clauses = [child for child in node.children if child.type.endswith("_clause")]
        own = [child for child in node.children if child not in clauses]
        then = next((index for index, child in enumerate(own) if child.type == "then"), 0)
        branches = [(self.block(own[:then]), self.block(own[then:]))]
        return branches + [branch for clause in clauses for branch in self._branches(clause)]

    def _case_item(self, node: tree_sitter.Node) -> tuple[list[Word], Block]:
        end = [child.type for child in node.children].index(")")
        patterns = [self._word(child) for child in node.children[:end] if child.is_named]
        return patterns, self.block(node.children[end:])

    def _word(self, node: tree_sitter.Node) -> Word:
        token = self._token_at.get(node.start_byte)
        if not isinstance(token, tuple):
            raise self.unexpected(node)
        return token

    def _name(self, node: tree_sitter.Node) -> str:
        if (name := bare_text(self._word(node))) is None:
            raise ShellSyntaxError("syntax error: bad identifier")
        return name


def as_assignment(word: Word) -> tuple[str, Word] | None:
    first = word[0]
    if isinstance(first, Text) and not first.quoted and (found := _ASSIGNMENT.match(first.text)):
        return found[1], (Text(found[2], False), *word[1:])
    return None


def _piped(left: Statement, right: Statement) -> Statement:
    """Joins two stages. After a redirect, the grammar lets `&&` bind tighter than `|`."""
    if isinstance(left, AndOr):
        return AndOr(left.left, left.operator, _piped(left.right, right))
    if isinstance(right, AndOr):
        return AndOr(_piped(left, right.left), right.operator, right.right)
    if left is _NEGATING_STAGE:
        return Not(right)
    if isinstance(left, Not):
        return Not(_piped(left.body, right))
    return Pipeline([*_stages(left), *_stages(right)])


def _stages(statement: Statement) -> list[Statement]:
    return statement.stages if isinstance(statement, Pipeline) else [statement]


def _redirect_last(body: Statement, redirects: list[Redirect]) -> Statement:
    match body:
        case AndOr(left, operator, right):
            return AndOr(left, operator, _redirect_last(right, redirects))
        case Pipeline(stages):
            return Pipeline([*stages[:-1], _redirect_last(stages[-1], redirects)])
        case Not(inner):
            return Not(_redirect_last(inner, redirects))
    return Redirected(body, redirects)
