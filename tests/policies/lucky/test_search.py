"""The searches of LUCKY and its long form."""

import pytest
from searching import summary
from support import at, is_over

from wordzoo import policies
from wordzoo.envs import Lexicon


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
