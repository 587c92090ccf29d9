"""Choosing, booting, locking and connecting to a device."""
