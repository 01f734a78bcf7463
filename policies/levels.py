"""Opponents on one scale of strength. The weak know fewer words and overlook long ones, and the strong search."""

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.randomness import mix_table
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD
from wordzoo.envs.seats import Seats
from wordzoo.policies.catalogue import policies_of
from wordzoo.policies.scripted import ScriptedPolicy

LEVELS = {"beginner": 0.1, "casual": 0.4, "club": 0.7, "expert": 1.0}

_TIERS = (0, 0.1, 0.4, 0.7, 1), (10, 20, 35, 55, 80)
_SHARE_SEARCHED = (0.4, 0.7, 1), (0, 0.75, 1)
_LEAST_SHARE_KNOWN = 0.02
_LEAST_ATTENTION, _LEAST_EFFORT = 0.04, 0.001
_PLAIN_LENGTH = 5


class Level(ScriptedPolicy):
    settings = ("vocabulary", "strength")

    def __init__(self, strength: float = 0.5) -> None:
        self.strength = strength

    def act(self, seats: Seats) -> Array:
        vocabulary = self.vocabulary or self._vocabulary(seats.options.lexicon.min_vocabulary)
        moves = self._glance(seats, vocabulary)
        if len(rows := np.flatnonzero(seats.uniform(1) < np.interp(self.strength, *_SHARE_SEARCHED))):
            effort = _LEAST_EFFORT ** (1 - self.strength)
            search = policies_of(seats.game).search().with_settings(vocabulary=vocabulary, effort=effort)
            moves[rows] = search.act(seats.part(rows, search))
        return moves

    def check(self, batch: GameBatch) -> None:
        policies_of(batch.game.name)

    def _vocabulary(self, min_vocabulary: Array) -> int:
        """A list of only rare words would leave a beginner none, so it always knows the commonest that there are."""
        commonest = np.searchsorted(np.bincount(min_vocabulary).cumsum(), _LEAST_SHARE_KNOWN * len(min_vocabulary))
        return max(round(float(np.interp(self.strength, *_TIERS))), int(commonest))

    def _glance(self, seats: Seats, vocabulary: int) -> Array:
        """Return the best of the moves that it notices, each by a chance that falls with its length."""
        moves, observed = seats.shortlist(vocabulary)
        offered, lengths, slots = observed.action_mask != 0, moves["length"], moves.shape[1]
        strange = lengths == 2  # a vocabulary allows them all, but most are rare
        chances = _LEAST_ATTENTION ** ((1 - self.strength) * lengths / _PLAIN_LENGTH)
        noticed = offered & ~strange & (_lots(seats, slots, draw=0) < chances)
        obscurity = np.where(offered & (lengths > 0), lengths + LONGEST_WORD * strange, np.inf)
        rows, plainest = np.arange(len(seats)), obscurity.argmin(axis=1)
        noticed[rows, plainest] = offered[rows, plainest]
        merits, own = moves["score"], policies_of(seats.game)
        if own.level_merits is not None:
            errors = (1 - self.strength) * own.level_misjudgement * _lots(seats, slots, draw=2)
            merits = own.level_merits(observed) + errors
        chosen = moves[rows, np.where(noticed, merits, -np.inf).argmax(axis=1)]
        return np.where(observed.info["legal_moves"] > 0, chosen, seats.best_moves(vocabulary))


def _lots(seats: Seats, slots: int, draw: int) -> Array:
    """Return numbers from [0, 1), as `(rows, slots)`."""
    streams = (seats.uniform(draw) * 2.0**53).astype(np.int64)
    lots: Array = mix_table(streams, slots) / 2.0**63
    return lots
