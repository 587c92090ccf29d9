"""Holds the host's SQLite to the grammar of Android 13's, which is version 3.32."""

import functools
import re
import sqlite3

VERSION = "3.32.2"

_TOKEN = re.compile(
    r"""'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|--[^\n]*|/\*.*?\*/|(->>?|\w+|[();])""", re.DOTALL
)
# Pairs of tokens that later versions introduced. 3.32 stumbles over the second.
_NEWER_PAIRS = {(")", "STRICT"), ("AS", "MATERIALIZED"), ("NOT", "MATERIALIZED")}
_NEWER_TOKENS = {"RETURNING", "->", "->>"}


def syntax_error(sql: str) -> str | None:
    """What 3.32 says about SQL that only a later version can parse."""
    if not re.search(r"UPDATE|RETURNING|STRICT|MATERIALIZED|->", sql, re.IGNORECASE):
        return None
    previous, depth, is_updating = "", 0, False
    for token in (found.upper() for found in _TOKEN.findall(sql) if found):
        depth += (token == "(") - (token == ")")
        is_updating = token == "SET" or (is_updating and token != ";")
        updates_from = is_updating and token == "FROM" and not depth
        if updates_from or token in _NEWER_TOKENS or (previous, token) in _NEWER_PAIRS:
            return f'near "{token}": syntax error'
        previous = token
    return None


def schema_error(database: sqlite3.Connection) -> str | None:
    """One definition that cannot be parsed spoils the whole file, unless the user overrides it."""
    if database.execute("PRAGMA writable_schema").fetchone()[0]:
        return None
    for name, sql in database.execute("SELECT name, sql FROM sqlite_master WHERE sql NOT NULL"):
        if error := _definition_error(sql):
            return f"malformed database schema ({name}) - {error}"
    return None


_definition_error = functools.lru_cache(maxsize=1024)(syntax_error)
