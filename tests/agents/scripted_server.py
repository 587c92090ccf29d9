"""An OpenAI-compatible chat server on loopback, whose policy decides from the request alone.

    with ScriptedServer(lambda request: action_reply(action_type="navigate_home")) as server:
        ...  # give server.base_url to the agent, then look at server.requests

A policy returns the reply's text, a `Completion`, a `Failure`, a `Broken`, `HANG` or `TRICKLE`.
"""

import base64
import contextlib
import dataclasses
import io
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from PIL import Image

HANG = object()
TRICKLE = object()  # a 200 whose body is blank lines for ever
_PATHS = re.compile(r"/(v1|openai/deployments/[\w.-]+|openai)/(chat/completions|responses)(\?.*)?")


@dataclasses.dataclass
class Completion:
    content: str | None
    finish_reason: str = "stop"
    refusal: str | None = None
    usage: dict | None = dataclasses.field(
        default_factory=lambda: {"prompt_tokens": 1000, "completion_tokens": 100}
    )
    more: dict = dataclasses.field(default_factory=dict)  # other fields of the message


@dataclasses.dataclass
class Broken:
    """An answer whose body `breaks off`, `stalls`, `trickles` or is `bad gzip`."""

    status: int
    how: str


@dataclasses.dataclass
class Failure:
    """Any HTTP answer. Without a `body`, it is shaped like OpenAI's errors."""

    status: int
    message: str = "scripted failure"
    code: str | None = None
    param: str | None = None
    headers: dict = dataclasses.field(default_factory=dict)
    body: str | None = None


@dataclasses.dataclass
class Request:
    body: dict
    api_key: str
    path: str = ""
    headers: dict = dataclasses.field(default_factory=dict)

    def _parts(self, kind):
        for message in self.body["messages"]:
            content = message["content"]
            parts = [{"type": "text", "text": content}] if isinstance(content, str) else content
            yield from (part[kind] for part in parts if part["type"] == kind)

    @property
    def text(self):
        return "\n".join(self._parts("text"))

    @property
    def images(self):
        encoded = (part["url"].partition(",")[2] for part in self._parts("image_url"))
        return [Image.open(io.BytesIO(base64.b64decode(data))) for data in encoded]

    def section(self, title):
        """The text under the prompt's `## title`, or "" if there is none."""
        found = re.search(rf"^## {title}\n(.*?)(?=^## |\Z)", self.text, re.M | re.S)
        return found[1].strip() if found else ""

    @property
    def goal(self):
        return self.section("Goal")

    @property
    def history(self):
        return re.findall(r"^Step \d+: (.*)", self.section("Steps so far"), re.M)

    @property
    def elements(self):
        """T3A's and M3A's element list, as dicts."""
        lines = self.section("Elements on the screen").splitlines()
        return [json.loads(line) for line in lines if line.startswith("{")]

    @property
    def choices(self):
        """SeeAct's lettered choices, in its second call."""
        return dict(re.findall(r"^([A-Z]+)\. (.*)", self.section("Choices"), re.M))

    @property
    def wants_summary(self):
        return bool(self.section("Action taken"))

    def index_of(self, label):
        """The index of the first element with this text, description or hint, or None."""
        for element in self.elements:
            if label in (element.get(key) for key in ("text", "description", "hint")):
                return element["index"]
        return None


def action_reply(reason="scripted", **action):
    """A reply in the format of T3A, M3A and the vision agent."""
    return f"Reason: {reason}\nAction: {json.dumps(action)}"


class ScriptedServer:
    """With an `api_key`, any other key gets a 401 that echoes it, as careless servers do."""

    def __init__(self, policy, api_key=None):
        self.policy = policy
        self.api_key = api_key
        self.requests = []
        self.closing = threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.script = self
        self.base_url = f"http://127.0.0.1:{self._http.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.closing.set()
        self._http.shutdown()
        self._http.server_close()

    def answer(self, request):
        self.requests.append(request)
        if self.api_key is not None and request.api_key != self.api_key:
            return Failure(401, f"Incorrect API key: {request.api_key}", "invalid_api_key")
        answer = self.policy(request)
        return Completion(answer) if isinstance(answer, str) else answer


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not _PATHS.fullmatch(self.path):
            self._send(404, '{"detail": "Not Found"}')
            return
        api_key = self.headers.get("Authorization", "").removeprefix("Bearer ")
        answer = self.server.script.answer(Request(body, api_key, self.path, self.headers))
        if answer is HANG:
            self.server.script.closing.wait()
        elif answer is TRICKLE:
            with contextlib.suppress(ConnectionError):
                self.send_response(200)
                self.end_headers()
                while not self.server.script.closing.wait(0.02):
                    self.wfile.write(b"\n")
        elif isinstance(answer, Broken):
            with contextlib.suppress(ConnectionError):
                self._send_broken(answer)
        elif isinstance(answer, Failure):
            error = {"message": answer.message, "code": answer.code, "param": answer.param}
            self._send(answer.status, answer.body or json.dumps({"error": error}), answer.headers)
        else:
            message = {"role": "assistant", "content": answer.content, "refusal": answer.refusal}
            completion = {
                "id": "scripted",
                "object": "chat.completion",
                "created": 0,
                "model": body["model"],
                "choices": [
                    {
                        "index": 0,
                        "message": message | answer.more,
                        "finish_reason": answer.finish_reason,
                    }
                ],
                "usage": answer.usage,
            }
            self._send(200, json.dumps(completion))

    def _send_broken(self, answer):
        self.send_response(answer.status)
        self.send_header("Content-Length", "5" if answer.how == "bad gzip" else "100000")
        if answer.how == "bad gzip":
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        self.wfile.write(b"<html")
        while answer.how in ("stalls", "trickles") and not self.server.script.closing.wait(0.02):
            self.wfile.write(b" " if answer.how == "trickles" else b"")

    def _send(self, status, text, headers=None):
        payload = text.encode()
        with contextlib.suppress(ConnectionError):  # the client may have given up
            self.send_response(status)
            for name, value in {"Content-Type": "application/json", **(headers or {})}.items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(payload)))
            self.end_headers()
            self.wfile.write(payload)

    def log_message(self, *arguments):
        pass
