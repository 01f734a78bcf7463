"""Every game plays with 32 letters, of which none is English."""

import pickle

import numpy as np
import pytest
from support import GAMES, aec, positions

from wordzoo import policies
from wordzoo.envs import GameBatch, InputError, Lexicon
from wordzoo.envs.lexicon.alphabet import ENGLISH, Alphabet

CYRILLIC = "".join(map(chr, range(0x410, 0x430)))
SIX_MORE = CYRILLIC[:6]
# The English letters take the highest codes, so that Z has the last bit of a set of letters.
TO_CYRILLIC = str.maketrans(ENGLISH.either_case, CYRILLIC[6:] + CYRILLIC[6:].lower())
ALPHABET = Alphabet(CYRILLIC, ENGLISH.vowels.translate(TO_CYRILLIC))


@pytest.fixture(scope="module")
def lexicons():
    words = [word for word in Lexicon.load("everyday") if len(word) < 7 and "Q" not in word]
    translated = [*(word.translate(TO_CYRILLIC) for word in words), SIX_MORE]
    return Lexicon.from_words(words), Lexicon.from_words(translated, alphabet=ALPHABET)


def translated_options(game, lexicon):
    options = GameBatch(game).options.model_dump()
    tables = options.keys() & {"letter_values", "letter_weights", "tiles", "cards"}
    changed = {name: {key.translate(TO_CYRILLIC): value for key, value in options[name].items()} for name in tables}
    changed = {name: dict.fromkeys(SIX_MORE, 0) | table for name, table in changed.items()}
    return {"lexicon": lexicon, **changed, **({"wilds": "LUCKY".translate(TO_CYRILLIC)} if "wilds" in options else {})}


@pytest.mark.parametrize("game", GAMES)
def test_a_translated_game_is_dealt_alike_and_has_as_many_moves(game, lexicons):
    english, other = GameBatch(game, lexicon=lexicons[0]), GameBatch(game, **translated_options(game, lexicons[1]))
    for seed in range(8):
        for batch in (english, other):
            batch.reset([seed])
        moves = [batch.legal_moves(0, 0) for batch in (english, other)]
        assert len(moves[0]) == len(moves[1])
        if "lucky" not in game:  # its bonus letters are English ones
            assert sorted(moves[0].scores) == sorted(moves[1].scores)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("mode", ["menu", "spell", "text"])
def test_every_mode_plays_and_every_view_reads_back(game, mode, lexicons):
    options = translated_options(game, lexicons[1])
    env, written = aec(game, actions=mode, render_mode="rgb_array", **options), ""
    for agent in positions(env, 1, most=14):
        assert env.observe(agent) in env.observation_space(agent)
        view = env.view(agent)
        assert GameBatch.from_view(game, view, **options).view(0, view["seat"]) == view
        written += "".join(env.legal_moves(agent))
    assert len(set(written) & set(CYRILLIC)) > 2 and env.render().ndim == 3
    assert pickle.loads(pickle.dumps(env)).view("player_0") == env.view("player_0")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", ["greedy", "search@effort=0.01", "club"])
def test_the_policies_make_legal_moves(game, name, lexicons):
    options = translated_options(game, lexicons[1])
    env, policy = aec(game, actions="text", **options), policies.load(name, game, **options)
    env.reset(seed=2)
    for agent in env.agent_iter(3):
        env.step(policy.move(env.view(agent)))
        assert not env.infos[agent]["illegal_action"]


def test_the_first_and_last_letters_are_spelled(lexicons):
    zoo, lexicon = "ZOO".translate(TO_CYRILLIC), lexicons[1]
    assert zoo[0] == CYRILLIC[31] and zoo.lower() in lexicon and "ZOO" not in lexicon
    spelled = [{lexicon[word] for word in np.flatnonzero(row)} for row in lexicon.spellable([zoo, SIX_MORE])]
    assert zoo in spelled[0] and spelled[1] == {SIX_MORE}


@pytest.mark.parametrize(
    ("letters", "vowels"), [(f"{CYRILLIC}A", ""), ("AAB", "A"), ("Ab", "A"), ("AB", "E"), ("", "")]
)
def test_a_bad_alphabet_is_refused(letters, vowels):
    with pytest.raises(InputError, match="An alphabet is 1 to 32"):
        Alphabet(letters, vowels)
