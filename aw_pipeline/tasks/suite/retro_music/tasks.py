"""Playlists and the playing queue, over a library of fifteen songs."""

import itertools
import posixpath
import random
import re
from collections.abc import Sequence
from typing import ClassVar

from aw_pipeline.env.device_constants import DOWNLOAD_DATA, MUSIC_DATA
from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.tasks import file_validators, generators
from aw_pipeline.tasks.media import Song
from aw_pipeline.tasks.scope import Scope
from aw_pipeline.tasks.screen import Screen, Solution, Steps
from aw_pipeline.tasks.suite import playlists
from aw_pipeline.tasks.suite.retro_music import pools, solutions
from aw_pipeline.tasks.task_eval import Params, TaskEval
from aw_pipeline.tasks.text_match import quoted
from aw_pipeline.tasks.verdict import Verdict, all_of, failed, mean_of, passed_if

_DATABASES = "/data/data/code.name.monkey.retromusic/databases"
_PLAYLIST_DB, _QUEUE_DB = f"{_DATABASES}/playlist.db", f"{_DATABASES}/music_playback_state.db"
_ENTRIES = """
SELECT playlist_id, playlist_name, title AS item, duration
FROM PlaylistEntity JOIN SongEntity ON playlist_creator_id = playlist_id ORDER BY song_key
"""
_LIBRARY_SIZE = 15
_SHORTEST_S, _LONGEST_S = 45 * 60, 50 * 60


class _Retro(TaskEval):
    app_names: ClassVar[tuple[str, ...]] = ("retro music",)

    @classmethod
    def generate_random_params(cls) -> Params:
        return _library([_usual_length() for _ in range(random.randint(2, 5))])

    @property
    def titles(self) -> list[str]:
        return [file.removesuffix(".mp3") for file in self.params["files"]]

    @property
    def goal(self) -> str:
        return self.template.format(**self.params, titles=playlists.listed(self.titles))

    def initialize_task(self, env: AsyncEnv) -> None:
        super().initialize_task(env)
        env.databases.clear(_PLAYLIST_DB, "SongEntity", "PlaylistEntity")
        songs = {f"{song.title}.mp3": song.render() for song in self.params["songs"]}
        file_validators.write_files(env, MUSIC_DATA, dict(sorted(songs.items())))
        env.files.scan_media(MUSIC_DATA)
        self._music = file_validators.FolderSnapshot(env, MUSIC_DATA)

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        return all_of(self._is_done(env), self._music.untouched(env))

    def _is_done(self, env: AsyncEnv) -> Verdict:
        entries = env.databases.query(_PLAYLIST_DB, _ENTRIES)
        return playlists.has_playlist(entries, self.params["playlist_name"], self.titles)

    def solution(self, screen: Screen) -> Steps:
        yield from solutions.open_songs(screen)
        yield from solutions.create_playlist(screen, self.params["playlist_name"], self.titles)

    def near_misses(self) -> dict[str, Solution]:
        return {"reverse order": self.solution_with(files=self.params["files"][::-1])}


class RetroCreatePlaylist(_Retro):
    complexity, difficulty, tags = 2.4, "medium", ("data_entry", "repetition", "parameterized")
    template = (
        'Retro Music needs a new playlist named "{playlist_name}". Fill it with just these'
        " songs, first to last: {titles}."
    )


class RetroPlayingQueue(_Retro):
    needs_forwarder = True
    complexity, difficulty, tags = 3.2, "easy", ("parameterized",)
    template = "Line up just these songs in Retro Music's playing queue, first to last: {titles}."

    def _is_done(self, env: AsyncEnv) -> Verdict:
        if not env.files.is_file(_QUEUE_DB):
            return failed("nothing was ever queued")
        rows = env.databases.query(_QUEUE_DB, "SELECT title FROM playing_queue ORDER BY rowid")
        return playlists.in_order("the queue", [row["title"] for row in rows], self.titles)

    def solution(self, screen: Screen) -> Steps:
        yield from solutions.open_songs(screen)
        yield from playlists.select_in_order(screen, self.titles)
        yield screen.tap("Add to playing queue")


class RetroSavePlaylist(_Retro):
    complexity, difficulty, tags = 5, "hard", ("search", "repetition", "parameterized")
    template = RetroCreatePlaylist.template + " Then save it as a file in the Download folder."
    scope = Scope(paths=(DOWNLOAD_DATA,))

    def _is_done(self, env: AsyncEnv) -> Verdict:
        return mean_of(super()._is_done(env), self._is_exported(env))

    def _is_exported(self, env: AsyncEnv) -> Verdict:
        name = self.params["playlist_name"]
        # Android's file picker numbers a second export, and leaves the first in place.
        pattern = re.compile(rf"{re.escape(name)}( \(\d+\))?\.m3u", re.IGNORECASE)
        verdicts = [
            playlists.in_order(file.name, _files_in(env, file.path), self.params["files"])
            for file in env.files.list(DOWNLOAD_DATA, recursive=False)
            if pattern.fullmatch(file.name) and not file.is_dir
        ]
        return max(verdicts, default=failed(f"there is no {name}.m3u in Download"))

    def solution(self, screen: Screen) -> Steps:
        yield from super().solution(screen)
        yield from solutions.export_playlist(screen, self.params["playlist_name"])

    def near_misses(self) -> dict[str, Solution]:
        return {"not exported": super().solution}


class RetroPlaylistDuration(_Retro):
    complexity, difficulty = 3, "medium"
    tags = ("math_counting", "complex_ui_understanding", "repetition", "parameterized")
    template = (
        'Retro Music needs a new playlist named "{playlist_name}". Pick songs for it from the'
        " library, so that it lasts at least 45 minutes and at most 50."
    )

    @classmethod
    def generate_random_params(cls) -> Params:
        """The `files` are one right answer: they last 47.5 minutes."""
        total_ms = (_SHORTEST_S + _LONGEST_S) * 500
        shares = [random.randint(100, 300) for _ in range(random.randint(9, 11))]
        ends = [total_ms * share // sum(shares) for share in itertools.accumulate(shares)]
        return _library([end - start for start, end in itertools.pairwise([0, *ends])])

    def _is_done(self, env: AsyncEnv) -> Verdict:
        name, entries = self.params["playlist_name"], env.databases.query(_PLAYLIST_DB, _ENTRIES)
        durations = [entry["duration"] for entry in entries if entry["playlist_name"] == name]
        if not durations:
            return failed(f"no playlist with songs is named {quoted(name)}")
        seconds = sum(durations) / 1000
        return passed_if(
            _SHORTEST_S <= seconds <= _LONGEST_S,
            f"the playlist lasts {int(seconds // 60)} min {int(seconds % 60)} s",
        )

    def solution(self, screen: Screen) -> Steps:
        yield from self._fill(screen, _SHORTEST_S, _LONGEST_S)

    def near_misses(self) -> dict[str, Solution]:
        return {"just too short": lambda screen: self._fill(screen, 42 * 60, _SHORTEST_S - 1)}

    def _fill(self, screen: Screen, shortest: int, longest: int) -> Steps:
        yield from solutions.open_album(screen)
        lengths = yield from solutions.read_lengths(screen)
        # From the end of the list, where reading it has left off.
        titles = solutions.fewest_lasting(lengths, shortest, longest)[::-1]
        yield from solutions.create_playlist(screen, self.params["playlist_name"], titles)


def _usual_length() -> int:
    return random.randint(180_000, 300_000)


def _library(target_lengths: Sequence[int]) -> Params:
    count = len(target_lengths)
    lengths = [*target_lengths, *(_usual_length() for _ in range(_LIBRARY_SIZE - count))]
    artists = [generators.person_name() for _ in range(6)]
    songs = [
        Song(title, random.choice(artists), length)
        for title, length in zip(pools.song_titles(_LIBRARY_SIZE), lengths, strict=True)
    ]
    files = [f"{song.title}.mp3" for song in songs]
    return {
        "playlist_name": pools.playlist_name(),
        "files": files[:count],
        "noise_files": files[count:],
        "songs": songs,
    }


def _files_in(env: AsyncEnv, m3u: str) -> list[str]:
    lines = map(str.strip, env.files.read_text(m3u).splitlines())
    return [posixpath.basename(line) for line in lines if line and not line.startswith("#")]
