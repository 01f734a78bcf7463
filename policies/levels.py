"""Opponents on one scale of strength. The weak know fewer words and overlook long ones, and the strong search."""

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array
from wordzoo.envs.core.options import Options
from wordzoo.envs.seats import Seats
from wordzoo.policies.catalogue import policies_of
from wordzoo.policies.explaining import MERIT, Candidate, by_points, places_of, valued
from wordzoo.policies.handicaps import lots, noticed_moves, recalled_vocabularies, vocabulary_at
from wordzoo.policies.networks.trained import TrainedPolicy
from wordzoo.policies.policy import Policy
from wordzoo.policies.scripted import ScriptedPolicy
from wordzoo.policies.search.base import Search

LEVELS = {"beginner": 0.1, "casual": 0.4, "club": 0.7, "expert": 1.0}

_SHARE_WITH_A_NETWORK = (0.7, 1), (0, 1)
"""Up to `club` a search goes by its heuristic, so those levels stay put when a network is trained again."""
_LEAST_EFFORT = 0.001


class Level(ScriptedPolicy):
    settings = ("vocabulary", "strength")
    _lapses = True
    """Without lapses it overlooks and misjudges nothing, and at every move it looks as hard as it ever does."""

    def __init__(self, strength: float = 0.5) -> None:
        self.strength = strength

    def act(self, seats: Seats) -> Array:
        vocabularies = self._vocabularies(seats)
        groups = {int(tier): np.flatnonzero(vocabularies == tier) for tier in np.unique(vocabularies)}
        if len(groups) == 1:
            return self._play(seats, *groups)
        moves = np.concatenate([self._play(seats.part(rows, self), tier) for tier, rows in groups.items()])
        return moves[np.concatenate(list(groups.values())).argsort()]

    def weigh(self, seats: Seats, asked: list[str], top: int) -> list[Candidate]:
        if self in seats.notes:
            search, notes = seats.notes[self]
            part = seats.part(slice(None), search)
            part.notes = notes
            return [candidate | {"searched": True} for candidate in search.weigh(part, asked, top)]
        vocabulary = int(self._vocabularies(seats)[0])
        moves, merits, noticed, _ = (rows[0] for rows in self._notice(seats, vocabulary))
        listed = places_of(seats, moves, np.where(noticed, merits, -np.inf), asked, top)
        if policies_of(seats.game).level_merits is None:
            found = by_points(seats, moves[noticed], asked, top)
        else:
            found = [{"move": move, "value": merits[slot], "unit": MERIT} for move, slot in listed.items()]
            moves, merits, *_ = (rows[0] for rows in self._notice(seats.offering([*asked, *listed]), vocabulary))
            found += valued(seats, moves, merits, MERIT, asked, top=0)
        seen = {*listed, asked[0]}
        return [candidate | {"searched": False, "noticed": candidate["move"] in seen} for candidate in found]

    def as_judge(self, options: Options) -> Policy:
        judge = self.with_settings(vocabulary=self.vocabulary or vocabulary_at(self.strength, options.lexicon))
        judge._lapses = False
        return judge

    def check(self, batch: GameBatch) -> None:
        policies_of(batch.game.name)

    def _play(self, seats: Seats, vocabulary: int) -> Array:
        moves, draws = self._glance(seats, vocabulary), seats.uniform(1) * self._lapses
        club_share = policies_of(seats.game).club_share_searched
        searched = draws < np.interp(self.strength, (LEVELS["casual"], LEVELS["club"], 1), (0, club_share, 1))
        with_network = draws < np.interp(self.strength, *_SHARE_WITH_A_NETWORK)
        for chosen, learned in ((searched & with_network, True), (searched & ~with_network, False)):
            if len(rows := np.flatnonzero(chosen)):
                effort = _LEAST_EFFORT ** (1 - self.strength)
                search = policies_of(seats.game).search().with_settings(vocabulary=vocabulary, effort=effort)
                search.learns_from = search.learns_from if learned else None
                moves[rows] = search.act(part := seats.part(rows, search))
                seats.notes[self] = search, part.notes
        return moves

    def _vocabularies(self, seats: Seats) -> Array:
        return recalled_vocabularies(seats, self.strength, self.vocabulary)

    def _glance(self, seats: Seats, vocabulary: int) -> Array:
        """Return the best of the moves that it notices."""
        moves, merits, noticed, has_moves = self._notice(seats, vocabulary)
        chosen = moves[np.arange(len(seats)), np.where(noticed, merits, -np.inf).argmax(axis=1)]
        return np.where(has_moves, chosen, seats.best_moves(vocabulary))

    def _notice(self, seats: Seats, vocabulary: int) -> tuple[Array, Array, Array, Array]:
        """Return the menu's moves, their merits and which it notices `(rows, slots)`, and which rows have any."""
        moves, observed = seats.shortlist(vocabulary)
        noticed, slots, has_moves = observed.action_mask != 0, moves.shape[1], observed.info["legal_moves"] > 0
        if self._lapses:
            noticed = noticed_moves(moves["length"], noticed, self.strength, lots(seats, slots, draw=0))
        merits, own = moves["score"], policies_of(seats.game)
        if own.level_merits is not None:
            errors = (1 - self.strength) * own.level_misjudgement * lots(seats, slots, draw=2)
            merits = own.level_merits(observed, seats.options) + errors * self._lapses
        return moves, merits, noticed & has_moves[:, None], has_moves


def network_behind(policy: Policy, batch: GameBatch) -> TrainedPolicy | None:
    """Return the shipped network that a search or a level may use in this game."""
    if isinstance(policy, Level) and np.interp(policy.strength, *_SHARE_WITH_A_NETWORK):
        policy = policies_of(batch.game.name).search()
    return policy.network_for(batch.options) if isinstance(policy, Search) else None
