"""1% Scrabble: only the top score is paid, so there is nothing to weigh."""

from wordzoo.envs.arrays import Array
from wordzoo.envs.crossword.shared_rack import best_points_by_step
from wordzoo.envs.seats import Seats
from wordzoo.policies.explaining import Candidate, by_points, known_moves
from wordzoo.policies.policy import Policy
from wordzoo.policies.scripted import shares
from wordzoo.policies.search.base import Search

_SHARPNESS = 5


class TopMove(Search):
    game_name = "one_percent"

    def act(self, seats: Seats) -> Array:
        return seats.best_moves(self.vocabulary)

    def weigh(self, seats: Seats, asked: list[str], top: int) -> list[Candidate]:
        return by_points(seats, known_moves(seats, self.vocabulary), asked, top)


class TopSteps(Policy):
    """A teacher for `spell` mode. It likes each step by the best move that the step still allows.

    So it can go on from a student's own first tiles, and it gives credit for a start that is nearly the best.
    """

    actions, observe = "spell", "basic"

    def act(self, seats: Seats) -> Array:
        best: Array = self.leanings(seats).argmax(axis=1)
        return best

    def leanings(self, seats: Seats) -> Array:
        points = best_points_by_step(seats.worlds(), seats.numbers)
        return shares((1 + points) ** _SHARPNESS * seats.observed.action_mask)
