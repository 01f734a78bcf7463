"""Noticing that a word list is in another language or code page than it is being read in."""

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.errors import InputError
from wordzoo.envs.lexicon.alphabet import Alphabet
from wordzoo.envs.lexicon.shipped import standard_tiers
from wordzoo.envs.lexicon.tile_sets import standard_set

NAME_THE_LANGUAGE = "If it is in another language, give its `language` or `alphabet`."

_CODE_PAGES = ("cp1252", "cp1250", "iso8859_2", "cp1251", "koi8_r", "cp1253", "iso8859_7", "cp1254", "cp1257")
_FEWEST_TO_TELL = 100


def refuse_guessed_code_page(guessed: str, alphabet: Alphabet, subject: str) -> None:
    """A Polish list in cp1250 would pass for cp1252, and ę would then be read as ê, and so as E."""
    if guessed == "cp1252" and guessed not in (fitting := _code_pages_for(alphabet)):
        likely = f", which may be {' or '.join(fitting)}" if fitting else ""
        raise InputError(
            f"{subject} is not in UTF, and cp1252 lacks some of the letters {alphabet.span}. "
            f"Name its `encoding`{likely}. `wordzoo lexicon` takes that as --encoding, "
            "and with --save it writes a list that every command reads."
        )


def doubts_about_letters(spellings: Array, text: str, encoding: str, alphabet: Alphabet) -> list[str]:
    if text.isascii() or len(spellings) < _FEWEST_TO_TELL:
        return []
    if alphabet.is_english:
        if np.count_nonzero(standard_tiers(spellings, otherwise=0)) >= len(spellings) / 5:
            return []
        return [f"Few of its words are English, and their accents were taken off. {NAME_THE_LANGUAGE}"]
    if "utf" in encoding.lower():
        return []
    # Two code pages for one language agree on most letters, so the wrong one only loses a few.
    tiles, shown = standard_set(alphabet), set(text.upper())
    accented = (letter for letter in alphabet.letters if not letter.isascii() and (not tiles or tiles.counts[letter]))
    absent = ", ".join(letter for letter in accented if letter not in shown)
    return [f"No word has {absent}, so its `encoding` may not be {encoding}."] if absent else []


def _code_pages_for(alphabet: Alphabet) -> list[str]:
    return [page for page in _CODE_PAGES if b"?" not in alphabet.letters.encode(page, "replace")]
