"""Unscrabbled on alphabets of up to 32 letters."""

import itertools
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import unscrabbled as oracle
from support import aec, at, is_over, positions, spelled_moves

from wordzoo import policies
from wordzoo.envs import GameBatch, InputError, Lexicon, unscrabbled

POLISH = "AĄBCĆDEĘFGHIJKLŁMNŃOÓPRSŚTUWYZŹŻ"
RUSSIAN = "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"


@st.composite
def games(draw):
    """A few letters, so that there are words. The last is always among them."""
    alphabet = draw(st.sampled_from([POLISH, RUSSIAN]))
    letters = st.sampled_from([alphabet[-1], *draw(st.lists(st.sampled_from(alphabet), min_size=2, max_size=4))])
    grid = draw(st.lists(st.text(letters, min_size=4, max_size=4), min_size=4, max_size=4))
    words = draw(st.lists(st.text(letters, min_size=2, max_size=4), min_size=8, max_size=16))
    return alphabet, grid, sorted(set(words))


@given(games())
def test_the_generator_and_spelling_equal_brute_force(case):
    alphabet, grid, words = case
    lexicon, values = Lexicon.from_words(words, alphabet=alphabet), dict(zip(alphabet, itertools.count(1)))
    legal, moves = (
        oracle.moves(grid, words, letter_values=values),
        unscrabbled.legal_moves(grid, lexicon, letter_values=values),
    )
    assert len(moves) == len(legal)
    assert dict(zip(map(oracle.identity, moves), moves.scores, strict=True)) == legal
    env = at("unscrabbled", {"grid": grid}, size=4, lexicon=lexicon, actions="spell")
    assert is_over(env) == (not legal)
    if legal:
        assert set(map(oracle.identity, spelled_moves(env, "player_0"))) == set(legal)


@pytest.mark.parametrize("game", ["unscrabbled", "unscrabbled_duel"])
def test_the_last_letter_is_drawn_observed_and_built_with(game):
    rng, letters = np.random.default_rng(0), list("AŁÓŹŻ")
    lexicon = Lexicon.from_words(["".join(rng.choice(letters, size)) for size in [2, 3, 6, 9] * 12], language="pl")
    rules = {"lexicon": lexicon, "letter_weights": [int(letter in letters) for letter in POLISH], "size": 5}
    env = aec(game, observe="full", prospects=3, menu_size=8, special_tiles={"double_word": 0.1}, **rules)
    bot, prospects = policies.load("search@effort=0.05", game, **rules), ""
    for agent in positions(env, 0, most=3):
        seen, view = env.observe(agent), env.view(agent)
        assert env.observation_space(agent).contains(seen)
        shown = seen["observation"]
        assert ["".join(POLISH[code] for code in row) for row in shown["grid"].argmax(axis=2)] == view["grid"]
        for number, codes in zip(shown["prospect_words"], shown["prospect_letters"], strict=True):
            assert "".join(POLISH[code - 1] for code in codes if code) == lexicon[number]
            prospects += lexicon[number]
        assert oracle.identity(bot.move(view)) in oracle.moves(
            view["grid"], lexicon, letter_values=env.options.letter_values
        )
    assert "Ż" in prospects and "Ż" in "".join(view["grid"])


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_typed_positions_and_moves_may_have_accents_in_either_form(form):
    lexicon = Lexicon.from_words(["ŻÓŁĆ"], language="pl")
    text = GameBatch("unscrabbled", lexicon=lexicon).parts.text
    view = text.read_position(unicodedata.normalize(form, "żółć aaaa aaaa aaaa D... .... .... ...."))
    assert view["grid"][0] == "ŻÓŁĆ"
    batch, values = GameBatch.from_view("unscrabbled", view, lexicon=lexicon), text.rules.options.letter_values
    move = batch.read_move(0, 0, unicodedata.normalize(form, "żółć a1 b1 c1 d1"))
    assert move["score"] == oracle.score("ŻÓŁĆ", "D", letter_values=values)
    assert text.find_moves(unicodedata.normalize(form, "I play Żółć (a1, b1, c1, d1).")) == ["ŻÓŁĆ a1 b1 c1 d1"]
    with pytest.raises(InputError, match=f"may hold only the letters {POLISH}"):
        text.read_position("QUIZ aaaa aaaa aaaa")
