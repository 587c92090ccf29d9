"""What several of the app's screens have: the bottom bar, large figures, and some dialogs."""

from collections.abc import Collection, Sequence

from aw_pipeline.simulator.apps.open_tracks import wording
from aw_pipeline.simulator.apps.open_tracks.store import TrackStore
from aw_pipeline.simulator.ui import (
    ROUND,
    Action,
    Activity,
    App,
    Callback,
    IconButton,
    Menu,
    PreferenceScreen,
    Row,
    Text,
    Widget,
    choice_dialog,
    confirm_dialog,
    px,
)

_SETTINGS = (
    *("User Interface", "GPS", "Bluetooth Sensors", "Statistics Announcements"),
    *("Import/Export", "Reset", "Public API", "About OpenTracks"),
)


def bottom_bar(
    screen: Activity[App], *actions: Action, menu: Sequence[Action] = (), end: Widget | None = None
) -> Widget:
    """Its buttons stand at the left, after the one that leads up."""

    def show_menu() -> None:
        screen.show(Menu(menu, left=0, top=2150 - 126 * len(menu)))

    up = IconButton("arrow-left", description="Navigate up", width=56, on_click=screen.on_back)
    more = IconButton(
        "dots-vertical", description="More options", width=40, cls="ImageView", on_click=show_menu
    )
    buttons = [
        IconButton(
            action.icon or "",
            description=action.label,
            id=action.id,
            cls="Button",
            on_click=action.on_click,
        )
        for action in actions
    ]
    parts = [up, *buttons, more if menu else None, Widget(flex=1), end]
    return Row(parts, height=80, padding=(0, 0, 16, 0), background="surface")


def record_button(icon: str, description: str, id: str, color: str, on_click: Callback) -> Widget:
    return IconButton(
        icon,
        description=description,
        id=id,
        width=64,
        height=64,
        radius=ROUND,
        background=color,
        color="#ffffff",
        on_click=on_click,
    )


def figure(value: wording.Figure, id: str, unit_id: str = "") -> Widget:
    """A large value, with its unit at its foot."""
    number, unit = value
    parts = [
        Text(number, size=34, weight="Bold", lines=1, id=id),
        Text(unit, size=12, color="muted", id=unit_id) if unit else None,
    ]
    return Row(parts, align="end", justify="center", margin=(0, px(13)))


def caption(text: str, id: str, *, is_main: bool = False) -> Widget:
    if is_main:
        return Text(text, size=14, weight="Bold", color="primary", caps=True, align="center", id=id)
    return Text(text, size=11, weight="Medium", color="muted", caps=True, align="center", id=id)


def ask_to_delete(screen: Activity[App], track_ids: Collection[int], then: Callback) -> None:
    def delete() -> None:
        for track_id in track_ids:
            TrackStore(screen.system).delete(track_id)
        then()

    title = "Delete track?" if len(track_ids) == 1 else "Delete selected tracks?"
    screen.show(confirm_dialog(title, "It goes for good, and so do its markers.", delete))


def ask_for_a_map(screen: Activity[App]) -> None:
    message = "Showing a track takes a map app, and there is none."
    screen.show(confirm_dialog("Show on map", message, lambda: None))


def open_settings(screen: Activity[App]) -> None:
    app, keys = screen.app, list(wording.UNIT_SYSTEMS)
    systems = list(wording.UNIT_SYSTEMS.values())

    def ask_units() -> None:
        defaults.show(
            choice_dialog(
                "Preferred units",
                [units.name for units in systems],
                systems.index(wording.chosen_units(app)),
                lambda index: app.preferences.put(wording.UNITS, keys[index]),
            )
        )

    title = "Default Units and Activity"
    defaults = PreferenceScreen(app, title, lambda: [Action("Preferred units", ask_units)])
    sections = [Action(title, lambda: screen.open(defaults)), *map(Action, _SETTINGS)]
    screen.open(PreferenceScreen(app, "Settings", lambda: sections))
