"""Keeps episodes apart: the reset before a task, and the scan for side effects after it."""
