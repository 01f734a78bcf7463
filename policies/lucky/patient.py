"""A strong heuristic for LUCKY: hold cards for long and bonus words, and take the pile when it is worth it."""

from typing import NamedTuple, cast

import numpy as np

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.arrays import Array
from wordzoo.envs.core.modes import Observed
from wordzoo.envs.core.options import Options
from wordzoo.envs.lucky import LETTER_BONUS, LONG_WORD, MENU, STATUS, LuckyOptions
from wordzoo.envs.seats import Seats
from wordzoo.policies.explaining import MERIT, Candidate, places_of, valued
from wordzoo.policies.scripted import ScriptedPolicy


class Worths(NamedTuple):
    """What things are worth in the designer's points. A word is laid when it scores more than its cards are worth."""

    card: float
    wild: float
    bonus_card: float
    commonness: float
    balance: float
    repeat: float
    growth: float
    pile_card: float
    """Each card that comes with the pile."""
    waiting: float
    """Drawing, and so leaving the pile to grow."""
    reserve: float
    """Each of the last cards in hand, without which the pile cannot be taken."""
    long_word: float


# In a race anyone may go out soon. In a siege nobody can yet, so cards come only from the pile.
# The worths were fitted on training seeds: the race against greedy, and the siege against earlier versions of itself.
RACE = Worths(
    card=35, wild=9, bonus_card=6, commonness=4, balance=16, repeat=11,
    growth=9, pile_card=0, waiting=25, reserve=3, long_word=10,
)  # fmt: skip
SIEGE = Worths(
    card=16, wild=5, bonus_card=40, commonness=4, balance=3, repeat=2,
    growth=4, pile_card=14, waiting=0, reserve=30, long_word=0,
)  # fmt: skip
_RESERVE = 8


class PatientPolicy(ScriptedPolicy):
    def check(self, batch: GameBatch) -> None:
        if not isinstance(batch.options, LuckyOptions):
            raise InputError(f"patient plays only lucky and lucky_long, not {batch.game.name}. Try greedy.")

    def act(self, seats: Seats) -> Array:
        moves, observed = seats.shortlist(self.vocabulary)
        chosen: Array = moves[np.arange(len(seats)), patient_merits(observed, seats.options).argmax(axis=1)]
        return chosen

    def weigh(self, seats: Seats, asked: list[str], top: int) -> list[Candidate]:
        moves, observed = seats.shortlist(self.vocabulary)
        listed = places_of(seats, moves[0], patient_merits(observed, seats.options)[0], asked, top)
        moves, observed = seats.offering([*asked, *listed]).shortlist(self.vocabulary)
        return valued(seats, moves[0], patient_merits(observed, seats.options)[0], MERIT, asked, top)


class Prices(NamedTuple):
    """The prices in force, divided by `scale`, so that a card is worth about as much as in the designer's game."""

    scale: float
    letter_bonus: float
    card_penalty: float
    out_bonus: float
    patience: float
    """What a card earns in a long word, as a share of the most that it earns in any. Holding cards is worth as much."""

    @property
    def bonus_share(self) -> float:
        """What a bonus card is worth, as a multiple of its worth in the designer's game."""
        return self.letter_bonus / LETTER_BONUS


def prices_of(options: Options) -> Prices:
    own = cast("LuckyOptions", options)
    scale = own.price_scale()
    patience = own.price_scale(fewest_cards=LONG_WORD) / scale
    return Prices(scale, own.letter_bonus / scale, own.card_penalty / scale, own.out_bonus / scale, patience)


def patient_merits(observed: Observed, options: Options) -> Array:
    """Return each slot's worth `(rows, slots)` in the points of `Prices`, with minus infinity for an empty one."""
    row, status = MENU.read(observed.observation["menu"]), STATUS.read(observed.observation["status"][:, None])
    prices = prices_of(options)
    row["points"] = row["points"] / prices.scale
    racing, siege = _merits(row, status, RACE, prices), _merits(row, status, SIEGE, prices)
    merits = np.where(status["last_turn"], _last_merits(row, prices), np.where(status["stock_is_low"], racing, siege))
    merits += 1000 * row["goes_out"] * status["stock_is_low"] * (1 - status["last_turn"])
    return np.where(observed.action_mask, merits, -np.inf)


def _merits(row: dict[str, Array], status: dict[str, Array], worth: Worths, prices: Prices) -> Array:
    """The features are scaled, mostly to tens of cards and hundreds of points."""
    words = 1 - row["draws"] - row["discards"]
    merits: Array = (
        100 * row["points"]
        - worth.card * prices.patience * 10 * row["cards_spent"] * words
        - worth.wild * row["wilds_spent"]
        - worth.bonus_card * prices.bonus_share * row["bonus_cards_spent"]
        - worth.commonness * row["commonness_spent"]
        - worth.balance * row["vowel_imbalance"]
        - worth.repeat * row["repeats_left"]
        + worth.growth * row["growth"]
        + worth.pile_card * 10 * row["cards_gained"] * row["takes"]
        + worth.waiting * row["draws"]
        - worth.reserve * np.maximum(_RESERVE - 10 * row["cards_left"], 0) * words
        + worth.long_word * (row["long_word"] - status["has_long_word"])
    )
    return merits


def _last_merits(row: dict[str, Array], prices: Prices) -> Array:
    """With no turn to come, every word is worth laying, and the best are those that pay most for each card."""
    cards, gained = 10 * row["cards_spent"], 10 * row["cards_gained"] * row["takes"]
    paid = 100 * row["points"] + prices.card_penalty * cards + prices.out_bonus * row["goes_out"]
    rate = paid / np.maximum(cards + row["wilds_spent"] / 2, 1)
    merits: Array = np.where(row["draws"] + row["discards"], -row["wilds_spent"], rate + paid / 20 + gained)
    return merits
