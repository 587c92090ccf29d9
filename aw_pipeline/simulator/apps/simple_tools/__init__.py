"""The look that the apps of Simple Mobile Tools share: Calendar, SMS Messenger, Gallery, Draw."""

from aw_pipeline.simulator.apps.simple_tools.bars import SearchBar, selection_bar, toolbar
from aw_pipeline.simulator.apps.simple_tools.dialogs import (
    SimpleDialog,
    check_row,
    confirmation,
    form_field,
    radio_dialog,
    radio_row,
)
from aw_pipeline.simulator.apps.simple_tools.look import (
    FADED,
    THEME,
    add_button,
    copy,
    cover,
    nothing_found,
    placeholder,
    rule,
)
from aw_pipeline.simulator.apps.simple_tools.settings import AboutScreen, Setting, SettingsScreen

__all__ = [
    "FADED",
    "THEME",
    "AboutScreen",
    "SearchBar",
    "Setting",
    "SettingsScreen",
    "SimpleDialog",
    "add_button",
    "check_row",
    "confirmation",
    "copy",
    "cover",
    "form_field",
    "nothing_found",
    "placeholder",
    "radio_dialog",
    "radio_row",
    "rule",
    "selection_bar",
    "toolbar",
]
