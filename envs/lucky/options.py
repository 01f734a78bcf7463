"""LUCKY's rule options."""

from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import BeforeValidator, Field, model_validator

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.core.options import LARGEST_MENU, Options, by_letter, letter_array
from wordzoo.envs.errors import InputError, quoted
from wordzoo.envs.letters import ALPHABET, TILE_COUNTS, is_letters, to_codes, to_counts
from wordzoo.envs.lucky.records import MOST_CARDS, MOST_PLAYERS, RULES
from wordzoo.envs.validation import Whole

SMALLEST_MENU = 32  # every discard, and room for some words


def read_cards(text: Any, subject: str = "The cards") -> str:
    cards = "".join(text.split()) if isinstance(text, str) else None
    if cards is None or not is_letters(cards or "A"):
        raise InputError(f"{subject} must be a string of the letters A-Z, not {quoted(text)}.")
    return cards.upper()


Cards = Annotated[str, BeforeValidator(lambda text: read_cards(text))]


def _deck(value: Any) -> dict[str, Any]:
    return by_letter(to_counts(read_cards(value)).tolist() if isinstance(value, str) else value, TILE_COUNTS)


class LuckyOptions(Options):
    players: Whole = Field(2, ge=2, le=MOST_PLAYERS)
    menu_size: Whole = Field(64, ge=SMALLEST_MENU, le=LARGEST_MENU)
    cards: Annotated[dict[str, Annotated[Whole, Field(ge=0)]], BeforeValidator(_deck)] = TILE_COUNTS
    wilds: Cards = "LUCKY"
    hand_size: Whole = Field(9, ge=1)
    freeze: Literal["until_taken", "top_card"] = "until_taken"
    wild_bonus: bool = False
    rounds: Whole = Field(1, ge=1, le=10**6)
    out_stock: Annotated[Whole, Field(ge=0)] | None = None

    @model_validator(mode="after")
    def _deck_can_be_dealt(self) -> Self:
        size, needed = self.deck_size(), self.players * self.hand_size + 2
        if size > MOST_CARDS:
            raise ValueError(f"cards holds {size:,} cards, over the limit of {MOST_CARDS}")
        if size < needed:
            hands = f"{self.players} hands of hand_size {self.hand_size}"
            raise ValueError(f"cards holds {size} cards, but {hands}, a pile and a stock need {needed}")
        return self

    def deck_size(self) -> int:
        return sum(self.cards.values())

    def read_deck(self, text: Any) -> Array:
        """The whole deck in a given order."""
        order = read_cards(text, "The deck")
        if len(order) != self.deck_size():
            raise InputError(f"The deck must list all {self.deck_size()} cards, top first, not {len(order)}.")
        for letter, count in self.cards.items():
            if order.count(letter) != count:
                raise InputError(f"The deck has {order.count(letter)} of {letter}, but the game's cards have {count}.")
        return to_codes(order)


class LongOptions(LuckyOptions):
    out_stock: Annotated[Whole, Field(ge=0)] | None = 0


def rules_record(options: LuckyOptions) -> Record:
    rules = np.zeros(1, RULES)[0]
    rules["deck"], rules["hand_size"], rules["rounds"] = letter_array(options.cards), options.hand_size, options.rounds
    rules["wilds"] = sum(1 << ALPHABET.index(letter) for letter in set(options.wilds))
    rules["out_stock"] = MOST_CARDS if options.out_stock is None else min(options.out_stock, MOST_CARDS)
    rules["freeze_lasts"], rules["wild_bonus"] = options.freeze == "until_taken", options.wild_bonus
    return rules
