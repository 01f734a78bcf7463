"""Reading a user's word list, in whatever form it was saved."""

import gzip
import io
import re
import warnings
import zlib
from collections import Counter
from pathlib import Path

from wordzoo.envs.errors import InputError
from wordzoo.envs.files import decode, read_bytes
from wordzoo.envs.lexicon.alphabet import ENGLISH, LONGEST_WORD
from wordzoo.envs.lexicon.entries import MOST_TITLE_LINES, Listing, read_listing

MOST_WORDS = 2_000_000
MOST_LINES = 4 * MOST_WORDS
MOST_BYTES = 2**28

_GZIP_MARK = b"\x1f\x8b"
_HUNSPELL = re.compile(r"\s*\d+[^\n]*\n(?:[^\n]*\n){0,200}?[^\W\d][\w'.-]*/\w")
_WORDS_WITH_COMMAS = re.compile(r"[A-Za-z]{2,}([,;][A-Za-z]{2,})+")
_ONE_LINE_LIST = re.compile(r"[A-Za-z]{2,}([\s,;]+[A-Za-z]{2,})+")
_FOREIGN = "with letters outside A-Z"


def read_word_file(path: Path) -> dict[str, float | None]:
    """Return each usable word with its count, if the file has counts. One warning says what was left out."""
    subject = f"The word list {path}"
    text = decode(_unpacked(read_bytes(path, "word list", MOST_BYTES), subject), subject).text
    if _HUNSPELL.match(text[:20_000]) and text.split(maxsplit=2)[:1] == text.lstrip().partition("\n")[0].split():
        raise InputError(
            f"{subject} is a Hunspell dictionary, which lacks inflections. Expand it with `unmunch` first."
        )
    if text.count("\n") > MOST_LINES or _plainly_too_many_words(text):
        raise InputError(f"{subject} is over the limit of {MOST_WORDS:,} words and {MOST_LINES:,} lines.")
    listing = read_listing(text)
    words, left_out = _usable_words(listing)
    if left_out[_FOREIGN] > len(listing.entries) / 2:
        raise InputError(f"{subject} is mostly outside A-Z, the only letters that the games have.")
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in left_out.most_common())
    if not words:
        raise InputError(f"{subject} holds no usable word{f' ({reasons})' if reasons else ''}.")
    if len(words) > MOST_WORDS:
        raise InputError(f"{subject} has {len(words):,} words, over the limit of {MOST_WORDS:,}.")
    if left_out:
        warnings.warn(f"Left out {left_out.total():,} entries of {path}: {reasons}.", stacklevel=2)
    return words


def _plainly_too_many_words(text: str) -> bool:
    """Return a count of the lines that surely start with a usable word, which is far quicker than reading them."""
    most, seen = MOST_WORDS + MOST_TITLE_LINES, set()
    if text.count("\n") >= most:
        letters = "a-z" if re.search("^[a-z]", text, re.MULTILINE) else "A-Za-z"
        for word in re.finditer(rf"^[{letters}]{{2,{LONGEST_WORD}}}(?![^\s,;])", text, re.MULTILINE):
            seen.add(word[0].upper())
            if len(seen) > most:
                return True
    return False


def _unpacked(content: bytes, subject: str) -> bytes:
    if not content.startswith(_GZIP_MARK):
        return content
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MOST_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{subject} is a damaged gzip file: {error}.") from None
    if len(content) > MOST_BYTES:
        raise InputError(f"{subject} unpacks to more than the limit of {MOST_BYTES:,} bytes.")
    return content


def _usable_words(listing: Listing) -> tuple[dict[str, float | None], Counter[str]]:
    entries = listing.entries
    has_names = sum(entry.text.islower() for entry in entries) > len(entries) / 2
    words: dict[str, float | None] = {}
    left_out: Counter[str] = Counter()
    for place, entry in enumerate(entries):
        word = ENGLISH.fold(entry.text)
        if reason := _flaw(entry.text, word) or ("capitalised names" if has_names and entry.text[0].isupper() else ""):
            left_out[reason] += 1
        else:
            words[word] = max(listing.frequencies[place], words.get(word) or 0) if listing.frequencies else None
        if entry.note and (_ONE_LINE_LIST if len(entries) == 1 else _WORDS_WITH_COMMAS).fullmatch(entry.note):
            left_out["after the first on a line"] += len(re.findall("[A-Za-z]+", entry.note))
    return words, left_out


def _flaw(text: str, word: str) -> str | None:
    # Another alphabet in an 8-bit encoding reads as nothing but accented Latin letters.
    if len(text) > 1 and not text.isascii() and not any(map(str.isascii, text)):
        return _FOREIGN
    if not (word and ENGLISH.holds(word)):
        foreign = any(character.isalpha() and not character.isascii() for character in word)
        return _FOREIGN if foreign else "with an apostrophe, a hyphen, a digit or another sign"
    if len(word) == 1:
        return "single letters"
    return f"longer than {LONGEST_WORD} letters" if len(word) > LONGEST_WORD else None
