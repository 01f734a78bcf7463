"""A trained Appraiser as a policy. It weighs every legal move, and looks no further than its own."""

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.threads import run_sliced
from wordzoo.envs.crossword.classic import MOVE, Worlds, worlds_of
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.seats import Seats
from wordzoo.policies.crossword.classic.appraising import Shortlist, appraise
from wordzoo.policies.crossword.classic.explaining import appraised
from wordzoo.policies.crossword.classic.network import Network, input_names, network_of
from wordzoo.policies.explaining import Candidate, places_of, unit_of_reward, without_late_winners
from wordzoo.policies.handicaps import lots, noticed_moves
from wordzoo.policies.networks.card import Card, Inputs
from wordzoo.policies.networks.trained import TrainedPolicy
from wordzoo.policies.policy import Advice, draw_actions, softmax

_SLICE = 4
_JUDGED, _MARGIN = 8, 8.0
"""It judges this many moves in full, if they are within this many points of the best at a glance."""
_WIDE_SHORTLIST = 64
"""Below full strength it overlooks moves, and needs this many to be left with a choice."""


class AppraisingPolicy(TrainedPolicy):
    observe, settings = "basic", (*TrainedPolicy.settings, "effort")
    effort = 1.0
    """It scales how many moves are judged in full. If that comes to one or none, the leaves alone decide."""

    def __init__(self, weights: dict[str, Array], card: Card, name: str) -> None:
        super().__init__(card, name)
        self.weights = weights

    def act(self, seats: Seats) -> Array:
        best = self._shortlist(seats)
        places = draw_actions(self.advise(seats).chances, seats) if self.card.sample else best.values.argmax(axis=1)
        moves: Array = best.moves[np.arange(len(seats)), places]
        return moves

    def advise(self, seats: Seats) -> Advice:
        best = self._shortlist(seats)
        return Advice(best.moves, softmax(best.values.astype(float) / (self.card.temperature or 1)))

    def values(self, seats: Seats) -> Array:
        values: Array = self._shortlist(seats).values.max(axis=1).astype(float)
        return values

    def weigh(self, seats: Seats, asked: list[str], top: int) -> list[Candidate]:
        best, network = self._shortlist(seats), network_of(self.weights, seats.options.lexicon)
        worlds, judged = self._worlds(seats), best.moves.shape[1] > 1
        weighed = places_of(seats, best.moves[0], best.values[0], asked, top)
        moves = [*asked, *weighed]
        if self.strength == 1:  # a glance may have left it few candidates, or only one
            further = shortlist(worlds, network, min(top, _WIDE_SHORTLIST) if judged else 1, np.inf)
            moves += places_of(seats, further.moves[0], further.values[0], [], top)
        found = [
            {"value": candidate["equity"], "unit": unit_of_reward("margin")}
            | candidate
            | ({"noticed": candidate["move"] in weighed} if self.strength < 1 else {})
            for candidate in appraised(seats, worlds, network, list(dict.fromkeys(moves)), judged)
        ]
        return without_late_winners(found, [*asked, *weighed])

    def _worlds(self, seats: Seats) -> Worlds:
        return worlds_within(seats, self._vocabularies(seats))

    def _inputs_in(self, batch: GameBatch) -> Inputs:
        return {"afterstate": input_names(batch.options.lexicon.alphabet)}

    def _shortlist(self, seats: Seats) -> Shortlist:
        if self not in seats.notes:
            lexicon, weakened = seats.options.lexicon, self.strength < 1
            worlds = self._worlds(seats)
            size, margin = (_WIDE_SHORTLIST, np.inf) if weakened else (max(round(_JUDGED * self.effort), 1), _MARGIN)
            best = shortlist(worlds, network_of(self.weights, lexicon), size, margin)
            if weakened:
                words = np.isfinite(best.values) & (best.moves["length"] > 0)
                noticed = noticed_moves(best.moves["length"], words, self.strength, lots(seats, size, draw=0))
                noticed[:, 0] |= ~words[:, 0]
                best.values[~noticed] = -np.inf
            seats.notes[self] = best
        noted: Shortlist = seats.notes[self]
        return noted


def worlds_within(seats: Seats, vocabulary: Array | int | None) -> Worlds:
    """Return a world for each row, in which its seat knows no more than a vocabulary."""
    worlds, own = worlds_of(seats.worlds()), (np.arange(len(seats)), seats.numbers)
    known = worlds.players["vocabulary"]
    known[own] = np.minimum(known[own], RAREST_TIER if vocabulary is None else vocabulary)
    return worlds


def shortlist(worlds: Worlds, network: Network, size: int, margin: float) -> Shortlist:
    """Return each mover's best moves, as `(games, size)`. With a size of 1, it goes by the leaves alone."""
    shape = len(worlds.games), size
    best = Shortlist(np.zeros(shape, MOVE), np.empty(shape, np.float32), float(margin))
    run_sliced(appraise, len(worlds.games), worlds, network, size > 1, best, smallest=_SLICE)
    return best
