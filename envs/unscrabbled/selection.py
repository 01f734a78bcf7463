"""Choosing which moves the menu keeps. Of two moves with one score, the later in the list ranks higher.

Scores come in no useful order, so these loops count and filter without branching on them.
"""

from numba import int64, uint64

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.jit import helper

SCRATCH_A_MOVE = 3


@helper
def keep_best_and_spread(moves: Array, scratch: Array, kept: Array) -> int:
    """Fill `kept` with places in `moves`, best first, and return how many.

    If not all fit, half are the best moves and half are evenly spaced through the others.
    """
    count, slots = len(moves), len(kept)
    places, scores, ranks = scratch[:count], scratch[count : 2 * count], scratch[2 * count :]
    if count <= slots:
        for place in range(count):
            places[place] = place
    else:
        _choose(moves, slots, places, scores, ranks, kept)
    length = min(count, slots)
    _rank(moves, places[:length], scores, ranks)
    for place in range(length):
        kept[ranks[place]] = places[place]
    return length


@helper
def _choose(moves: Array, slots: int, places: Array, scores: Array, ranks: Array, best: Array) -> None:
    """Put the places of the chosen moves at the start of `places`, in rising order."""
    count, best_slots = len(moves), slots // 2
    # Long words come last and mostly score most, so the last moves give a bar that few of the others clear.
    for place in range(slots):
        places[place] = count - slots + place
    _rank(moves, places[:slots], scores, ranks)
    bar, contenders = 0, 0
    for place in range(slots):
        bar = scores[place] if ranks[place] == best_slots - 1 else bar
    for place in range(count):
        places[uint64(contenders)] = place
        contenders += moves[place].score >= bar
    _keep_top(moves, places[:contenders], best_slots, scores, ranks, best)
    others, spread, passed = count - best_slots, slots - best_slots, 0
    for pick in range(spread):
        other = others - ((spread - pick) * others + spread - 1) // spread  # its place if the best were not listed
        while passed < best_slots and best[passed] <= other + passed:
            places[pick + passed] = best[passed]
            passed += 1
        places[pick + passed] = other + passed
    for rest in range(passed, best_slots):
        places[spread + rest] = best[rest]


@helper
def _keep_top(moves: Array, places: Array, wanted: int, scores: Array, ranks: Array, top: Array) -> None:
    """Put the best of these places in `top`, in rising order. It must have room for one more than is wanted."""
    first = len(places)
    while first:  # in rounds, since ranking takes the square of the number ranked
        end = first + (wanted if first < len(places) else 0)
        first = max(end - 4 * wanted - 64, int64(0))
        _rank(moves, places[first:end], scores, ranks)
        found = 0
        for place in range(end - first):
            top[uint64(found)] = places[first + place]
            found += ranks[place] < wanted
        for place in range(wanted):
            places[first + place] = top[place]


@helper
def _rank(moves: Array, places: Array, scores: Array, ranks: Array) -> None:
    """For some rising places, fill in each one's score, and how many of the others rank above it."""
    for place in range(len(places)):
        scores[place] = moves[uint64(places[place])].score
    for place in range(len(places)):
        own, above = scores[place], 0
        for other in range(len(places)):
            above += scores[other] + (other > place) > own
        ranks[place] = above
