"""An app's SharedPreferences, in Android's XML format."""

from typing import TypeVar
from xml.etree import ElementTree

from aw_pipeline.simulator.system.files import FileSystem
from aw_pipeline.simulator.system.files_layout import APP_DATA

Value = TypeVar("Value", str, int, float, bool)

_TAGS = {bool: "boolean", int: "long", float: "float", str: "string"}


class Preferences:
    """Read once per process, as on Android, and written on every change."""

    def __init__(self, files: FileSystem, package: str, data_root: str = APP_DATA) -> None:
        self._files = files
        self._folder = f"{data_root}/{package}/shared_prefs"
        self._path = f"{self._folder}/{package}_preferences.xml"
        try:
            root = ElementTree.fromstring(files.read_bytes(self._path))
        except (OSError, ElementTree.ParseError):
            root = ElementTree.Element("map")
        self._entries = {entry.get("name", ""): entry for entry in root}

    def get(self, name: str, default: Value) -> Value:
        entry = self._entries.get(name)
        if entry is None:
            return default
        text = entry.get("value", entry.text or "")
        try:
            return type(default)(text == "true" if isinstance(default, bool) else text)
        except ValueError:
            return default

    def put(self, name: str, value: Value) -> None:
        entry = self._entries[name] = ElementTree.Element(_TAGS[type(value)], name=name)
        if isinstance(value, str):
            entry.text = "".join(c for c in value if c.isprintable() or c in "\n\t")
        else:
            entry.set("value", str(value).lower())
        root = ElementTree.Element("map")
        root.extend(self._entries.values())
        ElementTree.indent(root, "    ")
        self._files.mkdir(self._folder, parents=True)
        content = ElementTree.tostring(root, "utf-8", xml_declaration=True)
        self._files.write_bytes(self._path, content + b"\n")
