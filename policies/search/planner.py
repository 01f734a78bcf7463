"""Unscrabbled: pick a long word, dig its letters into place, and play it. It plans afresh at every move."""

import functools

import numpy as np

from wordzoo.envs import GameBatch, Lexicon
from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.threads import run_sliced
from wordzoo.envs.lexicon.tiers import RAREST_TIER
from wordzoo.envs.seats import Seats
from wordzoo.envs.unscrabbled.letter_statistics import letter_statistics
from wordzoo.envs.unscrabbled.options import UnscrabbledOptions, rules_record
from wordzoo.envs.unscrabbled.records import EMPTY
from wordzoo.policies.search.base import Search, guide_preferences
from wordzoo.policies.search.digging import OPTION, POSITION, Setting, plan
from wordzoo.policies.search.targets import Words

_WIDTH = 120
_WORDS_TRIED = 20_000
_OPTIONS = 8
_GUIDE_WEIGHT, _LEAST_PREFERENCE = 0.02, -10.0


class Planner(Search):
    game_name = "unscrabbled"
    settings = (*Search.settings, "guide")

    def act(self, seats: Seats) -> Array:
        options = plan_moves(seats.worlds(), np.arange(len(seats)), seats.numbers, self.vocabulary, self.effort)
        worths = options["worth"]
        if self.guide is not None:
            moves, observed = seats.shortlist(self.vocabulary)
            same = options["move"][:, :, None] == moves[:, None]
            liking = np.where(same, guide_preferences(self.guide, observed)[:, None], -np.inf).max(axis=2)
            worths = worths + _GUIDE_WEIGHT * np.maximum(liking, _LEAST_PREFERENCE)
        chosen = options["move"][np.arange(len(seats)), worths.argmax(axis=1)]
        return np.where(chosen["length"] > 0, chosen, seats.best_moves(self.vocabulary))


def plan_moves(worlds: GameBatch, games: Array, seats: Array, vocabulary: int | None, effort: float) -> Array:
    """For each row, the best few moves with their worths."""
    rules: UnscrabbledOptions = worlds.rules.options
    players, positions = worlds.rules.players[games, seats], np.zeros(len(games), POSITION)
    positions["grid"], positions["turns"] = players["grid"], players["turns"]
    positions["vocabulary"] = np.minimum(players["vocabulary"], vocabulary or RAREST_TIER)
    positions["words_left"] = np.minimum(
        (rules.max_words or 2**30) - players["words"], (rules.max_cycles or 2**30) - worlds.rules.states["turn"][games]
    )
    lexicon, options = rules.lexicon, np.zeros((len(games), _OPTIONS), OPTION)
    commonness = letter_statistics(lexicon, rules.letter_chances()).commonness
    for known in np.unique(positions["vocabulary"]).tolist():
        rows = np.flatnonzero(positions["vocabulary"] == known)
        words = _best_words(lexicon, known, tuple(rules.letter_values.values()), rules.size**2)
        junk = commonness[EMPTY] - commonness
        setting = Setting(rules_record(rules), lexicon.graph, lexicon.vocabulary_needed, words, junk)
        planned = options[rows]
        run_sliced(plan, len(rows), setting, max(1, round(_WIDTH * effort)), positions[rows], planned)
        options[rows] = planned
    return options


@functools.lru_cache(maxsize=16)
def _best_words(lexicon: Lexicon, vocabulary: int, values: tuple[int, ...], tiles: int) -> Words:
    """The scores only rank the words, so they are not rounded as the rules round them."""
    lengths = np.count_nonzero(lexicon.spellings, axis=1)
    usable = (lexicon.vocabulary_needed <= vocabulary) & (lengths <= tiles)
    letters, lengths = np.where(lexicon.spellings > 0, lexicon.spellings - 65, EMPTY)[usable], lengths[usable]
    same_ends = letters[:, 0] == letters[np.arange(len(letters)), lengths - 1]
    mean_values = np.array([*values, 0], np.int16)[letters].sum(axis=1) / lengths
    scores = 1 + mean_values * 2.0 ** (lengths + (lengths >= 4) + same_ends)
    best = np.argsort(-scores, kind="stable")[:_WORDS_TRIED]
    return Words(letters[best], lengths[best], scores[best])
