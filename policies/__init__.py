"""Opponents: scripted and neural policies, and loading one by name."""

from wordzoo.envs.seats import Seats
from wordzoo.policies import crossword, lucky, unscrabbled  # noqa: F401 (each registers its policies)
from wordzoo.policies.loading import load
from wordzoo.policies.policy import Policy
from wordzoo.policies.text.agent import TextAgent

__all__ = ["Policy", "Seats", "TextAgent", "load"]
