"""Telling whether numbers that no header names are counts, ranks, tiers or none of them."""

from typing import NamedTuple

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.lexicon.shipped import standard_tiers
from wordzoo.envs.lexicon.tiers import COMMONEST_TIER, RAREST_TIER

_SCOWL_LEVELS = (10, 20, 35, 40, 50, 55, 60, 70, 80)
_YEARS = (1400, 2100)
_MOST_JUDGED = 5000
_FEWEST_FOR_A_PATTERN = 8
_FEWEST_FOR_A_TEST = 30
_STANDARD_ERRORS = 2.5


class Verdict(NamedTuple):
    role: str
    """One of count, rank, tier and skip."""
    reason: str
    """What the numbers do, as the end of a sentence that starts with "they"."""
    sure: bool = True


def judge_numbers(spellings: Array, numbers: Array, english: bool) -> Verdict:
    """Judge the numbers of some words against the order of their lines, and English ones against `standard`."""
    if len(np.unique(numbers)) < 2:
        return Verdict("skip", "are all the same")
    steps, count = np.diff(numbers), len(numbers)
    rising, falling, whole = (steps >= 0).all(), (steps <= 0).all(), (numbers % 1 == 0).all()
    distinct = len(np.unique(numbers)) > 0.7 * count
    counting = whole and 0 <= numbers.min() <= 1 and numbers.max() <= 2 * count and distinct
    judged = slice(None, None, -(-count // _MOST_JUDGED))
    words, values, patterned = spellings[judged], numbers[judged], count >= _FEWEST_FOR_A_PATTERN

    if count > 2 and np.mean(values == np.strings.str_len(words)) > 0.9:
        return Verdict("skip", "are the words' lengths")
    if (counting or patterned) and _correlation(values, np.arange(len(values))) > 0.95 and _is_alphabetical(words):
        return Verdict("skip", "only number the lines of an alphabetical list")
    if patterned and whole and not falling and _YEARS[0] <= numbers.min() and numbers.max() <= _YEARS[1]:
        return Verdict("skip", "look like years", sure=False)

    tiers = standard_tiers(words, otherwise=0) if english else np.zeros(len(words), np.int8)
    known = tiers > 0
    rarity = _correlation(values[known], tiers[known]) if known.mean() > 0.5 else 0.0
    related = abs(rarity) > max(0.1, _STANDARD_ERRORS / np.sqrt(max(known.sum() - 1, 1)))
    # A few words, or words of one tier, would show no relation even with true counts.
    testable = known.sum() >= max(_FEWEST_FOR_A_TEST, len(words) / 2) and np.bincount(tiers)[1:].max() < 0.7 * len(
        words
    )
    in_range = whole and numbers.min() >= COMMONEST_TIER and numbers.max() <= RAREST_TIER
    if in_range and rarity > 0.5 and (np.isin(numbers, _SCOWL_LEVELS).all() or (related and (numbers % 5 == 0).all())):
        return Verdict("tier", "agree with the tiers of standard")
    if related and rarity < 0:
        return Verdict("count", "are higher for the commoner words of standard")
    if falling and not (counting and (related or rarity > 0.5)):
        return Verdict("count", "fall from line to line")
    if related and (distinct or rising or (rarity > 0.5 and count >= _FEWEST_FOR_A_TEST)):
        return Verdict("rank", "are higher for the rarer words of standard", sure=bool(counting or rising))
    if counting and not testable and (rising or (len(np.unique(numbers)) == count and rarity > 0)):
        return Verdict("rank", "count up from 1")
    if numbers.min() >= 0 and numbers.mean() > 3 * np.median(numbers):
        return Verdict("count", "are mostly small with a few very large")
    if testable:
        return Verdict("skip", "say nothing of how common the words are", sure=False)
    return Verdict("count", "could be counts, and nothing speaks against it", sure=rarity < 0.5 or not patterned)


def _is_alphabetical(words: Array) -> bool:
    """An order by length and then by alphabet counts too."""
    by_length = np.argsort(np.lexsort((words, np.strings.str_len(words))))
    return any(_correlation(order, np.arange(len(words))) > 0.95 for order in (words, by_length))


def _correlation(first: Array, second: Array) -> float:
    """Return Spearman's correlation, or 0 if either side is constant. Importing scipy.stats would slow every load."""
    if min(len(np.unique(first)), len(np.unique(second))) < 2:
        return 0.0
    ranks = [
        np.searchsorted(np.sort(each), each) + np.searchsorted(np.sort(each), each, "right") for each in (first, second)
    ]
    return float(np.corrcoef(ranks)[0, 1])
