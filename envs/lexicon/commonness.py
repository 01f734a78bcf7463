"""Choosing the column of a word list that says how common its words are, and making tiers of it."""

from typing import NamedTuple

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.errors import InputError, quoted
from wordzoo.envs.lexicon.cells import Row, cell_at
from wordzoo.envs.lexicon.columns import MEASURES, UNNAMED_NUMBERS
from wordzoo.envs.lexicon.guessing import guess_commonness
from wordzoo.envs.lexicon.measures import Verdict, judge_numbers
from wordzoo.envs.lexicon.numerals import is_blank, read_numbers
from wordzoo.envs.lexicon.shipped import shipped_list, standard_tiers
from wordzoo.envs.lexicon.tiers import COMMONEST_TIER, RAREST_TIER, tiers_from_counts

GUESS = "a guess from how the words are spelled"

_MOST_COLUMNS_JUDGED = 8


class Measure(NamedTuple):
    """The numbers that give a list its tiers."""

    roles: list[str]
    """The columns' roles, of which at most one is now count, rank or tier."""
    numbers: Array | None
    """One for each row, with NaN where it has none."""
    source: str
    """Where the tiers come from, in words."""
    doubts: list[str]


def choose_measure(spellings: Array, rows: list[Row], roles: list[str], subject: str, english: bool) -> Measure:
    """A column that is named for a measure comes before one that only behaves as one."""
    named = [column for column, role in enumerate(roles) if role in MEASURES]
    columns = named or [column for column, role in enumerate(roles) if role == UNNAMED_NUMBERS][:_MOST_COLUMNS_JUDGED]
    numbers = {column: read_numbers([cell_at(row, column) for row in rows]) for column in columns}
    verdicts = {column: _verdict(roles[column], spellings, numbers[column], english) for column in columns}
    plain = ["skip" if role in (*MEASURES, UNNAMED_NUMBERS) else role for role in roles]
    usable = [column for column in columns if verdicts[column].role != "skip"]
    if not usable:
        ignored = {
            column: f"column {column + 1} is ignored, as its values {verdicts[column].reason}" for column in columns
        }
        instead = "those of standard" if english else "a guess"
        doubts = [
            f"The tiers are {instead}: {ignored[column]}. {_settle(plain, column)}"
            for column in columns
            if not verdicts[column].sure
        ]
        return Measure(plain, None, "; ".join(["standard" if english else GUESS, *ignored.values()]), doubts)

    column = min(usable, key=lambda column: (not verdicts[column].sure, MEASURES.index(verdicts[column].role)))
    (role, reason, sure), values = verdicts[column], numbers[column]
    source = f"the {role}s in column {column + 1}" + (f", since they {reason}" if reason else "")
    doubts = [] if sure else [f"The tiers come from {source}. {_settle(plain, column)}"]
    missing = [cell_at(rows[place], column) for place in np.flatnonzero(np.isnan(values))]
    if unread := [cell for cell in missing if not is_blank(cell)]:
        doubts.append(f"Of the {role}s, {len(unread):,} are not numbers, such as {quoted(unread[0])}, and are ignored.")
    if role == "tier" and len(wrong := values[(values < COMMONEST_TIER) | (values > RAREST_TIER) | (values % 1 > 0)]):
        raise InputError(
            f"{subject} has the tier {wrong[0]:g}, but tiers are whole numbers from {COMMONEST_TIER} to "
            f"{RAREST_TIER}. {_settle(plain, column)}"
        )
    return Measure([*plain[:column], role, *plain[column + 1 :]], values, source, doubts)


def tiers_of(spellings: Array, measure: Measure, english: bool) -> tuple[Array, Array, Array]:
    """Return the sorted spellings, their tiers, and their commonness. A repeated word takes its commonest row."""
    words, word_of_row = np.unique(spellings, return_inverse=True)
    if measure.numbers is None:
        return words, *tiers_without_counts(words, english)
    commonness = np.full(len(words), np.nan)
    np.fmax.at(commonness, word_of_row, measure.numbers if "count" in measure.roles else -measure.numbers)
    missing = np.isnan(commonness)
    if "tier" in measure.roles:
        if missing.any():
            commonness[missing] = -tiers_without_counts(words, english)[0][missing]
        return words, (-commonness).astype(np.int8), commonness
    commonness[missing] = 0 if "count" in measure.roles and np.nanmin(commonness) >= 0 else -np.inf
    if commonness.min() == commonness.max():
        return words, tiers_without_counts(words, english)[0], commonness
    return words, _tiers_by_rank(commonness), commonness


def tiers_without_counts(words: Array, english: bool) -> tuple[Array, Array]:
    """Return the tiers and the commonness of sorted spellings: those of `standard`, or in another language a guess."""
    if english:
        tiers = standard_tiers(words)
        return tiers, -tiers.astype(float)
    commonness = guess_commonness(words)
    return _tiers_by_rank(commonness), commonness


def tiers_from_another_list(words: Array, own: Array, others: Array, theirs: Array) -> tuple[Array, Array]:
    """Return the tiers and the commonness of words by another list's commonness, `theirs`.

    The words that it lacks come last. Their `own` commonness orders them, and breaks its ties.
    """
    places = np.minimum(others.searchsorted(words), len(others) - 1)
    given = np.where(others[places] == words, theirs[places], -np.inf)
    first, second = (np.unique(each, return_inverse=True)[1] for each in (given, own))
    commonness = first * len(words) + second
    return _tiers_by_rank(commonness), commonness


def _tiers_by_rank(commonness: Array) -> Array:
    return tiers_from_counts(commonness, shipped_list("standard")[1])


def _verdict(role: str, spellings: Array, numbers: Array, english: bool) -> Verdict:
    filled = ~np.isnan(numbers)
    if not filled.any():
        return Verdict("skip", "are not numbers", sure=False)
    if role == UNNAMED_NUMBERS or (role != "tier" and filled.all() and numbers.min() == numbers.max()):
        return judge_numbers(spellings[filled], numbers[filled], english)
    return Verdict(role, "")


def _settle(roles: list[str], column: int) -> str:
    example = ",".join([*roles[:column], "rank", *roles[column + 1 :]])
    return f"Say what the column holds (count, rank or skip) in a header, or as in columns={example!r}."
