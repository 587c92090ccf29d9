"""Episodes that no `Agent` class plays: a command, a remote client, a record, or the caller."""
