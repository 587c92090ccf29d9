"""Evaluate phone agents on AndroidWorld with a Dagster pipeline."""

import importlib
from typing import TYPE_CHECKING, Any

from aw_pipeline import moved

if TYPE_CHECKING:
    from aw_pipeline.api import evaluate, load

__all__ = ["evaluate", "load"]

moved.install()


def __getattr__(name: str) -> Any:
    """Workers and phones import this package too, and must start fast."""
    if name in __all__:
        return getattr(importlib.import_module("aw_pipeline.api"), name)
    raise AttributeError(f"module 'aw_pipeline' has no attribute {name!r}")
