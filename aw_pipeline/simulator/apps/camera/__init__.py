"""Camera: photos and clips of a fixed scene, as an emulator's camera gives."""

from aw_pipeline.simulator.apps.camera.viewfinder import Viewfinder
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui import Activity, App, FirstRunPage, dark_theme


class Camera(App):
    package = "com.android.camera2"
    label = "Camera"
    main_activity = "com.android.camera.CameraLauncher"
    icon = "camera"
    icon_color = "#4285f4"
    theme = dark_theme(
        style="appcompat",
        primary="#4285f4",
        on_primary="#ffffff",
        background="#000000",
        bar="#000000",
    )
    in_system_image = True
    permissions = ("CAMERA", "RECORD_AUDIO", "ACCESS_COARSE_LOCATION")
    first_run = (
        FirstRunPage(
            "Remember photo locations?", "Photos can say where they were taken.", ("NEXT",)
        ),
    )

    def launch(self, intent: Intent) -> Activity[App]:
        return Viewfinder(self)
