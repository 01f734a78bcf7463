"""A seeded slice of the soak, proof that its invariants can fail, and that batches and threads change no game."""

import random
from collections import Counter

import numpy as np
import pytest
from new_game import NEW_GAME, registered_if_asked_for  # noqa: F401 (an autouse fixture)
from soaking import soak
from support import GAMES, same, vector

from wordzoo.envs import GameBatch
from wordzoo.envs.compiled.threads import LIGHT_SLICE
from wordzoo.envs.core.modes import NumberedMode
from wordzoo.envs.core.rules import Rules
from wordzoo.envs.registry import find_game

pytestmark = pytest.mark.filterwarnings("ignore:Illegal action")


@pytest.mark.parametrize("game", [*GAMES, NEW_GAME])
def test_a_slice_of_the_soak(game):
    rng, steps = random.Random(game), 30 if game == NEW_GAME else 120
    counts = Counter()
    for seed in range(6):
        played = soak.Soak(game, soak.draw_options(game, rng), seed, seats=6)
        for mode in ("spell", "menu", "record", "text"):
            counts += played.play(steps, {mode: 1})
    assert all(counts[name] for name in ("games", "illegal", "menu", "spell", "record", "text"))


def lose_a_tile(arrays, _):
    arrays.states["bag"][:, 4] -= arrays.states["bag"][:, 4] > 0


def lose_a_card(arrays, _):
    arrays.states["stock"][:, 0] = 25


def stall(arrays, _):
    arrays.players["to_act"][0] = False


def pay_twice(_, earned):
    earned *= 2


def empty_the_mask(_, observed):
    observed.action_mask[0] = 0


def spoil_a_feature(_, observed):
    observed.observation["status"][:] = np.nan


def miscount(_, observed):
    observed.info.get("legal_moves", np.zeros(1))[:] += 1


def hide_illegal(_, illegal):
    illegal[:] = False


def swap_hands(arrays, _):
    arrays.players["hand"] = arrays.players["hand"][:, ::-1].copy()


def change_though_refused(mode, _):
    mode.arrays.players["paid"] += 1e-12


def never_settle(arrays, _):
    arrays.states["turn"] = 0


@pytest.mark.parametrize(
    ("game", "owner", "method", "fault", "invariant"),
    [
        ("one_percent", None, "step", lose_a_tile, "made or lost"),
        ("lucky", None, "step", lose_a_card, "made or lost"),
        ("unscrabbled_duel", None, "step", stall, "seat to act"),
        ("unscrabbled_duel", None, "step", never_settle, "every turn ends"),
        ("unscrabbled", GameBatch, "collect_rewards", pay_twice, "rewards add up"),
        ("unscrabbled", GameBatch, "observe", empty_the_mask, "never empty"),
        ("unscrabbled", GameBatch, "observe", spoil_a_feature, "finite"),
        ("unscrabbled", GameBatch, "observe", miscount, "counts the legal moves"),
        ("unscrabbled", GameBatch, "step", hide_illegal, "called illegal"),
        ("lucky", None, "resample", swap_hands, "keeps the seat's view"),
        ("unscrabbled", NumberedMode, "refusal", change_though_refused, "changes nothing"),
    ],
)
def test_a_planted_fault_is_caught(monkeypatch, game, owner, method, fault, invariant):
    owner = owner or find_game(game).rules
    sound = getattr(owner, method)

    def faulty(self, *arguments):
        result = sound(self, *arguments)
        fault(arguments[0] if isinstance(self, Rules) else self, result)
        return result

    monkeypatch.setattr(owner, method, faulty)
    if fault is never_settle:
        monkeypatch.setattr(soak, "MOST_ACTIONS_A_TURN", 5)
    played = soak.Soak(game, {"illegal": "raise" if fault is change_though_refused else "forfeit"}, 0, seats=8)
    with pytest.raises(soak.BrokenInvariantError, match=invariant):
        played.play(3000, {"menu": 1, "spell": 1})


def test_a_leak_is_caught_and_a_passing_peak_is_not():
    before = soak.memory()
    leaked = [object() for _ in range(2 * soak.MOST_GROWTH["Python objects"])]
    after = soak.memory()
    del leaked
    soak.check_memory([before] * 7 + [after])
    with pytest.raises(soak.BrokenInvariantError, match="Python objects rose"):
        soak.check_memory([before] * 6 + [after] * 2)


def slot_history(game, mode, opponents, size, slots):
    """All that some slots see, over several episodes. The first of them is dealt from the seed 1000."""
    options = {"players": 3, "seat": "rotate", "max_cycles": 2, "lexicon": "everyday", "illegal": "forfeit"}
    env = vector(game, size, actions=mode, opponents=opponents, **options)
    env.reset(seed=1000 - slots[0])
    seen = []
    for step in range(24 if mode == "spell" else 6):
        allowed = env.action_masks().cumsum(axis=1)
        actions = (allowed > (7 * step + 3) % allowed[:, -1:]).argmax(axis=1)
        if mode == "text":
            batch, seats = env._games.batch, env._games.seats
            actions = [next(iter(batch.legal_moves(slot, seats[slot])), "wait") for slot in range(size)]
        observation, *outcome, info = env.step(actions)
        columns = [observation] if mode == "text" else observation.values()
        seen.append([[column[slot] for slot in slots] for column in (*columns, *outcome, *info.values())])
    return seen


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("mode", "opponents", "size"),
    [
        ("menu", "greedy", 2 * LIGHT_SLICE),
        ("spell", ["random", "greedy"], 26),
        ("text", "random@35", 26),
        ("menu", ["search@effort=0.01", "club"], 18),
    ],
)
def test_a_game_is_the_same_in_any_slot_of_any_batch_on_any_threads(game, mode, opponents, size, monkeypatch):
    monkeypatch.setenv("WORDZOO_THREADS", "1")
    alone = slot_history(game, mode, opponents, 2, [0, 1])
    monkeypatch.setenv("WORDZOO_THREADS", "3")
    assert same(alone, slot_history(game, mode, opponents, size, [size - 10, size - 9]))
    assert not same(*([[column[slot] for column in step] for step in alone] for slot in (0, 1)))
