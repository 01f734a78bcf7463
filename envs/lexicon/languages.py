"""The languages that have a name here, and the alphabet that `language`, `alphabet` and `vowels` choose together."""

import unicodedata
from typing import Any, NamedTuple

from wordzoo.envs.errors import InputError, quoted, unknown
from wordzoo.envs.lexicon.alphabet import ENGLISH, Alphabet, composed

KEYWORDS = ("language", "alphabet", "vowels")


class Language(NamedTuple):
    name: str
    letters: str
    """In the order of their codes."""
    vowels: str
    capitalises_nouns: bool = False


_A_TO_Z = ENGLISH.letters
LANGUAGES = {
    "en": Language("English", ENGLISH.letters, ENGLISH.vowels),
    "de": Language("German", f"{_A_TO_Z}ÄÖÜ", "AEIOUÄÖÜ", capitalises_nouns=True),
    "fr": Language("French", _A_TO_Z, "AEIOUY"),
    "es": Language("Spanish", f"{_A_TO_Z}Ñ", "AEIOU"),
    "pl": Language("Polish", "AĄBCĆDEĘFGHIJKLŁMNŃOÓPRSŚTUWYZŹŻ", "AĄEĘIOÓUY"),
    "no": Language("Norwegian", f"{_A_TO_Z}ÆØÅÄÖÜ", "AEIOUYÆØÅÄÖÜ"),
}

_LATIN_VOWELS, _GREEK_VOWELS, _CYRILLIC_VOWELS = "AEIOUÆØŒ", "ΑΕΗΙΟΥΩ", "АЕЁИОУЫЭЮЯІЇЄ"


def chosen_alphabet(language: Any = None, alphabet: Any = None, vowels: Any = None, over: Any = None) -> Alphabet:
    """Return the alphabet that the keywords choose. If they name no language and no letters, those are `over`'s."""
    if language is not None and (not isinstance(language, str) or language not in LANGUAGES):
        error = unknown("language", language, LANGUAGES)
        raise InputError(f"{error} For any other language, give its letters as `alphabet`.")
    if isinstance(alphabet, Alphabet):
        base = alphabet
    elif alphabet is not None:
        letters = _read_letters(alphabet, "alphabet")
        if language and letters == LANGUAGES[language].letters:
            base = Alphabet(letters, LANGUAGES[language].vowels, language)
        else:
            # English is the default, so beside other letters it says nothing about the words.
            language = None if language == "en" else language
            usual = LANGUAGES[language].vowels if language else ""
            base = Alphabet(letters, "".join(each for each in letters if each in usual or _is_vowel(each)), language)
    elif language:
        base = Alphabet(LANGUAGES[language].letters, LANGUAGES[language].vowels, language)
    else:
        base = over or ENGLISH
    return base if vowels is None else Alphabet(base.letters, _read_letters(vowels, "vowels"), base.language)


def keywords_of(alphabet: Alphabet) -> dict[str, str | None]:
    """Return the keywords that choose an alphabet, with None for those that it does not need."""
    language = alphabet.language
    letters = None if language and LANGUAGES[language].letters == alphabet.letters else alphabet.letters
    vowels = None if chosen_alphabet(language, letters) == alphabet else alphabet.vowels
    return dict(zip(KEYWORDS, (language, letters, vowels), strict=True))


def name_of(alphabet: Alphabet) -> str:
    """Return an alphabet as a message names it, such as "German" or "the alphabet ABCD"."""
    language, letters, _ = keywords_of(alphabet).values()
    return LANGUAGES[language].name if language and not letters else f"the alphabet {letters}"


def _read_letters(text: Any, keyword: str) -> str:
    """Take letters in either case, as a string or a list, with or without spaces and commas between them."""
    if isinstance(text, list | tuple) and all(isinstance(item, str) for item in text):
        text = " ".join(text)
    if not isinstance(text, str):
        raise InputError(f"`{keyword}` must be a string of letters, not {quoted(text)}.")
    items = composed(text).replace(",", " ").split()
    long_items = [item for item in items if len(item) > 1]
    if 0 < len(long_items) < len(items) / 2:
        raise InputError(f"`{keyword}` has {quoted(long_items[0])}, but each letter must be a single character.")
    return "".join(letter.upper() if len(letter.upper()) == 1 else letter for letter in "".join(items))


def _is_vowel(letter: str) -> bool:
    """An accent leaves a Latin or Greek vowel a vowel, but it makes the consonant Й of the Cyrillic И."""
    return letter in _CYRILLIC_VOWELS or unicodedata.normalize("NFD", letter)[0] in _LATIN_VOWELS + _GREEK_VOWELS
