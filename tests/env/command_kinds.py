"""Sorts what the client sends into kinds, and lists the kinds that AndroidWorld sends too.

A kind is a program with its sub-command, alone or with one of its options.
"""

import contextlib
import re
import shlex

import pytest

from aw_pipeline.env.transport.adb import Adb
from aw_pipeline.env.transport.console import Console
from aw_pipeline.env.transport.emulator_grpc import EmulatorGrpc

_SUBCOMMAND_WORDS = {"am": 1, "appops": 1, "cmd": 2, "content": 1, "dumpsys": 1, "input": 1}
_SUBCOMMAND_WORDS |= {"pm": 1, "settings": 1, "svc": 1, "uiautomator": 1, "wm": 1}
_SHELL_WORDS = {"if", "then", "else", "fi", "{", "}", "true"}
_OPERATOR = re.compile(r"[;&|()]+")

# At commit d9c569f, with android_env and the adb program that it calls.
_UPSTREAM = """
[ -d -f; am broadcast -a -d -e -n --ei --es; am force-stop; am stack; am start -W -a -d -e -n -t
--es --ez; appops set; cat; chcon; chmod -R; cmd package install -S -g -r -t; content delete --uri;
content query --uri --projection; cp -a; date; dumpsys activity; echo; find -delete -mindepth -type;
getprop; input keycombination; input keyevent; input swipe; input tap; input text; ls -1; mkdir -p;
monkey -c -p; pm clear; pm grant; pm list; pm uninstall; restorecon -R -D; rm -r -f; service;
settings get; settings put; sqlite3; svc bluetooth; svc wifi; uiautomator dump; whoami; wm size
"""
_UPSTREAM_OTHERS = {
    *("console sms", "grpc getStatus", "grpc getScreenshot"),
    *("key KEYCODE_BACK", "key KEYCODE_ENTER", "key KEYCODE_HOME", "key 67"),
    *("uri sms/inbox", "uri sms/sent", "uri contacts/phones/", "uri media/external/downloads"),
}


def kinds_of(line):
    lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    kinds, command = set(), []
    for word in [*lexer, ";"]:
        if word.startswith("$(") and word.endswith(")"):
            kinds |= kinds_of(word[2:-1])
        if _OPERATOR.fullmatch(word):
            kinds |= _kinds_of_command(command)
            command = []
        elif command or word not in _SHELL_WORDS:
            command.append(word)
    return kinds


def _kinds_of_command(words):
    if not words:
        return set()
    head = " ".join(words[: 1 + _SUBCOMMAND_WORDS.get(words[0], 0)])
    if head == "input keyevent":
        return {head, *(f"key {key}" for key in words[2:])}
    options = [word for word in words if re.fullmatch(r"--?[\w.-]+|!", word)]
    if words[0] in ("echo", "input"):
        options = []
    elif words[0] in ("monkey", "restorecon", "rm"):  # these run letters together
        letters = (o[1] if words[0] == "monkey" else o[1:] for o in options if o[1] != "-")
        options = [o for o in options if o[1] == "-"] + [f"-{c}" for c in "".join(letters)]
    uris = [word.removeprefix("content://") for word in words if word.startswith("content://")]
    kinds = {head, *(f"{head} {option}" for option in options)}
    return kinds | {f"uri {uri}" for uri in uris if words[0] == "content"}


UPSTREAM = kinds_of(_UPSTREAM.replace("\n", " ")) | _UPSTREAM_OTHERS


@contextlib.contextmanager
def recording():
    """Yields the set of the kinds that any client in this process sends meanwhile."""
    kinds = set()

    def listen(owner, method, kinds_of_call):
        send = getattr(owner, method)

        def listening(self, *arguments, **options):
            kinds.update(kinds_of_call(*arguments))
            return send(self, *arguments, **options)

        patch.setattr(owner, method, listening)

    with pytest.MonkeyPatch.context() as patch:
        listen(Adb, "run", lambda line, *_: kinds_of(line))
        listen(Adb, "exec", lambda line, *_: kinds_of(line))
        listen(Console, "send", lambda line: {f"console {line.split()[0]}"})
        listen(
            EmulatorGrpc, "_call", lambda rpc, _: {f"grpc {rpc._method.decode().split('/')[-1]}"}
        )
        yield kinds
