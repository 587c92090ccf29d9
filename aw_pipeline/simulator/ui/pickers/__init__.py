"""The date and time pickers of Android's framework and of its Material library."""

from aw_pipeline.simulator.ui.pickers.dates import (
    DatePicker,
    DatePickerView,
    MaterialDatePicker,
    add_months,
)
from aw_pipeline.simulator.ui.pickers.spinners import SpinnerDatePicker
from aw_pipeline.simulator.ui.pickers.times import TimePicker

__all__ = [
    "DatePicker",
    "DatePickerView",
    "MaterialDatePicker",
    "SpinnerDatePicker",
    "TimePicker",
    "add_months",
]
