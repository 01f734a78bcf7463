"""Splitting the lines of a word list into entries and counts, and finding where its title ends."""

import itertools
import re
from typing import NamedTuple

_NUMBER = r"\d+(?:[.,]\d+)*(?:[eE][-+]?\d+)?"
_LEADING_NUMBER = re.compile(rf'"?({_NUMBER})"?[.):]?[\s,;]+(?=\D)')
_ENTRY = re.compile(r'"?([^\s,;"]*)"?[\s,;]*(.*)')
_ONLY_NUMBERS = re.compile(rf'(?:"?{_NUMBER}"?(?:[\s,;]+|$))+')
_GROUPED_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{0,2}(?:\.\d{3}){2,}")
_COLUMN_NAMES = frozenset({"word", "words"})
_MOST_TITLE_LINES = 20
_SAMPLE_LINES = 200
_LONGEST_LINE_READ = 200


class Entry(NamedTuple):
    text: str
    frequency: float | None = None
    note: str = ""
    """What follows the word, if that is not a count."""


def read_entries(text: str) -> list[Entry]:
    """The entry on each line below the title, leaving out comments and empty lines."""
    lines = [line.partition("#")[0].strip(" \t\f\xa0,;")[:_LONGEST_LINE_READ] for line in text.split("\n")]
    filled = [line for line in lines if line]
    body = [_parse(line) for line in filled[_MOST_TITLE_LINES:][:_SAMPLE_LINES] or filled[len(filled) // 2 :]]
    title_lines = 0
    while title_lines < min(_MOST_TITLE_LINES, len(filled) - 1) and _is_title(filled[title_lines:][:2], body):
        title_lines += 1
    return [_parse(line) for line in filled[title_lines:]]


def _parse(line: str) -> Entry:
    if line.isalpha():
        return Entry(line)
    frequency = None
    if leading := _LEADING_NUMBER.match(line):
        frequency, line = _number(leading[1]), line[leading.end() :]
    match = _ENTRY.match(line)
    assert match
    text, rest = match.groups()
    if rest[:1] in set('0123456789"') and _ONLY_NUMBERS.fullmatch(rest):
        return Entry(text, _number(re.findall(_NUMBER, rest)[0]))
    return Entry(text, frequency, rest)


def _number(text: str) -> float:
    if _GROUPED_THOUSANDS.fullmatch(text):
        return float(re.sub("[.,]", "", text))
    return float(".".join(re.split("[.,]", text)[:2]))


def _is_title(lines: list[str], body: list[Entry]) -> bool:
    """Whether the first of two lines is a title or a header row: one that the list below does not resemble."""
    entry, following = map(_parse, lines)
    if _most([other.frequency is not None for other in body]):
        return entry.frequency is None or (bool(entry.note) and not any(other.note for other in body))
    if not entry.note and entry.text.lower() not in _COLUMN_NAMES:
        return False
    if any(
        _most([style(other.text) for other in body]) and not style(entry.text) for style in (str.isupper, str.islower)
    ):
        return True
    in_order = all(first.text.lower() <= second.text.lower() for first, second in itertools.pairwise(body))
    if in_order and len(body) > 1:
        return entry.text.lower() > following.text.lower() and _order(entry) > _order(following)
    return bool(entry.note) and "\t" not in lines[0] and not any(other.note for other in [following, *body])


def _order(entry: Entry) -> tuple[int, str]:
    """Word game lists are often sorted by length first."""
    return len(entry.text), entry.text.lower()


def _most(flags: list[bool]) -> bool:
    return sum(flags) > len(flags) / 2
