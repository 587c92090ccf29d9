"""The routes of AndroidWorld's HTTP server, and those that its forks add."""

import base64
import functools
import io
from collections.abc import Callable
from typing import Annotated, Any

import fastapi
import msgspec
import PIL.Image
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from aw_pipeline.env.errors import ActionError, DeviceError
from aw_pipeline.env.interface import State
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.runner.episode.outcome import one_line
from aw_pipeline.runner.errors import REFUSALS
from aw_pipeline.serving.served_device import ServedDevice, UnknownInstance, WrongOrder
from aw_pipeline.tasks.errors import CannotRunHere

MAX_BODY_BYTES = 256 * 1024
_STATUS_BY_ERROR: list[tuple[tuple[type[Exception], ...], int]] = [
    ((UnknownInstance,), 404),
    ((WrongOrder, CannotRunHere), 409),
    ((ActionError, *REFUSALS), 400),
    ((DeviceError,), 503),
]
_Route = Callable[..., dict[str, Any]]


def http_app(device: ServedDevice) -> ASGIApp:
    app = fastapi.FastAPI(title="aw serve", docs_url=None, redoc_url=None)

    def route(path: str, *methods: str) -> Callable[[_Route], _Route]:
        def add(handler: _Route) -> _Route:
            for method in methods:
                endpoint = _in_turn(device, handler)
                app.add_api_route(path, endpoint, methods=[method], response_model=None)
            return handler

        return add

    _add_device_routes(route, device)
    _add_suite_routes(route, device)
    _add_task_routes(route, device)
    return _LimitedBodies(app)


def _add_device_routes(
    route: Callable[..., Callable[[_Route], _Route]], device: ServedDevice
) -> None:
    @route("/health", "GET")
    def health() -> dict[str, Any]:
        device.check_health()
        return {"status": "success"}

    @route("/reset", "POST")
    def reset(go_home: bool) -> dict[str, Any]:
        device.reset(go_home)
        return _done(f"The device was reset, with go_home={go_home}.")

    @route("/screenshot", "GET")
    def screenshot(wait_to_stabilize: bool) -> dict[str, Any]:
        return {"pixels": device.look(wait_to_stabilize).pixels.tolist()}

    @route("/screenshot", "POST")
    def encoded_screenshot(wait_to_stabilize: bool = False) -> dict[str, Any]:
        return {"image_b64": _jpeg(device.look(wait_to_stabilize))}

    @route("/elements", "GET")
    def elements(wait_to_stabilize: bool = False) -> dict[str, Any]:
        return {"ui_elements": device.look(wait_to_stabilize).ui_elements}

    @route("/state", "POST")
    def state(wait_to_stabilize: bool = False) -> dict[str, Any]:
        screen = device.look(wait_to_stabilize)
        return {"image_b64": _jpeg(screen), "ui_elements": screen.ui_elements}

    @route("/packages", "GET")
    def packages() -> dict[str, Any]:
        return {"packages": device.packages()}

    @route("/execute_action", "POST")
    def execute_action(fields: Annotated[dict[str, Any], fastapi.Body()]) -> dict[str, Any]:
        action = JSONAction.from_dict(fields)
        device.execute(action)
        return _done(f"Carried out {action.json_str()}.")

    @route("/close", "POST")
    def close() -> dict[str, Any]:
        device.end_evaluation()
        return {"status": "success"}


def _add_suite_routes(
    route: Callable[..., Callable[[_Route], _Route]], device: ServedDevice
) -> None:
    @route("/suite/task_list", "GET")
    def task_list(max_index: int = -1, min_index: int = 0) -> dict[str, Any]:
        return {"task_list": device.task_names[min_index : None if max_index < 0 else max_index]}

    @route("/suite/task_length", "GET")
    def task_length(task_type: str) -> dict[str, Any]:
        return {"length": device.n_instances(task_type)}

    @route("/suite/reinitialize", "GET", "POST")
    def reinitialize(
        n_task_combinations: int = 2, seed: int = 42, task_family: str = "android_world"
    ) -> dict[str, Any]:
        device.reinitialize(n_task_combinations, seed, task_family)
        return _done(f"The suite has n_task_combinations={n_task_combinations}, seed={seed}.")


def _add_task_routes(
    route: Callable[..., Callable[[_Route], _Route]], device: ServedDevice
) -> None:
    @route("/task/initialize", "POST")
    def initialize(task_type: str, task_idx: int) -> dict[str, Any]:
        device.initialize(task_type, task_idx)
        return _done(f"{task_type} {task_idx} is set up.")

    @route("/task/tear_down", "POST")
    def tear_down(task_type: str, task_idx: int) -> dict[str, Any]:
        device.tear_down(task_type, task_idx)
        return _done(f"{task_type} {task_idx} is torn down.")

    @route("/task/goal", "GET")
    def goal(task_type: str, task_idx: int) -> dict[str, Any]:
        return {"goal": device.goal(task_type, task_idx)}

    @route("/task/score", "GET")
    def score(task_type: str, task_idx: int) -> dict[str, Any]:
        return {"score": device.score(task_type, task_idx)}

    @route("/task/template", "GET")
    def template(task_type: str, task_idx: int) -> dict[str, Any]:
        return {"template": device.outline(task_type, task_idx).template}

    @route("/task/complexity", "GET", "POST")
    def complexity(task_type: str, task_idx: int) -> dict[str, Any]:
        return {"complexity": device.outline(task_type, task_idx).complexity}

    @route("/task/start_on_home_screen", "GET", "POST")
    def start_on_home_screen(task_type: str, task_idx: int) -> dict[str, Any]:
        return {"start_on_home_screen": device.outline(task_type, task_idx).start_on_home_screen}


def _done(message: str) -> dict[str, Any]:
    return {"status": "success", "message": message}


def _jpeg(screen: State) -> str:
    picture = io.BytesIO()
    PIL.Image.fromarray(screen.pixels).save(picture, "JPEG", quality=90)
    return base64.b64encode(picture.getvalue()).decode()


def _in_turn(device: ServedDevice, handler: _Route) -> Callable[..., Response]:
    @functools.wraps(handler)
    def endpoint(**parameters: Any) -> Response:
        try:
            with device.lock:
                reply = handler(**parameters)
        except Exception as error:
            for kinds, status in _STATUS_BY_ERROR:
                if isinstance(error, kinds):
                    raise fastapi.HTTPException(status, str(error)) from error
            raise fastapi.HTTPException(500, one_line(error)) from error
        # FastAPI's own encoder takes many seconds over a screenshot's eight million numbers.
        return Response(msgspec.json.encode(reply), media_type="application/json")

    return endpoint


class _LimitedBodies:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers, app = dict(scope.get("headers", ())), self._app
        if b"transfer-encoding" in headers:
            app = JSONResponse({"detail": "Send the body with a Content-Length."}, 411)
        elif int(headers.get(b"content-length", 0)) > MAX_BODY_BYTES:
            app = JSONResponse({"detail": f"A body has at most {MAX_BODY_BYTES} bytes."}, 413)
        await app(scope, receive, send)
