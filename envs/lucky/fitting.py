"""Choosing the cards for a word: natural cards first, within the rules."""

from numba import int64, uint64

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import (
    count_bits,
    highest_bit,
    lowest_bit,
    stack_array,
    without_lowest_bit,
)
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.lexicon.alphabet import letter_at, places_of_letter
from wordzoo.envs.lucky.scoring import bonus_places, value_with_cards
from wordzoo.envs.lucky.state import EXTEND
from wordzoo.envs.lucky.supply import NOTHING_OWED, SUPPLY, WILD, most_cards

_IMPOSSIBLE = -1


@inlined
def first_places(count: int) -> int:
    return (1 << count) - 1


@inlined
def blank_move(move: Record, kind: int, word: int, length: int) -> None:
    move.kind, move.word, move.length = kind, word, length
    move.wilds = move.qus = move.score = move.target = move.offset = move.card = 0


@inlined
def blank_extension(move: Record, old: Record, target: int, word: int, length: int, offset: int) -> int:
    """Start a move around a laid word, and return the places that it fills."""
    blank_move(move, int64(EXTEND), int64(word), int64(length))
    move.target, move.offset, move.wilds, move.qus = target, offset, old.wilds << offset, old.qus << offset
    move.score = -old.score
    return first_places(int64(old.length)) << offset


@helper
def complete(settings: Record, supply: Record, spelling: Array, filled: int, move: Record) -> bool:
    """Choose cards for the places that are not filled, and add the word's value to the score.

    The choice has the fewest wilds, and then the most points.
    """
    free = first_places(int64(move.length)) & ~filled
    pairs = places_of_letter(spelling, settings.q) & free & (places_of_letter(spelling, settings.u) & free) >> 1
    qus, best_qus, best_wilds, best_value = 0, 0, _IMPOSSIBLE, 0
    while True:
        if (
            supply.fewest_cards
            <= supply.spent + count_bits(free) - count_bits(qus)
            <= most_cards(supply, int64(move.length))
        ):
            wilds = _place_wilds(settings, supply, spelling, free & ~(qus | qus << 1), count_bits(qus))
            if wilds != _IMPOSSIBLE and count_bits(wilds) <= count_bits(best_wilds):
                value = value_with_cards(settings, spelling, int64(move.length), move.wilds | wilds, move.qus | qus)
                if count_bits(wilds) < count_bits(best_wilds) or value > best_value:
                    best_qus, best_wilds, best_value = qus, wilds, value
        if not pairs or count_bits(qus) == supply.naturals[settings.q]:
            break
        qus, pairs = qus | (pairs & -pairs), without_lowest_bit(pairs)
    if best_wilds == _IMPOSSIBLE:
        return False
    move.wilds, move.qus = move.wilds | best_wilds, move.qus | best_qus
    move.score += best_value
    return True


@helper
def _place_wilds(settings: Record, supply: Record, spelling: Array, singles: int, qus: int) -> int:
    """Return the places among these that need a wild, or _IMPOSSIBLE."""
    wilds, places, left = 0, singles, stack_array(1, SUPPLY)
    left[0] = supply
    naturals = left[0].naturals
    naturals[settings.q] -= qus
    while places:
        place, places = lowest_bit(places), without_lowest_bit(places)
        letter = uint64(letter_at(spelling, place))
        naturals[letter] -= 1
        wilds |= (naturals[letter] < 0) << place
    if supply.owed == WILD and not wilds:
        if not singles:
            return _IMPOSSIBLE
        plain = singles & ~bonus_places(settings, spelling)
        wilds = 1 << highest_bit(plain if plain else singles)
    if (
        NOTHING_OWED < supply.owed < WILD
        and max(int64(naturals[supply.owed]), int64(0)) == supply.naturals[supply.owed]
    ):
        return _IMPOSSIBLE
    return wilds if count_bits(wilds) <= supply.wilds else _IMPOSSIBLE
