"""A screen with a search that is opened and closed."""

from aw_pipeline.simulator.ui.activity import Activity, AppT
from aw_pipeline.simulator.ui.text_value import TextValue


class SearchableActivity(Activity[AppT]):
    """Show a field for `query` while there is one. Back ends the search before the screen."""

    query: TextValue | None = None

    @property
    def wanted(self) -> str:
        """What is searched for, in lower case; empty when nothing is."""
        return self.query.text.strip().casefold() if self.query else ""

    def matches(self, *texts: str) -> bool:
        return any(self.wanted in text.casefold() for text in texts)

    def start_search(self) -> None:
        self.query = TextValue()
        self.focus(self.query)

    def end_search(self) -> None:
        self.query = None
        self.focus(None)

    def on_back(self) -> None:
        if self.query:
            self.end_search()
        else:
            self.finish()
