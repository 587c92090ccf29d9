"""The guest's network, over which the forwarder sends its UI trees to this computer."""

from aw_pipeline.env.transport.discovery import HOST_SEEN_FROM_GUEST

HAS_ROUTE = f"ip route get {HOST_SEEN_FROM_GUEST}"
END_AIRPLANE_MODE = "cmd connectivity airplane-mode disable"
# Wi-Fi stays as it is, since tasks ask for it to be off.
RECONNECT = f"{HAS_ROUTE} || {{ {END_AIRPLANE_MODE}; svc data enable; }}; true"
