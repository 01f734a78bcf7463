"""Which search plays which game."""

from wordzoo.envs import InputError
from wordzoo.policies.search.base import Search
from wordzoo.policies.search.dream import DreamSearch
from wordzoo.policies.search.duel import DuelSearch
from wordzoo.policies.search.lucky import LongSearch, RaceSearch
from wordzoo.policies.search.planner import Planner
from wordzoo.policies.search.top_move import TopMove


def search_for(game: str) -> Search:
    for kind in (Planner, DuelSearch, DreamSearch, TopMove, RaceSearch, LongSearch):
        if kind.game_name == game:
            return kind()
    raise InputError(f"There is no search for {game}.")
