"""LUCKY's defaults, words and positions in other alphabets. `test_lucky.py` compares its moves with the referee's."""

import unicodedata

import pytest
from support import at

from wordzoo.envs import GameBatch, IllegalMoveError, InputError, Lexicon

POLISH = Lexicon.from_words(["ŻAL", "ŻALE", "ŁZA"], language="pl")
GERMAN = Lexicon.from_words(["QUARK"], language="de")
GREEK = Lexicon.from_words(["ΦΩΣ"], alphabet="ΦΩΣΔ")


@pytest.mark.parametrize(
    ("lexicon", "wilds", "bonus_letters", "vowels", "has_qu"),
    [
        (POLISH, "LUCKY", "JZ", "A, Ą, E, Ę, I, O, Ó, U, Y", False),
        (GERMAN, "LUCKY", "VJXQZ", "A, E, I, O, U, Ä, Ö, Ü", True),
        (GREEK, "", "", "Ω", False),
    ],
)
def test_the_defaults_and_the_prompt_suit_the_alphabet(lexicon, wilds, bonus_letters, vowels, has_qu):
    batch = GameBatch("lucky", lexicon=lexicon)
    batch.reset([0])
    assert (batch.options.wilds, batch.options.bonus_letters) == (wilds, bonus_letters)
    assert GameBatch("lucky", **dict(batch.options)).options == batch.options
    rules = " ".join(batch.parts.text.explain_rules())
    assert f"A vowel ({vowels})" in rules
    assert ("(QU)" in rules) == ("(QU)" in batch.describe(batch.view(0, 0))) == has_qu


@pytest.mark.parametrize("option", [{"bonus_letters": "VJXQZ"}, {"wilds": "Q"}])
def test_a_named_letter_outside_the_alphabet_is_refused(option):
    with pytest.raises(InputError, match=f"{next(iter(option))}: .* letters AĄB"):
        GameBatch("lucky", lexicon=POLISH, **option)


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_typed_position_and_a_move_are_read_with_their_accents(form):
    typed, move = (unicodedata.normalize(form, text) for text in ("ęełzaó words=ŻAl pile=ź drawn", "extend ŻAl ŻAlE"))
    env = at("lucky", GameBatch("lucky", lexicon=POLISH).parts.text.read_position(typed), lexicon=POLISH)
    with pytest.raises(IllegalMoveError, match="V is not among AĄB"):
        env.step("lay ŁZAV")
    for played in (move, "lay ŁZA", "discard ó"):
        env.step(played)
    view = env.view("player_0")
    assert (view["words"][0], view["hand"], view["pile"]) == (["ŻAlE", "ŁZA"], "Ę", "ŹÓ")
    assert view["frozen"] and view["scores"][0] == 40 + 80
