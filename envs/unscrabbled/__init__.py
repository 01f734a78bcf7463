"""Unscrabbled: trace words on a grid of falling tiles."""

from wordzoo.envs.unscrabbled.solver import legal_moves

__all__ = ["legal_moves"]
