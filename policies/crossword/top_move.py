"""1% Scrabble: only the top score is paid, so there is nothing to weigh."""

from wordzoo.envs.arrays import Array
from wordzoo.envs.seats import Seats
from wordzoo.policies.search.base import Search


class TopMove(Search):
    game_name = "one_percent"

    def act(self, seats: Seats) -> Array:
        return seats.best_moves(self.vocabulary)
