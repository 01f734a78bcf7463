"""DreamOriginal: list words by the turn's equilibrium, or as the best response to another policy."""

import numpy as np

from wordzoo.envs import GameBatch
from wordzoo.envs.arrays import Array
from wordzoo.envs.crossword.shared_rack import MOVE, list_lengths, listed_moves
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.seats import Seats
from wordzoo.policies.crossword.equilibrium import best_response, equilibrium, expected_share
from wordzoo.policies.crossword.mixtures import TurnStart, item_keys, sample_mixtures, start_of_turn
from wordzoo.policies.explaining import LIST_POINTS, Candidate
from wordzoo.policies.policy import Advice, Policy
from wordzoo.policies.scripted import shares
from wordzoo.policies.search.base import Search

_SAMPLED_LISTS = 64
_NEARLY_CERTAIN = 0.999
_ROUNDING = 1e-9
_DECIMALS = 3


class DreamSearch(Search):
    game_name = "dream_original"
    settings = (*Search.settings, "against")
    against: Policy | None = None

    def act(self, seats: Seats) -> Array:
        worlds, draws, chosen = seats.worlds(), seats.uniform(), np.zeros(len(seats), MOVE)
        for row, seat in enumerate(seats.numbers.tolist()):
            turn, listed = start_of_turn(worlds, row, seat), _listed(worlds, row, seat)
            others = self._rivals(turn)
            wanted = self._response(turn, others) if self.against else _draw_list(turn, others, listed, draws[row])
            seats.notes[self] = turn, listed, others
            left = wanted[~np.isin(turn.items["word"][wanted], listed["word"])]
            chosen[row : row + len(left[:1])] = turn.items[left[:1]]
        return chosen

    def weigh(self, seats: Seats, asked: list[str], top: int) -> list[Candidate]:
        """A move is worth the best list that holds it, so the order in which a list is written costs nothing."""
        turn, listed, others = seats.notes[self]
        keys, worths = item_keys(turn.items), turn.items["score"] * expected_share(others, turn.world.players)
        known, room = self._known(turn), turn.length - len(listed)
        known = known[~np.isin(turn.items["word"][known], listed["word"])]
        best = known[best_response(turn.items["word"][known], worths[known], room)]
        # An item takes the place of its own word on the best list, or else of that list's last if there is no room.
        by_word = np.full(turn.items["word"].max(initial=0) + 1, worths[best][room - 1 :].sum(), float)
        by_word[turn.items["word"][best]] = worths[best]
        dropped = by_word[turn.items["word"]]
        so_far = worths[keys.searchsorted(item_keys(listed))].sum()
        # The equilibrium is solved only to rounding, which must not rank the moves that it is indifferent between.
        totals = so_far + worths[best].sum() - (dropped - worths).round(_DECIMALS)
        ranked = known[np.lexsort((-others[known], -totals[known]))[:top]]
        found: list[Candidate] = []
        for move in [*(seats.write_move(0, item) for item in turn.items[ranked]), *asked, seats.text.pass_move]:
            record, entry = seats.read_move(0, str(move)), {"move": move, "value": so_far, "unit": LIST_POINTS}
            if record["count"]:
                item = keys.searchsorted(item_keys(np.array([record])))[0]
                chance = {"rivals_chance" if self.against else "chance": others[item]}
                entry |= {"value": totals[item], "expected_points": worths[item], **chance}
            found.append(entry)
        return found

    def mixture(self, turn: TurnStart) -> Array | None:
        return None if self.against else self._equilibrium(turn)

    def advise(self, seats: Seats) -> Advice:
        """A network draws words one by one. With weights -log(1 - p), each ends up listed with a chance close to p."""
        if self.against:
            return super().advise(seats)
        worlds, (moves, (_, mask, _)) = seats.worlds(), seats.shortlist()
        weights = np.where(moves["count"] > 0, _ROUNDING, _ROUNDING**2) * mask
        for row, seat in enumerate(seats.numbers.tolist()):
            turn, slots = start_of_turn(worlds, row, seat), np.flatnonzero(mask[row] & (moves["count"][row] > 0))
            chances, groups = self._equilibrium(turn), np.unique(turn.items["word"], return_inverse=True)[1]
            of_word = np.clip(np.bincount(groups, chances)[groups], _ROUNDING, _NEARLY_CERTAIN)
            places = item_keys(turn.items).searchsorted(item_keys(moves[row, slots]))
            weights[row, slots] += (-np.log1p(-of_word) * chances / of_word)[places]
        return Advice(moves, shares(weights))

    def _known(self, turn: TurnStart) -> Array:
        min_vocabulary = turn.world.options.lexicon.min_vocabulary[turn.items["word"]]
        return np.flatnonzero(min_vocabulary <= (self.vocabulary or RAREST_TIER))

    def _equilibrium(self, turn: TurnStart) -> Array:
        known, chances = self._known(turn), np.zeros(len(turn.items))
        items = turn.items[known]
        chances[known] = equilibrium(items["word"], items["score"], turn.world.players, turn.length)
        return chances

    def _rivals(self, turn: TurnStart) -> Array:
        """Return the chance that each other seat lists each item."""
        if self.against is None:
            return self._equilibrium(turn)
        chances: Array = sample_mixtures(self.against, turn, self._scaled(_SAMPLED_LISTS)).mean(axis=0)
        return chances

    def _response(self, turn: TurnStart, others: Array) -> Array:
        known, worths = self._known(turn), turn.items["score"] * expected_share(others, turn.world.players)
        response: Array = known[best_response(turn.items["word"][known], worths[known], turn.length)]
        return response


def _listed(worlds: GameBatch, game: int, seat: int) -> Array:
    return listed_moves(worlds, game, seat)[: list_lengths(worlds)[game, seat]]


def _draw_list(turn: TurnStart, chances: Array, listed: Array, uniform: float) -> Array:
    """Return a list that holds each item with exactly its chance, and that goes on from what is listed already.

    The chances lie end to end, and the list is the items at u, u + 1, u + 2 and so on. A word's items are neighbours
    and span at most 1, so it comes once. Each item listed so far narrows the range that u can have had.
    """
    ends = chances.cumsum()
    places = item_keys(turn.items).searchsorted(item_keys(listed)).clip(max=max(len(ends) - 1, 0))
    low = np.max(ends[places] - chances[places] - np.arange(len(places)), initial=0) if len(ends) else 0
    high = np.min(ends[places] - np.arange(len(places)), initial=1) if len(ends) else 1
    start = low + uniform * (high - low) if low < high else uniform  # else someone else began this list
    drawn: Array = ends.searchsorted(start + np.arange(turn.length), side="right")
    return drawn[drawn < len(ends)]
