"""An evaluation on disk: its spec, its plan, its lock, and what a resume plays."""
