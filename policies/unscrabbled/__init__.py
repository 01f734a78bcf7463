"""Unscrabbled's own policies. Importing this registers them."""

from wordzoo.policies.catalogue import GamePolicies, register
from wordzoo.policies.unscrabbled.duel import DuelSearch
from wordzoo.policies.unscrabbled.planner import Planner

register(GamePolicies(search=Planner))
register(GamePolicies(search=DuelSearch))
