"""The theme, which follows the emulator's blue wallpaper, and the smallest pieces."""

from aw_pipeline.simulator.ui import (
    Activity,
    App,
    Callback,
    Canvas,
    Column,
    Rect,
    Row,
    Scene,
    Stack,
    Text,
    Theme,
    TouchTarget,
    Widget,
    fab,
    px,
)

THEME = Theme(
    style="material3",
    primary="#209bcc",
    on_primary="#ffffff",
    background="#fcfcff",
    surface="#e1f3ff",
    highlight="#c7e4f2",
    text="#06182a",
    muted="#66707a",
    outline="#dddddf",
    bar="#fcfcff",
    on_bar="#333333",
    dim=0.32,
)
FADED = "#8c949c"  # hints, and whatever is past or done


def add_button(id: str, on_click: Callback, description: str = "", icon: str = "plus") -> Widget:
    return fab(description, on_click, icon, id=id, color="primary", on_color="on_primary")


def placeholder(text: str, id: str, on_click: Callback | None = None) -> Widget:
    """What stands in for an empty list; with `on_click`, the link below that."""
    if on_click:
        link = Text(text, color="primary", padding=16, id=id, on_click=on_click)
        return Row([link], justify="center")
    return Text(text, weight="Italic", color="muted", align="center", margin=(0, 20, 0, 0), id=id)


def nothing_found(*, too_short: bool) -> Widget:
    """What stands in for the results of a search."""
    hint = placeholder("Type in at least 2 characters to start the search.", "search_placeholder_2")
    return Column(
        [placeholder("No items found.", "search_placeholder"), hint if too_short else None]
    )


def copy(activity: Activity[App], text: str) -> None:
    activity.system.clipboard = text
    activity.toast(f"Value copied to clipboard:\n{text}")


def rule(above: float = 0, below: float = 0) -> Widget:
    return Widget(height=px(2), background="outline", margin=(0, above, 0, below))


def cover(content: Widget) -> Widget:
    """Hides what is under it in a Stack from eye and finger. That stays in the UI tree."""

    def block(scene: Scene, rect: Rect) -> None:
        def ignore(*point: int) -> None:
            pass

        scene.touch(TouchTarget(rect, ignore, None, ignore, ignore))

    return Stack([Canvas(block, background="background"), content])
