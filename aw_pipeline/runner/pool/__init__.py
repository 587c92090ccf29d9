"""The worker processes, one for each device, and their queue."""
