"""LUCKY's rule options."""

from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import BeforeValidator, Field, ValidationInfo, model_validator

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.core.options import LARGEST_MENU, Options, alphabet_of, by_letter
from wordzoo.envs.errors import InputError, quoted
from wordzoo.envs.letters import TILE_COUNTS
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD, Alphabet, composed
from wordzoo.envs.lucky.prices import WORD_POINTS, menu_lengths, price_scale, prices_by_cards
from wordzoo.envs.lucky.scoring import BONUS_LETTERS, CARD_PENALTY, LETTER_BONUS, OUT_BONUS
from wordzoo.envs.lucky.state import FEWEST_CARDS, LONG_WORD, MOST_CARDS, MOST_PLAYERS, NO_LETTER, SETTINGS
from wordzoo.envs.validation import Whole

SMALLEST_MENU = 32  # every discard, and room for some words
MOST_POINTS = 10**6


def read_cards(text: Any, alphabet: Alphabet, subject: str = "The cards") -> str:
    cards = "".join(composed(text).split()) if isinstance(text, str) else None
    if cards is None or not alphabet.holds(cards):
        raise InputError(f"{subject} must be a string of the letters {alphabet.span}, not {quoted(text)}.")
    return cards.upper()


Cards = Annotated[str, BeforeValidator(lambda text, info: read_cards(text, alphabet_of(info)))]
Points = Annotated[Whole, Field(ge=0, le=MOST_POINTS)]


class _Designers(str):
    """A default set of letters. It loses those that the alphabet lacks, where a user's own set is refused."""


def _letter_set(text: Any, info: ValidationInfo) -> str:
    alphabet = alphabet_of(info)
    if text is None:
        raise ValueError("must be some letters, or an empty string for none")
    if isinstance(text, _Designers):
        return "".join(letter for letter in text if letter in alphabet.letters)
    return read_cards(text, alphabet)


LetterSet = Annotated[str, BeforeValidator(_letter_set), Field(validate_default=True)]


def _price_table(value: Any) -> tuple[Any, ...]:
    most = LONGEST_WORD - FEWEST_CARDS + 1
    if not (isinstance(value, list | tuple | np.ndarray) and np.iterable(value) and 0 < len(value) <= most):
        raise ValueError(
            f"must list 1 to {most} prices, for words of {FEWEST_CARDS} cards and up, "
            f"as in {list(WORD_POINTS)}, not {quoted(value)}"
        )
    return tuple(value)


def _deck(value: Any, info: ValidationInfo) -> dict[str, Any]:
    if isinstance(value, str):
        alphabet = alphabet_of(info)
        value = alphabet.to_counts(read_cards(value, alphabet)).tolist()[: len(alphabet)]
    return by_letter(value, info, "counts")


class LuckyOptions(Options):
    players: Whole = Field(2, ge=2, le=MOST_PLAYERS)
    menu_size: Whole = Field(64, ge=SMALLEST_MENU, le=LARGEST_MENU)
    cards: Annotated[dict[str, Annotated[Whole, Field(ge=0)]], BeforeValidator(_deck)] = Field(
        TILE_COUNTS, validate_default=True
    )
    wilds: LetterSet = _Designers("LUCKY")
    hand_size: Whole = Field(9, ge=1)
    freeze: Literal["until_taken", "top_card"] = "until_taken"
    wild_bonus: bool = False
    rounds: Whole = Field(1, ge=1, le=10**6)
    out_stock: Annotated[Whole, Field(ge=0)] | None = None
    word_points: Annotated[tuple[Points, ...], BeforeValidator(_price_table)] = WORD_POINTS
    bonus_letters: LetterSet = _Designers(BONUS_LETTERS)
    letter_bonus: Points = LETTER_BONUS
    card_penalty: Points = CARD_PENALTY
    out_bonus: Points = OUT_BONUS
    out_letters: Whole = Field(LONG_WORD, ge=1, le=LONGEST_WORD)

    @model_validator(mode="after")
    def _deck_can_be_dealt(self) -> Self:
        size, least = self.deck_size(), self.players * self.hand_size + 2
        if size > MOST_CARDS:
            raise ValueError(f"cards holds {size:,} cards, over the limit of {MOST_CARDS}")
        if size < least:
            hands = f"{self.players} hands of hand_size {self.hand_size}"
            raise ValueError(f"cards holds {size} cards, but {hands}, a pile and a stock need {least}")
        return self

    def deck_size(self) -> int:
        return sum(self.cards.values())

    def price_scale(self, fewest_cards: int = FEWEST_CARDS) -> float:
        """Return what a card can earn in a word, as a multiple of that under the designer's prices."""
        return price_scale(self.word_points, fewest_cards)

    def read_deck(self, text: Any) -> Array:
        """Return the whole deck in a given order, as codes."""
        order = read_cards(text, self.lexicon.alphabet, "The deck")
        if len(order) != self.deck_size():
            raise InputError(f"The deck must list all {self.deck_size()} cards, top first, not {len(order)}.")
        for letter, count in self.cards.items():
            if order.count(letter) != count:
                raise InputError(f"The deck has {order.count(letter)} of {letter}, but the game's cards have {count}.")
        return self.lexicon.alphabet.to_codes(order)


class LongOptions(LuckyOptions):
    out_stock: Annotated[Whole, Field(ge=0)] | None = 0


def settings_record(options: LuckyOptions) -> Record:
    """Return the options as kernels take them."""
    settings, alphabet = np.zeros(1, SETTINGS)[0], options.lexicon.alphabet
    settings["deck"], settings["wilds"] = alphabet.by_code(options.cards), alphabet.to_bits(options.wilds)
    settings["hand_size"], settings["rounds"] = options.hand_size, options.rounds
    settings["out_stock"] = MOST_CARDS if options.out_stock is None else min(options.out_stock, MOST_CARDS)
    settings["freeze_lasts"], settings["wild_bonus"] = options.freeze == "until_taken", options.wild_bonus
    settings["letters"], settings["vowels"] = len(alphabet), alphabet.to_bits(alphabet.vowels)
    codes = {letter: code for code, letter in enumerate(alphabet.letters)}
    settings["q"], settings["u"] = (codes["Q"], codes["U"]) if {"Q", "U"} <= codes.keys() else (NO_LETTER, NO_LETTER)
    settings["bonus_letters"] = alphabet.to_bits(options.bonus_letters)
    settings["prices"], settings["price_scale"] = prices_by_cards(options.word_points), options.price_scale()
    settings["shortest"], settings["too_long"] = np.transpose(menu_lengths(options.word_points, options.out_letters))
    for name in ("letter_bonus", "card_penalty", "out_bonus", "out_letters"):
        settings[name] = getattr(options, name)
    return settings
