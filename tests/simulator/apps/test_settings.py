from aw_pipeline.simulator.apps.settings.main_list import main_list
from aw_pipeline.simulator.apps.settings.page_screen import PageScreen
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui import keys
from aw_pipeline.simulator.ui.fonts import icon_mask
from aw_pipeline.simulator.ui.painter import Symbol

SETTINGS = "com.android.settings"


def row(handset, name):
    return handset.system.settings.row("global", name)


def test_display_is_below_the_fold_and_only_a_drag_reaches_full_brightness(handset):
    def level():
        return handset.system.settings.get_int("system", "screen_brightness")

    handset.open(SETTINGS)
    assert "Display" not in handset.labels()
    handset.scroll_down()
    handset.tap("Display", "Brightness level", "Display brightness")
    assert level() == 22
    handset.display.tap(1037, 212)
    assert level() == 254
    handset.display.swipe(950, 212, 1070, 212, 300)
    assert level() == 255
    handset.scroll_down()  # a touch outside the dialog
    assert {"Brightness level", "100%"} <= set(handset.labels())


def test_airplane_mode_suspends_both_radios(handset):
    handset.open(SETTINGS)
    handset.tap("Network & internet", "Airplane mode")
    assert (row(handset, "wifi_on"), row(handset, "bluetooth_on")) == ("3", "2")
    assert "Airplane mode is on" in handset.labels()
    handset.tap("Airplane mode")
    assert (row(handset, "wifi_on"), row(handset, "bluetooth_on")) == ("1", "1")


def test_pairing_switches_bluetooth_on(handset):
    handset.system.settings.put("global", "bluetooth_on", 0)
    handset.open(SETTINGS)
    handset.tap("Connected devices", "Pair new device")
    assert row(handset, "bluetooth_on") == "1"


def test_a_search_result_opens_the_page_that_holds_it(handset):
    handset.open(SETTINGS)
    handset.tap("Search settings")
    handset.display.type_text("wifi")
    assert handset.display.windows()[0].package == "com.google.android.settings.intelligence"
    handset.tap("Network & internet > Internet")
    assert row(handset, "wifi_on") == "1"
    handset.tap("Wi-Fi")
    assert row(handset, "wifi_on") == "0"


def test_it_reopens_at_its_main_list(handset):
    handset.display.start(Intent("android.settings.WIFI_SETTINGS"))
    for _ in range(2):
        handset.display.key(keys.HOME)
        handset.open(SETTINGS)
        assert "Search settings" in handset.labels()
        handset.tap("Battery")


def test_every_page_can_be_drawn(handset):
    app = handset.display.tasks.process(SETTINGS)
    pages, seen = [page for page, _, _ in main_list(app)], set()
    while pages:
        if (page := pages.pop()).title in seen:
            continue
        seen.add(page.title)
        pages += filter(None, (getattr(entry, "opens", None) for entry in page.entries(app)))
        handset.display.tasks.push(PageScreen(app, page))
        for _ in range(2):
            assert handset.find("collapsing_toolbar").description == page.title
            for symbol in (one for one in handset.drawn() if isinstance(one, Symbol)):
                assert icon_mask(symbol.name, 24).getbbox()
            handset.display.swipe(540, 2300, 540, 300, 300)
    assert {"Bluetooth", "App info", "Screen timeout"} <= seen
