"""How many tiles of each letter a language has, and their values."""

from typing import NamedTuple

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.lexicon.alphabet import Alphabet

BLANKS = 2

_LETTER_TILES = 98
_LONGEST_USUAL_WORD = 8
_HIGHEST_VALUE = 10
# A letter's value falls with its frequency along this curve, which roughly gives the English values from English words.
_VALUE_OF_AN_AVERAGE_LETTER, _STEEPNESS = 1.6, 0.7


class TileSet(NamedTuple):
    """Both tables have every letter, in the order of the codes, and no blank."""

    counts: dict[str, int]
    values: dict[str, int]


# Each standard set is its letters grouped by count, and then by value.
_STANDARD_SETS = {
    "en": (
        {"E": 12, "AI": 9, "O": 8, "NRT": 6, "DLSU": 4, "G": 3, "BCFHMPVWY": 2, "JKQXZ": 1},
        {"AEILNORSTU": 1, "DG": 2, "BCMP": 3, "FHVWY": 4, "K": 5, "JX": 8, "QZ": 10},
    ),
    "de": (
        {"E": 15, "N": 9, "S": 7, "IRTU": 6, "A": 5, "DHM": 4, "GLO": 3, "BCFK": 2, "ÄJÖPQÜVWXYZ": 1},
        {"ADEINRSTU": 1, "GHLO": 2, "BMWZ": 3, "CFKP": 4, "ÄJÜV": 6, "ÖX": 8, "QY": 10},
    ),
    "fr": (
        {"E": 15, "A": 9, "I": 8, "NORSTU": 6, "L": 5, "DM": 3, "BCFGHPV": 2, "JKQWXYZ": 1},
        {"AEILNORSTU": 1, "DGM": 2, "BCP": 3, "FHV": 4, "JQ": 8, "KWXYZ": 10},
    ),
    "pl": (
        {"A": 9, "I": 8, "E": 7, "O": 6, "NZ": 5, "RSWY": 4, "CDKLMPT": 3, "BGHJŁU": 2, "ĄĆĘFŃÓŚŹŻ": 1},
        {"AEINORSWZ": 1, "CDKLMPTY": 2, "BGHJŁU": 3, "ĄĘFÓŚŻ": 5, "Ć": 6, "Ń": 7, "Ź": 9},
    ),
    "no": (
        {"E": 9, "A": 7, "NRST": 6, "DIL": 5, "FGKO": 4, "BHMUV": 3, "JPØÅ": 2, "CWYÆ": 1, "QXÜZÄÖ": 0},
        {"QXÜZÄÖ": 0, "ADEILNRST": 1, "FGKMO": 2, "H": 3, "BJPUVÅ": 4, "Ø": 5, "YÆ": 6, "W": 8, "C": 10},
    ),
}


def standard_set(alphabet: Alphabet) -> TileSet | None:
    """Return the language's standard set, if it has one with exactly these letters."""
    if alphabet.language not in _STANDARD_SETS:
        return None
    tables = [
        {letter: number for letters, number in groups.items() for letter in letters}
        for groups in _STANDARD_SETS[alphabet.language]
    ]
    if tables[0].keys() != set(alphabet.letters):
        return None
    return TileSet(*({letter: table[letter] for letter in alphabet.letters} for table in tables))


def set_from_frequencies(spellings: Array, alphabet: Alphabet) -> TileSet:
    """Share the tiles out by how often each letter occurs. A letter that is in any word gets at least one.

    Long words are seldom played and their endings would swamp the count, so only short ones count if there are any.
    """
    size = len(alphabet)
    short = spellings[spellings[:, _LONGEST_USUAL_WORD] == 0]
    occurrences = np.bincount((short if len(short) else spellings).ravel(), minlength=size + 1)[1:]
    counts = sum(np.bincount(column, minlength=size + 1) for column in spellings.T)[1:].clip(max=1)  # type: ignore[index]
    shares = occurrences / occurrences.sum()
    while counts.sum() < _LETTER_TILES:
        counts[(shares * _LETTER_TILES - counts).argmax()] += 1
    with np.errstate(divide="ignore"):
        values = _VALUE_OF_AN_AVERAGE_LETTER / (shares * np.count_nonzero(counts)) ** _STEEPNESS
    tables = counts.tolist(), np.rint(values.clip(1, _HIGHEST_VALUE)).astype(int).tolist()
    return TileSet(*(dict(zip(alphabet.letters, table, strict=True)) for table in tables))
