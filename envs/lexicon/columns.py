"""Deciding what each column of a word list holds, from the caller's word, the header, or the cells."""

import itertools
import re
from collections.abc import Sequence
from typing import NamedTuple

from wordzoo.envs.errors import InputError, quoted, suggestion
from wordzoo.envs.lexicon.alphabet import ENGLISH
from wordzoo.envs.lexicon.cells import SPACES, Row, cell_at, most, sample_of
from wordzoo.envs.lexicon.headings import WORD_NAMES, number_columns, role_of
from wordzoo.envs.lexicon.numerals import is_number
from wordzoo.envs.lexicon.shipped import standard_tiers

MEASURES = ("tier", "count", "rank")
"""Of several columns that say how common a word is, the one whose role is earliest here gives the tiers."""
EVERY_CELL = "words"
UNNAMED_NUMBERS = "numbers"

_ROLES = ("word", *MEASURES, "skip")
_SETTLE = "Give columns='words' if every cell is a word, or columns='word,skip' if only the first is."
_BARE_WORD = re.compile(r"[^\W\d_][^\W\d_'-]*(?:['-][^\W\d_]+)*")
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")
_STARTS_OF_DEFINITIONS = frozenset(["a", "an", "the", "of", "to"])
_MOST_SHORT_DEFINITIONS = 20
_FEWEST_TO_TELL = 8
_MOST_ROWS_JUDGED = 200


class Columns(NamedTuple):
    roles: list[str]
    """Each column's role, or `EVERY_CELL` alone."""
    doubts: Sequence[str] = ()


def checked_roles(columns: str | Sequence[str]) -> tuple[str, ...]:
    """Return the roles in the keyword `columns`."""
    names = columns.split(",") if isinstance(columns, str) else columns
    if not isinstance(names, Sequence) or not all(isinstance(name, str) for name in names):
        raise InputError(f"`columns` must name each column, as in 'word,skip,count', not {quoted(columns)}.")
    roles = tuple(name.strip().lower() for name in names)
    if roles == (EVERY_CELL,):
        return roles
    for role in roles:
        if role not in _ROLES:
            raise InputError(f"`columns` has the unknown role {quoted(role)}. {suggestion(role, _ROLES)}")
    if roles.count("word") != 1 or sum(role in MEASURES for role in roles) > 1:
        raise InputError(f"`columns` needs one word and at most one count, rank or tier, not {quoted(columns)}.")
    return roles


def find_columns(header: Row | None, rows: list[Row], delimiter: str, subject: str) -> Columns:
    sample = sample_of(rows)
    numbered, names = number_columns(sample), list(header or ())
    roles = [role_of(name) for name in names]
    roles += [None] * (max(numbered, default=0) + 1 - len(roles))
    candidates = [column for column, role in enumerate(roles) if role == "word"]
    ranked = sorted((WORD_NAMES.index(names[column].strip("_ ").lower()), column) for column in candidates)
    if len(ranked) > 1 and ranked[0][0] == ranked[1][0]:
        raise InputError(f"{subject} has several columns of words. Put them in one, or choose one with `columns`.")
    word = ranked[0][1] if ranked else _word_column(sample, roles, numbered)
    roles += [None] * (word + 1 - len(roles))
    found = [
        "word" if column == word else role if role in MEASURES else UNNAMED_NUMBERS if unnamed else "skip"
        for column, role in enumerate(roles)
        for unnamed in [role is None and column in numbered]
    ]
    if ranked or (header and numbered):
        return Columns(found)
    return _with_further_words(found, rows[:_MOST_ROWS_JUDGED], delimiter, subject)


def _word_column(sample: Sequence[Row], roles: list[str | None], numbered: list[int]) -> int:
    """Return the first column of text that holds neither codes, such as w12, nor a few labels, such as noun."""
    width = min(max(map(len, sample), default=0), len(roles) + 2)
    texts = [
        column
        for column in range(width)
        if column not in numbered and not any(roles[column : column + 1])
        if most(bool(cell_at(row, column)) for row in sample)
    ]
    for column in texts:
        cells = [cell_at(row, column) for row in sample]
        spelt = most(bool(_TWO_LETTERS.search(cell)) and not any(map(str.isdigit, cell)) for cell in cells)
        if spelt and len(set(cells)) > len(set(map(tuple, sample))) / 4:
            return column
    return texts[0] if texts else 0


def _with_further_words(roles: list[str], rows: list[Row], delimiter: str, subject: str) -> Columns:
    """With no header, the text after a word may be its definition, more words, or the rest of a sentence."""
    texts = [
        [cell for cell in row if cell and not is_number(cell)]
        for row in dict.fromkeys(tuple(row[roles.index("word") :]) for row in rows)
    ]
    several = [cells for cells in texts if len(cells) > 1]
    if len(several) < len(texts) / 2 or not several:
        return Columns(roles)
    example = quoted(" ".join(several[0]))
    numbered, loose = UNNAMED_NUMBERS in roles, delimiter == SPACES
    if loose and not numbered and _is_prose(texts):
        raise InputError(f"{subject} reads like prose, as in the line {example}. {_SETTLE}")
    if not _are_words(several):
        return Columns(roles)
    if not numbered and _in_order_together(texts, loose):
        return Columns([EVERY_CELL])
    # A few lines of two or three words are more likely to be short definitions.
    spaced = loose or (delimiter == "\t" and len(several[0]) == 2)
    if not numbered and not (spaced and 1 < len(texts) < _MOST_SHORT_DEFINITIONS):
        raise InputError(f"{subject} has several words on a line, as in {example}. {_SETTLE}")
    return Columns(roles, [f"Only the first word was read of lines such as {example}. {_SETTLE}"])


def _are_words(rows: list[list[str]]) -> bool:
    """Return whether the cells after the first look like more of the list. Definitions and labels repeat."""
    firsts, later = [cells[0] for cells in rows], [cell for cells in rows for cell in cells[1:]]
    return (
        most((len(cell) > 1 and bool(_BARE_WORD.fullmatch(cell)) for cell in later), 0.8)
        and most((cell not in _STARTS_OF_DEFINITIONS for cell in later), 0.85)
        and len(set(later)) > 0.8 * len(later)
        and most(map(str.isupper, firsts)) == most(map(str.isupper, later))
        and (_are_english(later) or not _are_english(firsts))
    )


def _are_english(cells: list[str]) -> bool:
    spellings = ENGLISH.spell_all(word for word in map(ENGLISH.fold, cells) if ENGLISH.holds(word))
    return bool((standard_tiers(spellings, otherwise=0) > 0).sum() > len(cells) / 2)


def _in_order_together(rows: list[list[str]], loose: bool) -> bool:
    """Return whether the cells make one list, across the lines or down the columns."""
    across = [cell for cells in rows for cell in cells]
    if len(rows) == 1 and (not loose or len(across) > _MOST_SHORT_DEFINITIONS):
        return True
    down = [cell for cells in itertools.zip_longest(*rows) for cell in cells if cell]
    return len(across) >= _FEWEST_TO_TELL and (_ascend(across) or down == sorted(down, key=str.lower))


def _is_prose(rows: list[list[str]]) -> bool:
    """The lines of prose are long and in no order, and their first words repeat or differ in case."""
    firsts = [cells[0] for cells in rows if cells]
    if len(rows) == 1:
        return firsts[0].istitle() and not all(map(str.istitle, rows[0]))
    if len(rows) < _FEWEST_TO_TELL or _ascend(firsts) or not most(len(cells) > 4 for cells in rows):
        return False
    runs = [word for word, _ in itertools.groupby(firsts)]
    one_case = any(most(map(case, firsts), 0.8) for case in (str.islower, str.isupper, str.istitle))
    return not one_case or len(set(runs)) < 0.8 * len(runs)


def _ascend(words: list[str]) -> bool:
    return most((first.lower() <= second.lower() for first, second in itertools.pairwise(words)), 0.9)
