"""Settings."""

from collections.abc import Iterator

from aw_pipeline.simulator.ui.fling import TOUCH_SLOP
from tests.simulator.handset import Handset

PACKAGE = "com.android.settings"


def tour(phone: Handset) -> Iterator[str]:
    phone.open(PACKAGE)
    yield from _scrolled_through(phone, "main")
    _open(phone, "Network & internet")
    yield "network"
    phone.tap("Internet")
    yield "internet"
    phone.tap("Wi-Fi")
    yield "internet-wifi-off"
    phone.tap("T-Mobile")
    yield "sim"
    phone.tap("Use SIM")
    yield "sim-dialog"
    _open(phone, "Connected devices")
    yield "connected-devices"
    phone.tap("Connection preferences")
    yield "connection-preferences"
    phone.tap("Bluetooth", "Use Bluetooth")
    yield "bluetooth-off"
    phone.tap("Use Bluetooth")
    yield "bluetooth"
    _open(phone, "Notifications")
    yield "notifications"
    _open(phone, "Display")
    yield from _scrolled_through(phone, "display")
    phone.tap("Lock screen")
    yield "lock-screen"
    _open(phone, "Accessibility")
    yield from _scrolled_through(phone, "accessibility")
    phone.tap("Display size and text")
    yield "size-and-text"
    phone.back()
    phone.tap("Color and motion")
    yield "color-and-motion"


def _open(phone: Handset, page: str) -> None:
    phone.system.force_stop(PACKAGE)
    phone.open(PACKAGE)
    if page not in phone.labels():
        phone.scroll_down()
    phone.tap(page)


def _scrolled_through(phone: Handset, name: str) -> Iterator[str]:
    """A recorded list stops wherever its fling ended, so the tour stops every 80 px."""
    offset, before = 0, None
    while (shown := [node.bounds for node in phone.nodes()]) != before:
        yield f"{name}-{offset}"
        phone.display.swipe(540, 1500, 540, 1420 - TOUCH_SLOP, 1000)
        offset, before = offset + 80, shown
    for _ in range(2):
        phone.display.swipe(540, 400, 540, 2300, 300)
