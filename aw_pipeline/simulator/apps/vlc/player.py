"""VLC's player. Its controls hide while it plays, and it closes after the last file."""

import math
from collections.abc import Sequence

from aw_pipeline.simulator.apps.playback import Playhead, length_of
from aw_pipeline.simulator.apps.vlc.library import kind_of
from aw_pipeline.simulator.apps.vlc.look import short_time, title_of
from aw_pipeline.simulator.apps.vlc.player_panels import TIPS, options_panel, tips_page
from aw_pipeline.simulator.apps.vlc.sheets import PlaylistSheet
from aw_pipeline.simulator.system import codecs
from aw_pipeline.simulator.ui import (
    Action,
    Activity,
    App,
    Bitmap,
    Callback,
    Icon,
    Picture,
    Slider,
    Stack,
    Text,
    Theme,
    Widget,
    dark_theme,
)
from aw_pipeline.simulator.ui.full_screen_notice import announce_full_screen

_THEME = dark_theme(style="material2", primary="#ff8800", background="#000000", text="#ffffff")
_CONTROLS_S = 4
_TIPS_SHOWN = "video_player_tips_shown"


class Player(Activity[App]):
    class_name = "org.videolan.vlc.gui.video.VideoPlayerActivity"
    fullscreen = True

    def __init__(self, app: App, paths: Sequence[str], index: int = 0) -> None:
        super().__init__(app)
        self._paths = paths
        self._controls_since: float | None = None
        self._repeats = False
        self._tip = None if app.preferences.get(_TIPS_SHOWN, False) else 0
        self._load(index, app.preferences.get(f"position:{paths[index]}", 0.0))
        if self._tip is not None:
            self._playhead.pause()
        announce_full_screen(self)

    @property
    def theme(self) -> Theme:
        return _THEME

    @property
    def is_moving(self) -> bool:
        self._follow_the_clock()
        return self._playhead.is_playing or self._has_ended

    @property
    def _has_ended(self) -> bool:
        return self._playhead.overrun is not None

    @property
    def _shows_controls(self) -> bool:
        if self._controls_since is None:
            return False
        shown_for = self.system.clock.uptime() - self._controls_since
        return shown_for < _CONTROLS_S or not self._playhead.is_playing

    def on_pause(self) -> None:
        self._playhead.pause()
        position, length = self._playhead.position, self._playhead.length
        # It resumes a file that was left in its middle.
        kept = float(position) if 0.05 * length < position < 0.95 * length else 0.0
        self.app.preferences.put(f"position:{self._paths[self._index]}", kept)

    def on_back(self) -> None:
        if self._tip is None:
            self.finish()
        else:
            self._close_tips()

    def build(self) -> Widget:
        surface = Stack(
            [self._picture()],
            id="video_layout",
            description="Video player. Tap to show controls. Tap the back button to hide them",
            on_click=self._toggle_controls,
        )
        if self._tip is not None:
            return Stack([surface, tips_page(self._tip, self._next_tip, self._close_tips)])
        return Stack([surface, *(self._controls() if self._shows_controls else [])])

    def _follow_the_clock(self) -> None:
        while (overrun := self._playhead.overrun) is not None:
            if self._repeats and self._playhead.length:
                self._playhead.play(overrun % self._playhead.length)
            elif self._index + 1 < len(self._paths):
                self._load(self._index + 1, overrun)
            else:
                self.finish()
                return

    def _load(self, index: int, start: float = 0) -> None:
        self._index = index
        self._playhead = Playhead(self.system.clock, length_of(self.system, self._paths[index]))
        self._playhead.play(start)
        self._frame: tuple[int, Bitmap] | None = None
        if not self._playhead.length:
            self.toast(f"{title_of(self._paths[index])} cannot be played")

    def _picture(self) -> Widget:
        path, playhead = self._paths[self._index], self._playhead
        second = min(int(playhead.position), math.ceil(playhead.length) - 1)
        if (
            kind_of(path) == "video"
            and second >= 0
            and (not self._frame or self._frame[0] != second)
        ):
            try:
                image = codecs.decode_frame(self.system.files.host_path(path), second)
                self._frame = (second, Bitmap(image))
            except OSError:
                self._playhead = Playhead(self.system.clock, 0)
                self._playhead.play()
                self.toast(f"{title_of(path)} cannot be played")
        return Picture(self._frame[1]) if self._frame else Icon("traffic-cone", size=160)

    def _controls(self) -> list[Widget | None]:
        playhead, index = self._playhead, self._index

        def button(
            label: str, id: str, icon: str, x: int, on_click: Callback = lambda: None
        ) -> Icon:
            def click() -> None:
                self._show_controls()
                on_click()

            return Icon(
                icon,
                color="text",
                description=label,
                id=id,
                on_click=click,
                at=(x - 42, 2232, x + 42, 2316),
            )

        def seek(share: float) -> None:
            self._show_controls()
            playhead.seek(share * playhead.length)

        label = "Pause" if playhead.is_playing else "Play"
        play = button(
            label, "player_overlay_play", f"{label.lower()}-circle-outline", 540, playhead.toggle
        )
        play.size, play.at = 48, (477, 2211, 603, 2337)
        # Whole seconds, so that the screen is at rest between them.
        done = int(playhead.position) / playhead.length if playhead.length else 0
        skips = [
            button(
                "Previous",
                "playlist_previous",
                "skip-previous",
                380,
                lambda: self._load(max(index - 1, 0)),
            ),
            button(
                "Next",
                "playlist_next",
                "skip-next",
                700,
                lambda: self._load(min(index + 1, len(self._paths) - 1)),
            ),
        ]
        return [
            Text(
                title_of(self._paths[index]),
                size=22,
                lines=1,
                id="player_overlay_title",
                at=(42, 150, 1038, 230),
            ),
            Text(short_time(playhead.position), size=14, in_tree=False, at=(21, 2085, 200, 2140)),
            Text(
                short_time(playhead.length),
                size=14,
                align="end",
                in_tree=False,
                at=(880, 2085, 1059, 2140),
            ),
            # Its track is inset by 42 pixels, and so runs from edge to edge.
            Slider(done, seek, id="player_overlay_seekbar", at=(-42, 2143, 1122, 2205)),
            button("Tracks", "player_overlay_tracks", "message-text-outline", 42),
            button("Tap to lock/unlock orientation", "orientation_toggle", "screen-rotation", 189),
            *(skips if len(self._paths) > 1 else []),
            play,
            button("Aspect ratio", "player_resize", "aspect-ratio", 891),
            button(
                "advanced options",
                "player_overlay_adv_function",
                "dots-horizontal",
                1038,
                self._show_options,
            ),
        ]

    def _show_controls(self) -> None:
        self._controls_since = self.system.clock.uptime()

    def _toggle_controls(self) -> None:
        self._controls_since = None if self._shows_controls else self.system.clock.uptime()

    def _show_options(self) -> None:
        self._controls_since = None
        working = [
            Action("Repeat mode", lambda: setattr(self, "_repeats", not self._repeats)),
            Action("Save Playlist", lambda: self.show(PlaylistSheet(self, self._paths))),
            Action("Video player tips", self._open_tips),
        ]
        self.show(options_panel(working))

    def _open_tips(self) -> None:
        self._tip = 0
        self._playhead.pause()

    def _next_tip(self) -> None:
        self._tip = (self._tip or 0) + 1
        if self._tip == len(TIPS):
            self._close_tips()

    def _close_tips(self) -> None:
        self._tip = None
        self.app.preferences.put(_TIPS_SHOWN, True)
        self._playhead.play()
