"""One Android device: observe it, act on it, and read and write its state.

Importing this package is cheap: gRPC, adbutils and NumPy load when a device is opened.
"""

from aw_pipeline.env import device_constants, interface
from aw_pipeline.env.device_info import DeviceInfo
from aw_pipeline.env.json_action import JSONAction
from aw_pipeline.env.launch.choice import DeviceChoice, choose_devices
from aw_pipeline.env.launch.opening import device_kind, open_device
from aw_pipeline.env.setup.procedure import SetupOptions, perform_setup

__all__ = [
    "DeviceChoice",
    "DeviceInfo",
    "JSONAction",
    "SetupOptions",
    "choose_devices",
    "device_constants",
    "device_kind",
    "interface",
    "open_device",
    "perform_setup",
]
