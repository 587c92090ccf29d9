"""Takes a new emulator to the state that tasks start from: downloads, installing, first runs."""
