"""Ways through Retro Music."""

import itertools
import re
from collections.abc import Mapping, Sequence

from aw_pipeline.tasks.errors import SolutionError
from aw_pipeline.tasks.screen import Screen, Steps, StepsTo, label
from aw_pipeline.tasks.suite.playlists import select_in_order

_LENGTH = re.compile(r"(\d+):(\d\d)")


def open_songs(screen: Screen) -> Steps:
    yield screen.open_app("retro music")
    yield screen.tap("action_song")


def open_album(screen: Screen) -> Steps:
    """Only an album's page shows lengths. Untagged songs form one album, named as their folder."""
    yield screen.open_app("retro music")
    yield screen.tap("action_album")
    yield screen.tap("Music")


def create_playlist(screen: Screen, name: str, titles: Sequence[str]) -> Steps:
    """Starts and ends in a list of songs."""
    yield from select_in_order(screen, titles)
    yield screen.tap("More options")
    yield screen.tap("Add to playlist")
    yield screen.tap("New playlist")
    yield screen.type("actionNewPlaylist", name)
    yield screen.tap("Create")


def export_playlist(screen: Screen, name: str) -> Steps:
    yield screen.tap("action_playlist")
    yield screen.tap(screen.beside(name, "menu"))
    yield screen.tap("Save as file")
    yield screen.tap("SAVE")


def read_lengths(screen: Screen) -> StepsTo[dict[str, int]]:
    """Each song's whole seconds, by title, from the top of an album's page to its end."""

    def on_page(page: Screen) -> list[tuple[str, int]]:
        return [
            (label(title), int(length[1]) * 60 + int(length[2]))
            for title in page.find_all("title")
            for element in page.row(title)
            if (length := _LENGTH.fullmatch(label(element)))
        ]

    return dict((yield from screen.read_list(on_page)))


def fewest_lasting(lengths: Mapping[str, int], shortest: int, longest: int) -> list[str]:
    """Titles whose total is in the range, although each length was shown rounded down."""
    for count in range(1, len(lengths) + 1):
        for titles in itertools.combinations(lengths, count):
            if shortest <= sum(lengths[title] for title in titles) <= longest - count:
                return list(titles)
    raise SolutionError(f"No songs last from {shortest} to {longest} seconds together.")
