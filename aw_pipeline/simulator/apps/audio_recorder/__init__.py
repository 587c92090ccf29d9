"""Audio Recorder: recordings in the app's own folder. The microphone hears silence."""

from aw_pipeline.simulator.apps.audio_recorder.look import THEME
from aw_pipeline.simulator.apps.audio_recorder.main_screen import Recorder
from aw_pipeline.simulator.apps.audio_recorder.records import FOLDER, Records
from aw_pipeline.simulator.apps.audio_recorder.settings_screens import Welcome
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui import Activity, App


class AudioRecorder(App):
    package = "com.dimowner.audiorecorder"
    label = "Audio Recorder"
    main_activity = "com.dimowner.audiorecorder.app.welcome.WelcomeActivity"
    icon = "microphone"
    icon_color = "#e53935"
    theme = THEME
    permissions = ("RECORD_AUDIO", "POST_NOTIFICATIONS")

    def create_storage(self) -> None:
        self.system.files.mkdir(FOLDER, parents=True)
        self._records = Records(self.system, self.preferences)

    def launch(self, intent: Intent) -> Activity[App]:
        recorder = Recorder(self, self._records)
        # Set-up leaves the welcome pages unanswered, so every episode meets them.
        return Welcome(self, recorder) if self.preferences.get("is_first_run", True) else recorder
