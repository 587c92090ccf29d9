"""Simple Draw Pro: a canvas that is saved as PNG, SVG or JPEG."""

import dataclasses
import functools
import io

from PIL import Image, ImageDraw

from aw_pipeline.simulator.apps.file_actions import STORAGE, FolderPicker, changing_files, new_path
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui import (
    ROUND,
    Action,
    Activity,
    App,
    Callback,
    Canvas,
    Dialog,
    IconButton,
    RadioButton,
    Rect,
    Row,
    Scene,
    Slider,
    Text,
    TextField,
    TextValue,
    TouchTarget,
    Widget,
    app_bar,
    dark_theme,
    grid_rows,
    list_item,
    scaffold,
)

_PAPER = "#ffffff"
_COLORS = {
    "Black": "#000000",
    "Red": "#d32f2f",
    "Orange": "#f57c00",
    "Yellow": "#fbc02d",
    "Green": "#388e3c",
    "Blue": "#1976d2",
    "Purple": "#7b1fa2",
    "Brown": "#5d4037",
}
_FORMATS = {".png": "PNG", ".svg": "SVG", ".jpg": "JPEG"}
_THINNEST, _THICKEST = 4, 80


@dataclasses.dataclass(frozen=True)
class Stroke:
    """In pixels from the canvas's corner."""

    start: tuple[int, int]
    end: tuple[int, int]
    color: str
    width: int


class Draw(App):
    package = "com.simplemobiletools.draw.pro"
    label = "Draw"
    main_activity = "com.simplemobiletools.draw.pro.activities.MainActivity"
    icon = "brush"
    icon_color = "#f57c00"
    theme = dark_theme(primary="#f57c00", on_primary="#1b1b1f", highlight="#5a3d1c")

    def launch(self, intent: Intent) -> Activity[App]:
        return Easel(self)


class Easel(Activity[Draw]):
    def __init__(self, app: Draw) -> None:
        super().__init__(app)
        self._strokes: list[Stroke] = []
        self._color, self._thickness, self._erasing = _COLORS["Black"], 0.15, False
        self._size = (1, 1)
        self._folder, self._extension = STORAGE, ".png"

    def build(self) -> Widget:
        tools = [
            Slider(
                self._thickness,
                functools.partial(setattr, self, "_thickness"),
                description="Brush size",
                flex=1,
            ),
            IconButton(
                "undo", description="Undo", enabled=bool(self._strokes), on_click=self._strokes.pop
            ),
            IconButton(
                "eraser",
                description="Eraser",
                selected=self._erasing,
                color="primary" if self._erasing else "text",
                on_click=lambda: setattr(self, "_erasing", not self._erasing),
            ),
            _swatch("Change color", self._color, self._ask_color),
        ]
        bar = app_bar(
            self,
            "Draw",
            Action("Save", self._ask_to_save, "content-save"),
            Action("Clear", self._strokes.clear, "delete"),
            navigation=None,
        )
        canvas = Canvas(self._draw, background=_PAPER, description="Canvas", id="my_canvas")
        return scaffold(bar, canvas, bottom=Row(tools, padding=8))

    def _draw(self, scene: Scene, rect: Rect) -> None:
        if not self.overlays:
            self._size = (rect.width, rect.height)
        for stroke in self._strokes:
            ends = [(rect.left + x, rect.top + y) for x, y in (stroke.start, stroke.end)]
            scene.line(ends, stroke.color, stroke.width)
            for end in ends:
                scene.box(Rect.around(*end, stroke.width, stroke.width), stroke.color, ROUND)

        def add(x1: int, y1: int, x2: int, y2: int) -> None:
            width = _THINNEST + round(self._thickness * (_THICKEST - _THINNEST))
            start, end = (x1 - rect.left, y1 - rect.top), (x2 - rect.left, y2 - rect.top)
            self._strokes.append(
                Stroke(start, end, _PAPER if self._erasing else self._color, width)
            )

        scene.touch(
            TouchTarget(rect, lambda x, y: add(x, y, x, y), drag_sideways=add, drag_upright=add)
        )

    def _ask_color(self) -> None:
        def choose(color: str) -> None:
            self._color, self._erasing = color, False

        def swatches() -> list[Widget]:
            cells = [
                _swatch(name, color, dialog.closing(functools.partial(choose, color)))
                for name, color in _COLORS.items()
            ]
            return grid_rows(cells, 4, gap=12)

        dialog = Dialog("Brush color", swatches, [Action("Cancel")])
        self.show(dialog)

    def _ask_to_save(self) -> None:
        name = TextValue(f"image_{self.system.clock.now():%Y_%m_%d_%H_%M_%S}", selected=True)

        def ask_folder() -> None:
            self.show(
                FolderPicker(
                    self.system,
                    "Select a folder",
                    self._folder,
                    functools.partial(setattr, self, "_folder"),
                )
            )

        def form() -> list[Widget]:
            formats = [
                Row(
                    [RadioButton(ending == self._extension), Text(ending)],
                    on_click=functools.partial(setattr, self, "_extension", ending),
                )
                for ending in _FORMATS
            ]
            path = list_item(
                "Path",
                "Internal" + self._folder.removeprefix(STORAGE),
                leading="folder",
                on_click=ask_folder,
            )
            return [path, TextField(name, "Filename", margin=(0, 8)), Row(formats, gap=12)]

        self.show(
            Dialog("Save as", form, [Action("Cancel"), Action("OK", lambda: self._save(name.text))])
        )

    def _save(self, name: str) -> None:
        with changing_files(self):
            path = new_path(self.system, self._folder, name, self._extension)
            self.system.files.write_bytes(
                path, _encode(self._strokes, self._size, _FORMATS[self._extension])
            )
            self.toast("File saved successfully")


def _swatch(label: str, color: str, on_click: Callback) -> Widget:
    return Widget(
        height=40,
        width=40,
        margin=4,
        radius=ROUND,
        background=color,
        border="muted",
        description=label,
        on_click=on_click,
    )


def _encode(strokes: list[Stroke], size: tuple[int, int], file_format: str) -> bytes:
    if file_format == "SVG":
        paths = "".join(
            f'<path d="M{stroke.start[0]} {stroke.start[1]}L{stroke.end[0]} {stroke.end[1]}"'
            f' stroke="{stroke.color}" stroke-width="{stroke.width}" stroke-linecap="round"/>'
            for stroke in strokes
        )
        paper = f'<rect width="100%" height="100%" fill="{_PAPER}"/>'
        opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">'
        return f"{opening}{paper}{paths}</svg>".encode()
    image = Image.new("RGB", size, _PAPER)
    pen = ImageDraw.Draw(image)
    for stroke in strokes:
        pen.line([stroke.start, stroke.end], stroke.color, stroke.width)
        for end in (stroke.start, stroke.end):
            pen.circle(end, stroke.width / 2, stroke.color)
    content = io.BytesIO()
    image.save(content, file_format)
    return content.getvalue()
