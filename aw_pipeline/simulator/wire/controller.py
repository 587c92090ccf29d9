"""The emulator's gRPC service, `android.emulation.control.EmulatorController`."""

import hmac
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import grpc
from android_env.proto import emulator_controller_pb2 as messages
from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import Message

from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.wire import modem
from aw_pipeline.simulator.wire.listener import LOOPBACK, PortError, listen
from aw_pipeline.simulator.wire.screenshots import HandleError, ScreenshotEncoder

_SERVICE = "android.emulation.control.EmulatorController"
_WORKERS = 4


class EmulatorController:
    """With a `token`, every call needs the metadata `authorization: Bearer <token>`."""

    def __init__(
        self, system: System, port: int, *, token: str | None, power_off: Callable[[], None]
    ) -> None:
        self._system = system
        self._token = token
        self._power_off = power_off
        self._screenshots = ScreenshotEncoder()
        self._fingers_down: dict[int, tuple[int, int, float]] = {}

        methods = {
            "getStatus": self._method(self._get_status, Empty),
            "getScreenshot": self._method(self._get_screenshot, messages.ImageFormat),
            "sendTouch": self._method(self._send_touch, messages.TouchEvent),
            "getClipboard": self._method(self._get_clipboard, Empty),
            "setClipboard": self._method(self._set_clipboard, messages.ClipData),
            "sendSms": self._method(self._send_sms, messages.SmsMessage),
            "setVmState": self._method(self._set_vm_state, messages.VmRunState),
        }
        self._server = grpc.server(
            ThreadPoolExecutor(_WORKERS),
            handlers=[grpc.method_handlers_generic_handler(_SERVICE, methods)],
            options=[("grpc.so_reuseport", 0)],
        )
        listen(port, "gRPC").close()  # gRPC's own error is long and does not name the cause
        try:
            self.port: int = self._server.add_insecure_port(f"{LOOPBACK}:{port}")
        except RuntimeError:
            raise PortError(f"cannot use port {port} for gRPC.") from None
        self._server.start()

    def close(self) -> None:
        self._server.stop(grace=0.2).wait(1)

    def _method(self, answer: Callable[[Any], Message | bytes], request_type: type[Message]) -> Any:
        def handle(request: Message, context: Any) -> bytes:
            self._authenticate(context)
            try:
                reply = answer(request)
            except NotImplementedError as error:
                context.abort(grpc.StatusCode.UNIMPLEMENTED, str(error))
            except HandleError as error:
                context.abort(grpc.StatusCode.INVALID_ARGUMENT, str(error))
            return reply if isinstance(reply, bytes) else reply.SerializeToString()

        return grpc.unary_unary_rpc_method_handler(handle, request_type.FromString)

    def _authenticate(self, context: Any) -> None:
        if self._token is None:
            return
        offered = dict(context.invocation_metadata()).get("authorization", "")
        if not offered:
            problem = "Missing the 'authorization' header with security credentials."
            context.abort(grpc.StatusCode.UNAUTHENTICATED, problem)
        if not hmac.compare_digest(offered.encode(), f"Bearer {self._token}".encode()):
            context.abort(grpc.StatusCode.UNAUTHENTICATED, "The token is not valid.")

    def _get_status(self, _: Empty) -> Any:
        return messages.EmulatorStatus(
            version="aw_simulator",
            uptime=int(self._system.clock.uptime() * 1000),
            booted=self._system.properties.get("sys.boot_completed") == "1",
        )

    def _get_screenshot(self, wanted: Any) -> bytes:
        with self._system.lock:
            frame = self._system.display.frame()
        return self._screenshots.reply(frame, wanted)

    def _send_touch(self, event: Any) -> Empty:
        """A gesture takes effect when its finger lifts. A lift alone does nothing."""
        with self._system.lock:
            for touch in event.touches:
                now = time.monotonic()
                if touch.pressure:
                    self._fingers_down.setdefault(touch.identifier, (touch.x, touch.y, now))
                elif down := self._fingers_down.pop(touch.identifier, None):
                    x, y, since = down
                    self._system.display.swipe(x, y, touch.x, touch.y, int((now - since) * 1000))
        return Empty()

    def _get_clipboard(self, _: Empty) -> Any:
        with self._system.lock:
            return messages.ClipData(text=self._system.clipboard)

    def _set_clipboard(self, clip: Any) -> Empty:
        with self._system.lock:
            self._system.clipboard = clip.text
            self._system.changed_from_outside()
        return Empty()

    def _send_sms(self, message: Any) -> Any:
        sender = message.srcAddress.translate(str.maketrans("", "", " -.()"))
        if not modem.is_phone_number(sender):
            return messages.PhoneResponse(response=messages.PhoneResponse.BadNumber)
        modem.deliver_sms(self._system, sender, message.text)
        return messages.PhoneResponse(response=messages.PhoneResponse.OK)

    def _set_vm_state(self, request: Any) -> Empty:
        if request.state in (messages.VmRunState.SHUTDOWN, messages.VmRunState.TERMINATE):
            self._power_off()
        elif request.state != messages.VmRunState.RUNNING:
            raise NotImplementedError("The simulated phone can only run or shut down.")
        return Empty()
