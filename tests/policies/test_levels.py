"""The graded opponents."""

import pytest
from searching import SEED, summary
from support import aec, positions

from wordzoo import policies
from wordzoo.envs import Lexicon
from wordzoo.policies.levels import LEVELS


@pytest.mark.slow
@pytest.mark.parametrize("game", ["unscrabbled", "one_percent"])
@pytest.mark.parametrize("own_list", [False, True])
def test_each_level_is_above_the_one_before(game, own_list):
    options = {"lexicon": Lexicon.from_words(list(Lexicon.load("everyday"))[::2])} if own_list else {}
    options |= {"max_words": 12} if game == "unscrabbled" else {"players": 2}
    measure = "median" if game == "unscrabbled" else "share_of_top"
    figures = [summary(game, level, "greedy", 6, **options)[measure] for level in LEVELS]
    assert figures == sorted(set(figures))


@pytest.mark.slow
def test_club_searches_often_enough_to_finish_long_words():
    club, greedy = (summary("unscrabbled", name, games=20)["median"] for name in ("club", "greedy"))
    assert 2 * greedy < club < 7 * greedy


def test_a_beginner_plays_everyday_words():
    env, bot = aec("unscrabbled"), policies.load("beginner", "unscrabbled")
    words = [bot.move(env.view(agent)).split()[0] for agent in positions(env, SEED)]
    assert words and max(map(Lexicon.load("everyday").tier, words)) <= 20
