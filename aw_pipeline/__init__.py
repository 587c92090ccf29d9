"""Evaluate phone agents on AndroidWorld with a Dagster pipeline."""

from aw_pipeline import moved

moved.install()
