"""The tree search, and the policies and records that can guide a search."""

import shutil

import numpy as np
import pytest
from new_game import NEW_GAME, registered_if_asked_for  # noqa: F401 (an autouse fixture)
from searching import SEED
from support import GAMES, ROOT, aec, positions

from wordzoo import evaluation, policies
from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.seats import Seats
from wordzoo.policies.policy import Advice
from wordzoo.policies.search.guides import on_menu
from wordzoo.policies.search.nodes import Node, back_up


def last_slot(observation, mask):
    return np.flatnonzero(mask)[-1]


def window(game, policy, games=6, **options):
    batch = GameBatch(game, games, **options)
    batch.reset(range(SEED, SEED + games))
    return Seats(batch, np.arange(games), np.zeros(games, np.int64), policy)


@pytest.mark.parametrize("game", [*GAMES, NEW_GAME])
def test_it_plays_every_game_and_does_not_depend_on_what_is_hidden(game, monkeypatch):
    monkeypatch.setattr(Seats, "_draws", lambda seats: np.ones(len(seats), np.int64))  # the same luck in both games
    env, tree = aec(game, players=2, max_cycles=2), policies.load("tree@effort=0.06", game)
    for agent in positions(env, SEED, most=2):
        seat = np.array([env.possible_agents.index(agent)])
        true, other = env._batch.clone(), env._batch.resample([0], seat, [7])
        windows = [Seats(batch, np.array([0]), seat, tree) for batch in (true, other)]
        assert np.array_equal(tree.leanings(windows[0]), tree.leanings(windows[1]))
        assert windows[0].is_legal(0, windows[0].write_move(0, windows[0].moves_of(tree)[0]))


@pytest.mark.slow
def test_it_beats_the_network_that_guides_it():
    results = evaluation.compare("unscrabbled", "tree@effort=0.5", "trained", games=64, seed=SEED, max_words=12)
    assert results["intervals"]["mean"][0] > 0


class Valuing(policies.Policy):
    """It likes all moves alike, and values only the turns that it has left."""

    def __init__(self, worth_of_a_turn):
        self.worth_of_a_turn = worth_of_a_turn

    def act(self, seats):
        return seats.observed.action_mask.argmax(axis=1)

    def leanings(self, seats):
        return seats.observed.action_mask / seats.observed.action_mask.sum(axis=1, keepdims=True)

    def values(self, seats):
        return self.worth_of_a_turn * 10 * seats.observed.observation["status"][:, 0]


@pytest.mark.parametrize(("worth", "keeps_its_turns"), [(1e6, True), (-1e6, False)])
def test_it_follows_its_guides_values(worth, keeps_its_turns):
    tree = policies.load("tree", "unscrabbled", guide=Valuing(worth), effort=0.5)
    seats = window("unscrabbled", tree, menu_size=8)
    assert ((seats.moves_of(tree)["length"] >= 5) == keeps_its_turns).all()


def test_a_guide_without_values_is_rolled_out():
    results = evaluation.compare(
        "unscrabbled",
        policies.load("tree@effort=0.25", "unscrabbled", guide=last_slot),
        last_slot,
        games=6,
        max_words=3,
    )
    assert results["intervals"]["mean"][0] > 0


def test_a_return_is_discounted_on_its_way_up():
    root, child, leaf = Node(0, np.zeros(2), 0), Node(1, np.zeros(2), 5, reward=10), Node(2, np.zeros(2), 8, reward=4)
    back_up([(root, 1), (child, 0)], leaf, 0.5)
    assert (child.totals.tolist(), root.totals.tolist(), root.visits.tolist()) == ([8, 0], [0, 14], [0, 1])


@pytest.mark.parametrize("game", ["unscrabbled", "one_percent", "lucky"])
def test_advice_counts_only_for_the_very_same_move(game):
    seats = window(game, policies.load(last_slot, game), menu_size=32)
    menu, mask = seats.menu_moves(), seats.observed.action_mask
    found = []
    for draw in range(12):
        texts = [list(seats.legal_moves(row).best_first()) for row in range(len(seats))]
        texts = [moves[draw**2 % len(moves)] for moves in texts]
        moves = np.array([seats._batch.read_move(row, 0, text) for row, text in enumerate(texts)])
        chances = on_menu(Advice(moves[:, None], np.ones((len(seats), 1))), seats, menu, mask)
        for row, text in enumerate(texts):
            offered = [seats.write_move(row, move) for move in menu[row, mask[row] != 0]]
            assert [offered[slot] for slot in np.flatnonzero(chances[row])] == [text] * (text in offered)
            found.append(text in offered)
    assert True in found and (False in found or game == "lucky")


@pytest.mark.parametrize("guide", ["greedy", "patient", "casual", last_slot, "tree@effort=0.02"])
@pytest.mark.parametrize("name", ["search", "tree"])
def test_any_policy_can_guide(name, guide):
    bot = policies.load(name, "lucky", guide=guide, effort=0.02)
    summary, _ = evaluation.evaluate("lucky", bot, games=1, max_cycles=2, illegal="raise")
    assert summary["games"] == 1


def test_game_records_play_and_guide_as_their_players_did(tmp_path):
    def deepest(observation, mask):
        return np.where(mask, observation["menu"][:, 7] + observation["menu"][:, 6] / 100, -1).argmax()

    path = tmp_path / "games.jsonl"
    evaluation.evaluate("unscrabbled", deepest, games=30, records=path)
    recorded, imitation = policies.load(deepest, "unscrabbled"), policies.load(path, "unscrabbled")
    seats = window("unscrabbled", imitation, games=40)
    depths = seats.observed.observation["menu"][np.arange(40), :, 7]
    assert np.mean(depths[np.arange(40), imitation.act(seats)] == depths[np.arange(40), recorded.act(seats)]) > 0.9
    tree = policies.load(f"tree@effort=0.02@guide={path}", "unscrabbled")
    assert depths[np.arange(40), tree.act(seats)].mean() > depths.mean() + 0.2
    with pytest.raises(InputError, match="holds no moves of wordzoo/lucky-v0"):
        policies.load(path, "lucky")


def test_an_evaluation_does_not_resume_with_another_guide(tmp_path):
    guide = shutil.copytree(ROOT / "checkpoints" / "unscrabbled", tmp_path / "guide")
    arguments = {"policy": f"tree@effort=0.02@guide={guide}", "games": 1, "max_cycles": 1, "out": tmp_path / "out"}
    evaluation.evaluate("unscrabbled", **arguments)
    shutil.copytree(ROOT / "tests" / "recorded" / "checkpoint-format-1", guide, dirs_exist_ok=True)
    with pytest.raises(InputError, match="had guide's weights"):
        evaluation.evaluate("unscrabbled", **arguments, resume=True)
