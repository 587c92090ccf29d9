"""The widget toolkit. Apps import what they need from here."""

from aw_pipeline.simulator.ui.activity import Activity
from aw_pipeline.simulator.ui.app import App, FirstRunPage, Host
from aw_pipeline.simulator.ui.bitmap import Bitmap, decode_bitmap
from aw_pipeline.simulator.ui.components import (
    app_icon,
    card,
    chip,
    divider,
    empty_state,
    fab,
    list_item,
    preference_switch,
    progress_bar,
    scaffold,
    search_pill,
    section_header,
)
from aw_pipeline.simulator.ui.content import Canvas, Icon, Picture, Text
from aw_pipeline.simulator.ui.controls import (
    Button,
    Checkbox,
    IconButton,
    RadioButton,
    Slider,
    Switch,
)
from aw_pipeline.simulator.ui.drawer_page import DrawerPage
from aw_pipeline.simulator.ui.fonts import font
from aw_pipeline.simulator.ui.geometry import APP_AREA, SCREEN, Rect, dp, px
from aw_pipeline.simulator.ui.layout import Aligned, Column, Placed, Row, Stack, grid_rows
from aw_pipeline.simulator.ui.menus import Menu, action_row, spinner
from aw_pipeline.simulator.ui.navigation import (
    app_bar,
    bar_button,
    bottom_navigation,
    overflow_menu,
    tab_bar,
)
from aw_pipeline.simulator.ui.notifications import Notification
from aw_pipeline.simulator.ui.overlays import (
    Action,
    Dialog,
    choice_dialog,
    confirm_dialog,
    text_dialog,
)
from aw_pipeline.simulator.ui.pickers import DatePicker, TimePicker, add_months
from aw_pipeline.simulator.ui.preference_rows import preference, preference_category
from aw_pipeline.simulator.ui.preference_screen import PreferenceScreen
from aw_pipeline.simulator.ui.scene import Callback, Scene, TouchTarget
from aw_pipeline.simulator.ui.scrolling import ListView, Pager, ScrollView, SideScrollView
from aw_pipeline.simulator.ui.searchable import SearchableActivity
from aw_pipeline.simulator.ui.sheets import BottomSheet, Drawer, Panel
from aw_pipeline.simulator.ui.surface import Overlay
from aw_pipeline.simulator.ui.text_field import TextField
from aw_pipeline.simulator.ui.text_value import TextValue
from aw_pipeline.simulator.ui.theme import SYSTEM_THEME, Theme, current_theme, dark_theme, mix
from aw_pipeline.simulator.ui.widget import ROUND, Widget

__all__ = [
    "APP_AREA",
    "ROUND",
    "SCREEN",
    "SYSTEM_THEME",
    "Action",
    "Activity",
    "Aligned",
    "App",
    "Bitmap",
    "BottomSheet",
    "Button",
    "Callback",
    "Canvas",
    "Checkbox",
    "Column",
    "DatePicker",
    "Dialog",
    "Drawer",
    "DrawerPage",
    "FirstRunPage",
    "Host",
    "Icon",
    "IconButton",
    "ListView",
    "Menu",
    "Notification",
    "Overlay",
    "Pager",
    "Panel",
    "Picture",
    "Placed",
    "PreferenceScreen",
    "RadioButton",
    "Rect",
    "Row",
    "Scene",
    "ScrollView",
    "SearchableActivity",
    "SideScrollView",
    "Slider",
    "Stack",
    "Switch",
    "Text",
    "TextField",
    "TextValue",
    "Theme",
    "TimePicker",
    "TouchTarget",
    "Widget",
    "action_row",
    "add_months",
    "app_bar",
    "app_icon",
    "bar_button",
    "bottom_navigation",
    "card",
    "chip",
    "choice_dialog",
    "confirm_dialog",
    "current_theme",
    "dark_theme",
    "decode_bitmap",
    "divider",
    "dp",
    "empty_state",
    "fab",
    "font",
    "grid_rows",
    "list_item",
    "mix",
    "overflow_menu",
    "preference",
    "preference_category",
    "preference_switch",
    "progress_bar",
    "px",
    "scaffold",
    "search_pill",
    "section_header",
    "spinner",
    "tab_bar",
    "text_dialog",
]
