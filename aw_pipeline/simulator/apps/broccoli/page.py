"""What the pages behind Broccoli's drawer share."""

from aw_pipeline.simulator.apps.broccoli.store import RecipeBook
from aw_pipeline.simulator.ui import (
    Action,
    Drawer,
    DrawerPage,
    Placed,
    Text,
    Widget,
    app_bar,
    app_icon,
)

# The filters that are no category of the user's, under the ids that the real app gives them.
ALL, FAVORITES, UNASSIGNED, SEASONAL = -1, -2, -3, -4
FILTERS = {
    ALL: "All recipes",
    SEASONAL: "Seasonal recipes",
    UNASSIGNED: "Recipes without category",
    FAVORITES: "Favorites",
}
PREFERRED_FILTER = "preferred-category"


class Page(DrawerPage):
    @property
    def book(self) -> RecipeBook:
        return RecipeBook(self.system)

    def bar(self) -> Widget:
        menu = Action("Open navigation drawer", self._open_drawer, "menu")
        return app_bar(self, self.title, navigation=menu)

    def _open_drawer(self) -> None:
        logo = app_icon(self.app.icon, self.app.icon_color, 60)
        logo.at = (42, 139, 200, 297)
        name = Text("Broccoli", size=14, color="on_bar", at=(42, 318, 180, 369))
        motto = Text("Free for everyone", size=14, color="on_bar", id="header_subtitle")
        motto.at = (42, 369, 335, 420)
        header = Placed((0, 128, 735, 462), [logo, name, motto], background="primary")
        entries = self.entries()
        rows = [*entries[:3], None, entries[3], None, *entries[4:]]
        current = rows.index(entries[self.pages.index(type(self))])
        self.show(Drawer(header, rows, current=current))
