"""Which letters and tiles a GCG file is in, and how a file says so."""

from typing import Any

from wordzoo.envs.core.options import alphabet_in
from wordzoo.envs.crossword.classic.gcg.lines import Contents, wrong_line
from wordzoo.envs.crossword.classic.options import ClassicOptions
from wordzoo.envs.errors import InputError, quoted
from wordzoo.envs.lexicon.alphabet import Alphabet
from wordzoo.envs.lexicon.languages import KEYWORDS, LANGUAGES, keywords_of, name_of
from wordzoo.envs.lexicon.lexicon import Lexicon
from wordzoo.envs.lexicon.tile_sets import BLANKS, standard_set

TABLES = ("letter_values", "tiles")
_ADVICE = f"give its `language` ({', '.join(LANGUAGES)}) or its `alphabet` (in replay, --language or --alphabet)"
IF_FOREIGN = f"If the game is in another language, {_ADVICE}."

_CODES = {language.name.lower(): code for code, language in LANGUAGES.items()}
# MAGPIE and Macondo take the tiles from the start of the lexicon's name, where no header gives them.
_DISTRIBUTIONS_BY_LEXICON = {
    ("rd", "deutsch"): "german",
    ("fra",): "french",
    ("osps",): "polish",
    ("nsf",): "norwegian",
    ("fise",): "spanish",
    ("disc",): "catalan",
    ("dsw",): "dutch",
}


def standard_tables(alphabet: Alphabet) -> dict[str, Any]:
    """Return the `TABLES` that a language's name stands for, or none if it has no standard set."""
    standard = standard_set(alphabet)
    return {} if standard is None else {"letter_values": standard.values, "tiles": standard.counts | {"?": BLANKS}}


def distribution_of(alphabet: Alphabet) -> str | None:
    """Return the `#tile-distribution` to write. English needs none."""
    is_named = alphabet.language is not None and not alphabet.is_english and standard_tables(alphabet)
    return LANGUAGES[str(alphabet.language)].name.lower() if is_named else None


def letter_rules(options: ClassicOptions) -> dict[str, Any]:
    """Return what a file must say of the letters and tiles, beyond its `#tile-distribution`."""
    alphabet = options.lexicon.alphabet
    standard, keywords = standard_tables(alphabet), keywords_of(alphabet)
    is_named = standard and keywords["alphabet"] is None and keywords["vowels"] is None
    tables = {name: getattr(options, name) for name in TABLES if getattr(options, name) != standard.get(name)}
    return tables if is_named else {name: value for name, value in keywords.items() if value is not None} | tables


def alphabet_of_file(contents: Contents, given: dict[str, Any], subject: str) -> Alphabet:
    """The caller's keywords decide, or else the file's headers, or else the caller's `Lexicon`."""
    if any(given[name] is not None for name in KEYWORDS):
        return alphabet_in(given)
    lexicons = alphabet_in(given)
    if (stated := _stated_alphabet(contents, subject)) is None:
        return lexicons
    if isinstance(given["lexicon"], Lexicon) and name_of(lexicons) != name_of(stated):
        raise InputError(f"{subject} is a game in {name_of(stated)}, but the lexicon is in {name_of(lexicons)}.")
    return stated


def _stated_alphabet(contents: Contents, subject: str) -> Alphabet | None:
    if contents.rules.keys() & set(KEYWORDS):
        try:
            return alphabet_in(contents.rules)
        except InputError as error:
            raise wrong_line(subject, contents.rules_line or 0, error) from None
    by_lexicon = (name for starts, name in _DISTRIBUTIONS_BY_LEXICON.items() if contents.lexicon.startswith(starts))
    if not (name := contents.distribution or next(by_lexicon, "")):
        return None
    if name not in _CODES:
        raise InputError(f"{subject} uses the tiles {quoted(name)}, which WordZoo lacks. To read it anyway, {_ADVICE}.")
    return alphabet_in({"language": _CODES[name]})


def check_letters(contents: Contents, alphabet: Alphabet, subject: str) -> None:
    """This comes before the rules, since a wrong language would break those first, and less plainly."""
    for event in contents.events:
        tiles = event.rack + ("" if event.kind in ("challenge", "time") else event.text.rpartition(" ")[2])
        for letter in tiles:
            if letter.isalpha() and not alphabet.holds(letter):
                reason = f"{letter} is not a letter in {name_of(alphabet)}, which has only the letters {alphabet.span}."
                raise wrong_line(subject, event.line, f"{reason} {IF_FOREIGN}")
