"""Sweeps: the same deals under every combination of some options."""
