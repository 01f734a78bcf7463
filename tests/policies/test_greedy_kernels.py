"""The kernels that play `greedy`'s seats on their own must leave the games as the move-by-move loop does."""

import numpy as np
import pytest
from support import GAMES

from wordzoo import policies
from wordzoo.envs import GameBatch
from wordzoo.envs.seats import NOBODY, play_policies
from wordzoo.policies.scripted import GreedyPolicy

SIZE = 40


class MoveByMove(GreedyPolicy):
    calls = 0

    def act(self, seats):
        self.calls += 1
        return super().act(seats)


def everything(batch):
    views = [batch.view(game, seat) for game in range(SIZE) for seat in range(batch.players)]
    counters = [batch.arrays.players[name].tolist() for name in ("decisions", "moves", "illegal", "to_act")]
    tallies = batch.tallies(np.arange(SIZE), np.ones(SIZE, np.int64))
    return views, counters, batch.truncated.tolist(), {name: np.array(pair).tolist() for name, pair in tallies.items()}


def course(game, kind, options):
    """Four owners share the seats at random: two of this kind, `random`, and the caller."""
    batch, limited = GameBatch(game, SIZE, players=3, lexicon="everyday", **options), kind()
    batch.reset(np.arange(SIZE))
    limited.vocabulary, random = 10, policies.load("random", game)
    owners = np.random.default_rng(0).integers(NOBODY, 3, (SIZE, 3))
    owners[:2] = [[0], [1]]
    for _ in range(12):
        play_policies(batch, [kind(), limited, random], owners)
        yield everything(batch)
        games, seats = batch.to_act()
        assert (owners[games, seats] == NOBODY).all()
        batch.step(games, seats, np.zeros(len(games), int), "menu")


@pytest.mark.parametrize(
    ("game", "options"),
    [
        *((game, options) for game in GAMES for options in ({}, {"max_cycles": 5, "vocabulary": [20, None, 35]})),
        ("dream_original", {"words_per_turn": None, "max_cycles": 2}),
        ("dream_original", {"words_per_turn": 25, "max_cycles": 2}),
    ],
)
def test_the_kernel_plays_as_the_policy_does(game, options):
    for fast, slow in zip(course(game, GreedyPolicy, options), course(game, MoveByMove, options), strict=True):
        assert fast == slow


@pytest.mark.parametrize("game", GAMES)
def test_only_greedy_itself_takes_the_short_cut(game, monkeypatch):
    batch, own = GameBatch(game, lexicon="everyday", max_cycles=2), MoveByMove()
    owners = np.zeros((1, batch.players), int)
    batch.reset([0])
    play_policies(batch, [own], owners)
    assert own.calls > 1

    monkeypatch.delattr("wordzoo.envs.seats.Seats.best_moves")
    batch.reset([0])
    play_policies(batch, [GreedyPolicy()], owners)
    assert batch.truncated[0]
