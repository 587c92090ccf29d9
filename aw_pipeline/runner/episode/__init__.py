"""One episode on one device: stepping it, its outcome and its record."""
