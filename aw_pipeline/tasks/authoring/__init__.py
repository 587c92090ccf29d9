"""Tools for writing a task: what an app stores, and a first draft from it."""
