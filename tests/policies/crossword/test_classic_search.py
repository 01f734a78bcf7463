"""The classic game's search, and its endgame beside a brute force."""

import functools
import random
from collections import Counter

import numpy as np
import pytest
from oracles.classic import EMPTY, endgame
from searching import SEED

from wordzoo import evaluation, policies
from wordzoo.envs import GameBatch, InputError, Lexicon, crossword
from wordzoo.envs.crossword.board.options import TILE_SET
from wordzoo.envs.crossword.classic import worlds_of
from wordzoo.envs.seats import Seats, play_policies
from wordzoo.policies.crossword.classic.search import solve_endgame


@functools.cache
def sparse_words():
    """Few enough that every line of a small endgame can be tried, and that seats are often stuck."""
    return Lexicon.from_words([word for word in Lexicon.load("everyday") if len(word) < 6][::3])


def played_until(bag_size, seed, **options):
    batch = GameBatch("classic", **options)
    batch.reset([seed])
    while (view := batch.view(0, batch.view(0, 0)["mover"]))["bag_size"] > bag_size and not view["over"]:
        batch.step(0, view["seat"], [0])
    return view


def words_of(board, rack):
    moves = crossword.legal_moves(board, rack, sparse_words())
    return dict(zip(moves, moves.scores.tolist(), strict=True))


@pytest.mark.parametrize("seed", range(24))
def test_the_endgame_is_solved_as_by_brute_force(seed):
    rng, board = random.Random(seed), played_until(70, seed, lexicon=sparse_words())["board"]
    own, other = ("".join(rng.choices("AEIOSTNRDQZV", k=size)) for size in rng.choice([(3, 2), (2, 3), (3, 3), (4, 1)]))
    limit = rng.choice([1, 2, 3, 6])
    idle, on_board = rng.randrange(limit), ("?" if tile.islower() else tile for tile in "".join(board) if tile != ".")
    tiles = dict.fromkeys(TILE_SET, 0) | Counter([*on_board, *own, *other])
    options = {"tiles": tiles, "lexicon": sparse_words(), "max_idle_turns": limit}
    view = {"board": board, "rack": own, "idle_turns": idle}
    wanted, batch = endgame(board, own, other, words_of, idle, limit), GameBatch.from_view("classic", view, **options)
    (move, *_), value = solve_endgame(worlds_of(batch), 0, 10**9)
    assert value == wanted[batch.write_move(0, 0, move)] == max(wanted.values())
    assert wanted[policies.load("search", "classic", **options).move(view)] == value
    explained = policies.load("search", "classic", **options).explain(view, top=4, also=["pass"])
    assert [(each["final_lead"], each["exact"]) for each in explained] == [
        (wanted[each["move"]], True) for each in explained
    ]


def test_the_move_does_not_depend_on_the_threads(monkeypatch):
    views, moves = [played_until(bag_size, SEED) for bag_size in (60, 5, 0)], []
    for threads in ("1", "3"):
        monkeypatch.setenv("WORDZOO_THREADS", threads)
        moves.append(list(map(policies.load("search", "classic", effort=0.3).move, views)))
    assert moves[0] == moves[1]


def test_it_keeps_to_its_vocabulary():
    lexicon, bot = Lexicon.load("standard"), policies.load("search@10@effort=0.1", "classic")
    moves = [bot.move(played_until(bag_size, SEED)) for bag_size in (80, 60, 40, 20, 0)]
    words = [move.split()[1].upper() for move in moves if not move.startswith(("exchange", "pass"))]
    assert all(len(word) == 2 or lexicon.tier(word) == 10 for word in words) and max(map(len, words)) > 2


def test_it_plays_for_the_win_and_not_for_the_margin():
    """The score changes no move's points, so a search that played for the margin would ignore it."""
    views, changed = [played_until(25, seed) for seed in range(SEED, SEED + 12)], 0
    for view in views:
        ahead, behind = (view | {"scores": scores} for scores in ([360, 300], [300, 360]))
        changed += len({policies.load("search", "classic", effort=0.3).move(each) for each in (ahead, behind)}) - 1
    assert changed


@pytest.mark.parametrize("name", ["trained", "search@effort=0.2"])
def test_it_ends_the_game_by_an_idle_turn_only_to_win(name):
    bot, view = (
        policies.load(name, "classic"),
        {"board": [*EMPTY[:7], ".......CAT.....", *EMPTY[8:]], "rack": "IIUUVVW"},
    )
    assert bot.move(view | {"scores": [0, 60]}).startswith("exchange")
    assert bot.move(view | {"scores": [0, 60], "idle_turns": 5}).split()[0] not in ("exchange", "pass")
    assert bot.move(view | {"scores": [70, 10], "idle_turns": 5}) == "pass"


def test_it_passes_for_a_win_that_is_only_likely():
    """Its lead is less than its own rack costs it, but the other seat's rack nearly always costs more."""
    view = {"board": EMPTY, "rack": "AIIIOUU", "scores": [6, 0], "idle_turns": 5}
    assert policies.load("search@effort=0.3", "classic").move(view) == "pass"


def test_only_an_appraiser_can_guide_it():
    with pytest.raises(InputError, match="must be an Appraiser's checkpoint"):
        policies.load("search@guide=greedy", "classic")


@pytest.mark.slow
def test_it_gains_on_trained_in_the_endgame():
    trained, batch = policies.load("trained", "classic"), GameBatch("classic", 300)
    batch.reset(range(SEED, SEED + 300))
    while len(games := np.flatnonzero((worlds_of(batch).games["bag_size"] > 0) & ~batch.terminated)):
        seats = batch.acting[games].argmax(axis=1)
        batch.step(games, seats, trained.act(Seats(batch, games, seats, trained)), "record")
    margins = []
    for bot in (policies.load("search", "classic", effort=0.5), trained):
        play_policies(played := batch.clone(), [bot, trained], np.tile([0, 1], (300, 1)))
        margins.append(played.total_rewards("margin")[:, 0])
    gains = margins[0] - margins[1]
    assert gains.mean() > 3 * gains.std() / len(gains) ** 0.5


@pytest.mark.slow
def test_without_its_network_it_still_beats_greedy():
    summary, _ = evaluation.evaluate("classic", "search@effort=0.01", "greedy", 300, SEED, bonus=40)
    assert summary["intervals"]["margin"][0] > 0
