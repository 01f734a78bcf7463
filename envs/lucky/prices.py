"""What follows from a table of `word_points`: its scale, and which word lengths the menu favours."""

import functools
import itertools

from wordzoo.envs.lexicon.alphabet import LONGEST_WORD
from wordzoo.envs.lucky.scoring import PRICES
from wordzoo.envs.lucky.state import FEWEST_CARDS, FEWEST_LETTERS, FEWEST_LETTERS_IF_FROZEN, LENGTH_RANGES

WORD_POINTS = tuple(PRICES[FEWEST_CARDS:].tolist())

_LONGEST_USUAL = 9
_LEAST_SCALE = 0.001


def prices_by_cards(word_points: tuple[int, ...]) -> list[int]:
    """Return the price of a word for each number of cards, from none to the most."""
    return ([0] * FEWEST_CARDS + [*word_points] + [word_points[-1]] * LONGEST_WORD)[: LONGEST_WORD + 1]


@functools.lru_cache(maxsize=64)
def price_scale(word_points: tuple[int, ...], fewest_cards: int) -> float:
    """Return the most that a card earns in a word of a usual length, as a multiple of that in the designer's table.

    Heuristics were fitted to the designer's points, so they divide points by this.
    """
    own, designers = (
        max(prices[cards] / cards for cards in range(fewest_cards, _LONGEST_USUAL + 1))
        for prices in map(prices_by_cards, (word_points, WORD_POINTS))
    )
    return max(own / designers, _LEAST_SCALE)


def menu_lengths(word_points: tuple[int, ...], out_letters: int) -> list[tuple[int, int]]:
    """Part all word lengths into ranges `(shortest, too long)`, in the order in which the menu picks from them.

    The cheapest takes, the word that allows going out and the top price each begin a range. The range that pays most
    for a card is first, and the cheapest take is second. Ranges that pay no more than a shorter word are last.
    """
    prices, out = prices_by_cards(word_points), max(out_letters, FEWEST_LETTERS)
    top = prices.index(max(prices), FEWEST_CARDS)
    wanted = [FEWEST_LETTERS, FEWEST_LETTERS_IF_FROZEN, out, top, *range(_LONGEST_USUAL + 1, FEWEST_LETTERS, -1)]
    starts = sorted(list(dict.fromkeys(wanted))[:LENGTH_RANGES])
    shortest, *others = itertools.pairwise([*starts, LONGEST_WORD + 1])

    def rank(lengths: tuple[int, int]) -> tuple[bool, float]:
        length = lengths[0]
        return length != out and prices[length] <= max(prices[:length]), -prices[length] / length

    best, *rest = sorted(others, key=rank)
    return [best, shortest, *rest]
