"""Serves an ASGI app to this machine alone, or to whoever has its token."""

import contextlib
import dataclasses
import hmac
import os
import socket
import threading
from collections.abc import Iterator

import uvicorn
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from aw_pipeline.results.addresses import LOOPBACK

TOKEN_VARIABLE = "AW_TOKEN"
MIN_TOKEN_CHARS = 16
_LOOPBACK_NAMES = (LOOPBACK, "localhost", "::1")


class ServingError(OSError):
    """The server cannot start. The message names the cause and the remedy."""


@dataclasses.dataclass(frozen=True)
class Server:
    url: str  # with no slash at its end, and never with the token
    _thread: threading.Thread

    def wait(self) -> None:
        """Blocks until Ctrl-C, or until the server fails."""
        while self._thread.is_alive():
            self._thread.join(0.5)


@contextlib.contextmanager
def serving(app: ASGIApp, port: int, host: str = LOOPBACK) -> Iterator[Server]:
    """Serves on a thread until the block ends. Port 0 takes a free one.

    A `host` other than loopback needs $AW_TOKEN, which every request must then carry.
    """
    token = None if host in _LOOPBACK_NAMES else _required_token(host)
    config = uvicorn.Config(
        Guard(app, token),
        log_config=None,
        access_log=False,
        proxy_headers=False,
        timeout_graceful_shutdown=1,
    )
    server = uvicorn.Server(config)
    with _listen(host, port) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        name = f"[{host}]" if ":" in host else host
        running = Server(f"http://{name}:{listener.getsockname()[1]}", thread)
        thread.start()
        try:
            yield running
        finally:
            server.should_exit = True
            thread.join()


class Guard:
    """Keeps other web pages, and without the token other machines, away from the app."""

    def __init__(self, app: ASGIApp, token: str | None = None) -> None:
        self._app = app
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer: ASGIApp | None = None
        if scope["type"] != "lifespan":
            request = HTTPConnection(scope)
            answer = _refuse_other_pages(request) or (
                _ask_for_token(request, self._token) if self._token else _refuse_hosts(request)
            )
        if answer and scope["type"] == "websocket":
            answer = WebSocketClose()
        await (answer or self._app)(scope, receive, send)


def _refuse_hosts(request: HTTPConnection) -> Response | None:
    """A web page can point a name that it controls at loopback. Any port will do, for tunnels."""
    host = request.headers.get("host", "").lower()
    name, _, port = host.rpartition(":")
    if (name if port.isdecimal() else host).strip("[]") in _LOOPBACK_NAMES:
        return None
    return PlainTextResponse("This server answers to 127.0.0.1 and localhost only.", 400)


def _refuse_other_pages(request: HTTPConnection) -> Response | None:
    headers = request.headers
    origin = headers.get("origin")
    is_foreign = origin is not None and origin.partition("://")[2] != headers.get("host")
    # A script or an image that another page embeds is asked for with no Origin. A link may open.
    is_embedded = (
        headers.get("sec-fetch-site") in ("cross-site", "same-site")
        and headers.get("sec-fetch-dest") != "document"
    )
    if is_foreign or is_embedded:
        return PlainTextResponse("This server does not answer other web pages.", 403)
    return None


def _ask_for_token(request: HTTPConnection, token: str) -> Response | None:
    def is_right(given: str | None) -> bool:
        return hmac.compare_digest((given or "").encode(), token.encode())

    cookie = f"aw_token_{request.scope['server'][1]}"  # a browser shares cookies among ports
    if is_right(request.headers.get("authorization", "").removeprefix("Bearer ")):
        return None
    if is_right(request.query_params.get("token")):
        # 307 repeats the request with the cookie, and takes the token out of the address bar.
        response = RedirectResponse(request.url.remove_query_params("token"), 307)
        response.set_cookie(cookie, token, httponly=True)
        return response
    if is_right(request.cookies.get(cookie)):
        return None
    return PlainTextResponse(
        "Add ?token=… to the address, or send the header Authorization: Bearer …", 401
    )


def _required_token(host: str) -> str:
    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    if len(token) < MIN_TOKEN_CHARS:
        raise ServingError(
            f"Other machines can reach {host!r}, so it needs a token: set ${TOKEN_VARIABLE} to a "
            f"secret of at least {MIN_TOKEN_CHARS} characters, or leave --host out."
        )
    return token


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
        raise ServingError(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host."
        ) from error
