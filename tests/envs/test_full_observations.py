"""`observe="full"`: each row says which move it is and what it leaves, and nothing that a seat can see is left out.

`test_every_game.py` checks that it leaks nothing.
"""

import json

import numpy as np
import pytest
from new_game import NEW_GAME, registered_if_asked_for  # noqa: F401 (an autouse fixture)
from support import GAMES, aec, at, play_out, positions, same, seat, spelled_moves, vector

from wordzoo.envs import GameBatch, InputError

every_game = pytest.mark.parametrize("game", [*GAMES, NEW_GAME])


def letters(codes):
    return "".join(chr(64 + code) for code in np.ravel(codes) if code)


def offers(game, seeds=2, most=14, every=1, **options):
    """Yield the env, the agent, its observation, and each slot with its move."""
    env = aec(game, observe="full", **options)
    for seed in range(seeds):
        for agent in positions(env, seed, most):
            seen = env.observe(agent)
            slots = np.flatnonzero(seen["action_mask"])[::every]
            yield env, agent, seen["observation"], {slot: env.action_to_move(agent, slot) for slot in slots}


def after(env, slot):
    twin = env.clone()
    twin.step(slot)
    return twin


@every_game
@pytest.mark.parametrize("actions", ["menu", "spell"])
def test_it_adds_to_the_basic_observation_and_changes_none_of_it(game, actions):
    basic, full = (aec(game, players=2, actions=actions, observe=observe) for observe in ("basic", "full"))
    for agent, _ in zip(positions(basic, 3, 12), positions(full, 3, 12), strict=True):
        less, more = (env.observe(agent)["observation"] for env in (basic, full))
        assert same(less, {key: more[key] for key in less}) and len(more) > len(less)


@every_game
def test_a_row_names_its_word_and_differs_from_the_others_even_without_its_features(game):
    for env, _, seen, moves in offers(game):
        arrays = [array for key, array in seen.items() if key.startswith("menu_")]
        kinds = seen["menu"][:, :5] if game.startswith("lucky") else seen["menu"][:, :0]
        rows = {b"".join(array[slot].tobytes() for array in (*arrays, kinds)) for slot in moves}
        assert len(rows) == len(set(moves.values()))
        for slot, move in moves.items():
            word, spelled = seen["menu_words"][slot], letters(seen["menu_letters"][slot])
            assert spelled == (env.options.lexicon[word] if word >= 0 else "")
            assert spelled in move.upper().replace("(", "").replace(")", "").split() or word < 0
        assert (seen["menu_words"][len(moves) :] == -1).all()
        assert not any(array[len(moves) :].any() for array in arrays if array is not seen["menu_words"])


@pytest.mark.parametrize("size", [5, 8])
def test_unscrabbled_shows_the_tiles_and_the_grid_that_is_left(size):
    for env, agent, seen, moves in offers("unscrabbled", most=4, every=5, size=size):
        for slot, move in moves.items():
            cells = {f"{'abcdefgh'[column]}{row + 1}" for row, column in np.argwhere(seen["menu_tiles"][slot])}
            assert cells == set(move.split()[1:])
            left, real = seen["menu_grids"][slot], np.array([list(row) for row in after(env, slot).view(agent)["grid"]])
            assert letters(left) == "".join(real[left > 0]) and (left == 0).sum() == len(cells)
            assert (np.diff((left > 0).astype(int), axis=0) >= 0).all()


def test_a_crossword_move_shows_its_tiles_their_squares_and_the_leave():
    blanks = 0
    for env, agent, seen, moves in offers("one_percent", most=8, every=9, players=1, tiles={"?": 3}):
        before = env.view(agent)
        for slot in moves:
            board = "".join(after(env, slot).view(agent)["board"])
            placed = {square + 1: tile for square, tile in enumerate(board) if tile != "".join(before["board"])[square]}
            tiles = [chr(64 + code if code <= 26 else 70 + code) for code in seen["menu_tiles"][slot] if code]
            assert dict(zip(filter(None, seen["menu_squares"][slot]), tiles, strict=True)) == placed
            leave = "".join(
                kind * count for kind, count in zip(env.features["rack"], seen["menu_leaves"][slot], strict=True)
            )
            assert sorted(leave + "".join("?" if tile.islower() else tile for tile in tiles)) == sorted(before["rack"])
            blanks += any(map(str.islower, tiles))
    assert blanks


def test_a_lucky_move_shows_its_cards_and_the_hand_that_is_left():
    kinds = set()
    for env, agent, seen, moves in offers("lucky_long", seeds=3, most=40, every=3):
        view = env.view(agent)
        assert letters(seen["pile"]) == view["pile"][::-1]
        assert letters(np.repeat(np.arange(1, 27), seen["known"].astype(int))) == view["known"][view["seat"]]
        for slot, move in moves.items():
            kind, *words = move.split()
            kinds.add(kind)
            hand = view["hand"] if kind == "draw" else after(env, slot).view(agent)["hand"]
            assert letters(np.repeat(np.arange(1, 27), seen["menu_leaves"][slot])) == hand
            cards = "".join(
                chr(64 + code) if code <= 26 else chr(70 + code) for code in seen["menu_cards"][slot] if code
            )
            assert cards == ("" if kind in ("draw", "discard") else words[-1].replace("(QU)", "Q{"))
            target = seen["menu_targets"][slot]
            assert view["words"][view["seat"]][target - 1] == words[0] if kind == "extend" else target == 0
    assert kinds == {"draw", "take", "lay", "extend", "discard"}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("actions", ["menu", "spell"])
def test_different_views_give_different_observations(game, actions):
    """Change one key of a view at a time to what it was at another moment. Where that is possible, it must show."""
    env = aec(game, players=3, actions=actions, observe="full", vocabulary=[80, 50, 35])
    views = [env.view(each) for _ in positions(env, 1, most=24) for each in env.agents]
    shown = set()
    for view, other in zip(views[::2], views[9::2], strict=False):
        env.reset(seed=0, options={"view": view})
        seen = env.observe(env.possible_agents[view["seat"]])
        for key in [key for key in view if view[key] != other[key] and key != "seat"]:
            try:
                env.reset(seed=0, options={"view": view | {key: other[key]}})
            except InputError:
                continue
            agent = env.possible_agents[view["seat"]]
            if env.view(agent) != view:
                assert not same(env.observe(agent), seen), key
                shown.add(key)
    assert len(shown) >= 2


def test_two_lists_that_look_alike_in_the_basic_observation_differ():
    start = aec("dream_original")
    start.reset(seed=0)
    view, moves = start.view("player_0"), start.legal_moves("player_0")
    pair = moves[0], next(move for move in moves[40:] if move.split()[1] != moves[0].split()[1])
    env = at("dream_original", view | {"chosen": pair}, actions="menu", observe="full")
    seen = env.observe("player_0")["observation"]
    assert [letters(codes) for codes in seen["chosen_letters"][:3]] == [*(move.split()[1].upper() for move in pair), ""]
    assert seen["chosen_points"][0] > seen["chosen_points"][1] > seen["chosen_points"][2] == 0


@every_game
def test_spelling_shows_the_steps_so_far_and_each_action_s_letter(game):
    env = aec(game, actions="spell", observe="full")
    agent = next(
        agent
        for agent in positions(env, 0)
        if any(len(move) > 9 or game == NEW_GAME for move in env.legal_moves(agent))
    )
    move = env.legal_moves(agent)[0]
    *steps, _ = env.move_to_actions(agent, move)
    added = []
    for step in steps:
        added.append(env.observe(agent)["observation"]["choice_letters"][step])
        env.step(step)
    seen = env.observe(agent)["observation"]
    assert (seen["steps"][: len(steps)] - 1).tolist() == steps and not seen["steps"][len(steps) :].any()
    assert letters(seen["step_letters"]) == letters(added)
    assert len(letters(added)) > 1 and set(letters(added)) <= set(move.upper())


@every_game
def test_full_text_ends_with_the_view(game):
    env = aec(game, actions="text", observe="full")
    env.reset(seed=0)
    assert json.loads(env.observe("player_0")["observation"].rpartition("View: ")[2]) == env.view("player_0")


def test_at_a_large_table_a_seat_sees_itself_and_the_leaders():
    start, scores = GameBatch("one_percent", players=12), [5, 90, 20, 80, 10, 70, 60, 0, 50, 40, 30, 100]
    start.reset([0])
    batch = GameBatch.from_view("one_percent", start.view(0, 0) | {"scores": scores}, observe="full")
    shown = batch.observe([0, 0], [0, 3]).observation["seats"][:, :, 1] * 100
    assert shown.round().tolist() == [[5, 100, 90, 80, 70, 60, 50, 40], [80, 100, 90, 70, 60, 50, 40, 30]]


@pytest.mark.parametrize("actions", ["menu", "spell"])
def test_single_seat_envs_turn_actions_into_moves(actions):
    envs, one, all_seats = (
        vector("lucky", 3, actions=actions),
        seat("lucky", actions=actions),
        aec("lucky", actions=actions),
    )
    with pytest.raises(InputError, match="reset"):
        one.action_to_move(0)
    envs.reset(seed=5), one.reset(seed=7), all_seats.reset(seed=7)
    for action in np.flatnonzero(one.action_masks()):
        assert (
            envs.action_to_move(2, action) == one.action_to_move(action) == all_seats.action_to_move("player_0", action)
        )
    with pytest.raises(InputError, match="from 0 to 2, not 3"):
        envs.action_to_move(3, 0)


@pytest.mark.parametrize("game", ["unscrabbled", "one_percent"])
def test_choice_ways_counts_the_ways_to_finish_a_move(game):
    env = aec(game, actions="spell", observe="full", vocabulary=10, **({"size": 5} if game == "unscrabbled" else {}))
    for agent in positions(env, 2, most=9):
        seen = env.observe(agent)
        ways = seen["observation"]["choice_ways"]
        assert np.array_equal(ways > 0, seen["action_mask"]) and ways.sum() == len(spelled_moves(env, agent))


def test_log_points_add_up_to_the_log_of_the_score():
    env = aec("lucky", reward="log_points")
    for seed in range(4):
        env.reset(seed=seed)
        rewards, scores = play_out(env, seed), env.view("player_0")["scores"]
        totals = [sum(reward for name, reward in rewards if name == agent) for agent in env.possible_agents]
        assert totals == pytest.approx(np.sign(scores) * np.log1p(np.abs(scores)))
