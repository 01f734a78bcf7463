"""LUCKY's heuristic player."""

import pytest
from oracles import lucky as oracle
from support import aec, is_over

from wordzoo import evaluation, policies
from wordzoo.envs import InputError


@pytest.mark.parametrize(("game", "games", "least"), [("lucky", 2000, 0.6), ("lucky_long", 200, 0.98)])
def test_patient_beats_greedy(game, games, least):
    assert evaluation.evaluate(game, "patient", games=games, seed=5000).summary["win_rate"] >= least


def test_patient_keeps_to_its_vocabulary_and_its_game():
    env, bot = aec("lucky_long", actions="text"), policies.load("patient@20", "lucky_long")
    env.reset(seed=0)
    while not is_over(env):
        env.step(bot.move(env.view(env.agent_selection)))
    tiers = [
        env.options.lexicon.tier(oracle.letters_of(word)) for words in env.view("player_0")["words"] for word in words
    ]
    assert len(tiers) > 4 and max(tiers) <= 20
    with pytest.raises(InputError, match="only lucky"):
        policies.load("patient", "unscrabbled")


def test_patient_does_not_wait_for_long_words_that_pay_no_more():
    summary = evaluation.evaluate("lucky", "patient", games=200, word_points=[100]).summary
    assert summary["win_rate"] >= 0.6
