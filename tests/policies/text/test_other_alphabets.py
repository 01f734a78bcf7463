"""Prompts and replies in other alphabets."""

import pytest

from wordzoo import policies
from wordzoo.envs import IllegalMoveError, Lexicon

GREEK = "".join(chr(code) for code in range(0x391, 0x3AA) if code != 0x3A2)
LEXICONS = {
    "es": Lexicon.from_words(["AÑO", "ANO"], language="es"),
    "de": Lexicon.from_words(["MASS", "BÄR", "BAR"], language="de"),
    "fr": Lexicon.from_words(["CAFE", "CAF"], language="fr"),
    "pl": Lexicon.from_words(["KOT", "KÓŁ"], language="pl"),
    "greek": Lexicon.from_words(["ΦΩΣ"], alphabet=GREEK),
}
HELD = {"es": "AÑON", "de": "MASSBÄR", "fr": "CAFE", "pl": "KOTÓŁ", "greek": "ΦΩΣ"}
GRIDS = {"es": "AÑO ANO", "de": "MASS BÄR", "fr": "CAFE", "pl": "KOT KÓŁ", "greek": "ΦΩΣ"}
LEADS = {"classic": "8H ", "one_percent": "8H ", "lucky": "lay ", "unscrabbled": ""}


def ask(game, language, reply):
    """Return the move that is played. A rack is filled up with blanks."""
    held, options = HELD[language], {"lexicon": LEXICONS[language]}
    if game == "lucky":
        view, options = {"hand": held + held[0] * 2}, options | {"cards": held * 9, "wilds": ""}
    elif game == "unscrabbled":
        view = {"grid": [row.ljust(4, held[0]) for row in [*GRIDS[language].split(), "", "", ""][:4]]}
    else:
        view = {"board": ["." * 15] * 15, "rack": f"{held}??"[:7]}
    return policies.load(policies.TextAgent(reply), game, **options).move(view)


@pytest.mark.parametrize("game", LEADS)
@pytest.mark.parametrize(
    ("language", "written", "word"),
    [
        ("es", "AÑO", "AÑO"),
        ("es", "ANO", "ANO"),
        ("es", "**año**", "AÑO"),
        ("es", "AN\u0303O", "AÑO"),
        ("es", "A\\u00d1O", "AÑO"),
        ("es", "A&Ntilde;O", "AÑO"),
        ("de", "MAß", "MASS"),
        ("de", "Maß", "MASS"),
        ("de", "ba\u0308r", "BÄR"),
        ("fr", "CAFÉ", "CAFE"),
        ("pl", "kół", "KÓŁ"),
        ("greek", "φώς", "ΦΩΣ"),
    ],
)
def test_a_word_is_read_as_its_list_was(game, language, written, word):
    assert word in ask(game, language, lambda _: f"MOVE: {LEADS[game]}{written}").split()


@pytest.mark.parametrize("game", LEADS)
def test_a_word_is_not_cut_short_at_a_letter_outside_the_alphabet(game):
    with pytest.raises(IllegalMoveError):
        ask(game, "pl", lambda _: f"MOVE: {LEADS[game]}KOTV")


@pytest.mark.parametrize(("written", "move"), [("8H AñO", "8H AñO"), ("8H An\u0303O", "8H AñO"), ("8H áÑO", "8H aÑO")])
def test_a_small_letter_is_still_a_blank(written, move):
    assert ask("classic", "es", lambda _: written) == move


def test_an_exchange_names_its_tiles():
    assert ask("classic", "pl", lambda _: "MOVE: exchange Ł, O\u0301 and a blank") == "exchange ŁÓ?"


@pytest.mark.parametrize(
    ("language", "said"),
    [("de", "The words are German. The letters are A B C"), ("greek", "\nThe letters are Α Β Γ")],  # noqa: RUF001
)
def test_the_prompt_names_the_language_and_the_letters(language, said):
    prompts = []
    ask("classic", language, lambda prompt: prompts.append(prompt) or "pass")
    assert said in prompts[0] and "English" not in prompts[0]
