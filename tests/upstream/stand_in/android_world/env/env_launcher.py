import dataclasses
import re
import types
from xml.etree import ElementTree

import grpc
import numpy as np
from android_env.components.adb_controller import AdbController
from android_env.components.config_classes import AdbControllerConfig
from android_env.proto import emulator_controller_pb2, emulator_controller_pb2_grpc
from android_world.env import actuation, android_world_controller


def load_and_setup_env(console_port, adb_path, grpc_port):
    env = Env(console_port, adb_path, grpc_port)
    return android_world_controller.apply_a11y_forwarder_app_wrapper(env, True)


@dataclasses.dataclass
class Element:
    text: str
    bbox_pixels: dict
    field_of_a_later_version: int = 0


class Env:
    def __init__(self, console_port, adb_path, grpc_port):
        self.interaction_cache = ""
        self.controller = self
        # No server has port 0: the bridge must put the right one in.
        config = AdbControllerConfig(adb_path, 0, device_name=f"emulator-{console_port}")
        self._adb = AdbController(config)
        options = [("grpc.max_receive_message_length", -1)]
        channel = grpc.insecure_channel(f"127.0.0.1:{grpc_port}", options)
        self._emulator = emulator_controller_pb2_grpc.EmulatorControllerStub(channel)

    def shell(self, command):
        return self._adb.execute_command(["shell", command]).decode()

    def reset(self, go_home):
        self.interaction_cache = ""
        if go_home:
            self.shell("input keyevent KEYCODE_HOME")

    def hide_automation_ui(self):
        self.shell("settings put system pointer_location 0")

    def get_state(self, wait_to_stabilize):
        rgba = emulator_controller_pb2.ImageFormat.RGBA8888
        shot = self._emulator.getScreenshot(emulator_controller_pb2.ImageFormat(format=rgba))
        pixels = np.frombuffer(shot.image, np.uint8).reshape(shot.format.height, -1, 4)
        return types.SimpleNamespace(pixels=pixels[..., :3], ui_elements=self._elements())

    def execute_action(self, action):
        if action.as_dict()["action_type"] == "answer":
            self.interaction_cache = action.as_dict()["text"]
        else:
            actuation.execute_adb_action(action, None, (1080, 2400), self)

    def close(self):
        pass

    def _elements(self):
        dump = self.shell("uiautomator dump /dev/tty").rpartition("UI hierchary")[0]
        corners = ("x_min", "y_min", "x_max", "y_max")
        return [
            Element(text, dict(zip(corners, map(int, re.findall(r"\d+", bounds)), strict=True)))
            for node in ElementTree.fromstring(dump).iter("node")
            for text, bounds in [(node.get("text"), node.get("bounds"))]
            if text
        ]
