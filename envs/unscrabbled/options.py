"""Unscrabbled's rule options."""

import functools
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import BeforeValidator, Field, model_validator

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.core.options import LetterValues, LexiconOption, Options, Sight, by_letter
from wordzoo.envs.core.records import NO_LIMIT
from wordzoo.envs.errors import quoted, unknown
from wordzoo.envs.letters import LETTER_VALUES, TILE_COUNTS
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD, MOST_LETTERS
from wordzoo.envs.lexicon.lexicon import Lexicon
from wordzoo.envs.unscrabbled.marks import KINDS
from wordzoo.envs.unscrabbled.scoring import MOST_POINTS
from wordzoo.envs.unscrabbled.state import CELLS, CHANCE_UNITS, SETTINGS, SIDE
from wordzoo.envs.validation import Real, Whole

SMALLEST_SIZE = 4
MOST_PROSPECTS = 64
SHORTEST_WORD = 2

_GIANT, _ORDINARY, _STEEP = 16, 7, 64
"""In a steep table a word of the first length has this many times the base of any word up to the second."""
_LEAST_WEIGHT = 1e-300  # rescaling less would overflow
_Weights = Annotated[
    dict[str, Annotated[float, Field(ge=0, le=1e15)]],
    BeforeValidator(lambda value, info: by_letter(value, info, "counts")),
]


def _listed_bases(value: Any) -> Any:
    if not isinstance(value, list | tuple | np.ndarray) or not 0 < np.size(np.array(value, object)) < CELLS:
        raise ValueError(
            f"must list 1 to {CELLS - 1} bases, from two letters up, as in [4, 8, 32], not {quoted(value)}"
        )
    return tuple(value)


def _chances_by_kind(value: Any) -> Any:
    if not isinstance(value, Mapping | None):
        raise ValueError(f'must map kinds to chances, as in {{"double_word": 0.02}}, not {quoted(value)}')
    for kind in value or ():
        if kind not in KINDS:
            raise unknown("special tile", kind, KINDS)
    return {kind: value[kind] for kind in KINDS if value and kind in value}


_Bases = Annotated[tuple[Annotated[Whole, Field(ge=0, le=MOST_POINTS)], ...], BeforeValidator(_listed_bases)]
_Chances = Annotated[dict[str, Annotated[Real, Field(ge=0, le=1)]], BeforeValidator(_chances_by_kind)]


@functools.lru_cache(maxsize=64)
def _bases(length_scores: tuple[int, ...]) -> tuple[int, ...]:
    doubling = (length_scores[-1] << more for more in range(1, LONGEST_WORD))
    return (*[0] * SHORTEST_WORD, *length_scores, *doubling)[: LONGEST_WORD + 1]


class UnscrabbledOptions(Options):
    lexicon: LexiconOption = Field(default_factory=lambda: Lexicon.load("everyday"))
    size: Whole = Field(SIDE, ge=SMALLEST_SIZE, le=SIDE)
    turns: Whole = Field(7, ge=1, le=10**6)
    turn_bonus: Literal["one", "scaled"] = "one"
    max_words: Annotated[Whole, Field(ge=1, le=10**9)] | None = 50
    letter_values: LetterValues = LETTER_VALUES
    letter_weights: _Weights = Field(TILE_COUNTS, validate_default=True)
    vowel_share: Annotated[float, Field(ge=0, le=1)] | None = None
    length_scores: _Bases = (4, 8, 32)
    same_ends: Whole = Field(2, ge=1, le=1000)
    min_letters: Whole = Field(SHORTEST_WORD, ge=SHORTEST_WORD, le=LONGEST_WORD)
    long_word: Whole = Field(5, ge=SHORTEST_WORD, le=1000)
    special_tiles: _Chances = Field(default_factory=dict)
    prospects: Whole = Field(0, ge=0, le=MOST_PROSPECTS)

    @property
    def sight(self) -> Sight:
        return super().sight._replace(prospects=self.prospects)

    @model_validator(mode="after")
    def _letters_can_be_drawn(self) -> Self:
        weights, is_vowel = self._weights_and_vowels()
        if not weights.any():
            raise ValueError("letter_weights are all zero")
        if self.vowel_share is not None and (
            (self.vowel_share > 0 and weights[is_vowel].sum() < _LEAST_WEIGHT)
            or (self.vowel_share < 1 and weights[~is_vowel].sum() < _LEAST_WEIGHT)
        ):
            if is_vowel.all() or not is_vowel.any():
                raise ValueError(f"vowel_share={self.vowel_share} needs an alphabet with both vowels and consonants")
            raise ValueError(f"vowel_share={self.vowel_share} needs letters to which letter_weights give no weight")
        return self

    @model_validator(mode="after")
    def _words_can_be_played(self) -> Self:
        if self.min_letters > self.size**2:
            raise ValueError(f"min_letters is {self.min_letters}, but the grid has only {self.size**2} tiles")
        if (total := sum(self.special_tiles.values())) > 1 + 1 / CHANCE_UNITS:
            raise ValueError(f"the chances of special_tiles add up to {total:g}, but a tile carries at most one mark")
        for length, most in enumerate(self.top_scores()[: self.size**2 + 1]):
            if most > MOST_POINTS and self.lexicon.spellings[:, length - 1].any():
                raise ValueError(
                    f"with these length_scores a word of {length} letters could score {most:,}, over the limit of "
                    f"{MOST_POINTS:,}. The last base doubles with each further letter, so list more or smaller ones"
                )
        return self

    def bases(self) -> tuple[int, ...]:
        """Return the base of each length, from 0 letters up to the longest word."""
        return _bases(self.length_scores)

    @property
    def steep(self) -> bool:
        """Whether the score table lets one giant word outweigh a game of ordinary ones."""
        bases = self.bases()
        return bases[_GIANT] >= _STEEP * max(1, *bases[: _ORDINARY + 1])

    def top_scores(self) -> list[int]:
        """Return for each length a score that no word can pass without marks."""
        most = max(1, *self.letter_values.values()) * self.same_ends
        return [base * most for base in self.bases()]

    def letter_chances(self) -> Array:
        """Return the chance of each letter of the alphabet on a new tile, as `(letters,)`."""
        weights, is_vowel = self._weights_and_vowels()
        if self.vowel_share is not None:
            for group, share in ((is_vowel, self.vowel_share), (~is_vowel, 1 - self.vowel_share)):
                weights[group] *= share / (weights[group].sum() or 1)
        chances: Array = weights / weights.sum()
        return chances

    def _weights_and_vowels(self) -> tuple[Array, Array]:
        vowels = self.lexicon.alphabet.vowels
        return np.array(list(self.letter_weights.values())), np.array(
            [letter in vowels for letter in self.letter_weights]
        )


class DuelOptions(UnscrabbledOptions):
    players: Whole = Field(2, ge=2, le=4)


def settings_record(options: UnscrabbledOptions) -> Record:
    """Return the options as kernels take them."""
    settings, alphabet = np.zeros(1, SETTINGS)[0], options.lexicon.alphabet
    settings["size"], settings["turns"] = options.size, options.turns
    settings["max_words"] = options.max_words or NO_LIMIT
    settings["scaled_bonus"], settings["shared_grid"] = options.turn_bonus == "scaled", isinstance(options, DuelOptions)
    settings["values"][:MOST_LETTERS] = alphabet.by_code(options.letter_values)
    settings["vowels"] = alphabet.to_bits(alphabet.vowels)
    settings["thresholds"][: len(alphabet)] = np.rint(options.letter_chances() * CHANCE_UNITS)
    settings["thresholds"] = settings["thresholds"].cumsum()
    settings["min_letters"], settings["long_word"] = options.min_letters, options.long_word
    settings["same_ends"], settings["has_marks"] = options.same_ends, bool(options.special_tiles)
    settings["steep"], settings["builds_giants"] = options.steep, options.steep and not settings["shared_grid"]
    # Only a length that no word on the grid has can be over the limit.
    settings["bases"] = [min(base, MOST_POINTS) for base in options.bases()]
    settings["ceilings"] = np.maximum.accumulate([min(most, MOST_POINTS) for most in options.top_scores()])
    settings["mark_thresholds"] = np.rint(
        np.cumsum([options.special_tiles.get(kind, 0) for kind in KINDS]) * CHANCE_UNITS
    )
    return settings
