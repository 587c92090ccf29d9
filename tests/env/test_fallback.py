"""An emulator behind an adb server on another host, where only adb reaches it."""

import contextlib
import dataclasses
import socket
import socketserver
import threading

import pytest

from aw_pipeline.env import JSONAction, open_device
from aw_pipeline.env.errors import ActionError, DeviceError
from aw_pipeline.env.transport import discovery
from aw_pipeline.env.waits import INSTANT
from aw_pipeline.results import store
from tests.env.short_run import play
from tests.env.users_phone import users_phone

# Also loopback, but not an address that the client takes for its own computer.
OTHER_HOST = "127.0.0.2"
SILENT_FORWARDER = (
    "from aw_pipeline.simulator.wire.forwarder import Forwarder; Forwarder.push = lambda _: None"
)


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        with socket.create_connection(("127.0.0.1", self.server.target)) as far:
            threading.Thread(target=self._copy, args=(self.request, far), daemon=True).start()
            self._copy(far, self.request)

    def _copy(self, source, sink):
        with contextlib.suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(2**16):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)


def port_with_free_grpc_port(stack):
    """A console port whose usual gRPC port we hold on the other host, refusing all callers."""
    for port in range(20_000, 29_000, 2):
        with contextlib.suppress(OSError):
            stack.enter_context(socket.socket()).bind((OTHER_HOST, port + 3000))
            for needed in (port, port + 1):
                socket.create_server(("127.0.0.1", needed)).close()
            return port
    pytest.fail("No port is free.")


@pytest.fixture(scope="module")
def phone(tmp_path_factory):
    with contextlib.ExitStack() as stack:
        flag = f"--console_port={port_with_free_grpc_port(stack)}"
        home = tmp_path_factory.mktemp("home")
        yield stack.enter_context(users_phone(home, flag, altered_by=SILENT_FORWARDER))


@pytest.fixture
def remote(phone, monkeypatch):
    with socketserver.ThreadingTCPServer((OTHER_HOST, 0), _Relay) as relay:
        relay.daemon_threads, relay.target = True, phone.server.port
        threading.Thread(target=relay.serve_forever, args=(0.02,), daemon=True).start()
        monkeypatch.setenv("ADB_SERVER_SOCKET", f"tcp:{OTHER_HOST}:{relay.server_address[1]}")
        yield phone.serial
        relay.shutdown()


def test_a_run_falls_back_records_it_and_skips_what_it_cannot_check(remote, tmp_path):
    tasks = [
        "ClockTimerEntry",
        "ClockStopWatchRunning",
        "ContactsNewContactDraft",
        "SimpleSmsReply",
    ]
    evaluation, episodes = play(tmp_path, device=remote, tasks=tasks)

    assert [episodes[task].status for task in tasks] == ["passed", *["skipped"] * 3]
    assert "uiautomator" in episodes["ClockStopWatchRunning"].reason
    assert "console" in episodes["SimpleSmsReply"].reason
    assert store.read_manifest(evaluation).spec["identity"]["ui_tree_source"] == "uiautomator"
    (device,) = store.read_devices(evaluation)
    assert (device.ui_tree_source, device.screenshot_source) == ("uiautomator", "screencap")


def test_a_dump_has_the_elements_that_the_forwarder_has_for_that_window(remote, env):
    def seen(device):
        device.apps.force_stop("settings")
        device.apps.launch("settings")
        elements = [e for e in device.get_ui_elements() if e.package_name == "com.android.settings"]
        return [
            (e.class_name, e.content_description, e.bbox_pixels, e.is_clickable) for e in elements
        ]

    with open_device(remote) as far:
        assert seen(far) == seen(env) != []
        assert far.get_state().pixels.shape == (2400, 1080, 3)
    env.reset(go_home=True)


def test_a_moving_screen_is_a_capture_error_and_not_the_last_screen(remote):
    with open_device(remote) as env:
        env.apps.launch("clock")
        assert env.click_label("Stopwatch")
        assert env.click_label("Start")
        with pytest.raises(DeviceError, match="could not get idle state"):
            env.get_state()
        env.apps.restore_snapshot("clock")


def test_without_grpc_text_that_cannot_arrive_is_refused_whole(remote):
    with open_device(remote) as env:
        env.apps.restore_snapshot("settings")
        env.apps.launch("settings")
        assert env.click_label("Search settings")
        with pytest.raises(ActionError, match="ASCII only"):
            env.execute_action(JSONAction("input_text", text="Schönberg"))
        assert "Sch" not in [element.text for element in env.get_ui_elements()]


def test_a_forwarder_that_never_answers_gives_way_to_uiautomator(phone):
    waits = dataclasses.replace(INSTANT, tree_timeout_s=0.05, first_tree_s=0)
    with open_device(phone.serial, waits=waits) as env:
        assert (env.info.ui_tree_source, env.info.screenshot_source) == ("uiautomator", "grpc")
        assert env.get_ui_elements()


def test_the_usual_grpc_port_is_not_taken_from_another_emulator(phone):
    neighbour = f"emulator-{phone.grpc_port - 3000}"
    assert discovery.find_grpc_endpoint("127.0.0.1", neighbour) is None
