"""The searches of LUCKY and its long form."""

import pytest
from searching import summary
from support import aec, at, is_over

from wordzoo import policies
from wordzoo.envs import Lexicon
from wordzoo.policies.lucky.search import LongSearch


@pytest.mark.slow
def test_the_lucky_search_beats_greedy():
    assert summary("lucky", "search@effort=0.25", games=60, lexicon="everyday")["win_rate"] > 0.55


@pytest.mark.parametrize("game", ["lucky", "lucky_long"])
def test_rollouts_find_the_win_that_patient_misses(game):
    """It is the last turn. VAT pays most for each card, and looks best until one sees that it spoils two words."""
    hand, other = "VEINTOADGG", "GG"
    rules = {"lexicon": Lexicon.from_words(["VAT", "VEIN", "TOAD"]), "cards": hand + other, "hand_size": 1}
    view = {"hand": hand, "known": ["", other], "hand_sizes": [len(hand), len(other)], "scores": [0, 100]}

    def final_scores(name):
        env, bot = at(game, view, **rules), policies.load(name, game, **rules)
        while not is_over(env):
            env.step(bot.move(env.view(env.agent_selection)))
        return env.view("player_0")["scores"]

    assert final_scores("patient") == [50, 90]
    assert final_scores("search") == [125, 90]


@pytest.mark.parametrize("game", ["lucky", "lucky_long"])
@pytest.mark.parametrize("name", ["patient", "casual", "search@effort=0.1"])
def test_play_is_the_same_when_every_price_is_64_times_as_high(game, name):
    def moves(times):
        rules = {"lexicon": "everyday", "word_points": [times * price for price in (20, 40, 60, 90, 120, 160)]}
        rules |= {"letter_bonus": 70 * times, "card_penalty": 4 * times, "out_bonus": 30 * times}
        env, bot, played = aec(game, actions="text", **rules), policies.load(name, game, seed=0, **rules), []
        env.reset(seed=0)
        while not is_over(env) and len(played) < 25:
            played.append(bot.move(env.view(env.agent_selection)))
            env.step(played[-1])
        return played

    assert moves(1) == moves(64)


def test_the_search_leaves_its_network_aside_under_other_prices():
    search = LongSearch()
    assert search.network_for(aec("lucky_long").options) is not None
    assert search.network_for(aec("lucky_long", word_points=[100]).options) is None
