"""The canvas with its tools, and saving through the system's picker."""

import dataclasses
import functools
import re

from aw_pipeline.simulator.apps.documents import picker
from aw_pipeline.simulator.apps.draw.color_picker import ColorPicker
from aw_pipeline.simulator.apps.draw.drawing import SIZE, Drawing, Fill, Stroke
from aw_pipeline.simulator.apps.file_actions import changing_files, is_valid_name
from aw_pipeline.simulator.apps.simple_tools import (
    AboutScreen,
    Setting,
    SettingsScreen,
    SimpleDialog,
    form_field,
    radio_row,
    toolbar,
)
from aw_pipeline.simulator.system.intent import ACTION_SEND, Intent
from aw_pipeline.simulator.ui import (
    ROUND,
    Action,
    Activity,
    App,
    Callback,
    Canvas,
    Column,
    Icon,
    Rect,
    Scene,
    Slider,
    Stack,
    TextValue,
    TouchTarget,
    Widget,
    decode_bitmap,
    dp,
    scaffold,
)

_EXTENSIONS = ("png", "svg", "jpg")
_TOOLS = {
    "bucket_fill": ("Bucket fill", "format-color-fill"),
    "eraser": ("Eraser", "eraser"),
    "eye_dropper": ("Eyedropper", "eyedropper"),
}
_BRUSH_SIZE = Setting("Show brush size tool", True)
_SETTINGS: dict[str, list[str | Setting]] = {
    "Color customization": ["Customize colors"],
    "General": [
        "Language\nEnglish",
        Setting("Prevent phone from sleeping while the app is in foreground", True),
        _BRUSH_SIZE,
        Setting("Allow zooming and moving the canvas with gestures", True),
        Setting("Force portrait mode"),
    ],
}
_TOOL_SIDE, _TOOLS_TOP = dp(48), 296


class MainScreen(Activity[App]):
    resizes_for_keyboard = False

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._drawing = self._saved = Drawing(self._stored_color("canvas_color", "#ffffff"))
        self._earlier: list[Drawing] = []
        self._undone: list[Drawing] = []
        self._tool: str | None = None
        self._name = ""

    @property
    def _color(self) -> str:
        return self._stored_color("brush_color", "#f57c00")

    @property
    def _brush(self) -> float:
        """The share of the widest brush."""
        return max(self.app.preferences.get("brush_size", 0.4), 0.05)

    def on_back(self) -> None:
        if self._drawing.marks == self._saved.marks:
            self.finish()
            return
        buttons = [Action("Discard", self.finish), Action("Save", self._ask_to_save)]
        self.show(SimpleDialog("Save your changes before you leave?", buttons))

    def build(self) -> Widget:
        share = functools.partial(self.start, Intent(ACTION_SEND, mime_type="image/png"))
        bar = toolbar(
            self,
            "",
            Action("Save", self._ask_to_save, "content-save", id="menu_save"),
            Action("Clear", self._clear, "delete", id="clear"),
            Action("Share", share, "share-variant", id="menu_share"),
            menu=[
                Action("Open file", lambda: picker.open_document(self, self._load, "image/*")),
                Action("Change background color", self._ask_for_paper),
                Action("Print"),
                Action("Settings", lambda: self.open(SettingsScreen(self.app, _SETTINGS))),
                Action("About", lambda: self.open(AboutScreen(self.app))),
            ],
            back=False,
        )
        canvas = Canvas(self._draw, background=self._drawing.paper, id="my_canvas")
        return scaffold(bar, Stack([canvas, *self._tools(), *self._brush_size()]))

    def _stored_color(self, key: str, default: str) -> str:
        color = self.app.preferences.get(key, default)
        return color if re.fullmatch("#[0-9a-f]{6}", color) else default

    def _tools(self) -> list[Widget | None]:
        ink = "#333333" if self.theme.is_light(self._drawing.paper) else "#ffffff"

        def tool(id: str, label: str, icon: str, column: int, row: int, act: Callback) -> Widget:
            left, top = SIZE[0] - _TOOL_SIDE * (column + 1), _TOOLS_TOP + _TOOL_SIDE * row
            return Icon(
                icon,
                size=32,
                color="primary" if id == self._tool else ink,
                description=label,
                id=id,
                at=Rect.sized(left, top, _TOOL_SIDE, _TOOL_SIDE),
                on_click=act,
                on_long_click=lambda: self.toast(label),
            )

        undo = functools.partial(self._step, self._earlier, self._undone)
        redo = functools.partial(self._step, self._undone, self._earlier)
        swatch = Widget(
            background=self._color,
            description="Change color",
            cls="ImageView",
            id="color_picker",
            at=Rect.sized(SIZE[0] - _TOOL_SIDE, _TOOLS_TOP, _TOOL_SIDE, _TOOL_SIDE),
            on_click=lambda: self.show(ColorPicker(self._color, self._set_color)),
        )
        return [
            tool("redo", "Redo", "redo", 4, 0, redo) if self._undone else None,
            *(
                tool(id, label, icon, 3 - index, 0, functools.partial(self._toggle, id))
                for index, (id, (label, icon)) in enumerate(_TOOLS.items())
            ),
            swatch,
            tool("undo", "Undo", "undo", 0, 1, undo) if self._earlier else None,
        ]

    def _brush_size(self) -> list[Widget]:
        if self._tool in ("bucket_fill", "eye_dropper") or not _BRUSH_SIZE.is_on(self.app):
            return []
        side = round(dp(40) * self._brush)
        resize = functools.partial(self.app.preferences.put, "brush_size")
        bar = Slider(self._brush, lambda share: resize(float(share)), id="stroke_width_bar")
        bar.at = (343, 2220, 737, 2300)
        dot = Widget(background=self._color, radius=ROUND, at=Rect.around(540, 2142, side, side))
        return [dot, bar]

    def _draw(self, scene: Scene, rect: Rect) -> None:
        def touch(x1: int, y1: int, x2: int, y2: int) -> None:
            start, end = (x1 - rect.left, y1 - rect.top), (x2 - rect.left, y2 - rect.top)
            if self._tool == "eye_dropper":
                self._set_color(self._drawing.color_at(start))
            elif self._tool == "bucket_fill":
                self._add(Fill(start, self._color))
            else:
                color = None if self._tool == "eraser" else self._color
                self._add(Stroke(start, end, color, round(dp(40) * self._brush)))

        if self._drawing.marks or self._drawing.backdrop:
            scene.bitmap(self._drawing.bitmap, rect)
        scene.touch(TouchTarget(rect, lambda x, y: touch(x, y, x, y), None, touch, touch))

    def _add(self, mark: Stroke | Fill) -> None:
        self._change(dataclasses.replace(self._drawing, marks=(*self._drawing.marks, mark)))

    def _change(self, drawing: Drawing) -> None:
        # A fresh copy, so that the history holds no pixels.
        self._earlier.append(dataclasses.replace(self._drawing))
        self._undone.clear()
        self._drawing = drawing

    def _step(self, source: list[Drawing], target: list[Drawing]) -> None:
        target.append(dataclasses.replace(self._drawing))
        self._drawing = dataclasses.replace(source.pop(), paper=self._drawing.paper)

    def _clear(self) -> None:
        self._change(Drawing(self._drawing.paper))

    def _toggle(self, tool: str) -> None:
        self._tool = None if tool == self._tool else tool

    def _set_color(self, color: str) -> None:
        self.app.preferences.put("brush_color", color)
        self._tool = None if self._tool == "eraser" else self._tool

    def _ask_for_paper(self) -> None:
        def set_paper(color: str) -> None:
            self.app.preferences.put("canvas_color", color)
            self._drawing = dataclasses.replace(self._drawing, paper=color)

        self.show(ColorPicker(self._drawing.paper, set_paper))

    def _load(self, path: str) -> None:
        with changing_files(self):
            if not (bitmap := decode_bitmap(self.system.files.read_bytes(path))):
                raise OSError(0, "Invalid file format")
            self._change(dataclasses.replace(self._drawing, backdrop=bitmap))

    def _ask_to_save(self) -> None:
        name = TextValue(self._name or f"image_{self.system.clock.now():%Y_%m_%d_%H_%M_%S}")
        chosen = [self.app.preferences.get("last_save_extension", "png")]

        def rows() -> list[Widget]:
            formats = [
                radio_row(
                    f".{extension}",
                    extension == chosen[-1],
                    functools.partial(chosen.append, extension),
                    f"save_image_radio_{extension}",
                )
                for extension in _EXTENSIONS
            ]
            field = form_field(name, "Filename", "save_image_filename")
            return [Widget(height=6), field, Column(formats, padding=(16, 8, 16, 0))]

        def confirm() -> None:
            stem, extension = name.text.strip(), chosen[-1]
            if not stem:
                self.toast("Filename cannot be empty")
            elif not is_valid_name(stem):
                self.toast("Filename contains invalid characters")
            else:
                dialog.dismiss()
                self._name = stem
                self.app.preferences.put("last_save_extension", extension)
                write = functools.partial(self._write, extension)
                picker.create_document(self, f"{stem}.{extension}", write)

        buttons = [Action("Cancel"), Action("OK", confirm, keeps_open=True)]
        dialog = SimpleDialog(rows, buttons, "Save as")
        dialog.focus(name)
        self.show(dialog)

    def _write(self, extension: str, path: str) -> None:
        with changing_files(self):
            self.system.files.write_bytes(path, self._drawing.encode(extension))
            self._saved = dataclasses.replace(self._drawing)
