"""The recordings on disk, and the one that is being made."""

import io
import itertools
import posixpath
import wave

from aw_pipeline.simulator.apps.file_actions import STORAGE, rename_file, visible_entries
from aw_pipeline.simulator.apps.playback import Playhead, length_of
from aw_pipeline.simulator.system import codecs
from aw_pipeline.simulator.system.core import System
from aw_pipeline.simulator.system.files import FileInfo
from aw_pipeline.simulator.ui.preferences import Preferences

FOLDER = f"{STORAGE}/Android/data/com.dimowner.audiorecorder/files/Music/records"
NAME_FORMATS = ("Record-{number}", "{now:%d.%m.%Y %H.%M.%S}", "{now:%m-%d-%Y %I.%M.%S%p}", "{ms}")
# Each setting's title, choices and default.
SETTINGS = {
    "recording_format": ("Recording format:", ("M4a", "Wav", "3gp"), "M4a"),
    "frequency": (
        "Sample rate:",
        ("8kHz", "16kHz", "22kHz", "32kHz", "44.1kHz", "48kHz"),
        "44.1kHz",
    ),
    "bitrate": ("Bitrate:", ("48 kbps", "96 kbps", "128 kbps", "192 kbps", "256 kbps"), "128 kbps"),
    "channels": ("Channel count:", ("Stereo", "Mono"), "Stereo"),
}

_BINNED = ".del"
# Until it stops, Android's recorder has written no index, so nothing can play the file.
_UNFINISHED_MP4 = b"\0\0\0\x18ftypmp42\0\0\0\0isommp42\0\0\0\0mdat" + bytes(3200)
_UNFINISHED_WAV = bytes(3200)
_WAV_RATE = 8000


class Records:
    """A recording has its final name from its start. A binned one stays, with `.del` added."""

    def __init__(self, system: System, preferences: Preferences) -> None:
        self._system, self._preferences = system, preferences
        self.recording: Playhead | None = None
        self.load(preferences.get("active_record", ""))

    def setting(self, name: str) -> str:
        return self._preferences.get(name, SETTINGS[name][2])

    @property
    def has_active(self) -> bool:
        return self._system.files.is_file(self.active)

    def load(self, path: str) -> None:
        self.active = path
        self.playhead = Playhead(self._system.clock, length_of(self._system, path))
        self._preferences.put("active_record", path)

    def kept(self) -> list[FileInfo]:
        return [entry for entry in self._files() if not entry.name.endswith(_BINNED)]

    def binned(self) -> list[FileInfo]:
        return [entry for entry in self._files() if entry.name.endswith(_BINNED)]

    def start(self) -> None:
        path = self._new_path()
        head = _UNFINISHED_WAV if path.endswith(".wav") else _UNFINISHED_MP4
        self._system.files.write_bytes(path, head, parents=True)
        self.load(path)
        self.recording = Playhead(self._system.clock, codecs.MAX_RECORDING_S)
        self.recording.play()

    def stop(self) -> None:
        recording, self.recording = self.recording, None
        if recording:
            encode = _encode_wav if self.active.endswith(".wav") else codecs.encode_silence
            self._system.files.write_bytes(self.active, encode(recording.position), parents=True)
            self.load(self.active)

    def discard(self) -> None:
        self.recording = None
        self._system.files.remove(self.active, missing_ok=True)
        self.load("")

    def rename(self, path: str, name: str) -> None:
        """Adds the ending even to a name that has it, as the real app does."""
        target = rename_file(self._system, path, name, posixpath.splitext(path)[1])
        if path == self.active:
            self.load(target)

    def move_to_bin(self, path: str) -> None:
        self._system.files.rename(path, path + _BINNED)
        if path == self.active:
            self.load("")

    def restore(self, path: str) -> None:
        rename_file(self._system, path, posixpath.basename(path).removesuffix(_BINNED))

    def summary(self, path: str) -> str:
        """Such as "0.09 Mb, M4a, 44.1kHz"."""
        files = self._system.files
        size = files.stat(path).size if files.is_file(path) else 0
        kind = posixpath.splitext(path)[1][1:].capitalize() or self.setting("recording_format")
        return f"{round(size / 2**20, 2):g} Mb, {kind}, {self.setting('frequency')}"

    def _files(self) -> list[FileInfo]:
        return [entry for entry in visible_entries(self._system, FOLDER) if not entry.is_dir]

    def _new_path(self) -> str:
        number, clock = self._preferences.get("record_counter", 0) + 1, self._system.clock
        self._preferences.put("record_counter", number)
        pattern = NAME_FORMATS[self._preferences.get("name_format", 0)]
        name = pattern.format(number=number, now=clock.now(), ms=clock.millis())
        ending = self.setting("recording_format").lower()
        paths = (f"{FOLDER}/{'1' * taken}{name}.{ending}" for taken in itertools.count())
        return next(path for path in paths if not self._system.files.exists(path))


def name_of(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path).removesuffix(_BINNED))[0]


def _encode_wav(seconds: float) -> bytes:
    content = io.BytesIO()
    with wave.open(content, "wb") as sound:
        sound.setparams((1, 2, _WAV_RATE, 0, "NONE", ""))
        sound.writeframes(bytes(2 * _WAV_RATE * max(int(seconds), 1)))
    return content.getvalue()
