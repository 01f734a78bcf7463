"""Reading a user's word list, in whatever form it was saved.

The text becomes rows of cells (`cells`, `json_lists`). The title and header are set apart (`headings`), each column is
given a role (`columns`), the usable words are taken (`entries`), and their numbers become tiers (`commonness`).
"""

import gzip
import io
import re
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.errors import InputError
from wordzoo.envs.files import decode, read_bytes
from wordzoo.envs.lexicon.alphabet import ENGLISH, LONGEST_WORD, Alphabet
from wordzoo.envs.lexicon.cells import MOST_TITLE_LINES, SPACES, Row, cell_at, first_text, join_thousands, read_table
from wordzoo.envs.lexicon.columns import MEASURES, Columns, checked_roles, find_columns
from wordzoo.envs.lexicon.commonness import GUESS, choose_measure, tiers_from_another_list, tiers_of
from wordzoo.envs.lexicon.entries import PHRASES, Entries, doubts_about_phrases, foreign_to, usable_entries
from wordzoo.envs.lexicon.headings import split_headings
from wordzoo.envs.lexicon.impostors import refuse_impostors
from wordzoo.envs.lexicon.json_lists import read_json_table
from wordzoo.envs.lexicon.mismatches import NAME_THE_LANGUAGE, doubts_about_letters, refuse_guessed_code_page
from wordzoo.envs.lexicon.numerals import is_number, read_numbers

MOST_WORDS = 5_000_000
MOST_LINES = 8_000_000
MOST_BYTES = 2**28

_MOST_PHRASES_A_WORD = 20
_LEAST_SHARE_COUNTED = 0.2
_TIERS_ARE_GUESSED = (
    "The list has no counts, so which words are common is guessed from their spelling. "
    "A file of `counts` gives real tiers."
)
_GZIP_MARK = b"\x1f\x8b"
_ZIP_MARK = b"PK\x03\x04"


@dataclass(frozen=True)
class WordList:
    """What a file holds, and how it was read."""

    spellings: Array
    """The usable words, sorted and without repeats."""
    tiers: Array
    commonness: Array
    """For each word, its count, or else the negative of its rank or tier."""
    encoding: str
    form: str
    titles: list[str]
    header: list[str]
    columns: list[str]
    tiers_from: str
    repeats: int
    left_out: Counter[str]
    examples: dict[str, str]
    """The first entry that was left out for each reason."""
    doubts: list[str]
    """A sentence or two for each guess that may be wrong."""

    def warning(self, path: Path) -> str | None:
        """Return all that the user should hear about the file, as one message."""
        if self.left_out:
            left_out = f"Left out {self.left_out.total():,} entries of {path}: {_reasons(self.left_out)}."
            return " ".join([left_out, *self.doubts])
        return " ".join([f"Check how {path} was read.", *self.doubts]) if self.doubts else None


def read_word_file(
    path: Path,
    encoding: str | None = None,
    columns: str | Sequence[str] | None = None,
    key: str | None = None,
    alphabet: Alphabet = ENGLISH,
    counts: Path | None = None,
) -> WordList:
    """Read a word list. `Lexicon.load` describes the keywords."""
    listed = _read(path, alphabet, encoding, columns, key)
    if counts is not None:
        return _with_counts(listed, counts, _read(counts, alphabet))
    return replace(listed, doubts=listed.doubts + [_TIERS_ARE_GUESSED] * listed.tiers_from.startswith(GUESS))


def _with_counts(listed: WordList, path: Path, counted: WordList) -> WordList:
    if not set(counted.columns) & set(MEASURES):
        raise InputError(f"The file of counts {path} has no column of counts or ranks. A header can name one.")
    shared = len(np.intersect1d(listed.spellings, counted.spellings, assume_unique=True))
    if not shared:
        raise InputError(f"The file of counts {path} has none of the list's words.")
    tiers, commonness = tiers_from_another_list(
        listed.spellings, listed.commonness, counted.spellings, counted.commonness
    )
    source = f"{path.name}, which has {shared:,} of the words: {counted.tiers_from}"
    doubts = listed.doubts + [f"In {path.name}: {doubt}" for doubt in counted.doubts]
    if shared < _LEAST_SHARE_COUNTED * min(len(listed.spellings), len(counted.spellings)):
        doubts.append(
            f"{path.name} has only {shared:,} of the words, so it sets few tiers. Is it in the same language?"
        )
    return replace(listed, tiers=tiers, commonness=commonness, tiers_from=source, doubts=doubts)


def _read(
    path: Path,
    alphabet: Alphabet,
    encoding: str | None = None,
    columns: str | Sequence[str] | None = None,
    key: str | None = None,
) -> WordList:
    subject, named_encoding = f"The word list {path}", encoding
    given = None if columns is None else list(checked_roles(columns))
    text, encoding = decode(_unpacked(read_bytes(path, "word list", MOST_BYTES), subject), subject, encoding)
    if named_encoding is None:
        refuse_guessed_code_page(encoding, alphabet, subject)
    refuse_impostors(text, subject)
    if text.count("\n") > MOST_LINES or _plainly_too_many_words(text, alphabet):
        raise InputError(f"{subject} is over the limit of {MOST_WORDS:,} words and {MOST_LINES:,} lines.")

    table = read_json_table(text, subject, key) or read_table(text, subject)
    titles, header, rows, doubts = split_headings(table)
    rows = _without_summaries(rows, header)
    named = len(given or header or ())
    if any(len(row) > named for row in rows):
        rows = join_thousands(rows, table.delimiter)
    roles, column_doubts = Columns(given) if given else find_columns(header, rows, table.delimiter, subject)
    if given == ["word"] and table.delimiter == SPACES:
        rows = [(" ".join(row),) for row in rows]
    if not given:
        doubts += [*column_doubts, *doubts_about_phrases(rows, roles, table.delimiter)]

    entries = usable_entries(rows, roles, alphabet)
    _require_words(entries, subject, alphabet)
    listed = alphabet.spell_all(entries.words)
    measure = choose_measure(listed, entries.rows, roles, subject, alphabet.is_english)
    spellings, tiers, commonness = tiers_of(listed, measure, alphabet.is_english)
    doubts += doubts_about_letters(spellings, text, encoding, alphabet)
    if len(spellings) > MOST_WORDS:
        raise InputError(f"{subject} has {len(spellings):,} words, over the limit of {MOST_WORDS:,}.")
    return WordList(
        spellings=spellings,
        tiers=tiers,
        commonness=commonness,
        encoding=encoding,
        form=table.form,
        titles=[" ".join(row).strip() for row in titles],
        header=list(header or ()),
        columns=measure.roles,
        tiers_from=measure.source,
        repeats=len(listed) - len(spellings),
        left_out=entries.left_out,
        examples=entries.examples,
        doubts=doubts + measure.doubts,
    )


def _without_summaries(rows: list[Row], header: Row | None) -> list[Row]:
    """Leave out a header that is repeated, as in joined files, and a spreadsheet's last row of totals."""
    rows = [row for row in rows if row != header] if header else rows
    if len(rows) > 2 and first_text(rows[-1]).lower() in ("total", "sum", "grand total"):
        for column, cell in enumerate(rows[-1]):
            above = read_numbers([cell_at(row, column) for row in rows[:-1]]) if is_number(cell) else None
            if above is not None and np.isclose(np.nansum(above), read_numbers([cell])[0]):
                return rows[:-1]
    return rows


def _require_words(entries: Entries, subject: str, alphabet: Alphabet) -> None:
    if entries.left_out[foreign_to(alphabet)] > (len(entries.words) + entries.left_out.total()) / 2:
        raise InputError(
            f"{subject} is mostly outside {alphabet.span}. {NAME_THE_LANGUAGE} Otherwise name its `encoding`."
        )
    reasons = f" ({_reasons(entries.left_out)})" if entries.left_out else ""
    if not entries.words:
        raise InputError(f"{subject} holds no usable word{reasons}.")
    if entries.left_out[PHRASES] > _MOST_PHRASES_A_WORD * len(entries.words):
        raise InputError(f"{subject} has hardly a word among its entries{reasons}. `columns` can say where they are.")


def _reasons(left_out: Counter[str]) -> str:
    return ", ".join(f"{count:,} {reason}" for reason, count in left_out.most_common())


def _plainly_too_many_words(text: str, alphabet: Alphabet) -> bool:
    """Count the lines that surely start with a usable word, which is far quicker than reading them."""
    most, seen = MOST_WORDS + MOST_TITLE_LINES, set()
    if text.count("\n") >= most:
        letters = (
            alphabet.lower_case if re.search(f"^[{alphabet.lower_case}]", text, re.MULTILINE) else alphabet.either_case
        )
        for word in re.finditer(rf"^[{letters}]{{2,{LONGEST_WORD}}}(?![^\s,;])", text, re.MULTILINE):
            seen.add(word[0].upper())
            if len(seen) > most:
                return True
    return False


def _unpacked(content: bytes, subject: str) -> bytes:
    if content.startswith(_ZIP_MARK):
        raise InputError(
            f"{subject} is a binary file: a workbook, a document or a zip archive. Save it as CSV or text."
        )
    if not content.startswith(_GZIP_MARK):
        return content
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MOST_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{subject} is a damaged gzip file: {error}.") from None
    if len(content) > MOST_BYTES:
        raise InputError(f"{subject} unpacks to more than the limit of {MOST_BYTES:,} bytes.")
    return content
