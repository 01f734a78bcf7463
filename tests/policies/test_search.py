import itertools

import numpy as np
import pytest
from support import GAMES, aec, is_over, positions

from wordzoo import evaluation, policies
from wordzoo.envs import GameBatch, InputError, Lexicon
from wordzoo.envs.seats import Seats
from wordzoo.policies.levels import LEVELS
from wordzoo.policies.mixtures import sample_mixtures, start_of_turn
from wordzoo.policies.search.equilibrium import best_response, equilibrium, expected_share

SEED = 5000


def summary(game, policy, opponents="greedy", games=8, **options):
    return evaluation.evaluate(game, policy, opponents, games, SEED, **options).summary


def first_turn(**options):
    batch = GameBatch("dream_original", **options)
    batch.reset([SEED])
    return start_of_turn(batch, 0, 0)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", ["search@effort=0.1", "search@20@effort=0.1", "beginner", "club"])
def test_it_plays_legal_moves_from_views_at_a_table_of_three(game, name):
    env, bot = aec(game, players=3, actions="text", max_cycles=3), policies.load(name, game)
    env.reset(seed=SEED)
    while not is_over(env):
        env.step(bot.move(env.view(env.agent_selection)))
    assert env.view("player_0")["turn"] > 0


@pytest.mark.parametrize("game", GAMES)
def test_search_does_not_depend_on_what_is_hidden(game, monkeypatch):
    monkeypatch.setattr(Seats, "_draws", lambda seats: np.ones(len(seats), np.int64))  # the same luck in both games
    env, search = aec(game, players=2), policies.load("search", game, effort=0.2)
    for agent in positions(env, SEED, most=4):
        seat = np.array([env.possible_agents.index(agent)])
        true, other = env._batch.clone(), env._batch.resample([0], seat, [7])
        windows = [Seats(batch, np.array([0]), seat, search) for batch in (true, other)]
        assert search.act(windows[0]) == search.act(windows[1])


def test_the_planner_digs_out_long_words():
    planner, greedy = (summary("unscrabbled", name, games=4) for name in ("search@effort=0.25", "greedy"))
    assert planner["median"] > 3 * greedy["median"]


@pytest.mark.slow
def test_the_duel_search_beats_greedy():
    assert summary("unscrabbled_duel", "search@effort=0.25", games=60, max_words=15)["win_rate"] > 0.55


@pytest.mark.slow
def test_the_lucky_search_beats_greedy():
    assert summary("lucky", "search@effort=0.25", games=60, lexicon="everyday")["win_rate"] > 0.55


def test_the_one_percent_search_finds_the_top_move():
    assert summary("one_percent", "search", games=2)["share_of_top"] == 1


@pytest.mark.parametrize(("players", "length"), list(itertools.product([1, 2, 4], [1, 3, 7])))
def test_no_list_gains_against_the_equilibrium(players, length):
    rng = np.random.default_rng(players * length)
    words, scores = rng.integers(6, size=12), rng.integers(5, 60, size=12)
    chances = equilibrium(words, scores, players, length)
    assert chances.sum() <= length + 1e-6 and np.bincount(words, chances).max() <= 1 + 1e-6
    worths = np.zeros(12)
    for listed in itertools.product([False, True], repeat=players - 1):
        worths += scores * np.prod([chances if it else 1 - chances for it in listed], axis=0) / (1 + sum(listed))
    lists = [list(items) for size in range(1, length + 1) for items in itertools.combinations(range(12), size)]
    best = max(worths[items].sum() for items in lists if len(set(words[items])) == len(items))
    assert worths == pytest.approx(scores * expected_share(chances, players))
    assert worths[best_response(words, worths, length)].sum() == pytest.approx(best)
    assert chances @ worths == pytest.approx(best, rel=1e-4)


def test_the_lists_that_search_draws_follow_the_mixture_that_it_states():
    search, turn = policies.load("search", "dream_original"), first_turn()

    class Silent(policies.Policy):
        actions, act = "record", search.act

    stated, lists = search.mixture(turn), sample_mixtures(Silent(), turn, 400)
    assert (lists.sum(axis=1) == turn.length).all()
    assert np.abs(lists.mean(axis=0) - stated).max() < 0.1 < stated.max()


@pytest.mark.slow
def test_exploitability_is_the_gain_of_the_best_response():
    greedy = summary("dream_original", "greedy", games=1, max_cycles=1)
    response = summary("dream_original", "search@effort=0.02@against=greedy", games=1, max_cycles=1)
    assert greedy["exploitability"] == pytest.approx(response["mean"] / greedy["mean"] - 1)
    assert greedy["exploitability"] > 1
    assert abs(summary("dream_original", "search", max_cycles=4)["exploitability"]) < 0.005


@pytest.mark.slow
def test_sampling_alone_does_not_look_exploitable():
    search = policies.load("search", "dream_original")

    class Silent(policies.Policy):
        actions, act = "record", search.act

    assert abs(summary("dream_original", Silent(), games=96, max_cycles=2)["exploitability"]) < 0.02


@pytest.mark.slow
@pytest.mark.parametrize("game", ["unscrabbled", "one_percent"])
@pytest.mark.parametrize("own_list", [False, True])
def test_each_level_is_above_the_one_before(game, own_list):
    options = {"lexicon": Lexicon.from_words(list(Lexicon.load("everyday"))[::2])} if own_list else {}
    options |= {"max_words": 12} if game == "unscrabbled" else {"players": 2}
    measure = "median" if game == "unscrabbled" else "share_of_top"
    figures = [summary(game, level, "greedy", 6, **options)[measure] for level in LEVELS]
    assert figures == sorted(set(figures))


def test_a_beginner_plays_everyday_words():
    env, bot = aec("unscrabbled"), policies.load("beginner", "unscrabbled")
    words = [bot.move(env.view(agent)).split()[0] for agent in positions(env, SEED)]
    assert words and max(map(Lexicon.load("everyday").tier, words)) <= 20


@pytest.mark.parametrize(
    ("policy", "game", "message"),
    [
        ("search@effort=0", "lucky", "effort"),
        ("search@efort=2", "lucky", "Did you mean 'effort'"),
        ("search@effort=1@effort=2", "lucky", "effort is given twice"),
        ("search@against=greedy@effort=2", "dream_original", "no setting 'effort'"),
        ("level@strength=2", "lucky", "strength"),
        ("greedy@effort=2", "lucky", "no setting 'effort'"),
        ("search@against=greedy", "lucky", "no setting 'against'"),
        ("search@guide=greedy", "lucky", "must be a checkpoint"),
    ],
)
def test_bad_settings_are_refused(policy, game, message):
    with pytest.raises(InputError, match=message):
        policies.load(policy, game)


def test_a_search_refuses_another_game():
    with pytest.raises(InputError, match="loaded for lucky, and cannot play unscrabbled"):
        summary("unscrabbled", policies.load("search", "lucky"))
