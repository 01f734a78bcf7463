import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import GAMES, aec, is_over, positions, seat

from wordzoo import evaluation, policies
from wordzoo.envs import IllegalMoveError, InputError, Lexicon, unscrabbled

GRID = ["POAUTLBO", "TBALYHEM", "VOISTLAE", "TIJOCESA", "PWPGGOTW", "TEEYJTDD", "EDENQNQN", "GHSOOFRQ"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", ["random", "greedy", "greedy@10"])
def test_a_bot_plays_a_whole_game_from_views(game, name):
    env, bot = aec(game, players=2, actions="text", max_cycles=8), policies.load(name, game)
    env.reset(seed=0)
    while not is_over(env):
        env.step(bot.move(env.view(env.agent_selection)))
    assert env.view("player_0")["turn"] > 0


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("vocabulary", [None, 20])
def test_greedy_plays_the_most_points_that_it_knows(game, vocabulary):
    env = aec(game, lexicon="everyday", vocabulary=vocabulary)
    bot = policies.load("greedy", game, lexicon="everyday", vocabulary=vocabulary)
    for agent in positions(env, 1, most=12):
        moves = env._batch.legal_moves(0, env.possible_agents.index(agent))
        scores = dict(zip(moves, moves.scores, strict=True))
        assert scores[bot.move(env.view(agent) | {"vocabulary": 80})] == max(scores.values())


def test_a_limited_bot_with_no_known_word_still_moves():
    bot = policies.load("greedy@10", "unscrabbled", lexicon=Lexicon.from_words(["CAT"], [80]))
    assert bot.move({"grid": ["CATX"] + ["XXXX"] * 3}) == "CAT a1 b1 c1"


def test_random_is_uniform_over_all_legal_moves_and_seeded():
    view, lexicon = {"grid": ["CATS"] * 4}, Lexicon.from_words(["AT"])
    draws = [[bot.move(view) for _ in range(500)] for bot in (
        policies.load("random", "unscrabbled", lexicon=lexicon, seed=seed) for seed in (1, 1, 2)
    )]  # fmt: skip
    counts = Counter(draws[0])
    assert set(counts) == set(unscrabbled.legal_moves(view["grid"], lexicon))
    assert min(counts.values()) > 28 and max(counts.values()) < 75
    assert draws[0] == draws[1] != draws[2]


def test_a_bot_is_safe_from_threads_and_pickles():
    bot = policies.load("greedy", "unscrabbled")
    views = [{"grid": GRID[shift:] + GRID[:shift]} for shift in range(8)] * 8
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(bot.move, views)) == list(map(pickle.loads(pickle.dumps(bot)).move, views))


@pytest.mark.parametrize("actions", ["menu", "spell"])
def test_a_function_from_the_working_folder(tmp_path, monkeypatch, actions):
    (tmp_path / f"my_{actions}.py").write_text("def play(observation, mask):\n    return mask.argmax()\n")
    monkeypatch.chdir(tmp_path)
    bot = policies.load(f"my_{actions}:play", "unscrabbled", actions=actions)
    assert bot.move({"grid": GRID}).split()[0] in Lexicon.load("everyday")
    with pytest.raises(InputError, match="Did you mean 'play'"):
        policies.load(f"my_{actions}:plai", "unscrabbled")


def test_a_policy_can_look_ahead_only_in_resampled_worlds():
    refills = []

    class Peeker(policies.Policy):
        def act(self, seats):
            worlds = seats.worlds(3)
            worlds.step(*worlds.to_act(), np.zeros(3, int))
            refills.extend(tuple(worlds.view(world, 0)["grid"]) for world in range(3))
            return [0]

    evaluation.evaluate("unscrabbled", Peeker(), games=1, max_words=1)
    truth = seat("unscrabbled")
    truth.reset(seed=0)
    truth.step(0)
    assert len({*refills, tuple(truth.view()["grid"])}) == 4


@pytest.mark.parametrize(
    ("policy", "keywords", "message"),
    [
        ("gready", {}, "Did you mean 'greedy'"),
        ("greedy@5", {}, "from 10 to 80"),
        ("no_such_module:play", {}, "Cannot import"),
        (7, {}, "A policy is"),
        ("greedy", {"sise": 4}, "Did you mean 'size'"),
        (print, {"vocabulary": 20}, "take settings such as vocabulary"),
    ],
)
def test_bad_policies_are_refused(policy, keywords, message):
    with pytest.raises(InputError, match=message):
        policies.load(policy, "unscrabbled", **keywords)


def test_move_explains_itself():
    with pytest.raises(InputError, match="no move in this position"):
        policies.load("greedy", "unscrabbled").move({"grid": ["XXXX"] * 4})
    with pytest.raises(IllegalMoveError, match="does not allow action 63"):
        policies.load(lambda *_: 63, "unscrabbled").move({"grid": ["ATXX"] + ["XXXX"] * 3})
