"""Finding where a word list's title and header end, and what the header's names mean."""

import itertools
import re
from collections.abc import Sequence
from typing import NamedTuple

from wordzoo.envs.errors import quoted
from wordzoo.envs.lexicon.cells import MOST_TITLE_LINES, SPACES, Row, Table, cell_at, first_text, most, sample_of
from wordzoo.envs.lexicon.numerals import is_blank, is_number

WORD_NAMES = ("word", "words", "spelling", "wordform", "headword", "token", "term", "entry", "lemma")
"""Of several columns with such names, the one whose name is earliest here holds the words."""
_ROLE_OF_NAME = {
    "skip": r"length|len|size|letters?|char(acter)?s?|syllables?|index|idx|id|year|date|points?|dice|roll"
    r"|definitions?|meaning|pos|notes?|cumulative",
    "rank": r"rank(s|ing)?",
    "tier": r"tiers?",
    "count": r"(word)?counts?|\w*freq\w*|occurrences",
}
_MOST_NAME_PARTS = 4
_MOST_FACTS_ABOVE_HEADER = 2
_TITLE_WORDS = re.compile(r"\b(words?|(word)?lists?|dictionary|lexicon|edition|copyright|(19|20)\d\d)\b", re.IGNORECASE)


class Headings(NamedTuple):
    titles: list[Row]
    header: Row | None
    body: list[Row]
    doubts: list[str]


def role_of(name: str) -> str | None:
    """Return word, count, rank, tier or skip for a column's name, or None if the name says nothing."""
    parts = re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())
    if len(parts) > _MOST_NAME_PARTS or "by" in parts:
        return None
    for role, pattern in _ROLE_OF_NAME.items():
        if any(re.fullmatch(pattern, part) for part in parts):
            return role
    return "word" if name.strip("_ ").lower() in WORD_NAMES else None


def number_columns(rows: Sequence[Row]) -> list[int]:
    """Return the columns in which most rows have a number."""
    widths = sorted(map(len, rows))
    columns = range(widths[len(widths) // 2] if rows else 0)
    return [column for column in columns if most(is_number(cell_at(row, column)) for row in rows)]


def split_headings(table: Table) -> Headings:
    rows = table.rows
    if not table.delimiter:
        return Headings([], table.header, rows, [])
    if len(rows) == 1 and len(rows[0]) > 1 and all(map(role_of, rows[0])):
        return Headings([], rows[0], [], [])
    sample, top = sample_of(rows), range(min(MOST_TITLE_LINES, len(rows) - 1))
    numbered, loose = number_columns(sample), table.delimiter == SPACES
    places = [place for place in top if _is_header(rows[place], sample, numbered, loose)]
    if places and _can_be_titles(rows[: places[0]], sample, numbered):
        # Above numbers, the last of several such rows together is the header. One further down is a repeat.
        place = next(place for place in places if not numbered or place + 1 not in places)
        facts = [row for row in rows[:place] if any(map(is_number, row)) and _may_be_entry(row, sample, loose)]
        return Headings(rows[:place], rows[place], rows[place + 1 :], [*map(_title_doubt, facts)])
    start = next((place for place in top if not _is_title(rows[place], rows[place + 1], sample, loose)), len(top))
    doubts = [_title_doubt(row) for row in rows[:start] if _may_be_entry(row, sample, loose)]
    if top and len(first := rows[start]) == 1 and first[0].lower() in WORD_NAMES[:2]:
        doubts.append(f"The first line, {first[0]!r}, was read as a word. If it is a header, start it with #.")
    return Headings(rows[:start], None, rows[start:], doubts)


def _is_header(row: Row, sample: Sequence[Row], numbered: list[int], loose: bool) -> bool:
    """A header has known names, and they suit the cells below them."""
    roles = [role_of(cell) for cell in row]
    if len(row) < 2 or any(map(is_number, row)) or not any(roles) or any(len(cell.split()) > 5 for cell in row):
        return False
    if any(roles[column] == "word" for column in numbered if column < len(row)):
        return False
    if loose:  # here only its names tell a header from a title
        return all(roles) and "word" in roles and (not numbered or most(len(other) >= len(row) for other in sample))
    if numbered:
        named = any(not is_blank(cell_at(row, column)) for column in numbered)
        return (named and ("word" in roles or " " not in first_text(row))) or sum(map(bool, roles)) > 1
    return "word" in roles and (sum(map(bool, roles)) > 1 or all(len(cell.split()) <= 2 for cell in row))


def _can_be_titles(rows: list[Row], sample: Sequence[Row], numbered: list[int]) -> bool:
    """Return whether the rows above a header are unlike the entries, but for a fact or two such as `Year,2024`."""
    if numbered:
        return sum(is_number(cell_at(row, numbered[-1])) for row in rows) <= _MOST_FACTS_ABOVE_HEADER
    return (
        not any(_in_case_of(sample, row) and _has_note(row) and not _TITLE_WORDS.search(" ".join(row)) for row in rows)
        and sum(_in_case_of(sample, row) for row in rows) <= _MOST_FACTS_ABOVE_HEADER
    )


def _is_title(row: Row, following: Row, sample: Sequence[Row], loose: bool) -> bool:
    """Return whether the list below does not resemble a row at its top."""
    reads_like_one, noted = bool(_TITLE_WORDS.search(" ".join(row))), _has_note(row) or " " in first_text(row)
    if numbered := number_columns(sample):
        cells = [cell_at(row, column) for column in numbered]
        if not any(map(is_number, cells)) and not (loose and any(map(is_number, row[:2])) and not noted):
            spoilt = not loose and any(re.search(r"^#|\d", cell) for cell in cells) and " " not in first_text(row)
            return not spoilt and not any(cell and is_blank(cell) for cell in cells)
        return reads_like_one and noted and not any(map(_has_note, sample))
    if not first_text(row) or row[-1].endswith("["):  # the latter opens an array in source code
        return True
    if not noted and not reads_like_one:
        return False
    if not _in_case_of(sample, row):
        return True
    if not loose and noted and " " not in first_text(row):
        return False
    in_order = len(sample) > 1 and all(itertools.starmap(_may_precede, itertools.pairwise(sample)))
    fits_order, has_notes = _may_precede(row, following), any(map(_has_note, [following, *sample]))
    if noted and reads_like_one:
        return not (has_notes and in_order and fits_order)
    return in_order and not fits_order and not (has_notes and noted)


def _may_be_entry(title: Row, sample: Sequence[Row], loose: bool) -> bool:
    text = " ".join(title)
    if not (first_text(title).isalpha() and _in_case_of(sample, title)):
        return False
    if len(title) == 1:
        return not _TITLE_WORDS.search(text)
    if not loose:
        return bool(number_columns(sample))
    return not text.isupper() and most(map(_has_note, sample))


def _title_doubt(title: Row) -> str:
    return f"The line {quoted(' '.join(title))} was taken for a title. If it is one, start it with #."


def _has_note(row: Row) -> bool:
    return sum(bool(cell) and not is_number(cell) for cell in row) > 1


def _in_case_of(sample: Sequence[Row], row: Row) -> bool:
    cases = (case for case in (str.isupper, str.islower) if most(case(first_text(other)) for other in sample))
    return all(case(first_text(row)) for case in cases)


def _may_precede(first: Row, second: Row) -> bool:
    """Lists are in alphabetical order, or by length first, as those of word games often are."""
    earlier, later = first_text(first).lower(), first_text(second).lower()
    return earlier <= later or (len(earlier) < len(later) and not _TITLE_WORDS.fullmatch(earlier))
