"""The parts of `make bench`. docs/speed.md has its figures."""
