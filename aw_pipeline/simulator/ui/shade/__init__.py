"""The shade that is pulled down from the status bar: notifications and quick settings."""

from aw_pipeline.simulator.ui.shade.panel import Shade

__all__ = ["Shade"]
