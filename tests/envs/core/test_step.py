"""What the fused step promises: two kernels a step, and the same standing however many seats there are."""

import pickle
import sys

import numpy as np
import pytest
from support import GAMES, aec

from wordzoo.envs import GameBatch
from wordzoo.envs.compiled import jit
from wordzoo.envs.core.observing import FEW_SEATS

NEW_RACK = ("_release_stale", "_list_turns")  # once a turn, a crossword game lists the moves for all its seats


def is_kernel(function):
    if hasattr(function, "targetoptions"):
        return not function.targetoptions.get("no_cpython_wrapper")
    return getattr(getattr(function, "__code__", None), "co_filename", None) == jit.__file__


@pytest.mark.parametrize("game", GAMES)
def test_a_menu_step_calls_one_kernel_to_play_and_one_to_observe(game, monkeypatch):
    env, called = aec(game), []
    env.reset(seed=0)
    env.clone().step(0)  # nothing may be compiled while its callees are replaced

    def counted(name, kernel):
        return lambda *arguments: called.append(name) or kernel(*arguments)

    for module in [module for name, module in sys.modules.items() if name.startswith("wordzoo.envs")]:
        for name, value in list(vars(module).items()):
            if hasattr(value, "__wrapped__") and is_kernel(value):
                monkeypatch.setattr(module, name, counted(name, value))
    env.step(0)
    env.last()
    assert [name for name in called if name not in NEW_RACK] == ["_step", "_observe_menu"]


@pytest.mark.parametrize("players", [1, 3, FEW_SEATS, FEW_SEATS + 1])
@pytest.mark.parametrize("mode", ["menu", "spell"])
def test_standing_is_the_score_the_best_other_and_the_share_ahead(players, mode):
    batch = GameBatch("one_percent", 2, players=players)
    batch.reset([0, 1])
    batch.arrays.players["score"] = scores = np.random.default_rng(players).integers(40, size=(2, players))
    games, seats = (rows[::-1] for rows in batch.to_act())
    for game, seat, row in zip(games, seats, batch.observe(games, seats, mode).observation["standing"], strict=True):
        own, others = scores[game, seat], np.delete(scores[game], seat)
        assert row == pytest.approx(
            [own / 100, others.max(initial=0) / 100, (others > own).sum() / max(players - 1, 1)]
        )


@pytest.mark.parametrize(
    ("game", "menu", "spelling"),
    [
        ("unscrabbled", "grid status standing", "path"),
        ("one_percent", "board rack bag status standing", "pending rack_left"),
        ("lucky", "cards words status standing", "spelled"),
    ],
)
def test_an_observation_keeps_its_keys_in_order(game, menu, spelling):
    batch = GameBatch(game)
    batch.reset([0])
    assert " ".join(batch.observe(0, 0, "menu").observation) == f"{menu} menu"
    assert " ".join(batch.observe(0, 0, "spell").observation) == f"{menu} {spelling} choices"


@pytest.mark.parametrize("game", GAMES)
def test_a_batch_that_is_unpickled_from_read_only_memory_leaves_it_alone(game):
    batch, views = GameBatch(game), []
    batch.reset([0])
    pickled = pickle.dumps(batch, 5, buffer_callback=views.append)
    buffers = [bytes(view.raw()) for view in views]
    twin = pickle.loads(pickled, buffers=buffers)
    assert buffers and buffers == [bytes(view.raw()) for view in views]
    twin.step(0, 0, [0])
    assert buffers == [bytes(view.raw()) for view in views] and twin.counts.decisions[0, 0] == 1
