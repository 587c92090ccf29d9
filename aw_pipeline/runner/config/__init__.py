"""The settings of an evaluation, and their file."""
