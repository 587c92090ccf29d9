"""What listens for requests. Every HTTP server goes through `loopback`."""
