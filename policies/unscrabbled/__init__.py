"""Unscrabbled's own policies. Importing this registers them."""

from wordzoo.policies.catalogue import GamePolicies, register
from wordzoo.policies.unscrabbled.duel import DuelSearch
from wordzoo.policies.unscrabbled.formula import Builder
from wordzoo.policies.unscrabbled.planner import Planner
from wordzoo.policies.unscrabbled.retuning import as_shipped

register(GamePolicies(search=Planner, as_shipped=as_shipped, named={"builder": Builder}, club_share_searched=0.92))
register(GamePolicies(search=DuelSearch, as_shipped=as_shipped))
