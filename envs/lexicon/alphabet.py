"""A lexicon's alphabet, and its letters as codes.

Kernels never see a character. A letter's code is its place in the alphabet, from 0, and a set of letters is a bit for
each code. A spelling is a row of 32 bytes that holds each letter's code plus one, with zeros after the word's end.
"""

import codecs
import re
import string
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.intrinsics import places_of
from wordzoo.envs.compiled.jit import inlined
from wordzoo.envs.errors import InputError, quoted

MOST_LETTERS = 32
ALL_LETTERS = (1 << MOST_LETTERS) - 1
LONGEST_WORD = 32
SPELLING = np.dtype(f"S{LONGEST_WORD}")

_UNUSED = "\ufffe"  # the codec's mark for a byte that stands for no character
_MINUS_ONE, _PLUS_ONE = (bytes((byte + change) % 256 for byte in range(256)) for change in (-1, 1))
_LIGATURES = str.maketrans({"Æ": "AE", "Œ": "OE", "Ø": "O", "Ł": "L", "ẞ": "SS"})


@inlined
def letter_at(spelling: Array, place: int) -> int:
    """Return the code of a spelling's letter, or -1 after its end."""
    return spelling[place] - 1  # type: ignore[no-any-return]


@inlined
def places_of_letter(spelling: Array, letter: int) -> int:
    """Return a bit for each place of a spelling that has this letter."""
    return places_of(spelling, letter + 1)


def composed(text: str) -> str:
    """Join each letter to its accent. Some keyboards and files give them as two characters.

    The form that a small sigma takes at the end of a Greek word becomes the usual one.
    """
    return unicodedata.normalize("NFC", text).replace("\u03c2", "\u03c3")


class Alphabet:
    """Up to 32 letters, each one upper-case character that has a lower case of its own.

    `language` is the code of the words' language, if it is one that `languages.py` knows.
    """

    def __init__(self, letters: str, vowels: str, language: str | None = None) -> None:
        if fault := _fault_of(letters, vowels):
            raise InputError(
                f"An alphabet is 1 to {MOST_LETTERS} different letters that include its vowels, "
                f"but {quoted(letters)} {fault}."
            )
        self.letters, self.language = letters, language
        self.vowels = "".join(letter for letter in letters if letter in vowels)
        self._parts = letters, self.vowels, language
        self.is_english = language == "en"
        self.lower_case = "".join(letter.lower() for letter in letters)
        self.span = "A-Z" if letters == string.ascii_uppercase else letters
        """The letters as a message names them."""
        self.either_case = f"{letters}{self.lower_case}"
        self._text = re.compile(f"[{self.either_case}]*")
        self._by_byte = f"\0{letters:{_UNUSED}<{MOST_LETTERS}}{self.lower_case}".ljust(256, _UNUSED)
        self._by_character = codecs.charmap_build(self._by_byte)

    def __len__(self) -> int:
        return len(self.letters)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Alphabet) and other._parts == self._parts

    def __hash__(self) -> int:
        return hash(self.letters)

    def __repr__(self) -> str:
        return f"Alphabet{self._parts}"

    def __reduce__(self) -> tuple[Any, ...]:
        return Alphabet, self._parts

    def holds(self, text: str) -> bool:
        """Return whether the text has only these letters, in either case. An empty one has."""
        return self._text.fullmatch(text) is not None

    def fold(self, text: str) -> str:
        """Return the text in upper case, with the accents taken off any letter that the alphabet lacks."""
        if text.isascii():
            return text.upper()
        if self.holds(upper := composed(text.upper())):
            return upper
        return "".join(letter if letter in self.letters else _without_accents(letter) for letter in upper)

    def spell(self, word: str) -> bytes:
        """Return the spelling of a word that the alphabet holds, without the zeros after its end."""
        return codecs.charmap_encode(word, "strict", self._by_character)[0]

    def spell_all(self, words: Iterable[str]) -> Array:
        return np.array([self.spell(word) for word in words], SPELLING)

    def read_spelling(self, spelling: bytes) -> str:
        return codecs.charmap_decode(spelling, "strict", self._by_byte)[0]

    def to_codes(self, text: str) -> Array:
        """Return int8 codes `(len(text),)`. A lower-case letter's is 32 higher, and that of a NUL character is -1."""
        return np.frombuffer(bytearray(self.spell(text).translate(_MINUS_ONE)), np.int8)

    def to_letters(self, codes: Array) -> str:
        """Return the text that `to_codes` would turn into these codes."""
        return self.read_spelling(codes.astype(np.int8, copy=False).tobytes().translate(_PLUS_ONE))

    def to_counts(self, text: str) -> Array:
        """Return how often each code occurs in some upper-case letters, as int64 `(32,)`."""
        return np.bincount(self.to_codes(text), minlength=MOST_LETTERS)

    def from_counts(self, counts: Array) -> str:
        return "".join(letter * count for letter, count in zip(self.letters, counts.tolist(), strict=False))

    def to_bits(self, letters: str) -> int:
        """Return a set of letters as bits, leaving out any that the alphabet lacks."""
        return sum(1 << code for code, letter in enumerate(self.letters) if letter in letters)

    def by_code(self, table: Mapping[str, Any]) -> Array:
        """Return a table by letter as an array `(32,)` by code, with zeros for the codes that have no letter."""
        return np.array([table[letter] for letter in self.letters] + [0] * (MOST_LETTERS - len(self)))


def _fault_of(letters: str, vowels: str) -> str | None:
    for place, letter in enumerate(letters):
        if not letter.isalpha():
            return f"has {letter!r}, which is no letter"
        if letter == letter.lower() or letter.lower().upper() != letter:
            return f"has {letter!r}, which is not a capital with a small form of its own, as blanks are written"
        if letter in letters[:place]:
            return f"has {letter} twice"
    if not 0 < len(letters) <= MOST_LETTERS:
        return f"has {len(letters)}" + ". An accented letter that you leave out is read as its base" * bool(letters)
    return next((f"lacks the vowel {vowel!r}" for vowel in vowels if vowel not in letters), None)


def _without_accents(letter: str) -> str:
    decomposed = unicodedata.normalize("NFKD", letter.translate(_LIGATURES))
    return "".join(character for character in decomposed if not unicodedata.combining(character))


ENGLISH = Alphabet(string.ascii_uppercase, vowels="AEIOU", language="en")
