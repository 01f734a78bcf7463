"""No byte of a resampled world depends on what its seat cannot see."""

import itertools
import pickle

import numpy as np
import pytest
from new_game import NEW_GAME, registered_if_asked_for  # noqa: F401 (an autouse fixture)
from support import GAMES, KINDS, SIMULTANEOUS, aec, pick, positions

from wordzoo.envs import GameBatch

VIEWER = 2
SMALL = {"players": 3, "lexicon": "everyday"}


def world_bytes(batch, seat=VIEWER):
    """The raw memory of a world's arrays, and then all else that it holds."""
    world = batch.resample(0, seat, [99])
    fields = world.arrays._asdict() if isinstance(world.arrays, tuple) else vars(world.arrays)
    arrays = [(each.shape, each.tobytes()) for each in fields.values() if isinstance(each, np.ndarray)]
    return arrays, pickle.dumps({name: value for name, value in vars(world).items() if name not in ("arrays", "parts")})


def act(batch, seat, mode, rng, most=10**9):
    """Take random actions for a seat, until it has no decision to make or the turn has ended."""
    turn = batch.turns[0]
    for _ in range(most):
        if batch.acting[0, seat] and batch.turns[0] == turn:
            batch.step(0, seat, [pick(batch.observe(0, seat, mode).action_mask[0], rng)], mode)
        else:
            return


def after_a_turn(game, **options):
    batch, rng = GameBatch(game, **SMALL, **options), np.random.default_rng(0)
    batch.reset([4])
    for seat in range(batch.players):
        if not batch.turns[0]:
            act(batch, seat, "menu", rng)
    return batch


@pytest.mark.parametrize("game", SIMULTANEOUS)
@pytest.mark.parametrize("mode", ["menu", "spell"])
def test_the_other_seats_choices_of_this_turn_are_gone(game, mode):
    start = after_a_turn(game)
    for seed in range(3):
        batch, rng = start.clone(), np.random.default_rng(seed)
        act(batch, 0, mode, rng), act(batch, 1, mode, rng, most=1)
        assert batch.view(0, 0)["chosen"] and world_bytes(batch) == world_bytes(start)


@pytest.mark.parametrize("game", SIMULTANEOUS)
def test_a_secret_forfeit_is_gone(game):
    start = after_a_turn(game)
    batch = start.clone()
    with pytest.warns(UserWarning, match="Illegal"):
        batch.step(0, 0, ["nonsense"], "text")
    assert world_bytes(batch) == world_bytes(start)


@pytest.mark.parametrize("game", [game for game in [*GAMES, NEW_GAME] if game not in SIMULTANEOUS])
def test_another_seats_unfinished_move_is_gone(game):
    batch = after_a_turn(game)
    while not batch.view(0, 1)["spelled"]:
        start = batch.clone()
        batch.step(0, 1, [batch.observe(0, 1, "spell").action_mask[0].argmax()], "spell")
        assert batch.acting[0, 1]
    assert world_bytes(batch) == world_bytes(start)


def test_the_length_of_another_seats_list_is_gone_and_the_viewers_own_list_stays():
    start = after_a_turn("dream_original", words_per_turn=None, min_letters=2)
    batch = start.clone()
    for _ in range(12):
        batch.step(0, 0, [0])
    assert len(batch.view(0, 0)["chosen"]) == 12 and world_bytes(batch) == world_bytes(start)
    own = batch.resample(0, 0, [1])
    own.step(0, 0, [0]), batch.step(0, 0, [0])
    assert own.view(0, 0) == batch.view(0, 0)


@pytest.mark.parametrize("max_cycles", [None, 1])
def test_moves_that_are_never_revealed_are_gone_after_their_turn(max_cycles):
    start = GameBatch("unscrabbled", max_cycles=max_cycles, **SMALL)
    start.reset([4])
    by_outcome = {}
    for move in start.legal_moves(0, 0):
        by_outcome.setdefault(move.split()[0], []).append(move)
    worlds = []
    for move in max(by_outcome.values(), key=len)[:2]:  # one word on two paths scores the same
        batch = start.clone()
        batch.step([0, 0, 0], [0, 1, 2], [move, *[start.legal_moves(0, 0).notation(0)] * 2], "text")
        worlds.append((batch.view(0, 0)["grid"], world_bytes(batch)))
    assert worlds[0][0] != worlds[1][0] and worlds[0][1] == worlds[1][1]


@pytest.mark.parametrize("game", [game for game in GAMES if "deck" in GameBatch(game).parts.rules.deal_options])
def test_the_order_of_the_deck_is_gone(game):
    batch, worlds, hands = GameBatch(game, **SMALL), [], set()
    cards, size = batch.options.cards, batch.options.hand_size
    deck = np.random.default_rng(0).permutation([card for card in cards for _ in range(cards[card])])
    unseen = np.r_[: VIEWER * size, (VIEWER + 1) * size + 1 : len(deck)]
    for seed in range(2):
        deck[unseen] = np.random.default_rng(seed).permutation(deck[unseen])
        batch.reset([seed], deck="".join(deck))
        batch.step(0, 0, ["draw"], "text")
        worlds.append(world_bytes(batch)), hands.add(batch.view(0, 0)["hand"])
    assert len(hands) == 2 and worlds[0] == worlds[1]


@pytest.mark.parametrize("game", [*GAMES, NEW_GAME])
def test_all_worlds_of_one_position_give_the_same_worlds(game):
    env = aec(game, **SMALL)
    for _ in itertools.islice(positions(env, 1), 0, 40, 4):
        for seat in range(3):
            assert world_bytes(env._batch.resample(0, seat, [1]), seat) == world_bytes(env._batch, seat)


@pytest.mark.parametrize("game", [game for game in SIMULTANEOUS if KINDS[game].others_moves_seen == "never"])
def test_the_infos_of_a_finished_world_hold_no_other_seats_forfeit(game):
    env = aec(game, actions="text", illegal="forfeit", max_cycles=1, players=2)
    env.reset(seed=0)
    with pytest.warns(UserWarning, match="Illegal"):
        env.step("nonsense"), env.step("nonsense")
    assert env.resample("player_1", 0).infos == {
        "player_0": {"illegal_action": False},
        "player_1": {"illegal_action": True},
    }
