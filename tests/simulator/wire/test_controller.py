import io

import grpc
import pytest
from android_env.proto import emulator_controller_pb2 as messages
from google.protobuf.empty_pb2 import Empty
from PIL import Image

Format = messages.ImageFormat


def screenshot(phone, image_format=Format.RGB888, **size):
    return phone.controller.getScreenshot(Format(format=image_format, **size), timeout=60)


def touch(phone, *points):
    for x, y, pressure in points:
        event = messages.TouchEvent(touches=[messages.Touch(x=x, y=y, pressure=pressure)])
        phone.controller.sendTouch(event, timeout=60)


def test_the_phone_has_booted_and_advertises_its_port(phone):
    assert phone.controller.getStatus(Empty(), timeout=60).booted
    entries = phone.discovery_entries()
    assert entries["port.serial"] == str(phone.console_port)
    assert entries["grpc.port"] == str(phone.grpc_port)
    assert "grpc.token" not in entries


def test_every_format_shows_the_same_picture(phone):
    phone.shell("date 1015153423.00")  # so that the status bar's minute stays
    rgb = screenshot(phone)
    size = (rgb.format.width, rgb.format.height)
    assert size == (1080, 2400)
    rgba = Image.frombytes("RGBA", size, screenshot(phone, Format.RGBA8888).image)
    assert rgba.getchannel("A").getextrema() == (255, 255)
    assert rgba.convert("RGB").tobytes() == rgb.image
    assert Image.open(io.BytesIO(screenshot(phone, Format.PNG).image)).tobytes() == rgb.image


@pytest.mark.parametrize("size", [{"width": 270}, {"height": 600}, {"width": 900, "height": 600}])
def test_a_smaller_screenshot_keeps_its_proportions(phone, size):
    reply = screenshot(phone, **size)
    assert (reply.format.width, reply.format.height, len(reply.image)) == (270, 600, 270 * 600 * 3)


def test_a_change_made_by_the_shell_is_on_the_next_screenshot(phone):
    phone.shell("date 1015153423.00")
    before = screenshot(phone, width=540).image
    assert screenshot(phone, width=540).image == before
    phone.shell("svc wifi disable")
    assert screenshot(phone, width=540).image != before
    phone.shell("svc wifi enable")


def test_a_screenshot_goes_to_the_clients_own_file_if_it_asks(phone, tmp_path):
    shared = tmp_path / "shared screen"
    shared.write_bytes(bytes(1080 * 2400 * 3))
    transport = messages.ImageTransport(channel="MMAP", handle=f"file://{shared}")
    for command in ("am start -n com.android.settings/.Settings", "input keyevent HOME"):
        phone.shell(f"date 1015153423.00; {command}")
        reply = screenshot(phone, transport=transport)
        assert (reply.image, reply.format.transport) == (b"", transport)
        assert shared.read_bytes() == screenshot(phone).image

    small = tmp_path / "small"
    small.write_bytes(b"mine")
    for path in (small, tmp_path / "absent"):
        transport.handle = f"file://{path}"
        with pytest.raises(grpc.RpcError, match="INVALID_ARGUMENT"):
            screenshot(phone, transport=transport)
    assert small.read_bytes() == b"mine" and not (tmp_path / "absent").exists()


def test_a_gesture_needs_a_finger_to_have_come_down(phone):
    phone.shell("am start -S -n com.android.settings/.Settings")
    touch(phone, (600, 1200, 0), (0, 0, 0))
    assert "settings" in phone.shell("am stack list | grep visible=true")
    touch(phone, (0, 1200, 1), (300, 1200, 1), (600, 1200, 0))  # the Back gesture
    assert "launcher" in phone.shell("am stack list | grep visible=true")


def test_the_clipboard_is_the_one_that_apps_read(phone):
    phone.controller.setClipboard(messages.ClipData(text="Привет"), timeout=60)
    assert phone.controller.getClipboard(Empty(), timeout=60).text == "Привет"
    read = phone.shell("monkey -p ca.zgrs.clipper 1; am broadcast -a clipper.get")
    assert read.endswith('data="Привет"\n')


def test_a_message_needs_a_phone_number(phone):
    def send(sender):
        message = messages.SmsMessage(srcAddress=sender, text="over gRPC")
        return phone.controller.sendSms(message, timeout=60).response

    assert send("nobody") == messages.PhoneResponse.BadNumber
    assert send("(555) 010-0999") == messages.PhoneResponse.OK
    query = "content query --uri content://sms --projection address --where \"body='over gRPC'\""
    assert phone.shell(query) == "Row: 0 address=5550100999\n"


def test_pausing_is_not_pretended(phone):
    with pytest.raises(grpc.RpcError) as caught:
        phone.controller.setVmState(messages.VmRunState(state="PAUSED"), timeout=60)
    assert caught.value.code() == grpc.StatusCode.UNIMPLEMENTED
