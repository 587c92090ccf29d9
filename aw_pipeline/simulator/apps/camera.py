"""Camera: photos and clips of a fixed scene, as an emulator's camera gives."""

import functools
import io
import itertools

from PIL import Image, ImageDraw, ImageOps

from aw_pipeline.simulator.apps.file_actions import (
    STORAGE,
    changing_files,
    open_elsewhere,
    visible_entries,
)
from aw_pipeline.simulator.apps.playback import Playhead, round_button, time_text
from aw_pipeline.simulator.system import codecs
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    Aligned,
    App,
    Bitmap,
    Canvas,
    Column,
    Drawer,
    FirstRunPage,
    IconButton,
    Menu,
    Pager,
    Picture,
    Rect,
    Row,
    Scene,
    Stack,
    Text,
    Widget,
    app_bar,
    confirm_dialog,
    dark_theme,
    decode_bitmap,
    empty_state,
    preference_switch,
    scaffold,
)

_PHOTOS, _CLIPS = f"{STORAGE}/Pictures", f"{STORAGE}/Movies"


class Camera(App):
    package = "com.android.camera2"
    label = "Camera"
    main_activity = "com.android.camera.CameraLauncher"
    icon = "camera"
    icon_color = "#4285f4"
    theme = dark_theme(primary="#ffffff", on_primary="#202124", background="#000000", bar="#000000")
    in_system_image = True
    permissions = ("CAMERA", "RECORD_AUDIO", "ACCESS_COARSE_LOCATION")
    first_run = (
        FirstRunPage(
            "Remember photo locations?", "Photos can say where they were taken.", ("NEXT",)
        ),
    )

    def launch(self, intent: Intent) -> Activity[App]:
        return Viewfinder(self)


class Viewfinder(Activity[Camera]):
    def __init__(self, app: Camera) -> None:
        super().__init__(app)
        self._films = False
        self._recording: Playhead | None = None

    @property
    def is_moving(self) -> bool:
        return self._recording is not None

    def on_pause(self) -> None:
        self._stop_recording()

    def on_back(self) -> None:
        if self._recording:
            self._stop_recording()
        else:
            self.finish()

    def build(self) -> Widget:
        if self._recording:
            status = Text(f"REC {time_text(self._recording.position)}", color="#ff5252", size=20)
            shutter = round_button("Shutter", "stop", self._stop_recording, "#ff5252")
            buttons = [shutter]
        else:
            status = Text("Video" if self._films else "Camera", size=20, id="mode")
            shutter = round_button("Shutter", "video" if self._films else "camera", self._shoot)
            buttons = [
                IconButton("menu", description="MODE LIST", on_click=self._show_modes),
                shutter,
                IconButton("filmstrip", description="FILMSTRIP", on_click=self._show_filmstrip),
            ]
        options = IconButton("dots-horizontal", description="Options", on_click=self._show_options)
        preview = Stack(
            [
                Picture(self._scene(), crop=True),
                Canvas(_draw_grid) if self.app.preferences.get("grid_lines", False) else None,
            ]
        )
        return Column(
            [
                Stack(
                    [Aligned(status), None if self._recording else Aligned(options, "end")],
                    height=60,
                ),
                Pager(preview, self._on_swipe),
                Row(buttons, gap=56, justify="center", height=140),
            ]
        )

    def _scene(self) -> Bitmap:
        return _scene(mirrored=self.app.preferences.get("front_camera", False))

    def _on_swipe(self, direction: int) -> None:
        if not self._recording:
            (self._show_filmstrip if direction > 0 else self._show_modes)()

    def _show_modes(self) -> None:
        modes = [
            Action("Camera", functools.partial(setattr, self, "_films", False), "camera"),
            Action("Video", functools.partial(setattr, self, "_films", True), "video"),
        ]
        self.show(Drawer("Modes", modes))

    def _show_filmstrip(self) -> None:
        self.open(Filmstrip(self.app))

    def _show_options(self) -> None:
        grid = preference_switch(self.app, "Grid lines", "grid_lines", False)
        front = preference_switch(self.app, "Front camera", "front_camera", False)
        self.show(Menu([grid, front]))

    def _shoot(self) -> None:
        if self._films:
            self._recording = Playhead(self.system.clock, codecs.MAX_RECORDING_S)
            self._recording.play()
            return
        photo = io.BytesIO()
        self._scene().image.save(photo, "JPEG", quality=90)
        with changing_files(self):
            self._save(f"{_PHOTOS}/IMG", ".jpg", photo.getvalue())
            self.toast("Photo saved")

    def _stop_recording(self) -> None:
        recording, self._recording = self._recording, None
        if recording:
            with changing_files(self):
                clip = codecs.encode_still(self._scene().image.reduce(2), recording.position)
                self._save(f"{_CLIPS}/VID", ".mp4", clip)
                self.toast("Video saved")

    def _save(self, prefix: str, extension: str, content: bytes) -> None:
        stem = f"{prefix}_{self.system.clock.now():%Y%m%d_%H%M%S}"
        paths = (f"{stem}{f'_{n}' if n else ''}{extension}" for n in itertools.count())
        path = next(path for path in paths if not self.system.files.exists(path))
        self.system.files.write_bytes(path, content, parents=True)


class Filmstrip(Activity[Camera]):
    """What has been shot, the newest first."""

    def __init__(self, app: Camera) -> None:
        super().__init__(app)
        self._index = 0

    def build(self) -> Widget:
        shots = [
            entry
            for folder in (_PHOTOS, _CLIPS)
            for entry in visible_entries(self.system, folder)
            if entry.name.startswith(("IMG_", "VID_")) and not entry.is_dir
        ]
        if not shots:
            return scaffold(app_bar(self, "Filmstrip"), empty_state("No photos or videos yet"))
        shots.sort(key=lambda entry: (entry.mtime, entry.name), reverse=True)
        self._index = min(max(self._index, 0), len(shots) - 1)
        shot = shots[self._index]
        bitmap = decode_bitmap(self.system.files.read_bytes(shot.path))
        play = round_button("Play video", "play", lambda: open_elsewhere(self, shot.path))
        delete = Action("Delete", lambda: self._ask_to_delete(shot.path), "delete")
        return scaffold(
            app_bar(self, shot.name, delete),
            Pager(Picture(bitmap) if bitmap else Aligned(play), self._turn),
            bottom=Text(f"{self._index + 1} of {len(shots)}", align="center", height=56),
        )

    def _turn(self, direction: int) -> None:
        self._index += direction

    def _ask_to_delete(self, path: str) -> None:
        def delete() -> None:
            with changing_files(self):
                self.system.files.remove(path, missing_ok=True)

        self.show(confirm_dialog("Delete this item?", "", delete, "Delete"))


@functools.cache
def _scene(*, mirrored: bool) -> Bitmap:
    """A house on a hill."""
    image = Image.new("RGB", (720, 960), "#8fc8f0")
    draw = ImageDraw.Draw(image)
    draw.ellipse((480, 110, 610, 240), "#ffe066")
    draw.ellipse((-400, 560, 560, 1200), "#4f9d55")
    draw.ellipse((160, 620, 1200, 1300), "#69b45f")
    draw.rectangle((170, 470, 370, 640), "#f3e6cf")
    draw.polygon([(145, 470), (270, 360), (395, 470)], "#b5483a")
    draw.rectangle((200, 545, 250, 640), "#6b4630")
    draw.rectangle((290, 510, 345, 565), "#5b8fc7")
    return Bitmap(ImageOps.mirror(image) if mirrored else image)


def _draw_grid(scene: Scene, rect: Rect) -> None:
    for third in (1, 2):
        x, y = rect.left + rect.width * third // 3, rect.top + rect.height * third // 3
        scene.box(Rect.sized(x, rect.top, 2, rect.height), "#ffffff")
        scene.box(Rect.sized(rect.left, y, rect.width, 2), "#ffffff")
