"""The bridge on a phone that the user started: it wants a token, and shares its adb server."""

import contextlib
import json
import subprocess
import sys
import time
import types

import numpy as np
import pytest

from aw_pipeline.agents.base import take_report
from aw_pipeline.agents.errors import ModelFatalError, ModelUnavailableError
from aw_pipeline.agents.loader import AgentSpec
from aw_pipeline.env import open_device
from aw_pipeline.env.errors import ActionError, DeviceChoiceError
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.env.launch.adb_server import private_adb_server
from aw_pipeline.env.waits import PATIENT
from aw_pipeline.upstream.agent import UpstreamAgent
from aw_pipeline.upstream.bridge import Bridge
from aw_pipeline.upstream.device import hand_over
from aw_pipeline.upstream.errors import BridgeError
from aw_pipeline.upstream.task import UpstreamTask
from tests.agents.scripted_server import Completion, Failure, ScriptedServer
from tests.upstream.stand_ins import agent_name, write_program


@contextlib.contextmanager
def bridged_phone(python, folder):
    command = [sys.executable, "-m", "aw_pipeline.simulator", "--exit_with_stdin"]
    with contextlib.ExitStack() as stack:
        server = stack.enter_context(private_adb_server())
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        patch.setenv("ANDROID_ADB_SERVER_HOST", server.host)
        patch.setenv("ANDROID_ADB_SERVER_PORT", str(server.port))
        patch.setenv("XDG_RUNTIME_DIR", str(folder))
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        process = stack.enter_context(subprocess.Popen([*command, "--grpc_use_token"], **pipes))
        serial = json.loads(process.stdout.readline())["serial"]
        env = stack.enter_context(open_device(serial, waits=PATIENT))  # as for an emulator
        home_screen = env.get_state().pixels
        proxy = stack.enter_context(ScriptedServer(lambda request: Failure(502)))
        with pytest.MonkeyPatch.context() as proxied:  # which a local model server must not need
            proxied.setenv("http_proxy", proxy.base_url.removesuffix("/v1"))
            proxied.setenv("no_proxy", "example.org")
            bridge = stack.enter_context(contextlib.closing(Bridge(python)))
        device = hand_over(bridge, env)
        task = UpstreamTask(bridge, "android_world", "Say", seed=1, planned_params={}, max_steps=3)
        task.set_up()
        yield types.SimpleNamespace(**locals())


@pytest.fixture(scope="module")
def phone(python, tmp_path_factory):
    with bridged_phone(python, tmp_path_factory.mktemp("runtime")) as phone:
        yield phone


def test_the_screen_arrives_whole_with_the_token_added(phone):
    assert phone.env.grpc_endpoint.token
    phone.task.set_up()
    state = phone.device.get_state()
    below_the_clocks = np.s_[1200:]
    assert np.array_equal(state.pixels[below_the_clocks], phone.home_screen[below_the_clocks])
    (index,) = (i for i, element in enumerate(state.ui_elements) if element.text == "Phone")
    phone.device.execute_action(JSONAction("click", index=index))
    assert phone.device.get_state().activity.startswith("com.google.android.dialer/")


def test_pauses_keep_their_length_unless_asked(phone):
    began = time.monotonic()
    phone.task.set_up()
    assert time.monotonic() - began >= 0.2


def test_rows_keep_their_fields_and_properties(phone):
    (coin,) = phone.task.params["coins"]
    assert (coin.cents, coin.dollars) == (250, 2.5)


@pytest.mark.parametrize(
    "action", [JSONAction("click", index=999), JSONAction("drag", x=1, y=1, to_x=9)]
)
def test_an_action_that_cannot_be_carried_out_is_the_agents_fault(phone, action):
    with pytest.raises(ActionError):
        phone.device.execute_action(action)


def test_text_is_typed_without_enter_and_cleared_without_text(phone):
    def texts():
        return [element.text for element in phone.device.get_state().ui_elements]

    phone.env.apps.force_stop("settings")
    phone.device.execute_action(JSONAction("open_app", app_name="com.android.settings"))
    search = texts().index("Search settings")
    phone.device.execute_action(JSONAction("input_text", search, text="q z", press_enter=False))
    assert "q z" in texts()
    phone.device.execute_action(JSONAction("input_text", text="", clear_text=True))
    assert "q z" not in texts()


def test_a_failed_command_does_not_restart_the_adb_server(phone):
    with phone.server.make_connection() as watcher:
        with pytest.raises(ActionError, match="monkey aborted"):
            phone.device.execute_action(JSONAction("open_app", app_name="no.such.app"))
        watcher.send_command("host:version")  # a restart would have closed this connection
        watcher.check_okay()


def test_short_sleeps_are_refused_for_a_device_that_may_lag(phone):
    with pytest.raises(DeviceChoiceError, match="without faults"):
        hand_over(phone.bridge, phone.env, short_sleeps=True)


def test_an_adb_that_would_replace_the_server_is_refused(phone, tmp_path):
    old_adb = write_program(tmp_path / "adb", "echo Android Debug Bridge version 1.0.39")
    with pytest.raises(DeviceChoiceError, match="--adb_path"):
        hand_over(phone.bridge, phone.env, adb_path=old_adb)


def ask(phone, reply, class_name="Asking"):
    with ScriptedServer(lambda request: reply) as server:
        agent = UpstreamAgent(phone.bridge, AgentSpec(agent_name(class_name), "m", server.base_url))
        agent.act(types.SimpleNamespace(goal="Say hello"))
    return take_report(agent)


def test_a_model_is_called_at_the_base_url_and_its_tokens_are_counted(phone):
    report = ask(phone, "hello")
    assert (report.model_reply, report.input_tokens, report.output_tokens) == ("hello", 1000, 100)


@pytest.mark.parametrize(
    ("class_name", "status", "error"),
    [
        ("Asking", 401, ModelFatalError),
        ("Asking", 503, ModelUnavailableError),
        ("Asking", 200, ModelUnavailableError),
        ("AskingOnce", 503, ModelUnavailableError),
    ],
)
def test_a_refusing_model_server_is_not_the_agents_fault(phone, class_name, status, error):
    with pytest.raises(error, match=str(status)):
        ask(phone, Failure(status), class_name)


def test_a_reply_that_ended_in_an_error_is_not_acted_on(phone):
    with pytest.raises(ModelUnavailableError, match="finish_reason"):
        ask(phone, Completion("half", "error"), "AskingOnce")


def test_a_stopped_model_server_is_not_the_agents_fault(phone):
    with ScriptedServer(lambda request: "hello") as server:
        spec = AgentSpec(agent_name("AskingOnce"), "m", server.base_url)
    with pytest.raises(ModelUnavailableError, match="no answer"):
        UpstreamAgent(phone.bridge, spec).act(types.SimpleNamespace(goal="Say hello"))


def test_a_lost_phone_is_not_the_agents_fault(python, tmp_path):
    with bridged_phone(python, tmp_path) as phone:
        phone.process.stdin.close()
        phone.process.wait(30)
        with pytest.raises(BridgeError):
            phone.device.execute_action(JSONAction("click", index=0))
