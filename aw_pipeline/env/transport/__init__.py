"""How bytes reach a device: adb, the console, gRPC, the forwarder, and their fallbacks."""
