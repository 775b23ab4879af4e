"""Checks that the benchmarks still run, in miniature. `make test-slow` runs these."""
