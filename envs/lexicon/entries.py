"""Taking the usable words from the rows of a word list, and counting those that are left out."""

import re
from collections import Counter
from typing import NamedTuple

from wordzoo.envs.errors import quoted
from wordzoo.envs.lexicon.alphabet import LONGEST_WORD, Alphabet
from wordzoo.envs.lexicon.cells import SPACES, Row, cell_at, first_text, most
from wordzoo.envs.lexicon.columns import EVERY_CELL
from wordzoo.envs.lexicon.languages import LANGUAGES
from wordzoo.envs.lexicon.numerals import is_number

PHRASES = "with a space"

_CAPITALISED_BY_SPREADSHEETS = ("TRUE", "FALSE")
# Text in the wrong code page has odd capitals among its small letters, which must not be folded into a word.
_GARBLED = re.compile("[a-z][À-ÞŠŽŸŒ]|[ÃÂ][ªºƒšœžŠŒŽŸ™]|\ufffd")


class Entries(NamedTuple):
    words: list[str]
    """The usable words in the file's order, with any repeats."""
    rows: list[Row]
    """The row of each word."""
    left_out: Counter[str]
    examples: dict[str, str]
    """The first entry that was left out for each reason."""


def foreign_to(alphabet: Alphabet) -> str:
    """Return the reason for leaving out a word that has a letter of another alphabet."""
    return f"with letters outside {alphabet.span}"


def usable_entries(rows: list[Row], roles: list[str], alphabet: Alphabet) -> Entries:
    if roles == [EVERY_CELL]:
        rows, roles = [(cell,) for row in rows for cell in row if cell], ["word"]
    column = roles.index("word")
    texts = [_entry(row, column) for row in rows]
    capitalises_nouns = alphabet.language in LANGUAGES and LANGUAGES[alphabet.language].capitalises_nouns
    has_names = not capitalises_nouns and most(map(str.islower, texts))
    entries = Entries([], [], Counter(), {})
    for text, row in zip(texts, rows, strict=True):
        word = alphabet.fold(text)
        is_name = has_names and text[:1].isupper() and text not in _CAPITALISED_BY_SPREADSHEETS
        if reason := _flaw(text, word, alphabet) or ("capitalised names" if is_name else ""):
            entries.left_out[reason] += 1
            entries.examples.setdefault(reason, text or " ".join(row))
        else:
            entries.words.append(word)
            entries.rows.append(row)
    return entries


def doubts_about_phrases(rows: list[Row], roles: list[str], delimiter: str) -> list[str]:
    """Among lines of one word, a line of several may be a phrase or a footer rather than a word and its definition."""
    if delimiter != SPACES or roles == [EVERY_CELL] or most(len(row) > len(roles) for row in rows):
        return []
    longer = [row for row in rows if len(row) > len(roles) and not all(map(is_number, row[1:]))]
    phrases = [row for row in longer if all(map(str.isalnum, row))]
    if not phrases:
        return []
    return [
        f"Only the first word was read of {len(phrases):,} of the lines, such as {quoted(' '.join(phrases[0]))}. "
        "If they are phrases, columns='word' leaves them out."
    ]


def _entry(row: Row, column: int) -> str:
    """A row that lacks a leading number, or has one more, has its word in another place."""
    text = cell_at(row, column)
    if text.isalpha():
        return text
    return first_text(row) if len(row) <= 2 and (column >= len(row) == 1 or is_number(text)) else text


def _flaw(text: str, word: str, alphabet: Alphabet) -> str | None:
    if not text.isascii():
        # Another alphabet in an 8-bit encoding reads as nothing but accented Latin letters.
        if alphabet.is_english and len(text) > 1 and not any(map(str.isascii, text)):
            return foreign_to(alphabet)
        if _GARBLED.search(text):
            return "garbled by another encoding"
    if not word:
        return "with no word"
    if not alphabet.holds(word):
        if any(character.isalpha() and character not in alphabet.letters for character in word):
            return foreign_to(alphabet)
        return PHRASES if len(text.split()) > 1 else "with an apostrophe, a hyphen, a digit or another sign"
    if len(word) == 1:
        return "single letters"
    return f"longer than {LONGEST_WORD} letters" if len(word) > LONGEST_WORD else None
