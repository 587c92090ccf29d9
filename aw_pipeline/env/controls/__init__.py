"""The parts of an open device: looking, touching, typing, apps, files, databases and settings."""
