"""Unscrabbled's planner, and the duel's search."""

import pytest
from searching import summary

from wordzoo import policies
from wordzoo.envs import Lexicon

LINEAR = [4, 8, *range(32, 960, 32)]
CAPPED = [4, 8, 32, 64, 128, 256, 512, 1024] + [2048] * 23
under_other_rules = pytest.mark.filterwarnings("ignore:The checkpoint .* was trained")


def test_the_planner_digs_out_long_words():
    planner, greedy = (summary("unscrabbled", name, games=4) for name in ("search@effort=0.25", "greedy"))
    assert planner["median"] > 3 * greedy["median"]


@pytest.mark.slow
def test_the_duel_search_beats_greedy():
    assert summary("unscrabbled_duel", "search@effort=0.25", games=60, max_words=15)["win_rate"] > 0.55


@under_other_rules
@pytest.mark.parametrize("policy", ["trained", "builder", "search@effort=0.1"])
def test_a_turn_is_spent_only_when_it_can_be_spared(policy):
    """ZA scores most, but costs a turn. That ends the game, unless it ends anyway."""
    words = Lexicon.from_words(["ZA", "EEEEE"])
    rules = {"length_scores": [10] * 31, "lexicon": words, "letter_weights": [0] * 4 + [1] + [0] * 21}
    bot, grid = policies.load(policy, "unscrabbled", **rules), ["ZAEE", "EEEE", "EEEE", "EEEE"]
    moves = [bot.move({"grid": grid, "turns": [1], "words": [played]}).split()[0] for played in (0, 49)]
    assert moves == ["EEEEE", "ZA"]


@pytest.mark.parametrize(("mark", "move"), [(".", "ZZ"), ("*", "AT")])
def test_the_planner_blasts_a_word_into_place(mark, move):
    """The H of WORDSMITH lies on tiles that no word takes. Only a blast from the T of AT can clear them."""
    grid = ["ZZNELENL", "ENELNENE", "LENENLHE", "NENLENEA", "ENELNELT", "NLENENEN", "WORDETNE", "ENSMILEN"]
    marks = ["." * 8] * 4 + ["." * 7 + mark] + ["." * 8] * 3
    rules = {"lexicon": Lexicon.from_words(["WORDSMITH", "AT", "ZZ"]), "max_words": 2, "special_tiles": {"blast": 0}}
    assert policies.load("search", "unscrabbled", **rules).move({"grid": grid, "marks": marks}).split()[0] == move


@pytest.mark.slow
@under_other_rules
@pytest.mark.parametrize(
    ("policy", "table", "gain"),
    [("trained", LINEAR, 1.1), ("trained", CAPPED, 1.3), ("search@effort=0.1", CAPPED, 1.3)],
)
def test_the_agents_beat_greedy_under_a_flat_table(policy, table, gain):
    own, greedy = (summary("unscrabbled", name, games=4, length_scores=table) for name in (policy, "greedy"))
    assert own["mean"] > gain * greedy["mean"]


@pytest.mark.slow
@under_other_rules
def test_the_duels_network_beats_greedy_under_a_flat_table():
    assert summary("unscrabbled_duel", "trained", games=30, length_scores=LINEAR)["win_rate"] > 0.6
