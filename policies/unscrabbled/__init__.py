"""Unscrabbled's own policies. Importing this registers them."""

from wordzoo.policies.catalogue import GamePolicies, register
from wordzoo.policies.unscrabbled.duel import DuelSearch
from wordzoo.policies.unscrabbled.formula import Builder
from wordzoo.policies.unscrabbled.planner import Planner

register(GamePolicies(search=Planner, named={"builder": Builder}, club_share_searched=0.92))
register(GamePolicies(search=DuelSearch))
