"""Agents for models that answer in a format of their own. To add one, subclass `FormatAgent`."""

from aw_pipeline.agents.formats import actions
from aw_pipeline.agents.formats.base import FormatAgent
from aw_pipeline.agents.formats.calls import Call, function_calls, tool_call
from aw_pipeline.agents.formats.grid import Grid

__all__ = ["Call", "FormatAgent", "Grid", "actions", "function_calls", "tool_call"]
