"""Our tasks and AndroidWorld's own, behind one protocol."""
