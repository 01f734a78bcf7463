"""The cards that a seat has for one word, and the limits on how many it may use."""

from numba import int64

from wordzoo.envs.arrays import Record, record_type
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.lexicon.alphabet import MOST_LETTERS
from wordzoo.envs.lucky.state import (
    EXTEND,
    FEWEST_CARDS,
    FEWEST_LETTERS,
    FEWEST_LETTERS_IF_FROZEN,
    MOST_CARDS,
    NO_LETTER,
    TAKE,
)

NOTHING_OWED, WILD = -1, MOST_LETTERS
_NO_WORD_IS_ENOUGH = MOST_CARDS + 1
SUPPLY = record_type(
    ("naturals", "i2", NO_LETTER + 1),
    ("letters", "i8"),  # a bit for each natural card that was in the hand
    ("wilds", "i2"),
    ("owed", "i2"),  # the pile's top card, until the word has used it: its letter, or WILD
    ("spent", "i2"),
    ("total", "i2"),  # the cards that would be held if none were laid
    ("fewest_letters", "i2"),
    ("fewest_cards", "i2"),
    ("vocabulary", "i2"),
    ("out_letters", "i2"),  # the letters that this word needs for the player to go out after it
    ("kind", "i1"),
)


@inlined
def is_wild(settings: Record, card: int) -> bool:
    return bool((settings.wilds >> card) & 1)


@helper
def gather(settings: Record, state: Record, player: Record, kind: int, vocabulary: int, supply: Record) -> None:
    """For a take, the supply includes the pile's top card, and the rest of the pile counts as held."""
    supply.wilds, supply.owed, supply.spent, supply.total = 0, NOTHING_OWED, 0, player.hand_size
    supply.letters = supply.naturals[NO_LETTER] = 0
    for card in range(MOST_LETTERS):
        supply.naturals[card] = 0 if is_wild(settings, card) else player.hand[card]
        supply.wilds += player.hand[card] - supply.naturals[card]
        supply.letters |= (supply.naturals[card] > 0) * (1 << card)
    supply.fewest_letters = FEWEST_LETTERS_IF_FROZEN if kind == TAKE and state.frozen else FEWEST_LETTERS
    supply.fewest_cards = 1 if kind == EXTEND else FEWEST_CARDS
    supply.kind, supply.vocabulary = kind, min(vocabulary, int64(player.vocabulary))
    needed = 0 if player.has_long_word else settings.out_letters
    supply.out_letters = needed if state.stock_size <= settings.out_stock else _NO_WORD_IS_ENOUGH
    if kind == TAKE and not state.pile_size:
        supply.total = 0
    elif kind == TAKE:
        top = state.pile[state.pile_size - 1]
        top_is_wild = is_wild(settings, int64(top))
        supply.total, supply.owed = supply.total + state.pile_size, WILD if top_is_wild else top
        supply.wilds += top_is_wild
        supply.naturals[top] += not top_is_wild


@inlined
def most_cards(supply: Record, letters: int) -> int:
    """A word must leave two cards, or one if the player may then go out."""
    return supply.total - (1 if letters >= supply.out_letters else 2)  # type: ignore[no-any-return]


@helper
def spend(supply: Record, card: int) -> bool:
    """Take a natural card, or WILD, from the supply if it is there."""
    if not (supply.wilds if card == WILD else supply.naturals[card]):
        return False
    if card == WILD:
        supply.wilds -= 1
    else:
        supply.naturals[card] -= 1
    supply.spent += 1
    supply.owed = NOTHING_OWED if supply.owed == card else supply.owed
    return True
