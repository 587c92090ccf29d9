"""Ways through VLC."""

from collections.abc import Sequence

from aw_pipeline.tasks.screen import Screen, Steps, box
from aw_pipeline.tasks.suite.playlists import reach, select_in_order

# One tap shows the controls and one pauses, unless they have hidden again in between.
_TRIES_TO_PAUSE = 4


def browse(screen: Screen, *folders: str) -> Steps:
    yield screen.open_app("vlc")
    yield screen.tap("nav_directories")
    for folder in folders:
        yield screen.tap((yield from screen.scroll_to(folder)))


def create_playlist(screen: Screen, name: str, files: Sequence[str]) -> Steps:
    """Starts and ends in the folder of the files."""
    yield from select_in_order(screen, files)
    yield screen.tap("action_mode_file_add_playlist")
    yield screen.type("Playlist name", name)  # the Enter that follows the text saves


def watch(screen: Screen, file: str, scenes: int) -> Steps:
    """Opens a video of this folder, and stops once in each of its equally long scenes."""
    yield from reach(screen, file)
    yield screen.tap(file)
    for prompt in ("Got it", "Close"):  # Android's notice of a full screen, and the player's tips
        if screen.has(prompt, system=True):
            yield screen.tap(prompt, system=True)
    for _ in range(_TRIES_TO_PAUSE):
        if not screen.has("Play"):
            yield screen.tap("Pause" if screen.has("Pause") else "video_layout")
    for scene in range(1, scenes):
        bar = box(screen.find("player_overlay_seekbar"))
        yield screen.tap_at(bar.x_min + bar.width * (2 * scene + 1) // (2 * scenes), bar.center[1])
