"""Splitting the lines of a word list into entries and counts, and finding where its title ends."""

import itertools
import re
from typing import NamedTuple

MOST_TITLE_LINES = 20

_NUMBER = r"\d{1,3}(?:[ \xa0\u202f']\d{3})+(?!\d)|\d+(?:[.,]\d+)*(?:[eE][-+]?\d+)?"
_LEADING_NUMBER = re.compile(rf'"?({_NUMBER})"?[.):]?[\s,;]+(?=\D)')
_ENTRY = re.compile(r'"?([^\s,;"]*)"?[\s,;]*(.*)')
_LATER_NUMBER = re.compile(rf'^"?({_NUMBER})"?(?=[\s,;]|$)|[\t,;]"?({_NUMBER})"?(?=[\t,;]|$)')
_TITLE_WORDS = re.compile(r"\b(words?|(word)?lists?|dictionary|lexicon|edition|copyright|(19|20)\d\d)\b", re.IGNORECASE)
_HEADER_ROW = re.compile(r'(?=.*[,;\t])(.*[,;\t])? *"?(count|freq|frequency|rank)"? *([,;\t].*)?', re.IGNORECASE)
_NO_COUNT = ("", "NA", "N/A", "NAN", "NULL", "-")
_SAMPLE_LINES = 200
_LONGEST_LINE_READ = 200


class Entry(NamedTuple):
    text: str
    number: str | None = None
    note: str = ""
    """What follows the word, unless that starts with its number."""


class Listing(NamedTuple):
    entries: list[Entry]
    frequencies: list[float] | None
    """Higher for a commoner entry, if the list has counts or ranks."""


def read_listing(text: str) -> Listing:
    """The entry on each line below the title, leaving out comments and empty lines."""
    lines = [line.partition("#")[0].strip(" \t\f\xa0,;")[:_LONGEST_LINE_READ] for line in text.split("\n")]
    filled = [line for line in lines if line]
    body = [_parse(line) for line in filled[MOST_TITLE_LINES:][:_SAMPLE_LINES] or filled[len(filled) // 2 :]]
    title = 0
    while title < min(MOST_TITLE_LINES, len(filled) - 1) and _is_title(filled[title], _parse(filled[title + 1]), body):
        title += 1
        if _HEADER_ROW.fullmatch(filled[title - 1]) and _parse(filled[title]).note.upper() in _NO_COUNT:
            break  # the next line is an entry whose count is missing
    entries = [_parse(line) for line in filled[title:]]
    return Listing(entries, _frequencies(entries, " ".join(filled[:title]).lower()))


def _parse(line: str) -> Entry:
    if line.isalpha():
        return Entry(line)
    number = None
    if leading := _LEADING_NUMBER.match(line):
        number, line = leading[1], line[leading.end() :]
    match = _ENTRY.match(line)
    assert match
    text, rest = match.groups()
    if later := _LATER_NUMBER.search(rest):
        return Entry(text, later[1] or later[2], rest if later[2] else "")
    return Entry(text, number, rest)


def _frequencies(entries: list[Entry], title: str) -> list[float] | None:
    if not _most([entry.number is not None for entry in entries]):
        return None
    numbers = [re.sub(r"[\s']", "", entry.number or "0") for entry in entries]
    for mark in ".,":  # a mark groups thousands if it never does anything else in this file
        grouped = re.compile(rf"[1-9]\d{{0,2}}(\{mark}\d{{3}})+([^{mark}\d]\d+)?")
        if all(grouped.fullmatch(number) for number in numbers if mark in number):
            numbers = [number.replace(mark, "") for number in numbers]
    values = [float(".".join(re.split("[.,]", number)[:2])) for number in numbers]
    counts_up = values[0] <= 1 and values[-1] <= 2 * len(values) and all(a < b for a, b in itertools.pairwise(values))
    named_ranks = "rank" in title and not re.search("count|freq", title)
    return [1 / (1 + value) for value in values] if counts_up or named_ranks else values


def _is_title(line: str, following: Entry, body: list[Entry]) -> bool:
    """Return whether a line at the top is a title or a header row: one that the list below does not resemble."""
    entry, reads_like_one = _parse(line), bool(_TITLE_WORDS.search(line))
    if _most([other.number is not None for other in body]):
        return entry.number is None or (reads_like_one and bool(entry.note) and not any(other.note for other in body))
    if not entry.note and not reads_like_one:
        return False
    if any(_most([case(other.text) for other in body]) and not case(entry.text) for case in (str.isupper, str.islower)):
        return True
    in_order = len(body) > 1 and all(_may_precede(first, second) for first, second in itertools.pairwise(body))
    fits_order, has_notes = _may_precede(entry, following), any(other.note for other in [following, *body])
    if entry.note and reads_like_one:
        return not (has_notes and in_order and fits_order)
    return in_order and not fits_order and not has_notes


def _may_precede(first: Entry, second: Entry) -> bool:
    """In alphabetical order, or by length first, as word game lists often are."""
    earlier, later = first.text.lower(), second.text.lower()
    return earlier <= later or (len(earlier) < len(later) and not _TITLE_WORDS.fullmatch(earlier))


def _most(flags: list[bool]) -> bool:
    return sum(flags) > len(flags) / 2
