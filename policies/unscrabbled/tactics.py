"""Players that each add one tactic to greedy play, for the study of Unscrabbled."""

import functools

import numpy as np

from wordzoo.envs import Lexicon
from wordzoo.envs.arrays import Array
from wordzoo.envs.seats import Seats
from wordzoo.envs.unscrabbled import MENU, Setup, boards_after, kernel_setup, list_moves, positions
from wordzoo.policies.scripted import ScriptedPolicy

ENDINGS = {"drop S": ("S",), "drop ED": ("ED",), "drop ING": ("ING",), "drop any": ("S", "ED", "ING")}
RARE, ANY_WORD = "dig for Q, X, Z", "set up any word"
TACTICS = (RARE, *ENDINGS, ANY_WORD)
_SPARE_TURNS = 3


class Tidy(ScriptedPolicy):
    """Plays to last. Among the words that cost no turn, it takes the one that leaves the best letters."""

    def act(self, seats: Seats) -> Array:
        moves, (observation, mask, _) = seats.shortlist()
        row = MENU.read(observation["menu"])
        merits = 100 * (row["turns_gained"] >= 0) + row["commonness_change"] - row["vowel_imbalance"]
        chosen: Array = moves[np.arange(len(seats)), np.where(mask, merits, -np.inf).argmax(axis=1)]
        return chosen


class Digger(ScriptedPolicy):
    """Gives up the best word now if a clear from the menu brings a new word of its kind into place, and the two score
    more than the best word and the best after it. It counts only on tiles that are on the grid already.
    """

    def __init__(self, tactic: str) -> None:
        self.tactic = tactic
        self.set_ups = 0

    def act(self, seats: Seats) -> Array:
        (menus, (observation, mask, _)), chosen, worlds = seats.shortlist(), seats.best_moves(), seats.worlds()
        now, setup = positions(worlds), kernel_setup(worlds)
        free = MENU.read(observation["menu"])["turns_gained"] >= 0
        for row, seat in enumerate(seats.numbers):
            if now.words_played[row, seat] + 1 == getattr(seats.options, "max_words", None):
                continue
            clears = menus[row, (mask[row] != 0) & (free[row] | (now.turns_left[row, seat] >= _SPARE_TURNS))]
            candidates = np.concatenate([chosen[row : row + 1], clears], dtype=clears.dtype)
            chosen[row] = self._choose(seats, setup, row, now.grids[row, seat], now.marks[row, seat], candidates)
        return chosen

    def _choose(self, seats: Seats, setup: Setup, row: int, grid: Array, marks: Array, candidates: Array) -> Array:
        lexicon = seats.options.lexicon
        wanted = self._wanted(lexicon, seats.legal_moves(row).records["word"])
        totals: list[int] = []
        for clear, after in zip(candidates, boards_after(setup, grid, marks, candidates["tiles"]), strict=True):
            words = list_moves(setup, after["grid"], after["marks"], seats.options.vocabulary[0])
            totals.append(clear["score"] + words["score"][wanted[words["word"]] | (not totals)].max(initial=0))
        self.set_ups += bool(np.argmax(totals))
        return candidates[np.argmax(totals)]  # type: ignore[no-any-return]

    def _wanted(self, lexicon: Lexicon, playable: Array) -> Array:
        """Return which word ids are new words that the tactic aims at."""
        now = np.zeros(len(lexicon) + 1, bool)
        now[playable] = True
        if self.tactic in ENDINGS:
            return now[_stems(lexicon, ENDINGS[self.tactic])] & ~now[:-1]
        return ~now[:-1] & (_has_rare_letter(lexicon) if self.tactic == RARE else True)


@functools.cache
def _stems(lexicon: Lexicon, endings: tuple[str, ...]) -> Array:
    """Return for each word the id of the word that is left without one of the endings, or else -1."""
    ids = {word: place for place, word in enumerate(lexicon)}
    stems = (next((word.removesuffix(end) for end in endings if word.endswith(end)), "") for word in ids)
    return np.array([ids.get(stem, -1) for stem in stems])


@functools.cache
def _has_rare_letter(lexicon: Lexicon) -> Array:
    return np.array([not set("QXZ").isdisjoint(word) for word in lexicon])
