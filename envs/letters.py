"""The alphabet, the tile set, and letters as the codes 0 to 25."""

import string

import numpy as np

from wordzoo.envs.arrays import Array

ALPHABET = string.ascii_uppercase
ALL_LETTERS = (1 << 26) - 1
VOWEL_MASK = sum(1 << ALPHABET.index(vowel) for vowel in "AEIOU")
LONGEST_WORD = 32


def _by_letter(groups: dict[str, int]) -> dict[str, int]:
    return dict(sorted((letter, number) for letters, number in groups.items() for letter in letters))


LETTER_VALUES = _by_letter({"AEILNORSTU": 1, "DG": 2, "BCMP": 3, "FHVWY": 4, "K": 5, "JX": 8, "QZ": 10})
TILE_COUNTS = _by_letter({"E": 12, "AI": 9, "O": 8, "NRT": 6, "DLSU": 4, "G": 3, "BCFHMPVWY": 2, "JKQXZ": 1})


def to_codes(letters: str) -> Array:
    """The codes of upper-case letters that are known to be in A-Z."""
    return np.frombuffer(letters.encode(), np.int8) - np.int8(65)


def to_letters(codes: Array) -> str:
    return (codes.astype(np.int8) + np.int8(65)).tobytes().decode()


def to_counts(letters: str) -> Array:
    return np.bincount(to_codes(letters), minlength=26)


def from_counts(counts: Array) -> str:
    return "".join(letter * int(count) for letter, count in zip(ALPHABET, counts, strict=True))


def is_letters(text: str) -> bool:
    return text.isascii() and text.isalpha()
