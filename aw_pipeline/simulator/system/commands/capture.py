"""`uiautomator dump` and `screencap`: the screen without gRPC."""

import io
import re
import struct
from xml.etree import ElementTree

from aw_pipeline.simulator.system.display import Node
from aw_pipeline.simulator.system.shell.command import Call, CommandError, command

_DEFAULT_DUMP = "/sdcard/window_dump.xml"
_XML_DECLARATION = "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_RGBA_8888 = 1
_SRGB = 1


@command("uiautomator")
def uiautomator(call: Call) -> None:
    """A failed dump exits 0 and leaves an older file in place, as on Android."""
    if call.args[:1] != ["dump"]:
        raise CommandError("usage: uiautomator dump [--compressed] [file]")
    path = next((word for word in call.args[1:] if not word.startswith("-")), _DEFAULT_DUMP)
    call.system.changed_from_outside()  # by an earlier command of the same line
    display = call.system.display
    window = next((window for window in display.windows() if window.active), None)
    if display.is_moving():
        call.print_error("ERROR: could not get idle state.")
        return
    if window is None:
        call.print_error("ERROR: null root node returned by UiTestAutomationBridge.")
        return
    hierarchy = ElementTree.Element("hierarchy", rotation="0")
    _add_node(hierarchy, window.root, 0, window.package)
    xml = _XML_DECLARATION + _NOT_XML.sub(".", ElementTree.tostring(hierarchy, "unicode"))
    if path in ("/dev/tty", "/dev/stdout"):
        call.write(xml)
    else:
        call.files.write_text(path, xml)
    call.print(f"UI hierchary dumped to: {path}")


def _add_node(parent: ElementTree.Element, node: Node, index: int, package: str) -> None:
    flags = {
        "checkable": node.checkable,
        "checked": node.checked,
        "clickable": node.clickable,
        "enabled": node.enabled,
        "focusable": node.clickable or node.editable,
        "focused": node.focused,
        "scrollable": node.scrollable,
        "long-clickable": node.long_clickable,
        "password": node.password,
        "selected": node.selected,
    }
    attributes = {
        "index": str(index),
        "text": node.text,
        "resource-id": node.resource_id,
        "class": node.class_name,
        "package": package,
        "content-desc": node.description,
        **{name: str(value).lower() for name, value in flags.items()},
        "bounds": "[{},{}][{},{}]".format(*node.bounds),
    }
    element = ElementTree.SubElement(parent, "node", attributes)
    for position, child in enumerate(node.children):
        if child.visible:
            _add_node(element, child, position, package)


@command("screencap", locked=False)
def screencap(call: Call) -> None:
    words = list(call.args)
    if "-d" in words:
        del words[words.index("-d") : words.index("-d") + 2]
    path = next((word for word in words if not word.startswith("-")), None)
    with call.locked():
        call.system.changed_from_outside()
        frame = call.system.display.frame().image
    if "-p" in words or (path or "").endswith(".png"):
        buffer = io.BytesIO()
        frame.save(buffer, "PNG", compress_level=1)
        picture = buffer.getvalue()
    else:
        header = struct.pack("<4I", *frame.size, _RGBA_8888, _SRGB)
        picture = header + frame.convert("RGBA").tobytes()
    if path is None:
        call.write(picture)
    else:
        with call.locked():
            call.files.write_bytes(path, picture)
