"""Load tests, on loopback: `make bench`."""
