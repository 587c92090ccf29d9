"""A step in words, for videos and reports."""

import re
from typing import Any

from aw_pipeline.results.records import StepTarget

_VERBS = {
    "click": "Tap",
    "double_tap": "Double-tap",
    "long_press": "Long-press",
    "drag": "Drag",
    "scroll": "Scroll",
    "swipe": "Swipe",
    "keyboard_enter": "Press Enter",
    "navigate_back": "Press Back",
    "navigate_home": "Press Home",
    "wait": "Wait",
}
_LABEL_CHARS = 60


def describe_action(step: StepTarget) -> str:
    """For example: Tap “Save”."""
    action, kind = step.action, step.action_type
    if action is None or kind is None:
        return "No valid action"
    verb = _VERBS.get(kind, kind)
    match kind:
        case "input_text":
            return f"Type “{action.get('text', '')}”"
        case "answer":
            return f"Answer “{action.get('text', '')}”"
        case "open_app":
            return f"Open {action.get('app_name', '')}"
        case "status":
            return f"Declare the task {action.get('goal_status', 'ended')}"
        case "scroll" | "swipe":
            return f"{verb} {action.get('direction', '')}".strip()
        case "click" | "double_tap" | "long_press" | "drag":
            return f"{verb} {_target(step, action)}".strip()
    return verb


def _target(step: StepTarget, action: dict[str, Any]) -> str:
    element = step.target_element or {}
    label = element.get("text") or element.get("content_description") or element.get("hint_text")
    if label:
        words = " ".join(str(label).split())
        return f"“{words[:_LABEL_CHARS]}{'…' if len(words) > _LABEL_CHARS else ''}”"
    if "index" in action:
        return f"element {action['index']}"
    return f"at {action['x']}, {action['y']}" if {"x", "y"} <= action.keys() else ""


def as_markdown(text: str) -> str:
    """The text on one line, with nothing that Markdown would read as markup."""
    return re.sub(r"([\\`*_\[\]<>|&])", r"\\\1", " ".join(text.split()))
