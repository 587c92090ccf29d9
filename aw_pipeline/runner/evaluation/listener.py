"""How a caller follows a run."""

from aw_pipeline.results.records import Episode


class Listener:
    """Is told how a run goes. Override what you need."""

    def notice(self, text: str) -> None:
        """Something that the user should know: a wait, a restart."""

    def playing(self, to_play: int, planned: int) -> None:
        """Play begins."""

    def episode(self, episode: Episode) -> None:
        """An episode has had its last attempt of this run."""
