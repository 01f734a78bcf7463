"""Splitting the text of a word list into rows of cells."""

import csv
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

from wordzoo.envs.errors import InputError
from wordzoo.envs.lexicon.numerals import is_number

Row: TypeAlias = Sequence[str]
_Item = TypeVar("_Item")

MOST_TITLE_LINES = 20
SPACES = " "
DELIMITERS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars"}

_SAMPLE_LINES = 200
# A # in quotes starts no comment. Neither does a cell such as #N/A, or the #1 in a definition.
_BEFORE_COMMENT = re.compile(r'(?:[^"#]|"[^"]*"|"|(?<=[\s,;])#(?=\d|N/A|[A-Z/0]{3,5}[!?]))*+')
# These are the line with which Excel names a delimiter, and the fence around a block of Markdown.
_MARKUP = re.compile(r"\A\s*sep=.\n|^```\w*$", re.MULTILINE)
_COUNT_AFTER_DEFINITION = re.compile(r"^ *([^\W\d]\S*) ([^\d\s].*)[\t,;](\d+) *$")
_LOOSE_CELL = re.compile(r"(?:[^\s,;]|(?<=\d)[,\xa0\u202f](?=\d))+")


class Table(NamedTuple):
    rows: list[Row]
    form: str
    """How the file is laid out, in words."""
    delimiter: str = ""
    """What parts the cells, which in JSON is nothing."""
    header: Row | None = None
    """The keys of JSON objects. The header of a text file is still among its rows."""


def most(flags: Iterable[bool], share: float = 0.5) -> bool:
    listed = list(flags)
    return sum(listed) > share * len(listed)


def sample_of(rows: Sequence[_Item]) -> Sequence[_Item]:
    """Return some rows that lie below any title."""
    start = min(MOST_TITLE_LINES, len(rows) // 2)
    return rows[start : start + _SAMPLE_LINES]


def cell_at(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def first_text(row: Row) -> str:
    """Return the first cell that is neither empty nor a number."""
    return next((cell for cell in row if cell and not is_number(cell)), "")


def read_table(text: str, subject: str) -> Table:
    """Return the rows that hold anything, without comments."""
    lines = [line for line in map(_without_comment, _MARKUP.sub("", text).split("\n")) if line.strip(" \t,;")]
    try:
        delimiter = next((mark for mark in DELIMITERS if _parts_cells(mark, lines)), SPACES)
        if delimiter != SPACES:
            rows = list(filter(None, _csv_rows(lines, delimiter)))
            rows = _without_padding(rows) if delimiter == "\t" else rows
            return Table(rows, f"cells parted by {DELIMITERS[delimiter]}", delimiter)
    except csv.Error as error:
        raise InputError(f"{subject} is not a table that can be read: {error}.") from None
    if most(bool(_COUNT_AFTER_DEFINITION.fullmatch(line)) for line in sample_of(lines)):
        lines = [_COUNT_AFTER_DEFINITION.sub(r"\1\t\3\t\2", line) for line in lines]
    rows = list(filter(None, map(_loose_cells, lines)))
    several = most(len(row) > 1 for row in sample_of(rows))
    return Table(rows, "cells parted by spaces" if several else "one entry on each line", SPACES)


def join_thousands(rows: list[Row], delimiter: str) -> list[Row]:
    """Join the cells of a number such as 1,200,000, if the delimiter that cut it up also groups every number."""
    if delimiter not in (SPACES, ",") or not most(any(map(str.isdigit, row)) for row in sample_of(rows)):
        return rows
    runs = (run for row in rows for run in _runs(row) if run[0].isdigit() and len(run) > 1)
    never_grouped = any(cell.isdigit() and len(cell) > 3 for row in sample_of(rows) for cell in row[:3])
    if not never_grouped and all(len(run[0]) <= 3 and {*map(len, run[1:])} == {3} for run in runs):
        return [["".join(run) for run in _runs(row)] for row in rows]
    return rows


def _without_padding(rows: list[Row]) -> list[Row]:
    """Drop the empty cells if runs of tabs only line the others up."""
    filled = {len(row) - row.count("") for row in sample_of(rows)}
    if len(filled) == 1 and len({len(row) for row in rows if len(row) - row.count("") in filled}) > 1:
        return [tuple(filter(None, row)) for row in rows]
    return rows


def _runs(row: Row) -> Iterator[list[str]]:
    """Yield each run of cells of digits together, and every other cell alone."""
    for digits, cells in itertools.groupby(row, str.isdigit):
        run = list(cells)
        yield from [run] if digits else ([cell] for cell in run)


def _without_comment(line: str) -> str:
    if "#" not in line:
        return line
    kept = _BEFORE_COMMENT.match(line)
    return kept[0] if kept and not line.lstrip(' \t"').startswith("#") else ""


def _parts_cells(mark: str, lines: list[str]) -> bool:
    """Return whether the mark sets the word apart on most lines. One that stands in a definition does not."""
    rows = [_trimmed(next(csv.reader([line.lstrip(" ")], delimiter=mark))) for line in sample_of(lines) if mark in line]
    rows = [row for row in rows if len(row) - row.count("") > 1]
    if len(rows) <= len(sample_of(lines)) / 2:
        return False
    defined = any(SPACES in line.strip() for line in sample_of(lines) if mark not in line)
    if mark == "\t" and defined and not any(is_number(cell) for row in rows for cell in row):
        return False  # definitions follow a tab on some lines and a space on others
    named = any("word" in _trimmed(line.lower().split(mark))[1:] for line in lines[:1])
    return named or most(not re.search(r"[\s,;]", first_text(row)) for row in rows)


def _csv_rows(lines: list[str], delimiter: str) -> list[Row]:
    def parse(lines: Iterable[str], strict: bool) -> Iterator[Row]:
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict):
            yield _trimmed(cells) if len(cells) != 1 else _undelimited(cells[0])

    try:
        return list(parse((f"{line.rstrip(SPACES)}\n" for line in lines), strict=True))
    except csv.Error:  # a quote that someone typed in a definition must not swallow the lines below it
        return [row for line in lines for row in parse([line], strict=False)]


def _undelimited(line: str) -> Row:
    """A line without the table's delimiter is one cell, unless it is a word and a number parted in another way."""
    cells = _loose_cells(line)
    return cells if len(cells) == 2 and any(map(is_number, cells)) else _trimmed([line])


def _loose_cells(line: str) -> Row:
    return (line,) if line.isalpha() else _trimmed(_LOOSE_CELL.findall(line))


def _trimmed(cells: list[str]) -> Row:
    cells = [cell.strip().strip('"') for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return tuple(cells)
