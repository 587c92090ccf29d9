"""Ways through Settings, which always opens at its main list."""

from aw_pipeline.tasks.screen import Screen, Steps, box

_RADIO_PAGES = {
    "wifi": ("Network & internet", "Internet"),
    "bluetooth": ("Connected devices", "Connection preferences", "Bluetooth"),
}
_SWITCH = "android:id/switch_widget"


def switch_radio(screen: Screen, radio: str, on: bool) -> Steps:
    yield screen.open_app("settings")
    for page in _RADIO_PAGES[radio]:
        yield screen.tap(page)
    if screen.find(_SWITCH).is_checked != on:
        yield screen.tap(_SWITCH)


def set_brightness(screen: Screen, brightest: bool) -> Steps:
    yield screen.open_app("settings")
    yield screen.tap((yield from screen.scroll_to("Display")))
    yield screen.tap("Brightness level")
    # A tap cannot reach the slider's last pixel, so the drag goes beyond it.
    slider = box(screen.find("Display brightness", system=True))
    end = slider.x_max + 20 if brightest else slider.x_min - 20
    yield screen.drag(slider.center, (end, slider.center[1]))


def copy_text(screen: Screen, text: str) -> Steps:
    """Any text field will do; the search field of Settings stores nothing."""
    yield screen.open_app("settings")
    yield screen.tap("Search settings")
    yield screen.type("open_search_view_edit_text", text)
    yield screen.long_press("open_search_view_edit_text")
    yield screen.tap("Select all")
    yield screen.tap("Copy")
