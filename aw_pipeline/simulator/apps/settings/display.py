"""Display and Accessibility, which share some of their pages."""

import dataclasses
import functools

from aw_pipeline.simulator.apps.settings.page_screen import PageScreen
from aw_pipeline.simulator.apps.settings.rows import (
    SUMMARY,
    TITLE,
    Category,
    Custom,
    Entry,
    LocalSwitch,
    MainSwitch,
    Page,
    Preference,
    link,
    on_or_off,
    page,
)
from aw_pipeline.simulator.system import setting_switches as switches
from aw_pipeline.simulator.system.setting_switches import SettingSwitch
from aw_pipeline.simulator.system.settings import FORWARDER_PACKAGE
from aw_pipeline.simulator.ui import (
    App,
    Column,
    Icon,
    Placed,
    Row,
    Slider,
    Text,
    Widget,
    px,
)
from aw_pipeline.simulator.ui.brightness import BrightnessDialog

_TIMEOUTS_S = {
    "15 seconds": 15,
    "30 seconds": 30,
    "1 minute": 60,
    "2 minutes": 120,
    "5 minutes": 300,
    "10 minutes": 600,
    "30 minutes": 1800,
}


@dataclasses.dataclass(frozen=True)
class _Size:
    """A slider with a few stops, between a minus and a plus."""

    title: str
    summary: str
    namespace: str
    key: str
    values: tuple[str, ...]  # the second is the default

    def build(self, screen: PageScreen) -> Widget:
        settings, last = screen.system.settings, len(self.values) - 1
        value = settings.get(self.namespace, self.key)
        stop = self.values.index(value) if value in self.values else 1

        def choose(wanted: float) -> None:
            settings.put(self.namespace, self.key, self.values[min(max(round(wanted), 0), last)])

        step = functools.partial(Icon, width=48, height=48, cls="FrameLayout")
        smaller = step("minus", description="Make smaller", id="icon_start_frame")
        larger = step("plus", description="Make larger", id="icon_end_frame")
        smaller.on_click, larger.on_click = lambda: choose(stop - 1), lambda: choose(stop + 1)
        slider = Slider(stop / last, lambda share: choose(share * last), flex=1)
        slider.description, slider.id = self.title, "android:id/seekbar"
        parts = [
            Text(self.title, size=20, id=TITLE),
            Text(self.summary, size=14, color="muted", id=SUMMARY),
            Row([smaller, slider, larger], width=px(975)),
        ]
        return Column(parts, padding=(24, 16, 16, 8), align="start")


def _preview(screen: PageScreen) -> Widget:
    sample = Widget(at=(110, 728, 991, 1298), radius=16, background="background")
    sample.description, sample.id, sample.node_scrollable = "Preview", "preview_pager", True
    return Placed(
        (0, 598, 1080, 1393),
        [
            Widget(at=(63, 619, 1038, 1372), radius=28, background="surface"),
            Text("Preview", at=(469, 645, 632, 728), id="preview_label"),
            sample,
        ],
    )


_SIZE_AND_TEXT = page(
    "Display size and text",
    Custom(_preview),
    _Size(
        "Font size",
        "Make text bigger or smaller",
        "system",
        "font_scale",
        ("0.85", "1.0", "1.15", "1.3"),
    ),
    _Size(
        "Display size",
        "Make everything bigger or smaller",
        "secure",
        "display_density_forced",
        ("356", "", "460", "500", "540"),
    ),
    Preference("Bold text", switch=SettingSwitch("secure", "font_weight_adjustment", on="300")),
    Preference(
        "High contrast text",
        "Change text color to black or white. Maximizes contrast with the background.",
        switch=SettingSwitch("secure", "high_text_contrast_enabled"),
    ),
)
_LOCK_SCREEN = page(
    "Lock screen",
    Category("What to show"),
    Preference("Privacy", "Show all notification content"),
    Preference("Add text on lock screen", "None", enabled=False),
    Preference(
        "Show device controls",
        "To use, first set a screen lock",
        switch=LocalSwitch("device_controls", True),
        enabled=False,
    ),
    Preference(
        "Control from locked device",
        "Lets the device controls app work your other devices while this phone or tablet is "
        "still locked",
        switch=LocalSwitch("locked_controls"),
        enabled=False,
    ),
    Preference(
        "Double-line clock",
        "Show double-line clock when available",
        switch=SettingSwitch("secure", "lockscreen_use_double_line_clock", default=True),
    ),
    Preference("Now Playing", "Identify songs playing nearby"),
)
_DARK_THEME = Preference(
    "Dark theme",
    "Will never turn on automatically",
    opens=page(
        "Dark theme",
        MainSwitch("Use Dark theme", switches.DARK_THEME),
        Preference("Schedule", "None"),
    ),
    switch=switches.DARK_THEME,
)


def _timeout(app: App) -> str | None:
    millis = app.system.settings.get_int("system", "screen_off_timeout")
    return next((label for label, seconds in _TIMEOUTS_S.items() if seconds * 1000 == millis), None)


def _timeouts(app: App) -> list[Entry]:
    def choose(seconds: int, screen: PageScreen) -> None:
        screen.system.settings.put("system", "screen_off_timeout", seconds * 1000)

    return [
        Preference(label, chosen=label == _timeout(app), action=functools.partial(choose, seconds))
        for label, seconds in _TIMEOUTS_S.items()
    ]


def _display(app: App) -> list[Entry]:
    rotation = page("Auto-rotate screen", MainSwitch("Use auto-rotate", switches.AUTO_ROTATE))
    return [
        Category("Brightness"),
        Preference(
            "Brightness level",
            f"{switches.brightness_position(app.system):.0%}",
            action=lambda screen: screen.show(BrightnessDialog(screen.system)),
        ),
        Category("Lock display"),
        link(_LOCK_SCREEN, "Show all notification content"),
        # An emulator's timeout is none of the choices, and Android does print "null" for it.
        link(Page("Screen timeout", _timeouts), f"After {_timeout(app) or 'null'} of inactivity"),
        Category("Appearance"),
        _DARK_THEME,
        Preference("Screen saver", "On / Clock"),
        link(_SIZE_AND_TEXT),
        Category("Color"),
        Preference("Colors"),
        Category("Other display controls"),
        Preference(
            rotation.title,
            on_or_off(switches.AUTO_ROTATE, app),
            opens=rotation,
            switch=switches.AUTO_ROTATE,
        ),
    ]


def _color_and_motion(app: App) -> list[Entry]:
    def switch_page(title: str, switch: SettingSwitch, icon: str) -> Entry:
        target = page(title, MainSwitch(f"Use {title.lower()}", switch))
        return link(target, on_or_off(switch, app), icon)

    return [
        switch_page("Color inversion", switches.COLOR_INVERSION, "invert-colors"),
        dataclasses.replace(_DARK_THEME, icon="circle-half-full"),
        Category("Experimental"),
        switch_page("Color correction", switches.COLOR_CORRECTION, "eyedropper-variant"),
        Preference(
            "Remove animations",
            "Reduce movement on the screen",
            "animation-outline",
            switch=LocalSwitch("remove_animations"),
        ),
        Preference(
            "Large mouse pointer",
            "Make the mouse pointer more noticeable",
            switch=SettingSwitch("secure", "accessibility_large_pointer_icon"),
        ),
    ]


DISPLAY = Page("Display", _display)
ACCESSIBILITY = page(
    "Accessibility",
    Category("Downloaded apps"),
    Preference(f"{FORWARDER_PACKAGE}.AccessibilityForwarder", "On", "android"),
    Category("Screen reader"),
    Preference("TalkBack", "Off / Speak items on screen", "account-voice"),
    Category("Display"),
    link(_SIZE_AND_TEXT, icon="format-size"),
    link(Page("Color and motion", _color_and_motion), icon="palette-outline"),
    Preference("Magnification", "Off", "magnify-plus-outline"),
    Preference("Select to Speak", "Off / Hear selected text", "message-processing-outline"),
    Category("Interaction controls"),
    Preference("Accessibility Menu", "Off / Control device via large menu", "dots-horizontal"),
    Preference("Vibration & haptics", "On", "vibrate"),
    Preference("Timing controls", icon="timer-outline"),
    Preference("System controls", icon="cellphone-cog"),
    Category("Captions"),
    Preference("Caption preferences", "Off", "closed-caption-outline"),
    Category("Audio"),
    Preference(
        "Audio description",
        "Hear what is happening on the screen described, in those movies and shows that offer it",
        "ear-hearing",
        switch=SettingSwitch("secure", "enabled_accessibility_audio_description_by_default"),
    ),
    Preference("Audio adjustment", icon="tune"),
    Category("General"),
    Preference("Accessibility shortcuts"),
    Preference("Text-to-speech output"),
)
