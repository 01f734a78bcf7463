"""Unscrabbled: pick a long word, dig its letters into place, and play it. It plans afresh at every move."""

import functools
from typing import cast

import numpy as np

from wordzoo.envs import GameBatch, Lexicon
from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.threads import run_sliced
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.seats import Seats
from wordzoo.envs.unscrabbled import EMPTY, UnscrabbledOptions, kernel_setup, positions, statistics_of_letters
from wordzoo.policies.search.base import Search
from wordzoo.policies.search.guides import guide_preferences
from wordzoo.policies.unscrabbled.digging import CANDIDATE, POSITION, Knowledge, find_lines
from wordzoo.policies.unscrabbled.targets import Words

_WIDTH = 120
_WORDS_TRIED = 20_000
_CANDIDATES = 8
_GUIDE_WEIGHT, _LEAST_PREFERENCE = 0.02, -10.0


class Planner(Search):
    game_name = "unscrabbled"
    settings = (*Search.settings, "guide")

    def act(self, seats: Seats) -> Array:
        candidates = plan_moves(seats.worlds(), seats.numbers, self.vocabulary, self.effort)
        worths = candidates["worth"]
        if self.guide is not None:
            moves, observed = seats.shortlist(self.vocabulary)
            same = candidates["move"][:, :, None] == moves[:, None]
            liking = guide_preferences(self.guide, seats, moves, observed.action_mask, self.vocabulary)
            liking = np.where(same, liking[:, None], -np.inf).max(axis=2)
            worths = worths + _GUIDE_WEIGHT * np.maximum(liking, _LEAST_PREFERENCE)
        chosen = candidates["move"][np.arange(len(seats)), worths.argmax(axis=1)]
        return np.where(chosen["length"] > 0, chosen, seats.best_moves(self.vocabulary))


def plan_moves(worlds: GameBatch, seats: Array, vocabulary: int | None, effort: float) -> Array:
    """Return the best few moves of one seat in each world, with their worths, as `(worlds, 8)`."""
    options, now, own = cast("UnscrabbledOptions", worlds.options), positions(worlds), (np.arange(len(worlds)), seats)
    starts, candidates = np.zeros(len(worlds), POSITION), np.zeros((len(worlds), _CANDIDATES), CANDIDATE)
    starts["grid"], starts["turns"] = now.grids[own], now.turns_left[own]
    starts["vocabulary"] = np.minimum(now.vocabularies[own], vocabulary or RAREST_TIER)
    starts["words_left"] = np.minimum(
        (options.max_words or 2**30) - now.words_played[own], (options.max_cycles or 2**30) - worlds.turns
    )
    commonness = statistics_of_letters(options.lexicon, options.letter_chances())["commonness"]
    for tier in np.unique(starts["vocabulary"]).tolist():
        rows = np.flatnonzero(starts["vocabulary"] == tier)
        words = _best_words(options.lexicon, tier, tuple(options.letter_values.values()), options.size**2)
        known, found = Knowledge(kernel_setup(worlds), words, commonness[EMPTY] - commonness), candidates[rows]
        run_sliced(find_lines, len(rows), known, max(1, round(_WIDTH * effort)), starts[rows], found)
        candidates[rows] = found
    return candidates


@functools.lru_cache(maxsize=16)
def _best_words(lexicon: Lexicon, vocabulary: int, values: tuple[int, ...], tiles: int) -> Words:
    """The scores only rank the words, so they are not rounded as the rules round them."""
    lengths = np.count_nonzero(lexicon.spellings, axis=1)
    usable = (lexicon.min_vocabulary <= vocabulary) & (lengths <= tiles)
    letters, lengths = np.where(lexicon.spellings > 0, lexicon.spellings - 1, EMPTY)[usable], lengths[usable]
    same_ends = letters[:, 0] == letters[np.arange(len(letters)), lengths - 1]
    mean_values = np.pad(np.array(values, np.int16), (0, EMPTY + 1 - len(values)))[letters].sum(axis=1) / lengths
    scores = 1 + mean_values * 2.0 ** (lengths + (lengths >= 4) + same_ends)
    best = np.argsort(-scores, kind="stable")[:_WORDS_TRIED]
    return Words(letters[best], lengths[best], scores[best])
