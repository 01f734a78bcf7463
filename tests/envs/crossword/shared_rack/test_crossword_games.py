"""The turns, shares and endings of DreamOriginal and 1% Scrabble."""

from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from oracles import crossword as oracle
from support import aec, at, is_over, parallel, positions, same

from wordzoo import evaluation
from wordzoo.envs import GameBatch, IllegalMoveError, InputError, crossword
from wordzoo.envs.core.records import PLAYS, Plan
from wordzoo.envs.core.rewards import win_shares
from wordzoo.envs.crossword.board.options import TILE_SET

EMPTY = ["." * 15] * 15
OPENING = {"board": EMPTY, "rack": "EHOSTUZ"}
both_games = pytest.mark.parametrize("game", ["dream_original", "one_percent"])


def settle(game, lists, copies=1, batch=None):
    """Play one turn in which each seat lists (move, given score). The boards after it show what was placed."""
    if batch is None:
        batch = GameBatch(game, copies, players=len(lists))
    arrays, games = batch.arrays, np.arange(len(batch))
    scores, residues = arrays.players["score"].copy(), arrays.players["score_residue"].copy()
    batch.restore(games, {"board": EMPTY, "rack": "AEGHMOS"}, games)
    arrays.players["score"], arrays.players["score_residue"] = scores, residues
    batch.observe(games, np.zeros_like(games))  # this lists the turn's moves while the rack has seven tiles
    arrays.states["rack"][:, [19, 20, 25]] = 1  # T, U and Z too, so that all the cases' words can be read
    moves = [[batch.read_move(0, 0, text) for text, _ in listed] for listed in lists]
    for seat, listed in enumerate(lists):
        for place in range(len(listed) + (game == "dream_original" or not listed)):
            records = np.zeros(len(games), batch.parts.rules.move_record)
            if place < len(listed):
                records[:], records["score"] = moves[seat][place], listed[place][1]
            seats, outcomes = np.full(len(games), seat), np.full(len(games), PLAYS, np.int8)
            batch.commit(Plan(games, seats, np.zeros_like(games), records, outcomes))
    return batch


def placed(batch):
    return Counter(tuple(batch.view(game, 0)["board"]) for game in range(len(batch)))


def test_dream_original_groups_by_word_and_score():
    lists = [[("8H HOUSE", 24)], [("8G HOUSE", 24)], [("8F HOUSE", 16)], [("8H SHOUT", 24)]]
    batch = settle("dream_original", lists, copies=900)
    assert batch.scores[0].tolist() == [12, 12, 16, 24]
    counts = placed(batch)
    assert set(counts) == {tuple(oracle.play(EMPTY, move)) for move in ("8H HOUSE", "8G HOUSE", "8H SHOUT")}
    assert list(counts.values()) == pytest.approx([300] * 3, abs=45)


def test_with_two_players_the_split_cancels():
    lists = [[("8H MAZE", 30), ("8H GAZE", 28)], [("8H MAZE", 30), ("8H GAME", 14)]]
    assert settle("dream_original", lists).scores.tolist() == [[43, 29]]


def test_a_tie_in_one_percent():
    lists = [[("8H MAZE", 32)], [("8H MAZE", 32)], [("8H GAZE", 32)], [("8H GAME", 31)]]
    batch = settle("one_percent", lists, copies=600)
    assert batch.scores[0].tolist() == [32 / 3, 32 / 3, 32 / 3, 0]
    assert list(placed(batch).values()) == pytest.approx([300] * 2, abs=40)


def test_passes_in_one_percent():
    assert settle("one_percent", [[("8H AT", 2)], [], [], []]).scores.tolist() == [[2, 0, 0, 0]]
    idle = settle("one_percent", [[], [], [], []])
    assert not idle.scores.any() and idle.view(0, 0)["idle_turns"] == 1


def test_float_error_never_decides_a_tie():
    """Seat 0 gets sevenths and thirds that add up to the whole number that seat 7 gets at once."""
    turns = [(10, 7), (14, 3), (18, 7), (10, 3)]
    total = sum(Fraction(*turn) for turn in turns)
    assert total == 12 != np.cumsum([points / ways for points, ways in turns])[-1]
    batch = settle("one_percent", [[]] * 7 + [[("8H AT", 12)]])
    for points, ways in turns:
        settle("one_percent", [[("8H AT", points)]] * ways + [[]] * (8 - ways), batch=batch)
    assert win_shares(batch.scores)[0].tolist() == [0.25, 0.25, 0.25, 0, 0, 0, 0, 0.25]


def test_a_blank_does_not_make_a_word_different():
    env = at("dream_original", {"board": EMPTY, "rack": "EHOSU?"})
    env.step("8H HOUSE")
    with pytest.raises(IllegalMoveError, match="HOUSE is already on the list"):
        env.step("H8 hOUSE")
    assert not any(move.upper().endswith(" HOUSE") for move in env.legal_moves("player_0"))


def test_a_listed_word_needs_its_letters_or_its_points():
    legal = at("dream_original", OPENING).legal_moves("player_0")
    assert {"8H HOSE", "8H ZOS"} <= set(legal) and "8H HOT" not in legal
    with pytest.raises(IllegalMoveError, match="HOT for 12 has neither 4 letters nor 20 points"):
        at("dream_original", OPENING).step("8H HOT")


def test_a_turn_on_which_no_word_reaches_the_minimum():
    env = at("dream_original", {"board": EMPTY, "rack": "AAIIIOO"}, actions="menu", players=1)
    assert len(crossword.legal_moves(EMPTY, "AAIIIOO")) > 0
    assert env.legal_moves("player_0") == ["pass"] == [env.action_to_move("player_0", 0)]
    env.step(0)
    view = env.view("player_0")
    assert (view["board"], view["idle_turns"], len(view["bag"])) == (EMPTY, 1, 93) and view["rack"] != "AAIIIOO"


@pytest.mark.parametrize(("limit", "listed"), [(3, 3), (None, 25)])
def test_a_list_closes_when_it_is_full(limit, listed):
    env = at("dream_original", OPENING, actions="menu", words_per_turn=limit)
    for _ in range(listed):
        assert env.agent_selection == "player_0"
        env.step(0)
    view = env.view("player_0")
    assert len(view["chosen"]) == listed and view["to_act"] == (limit is None)
    assert at("dream_original", view, words_per_turn=limit).view("player_0") == view


@pytest.mark.filterwarnings("ignore:Illegal action")
def test_a_forfeit_is_a_pass_and_listed_words_stand():
    env = at("dream_original", OPENING, players=1, illegal="forfeit")
    env.step("8H HOUSE")
    env.step("8H HOUSEZ")
    assert env.view("player_0")["scores"] == [crossword.score_move(EMPTY, "8H HOUSE")]


def test_nothing_survives_a_refused_seven_tile_move():
    env, fresh = (at("one_percent", OPENING, players=1) for _ in range(2))
    with pytest.raises(IllegalMoveError):
        env.step("8H ZHOUSET")
    for game in (env, fresh):
        game.step("8H HOT")
    assert env.view("player_0") == fresh.view("player_0") and env.rewards["player_0"] == 12


def test_scoring_options():
    env = at("one_percent", {"board": EMPTY, "rack": "AEINRST"}, players=1, bonus=7, letter_values={"R": 11},
             premiums=EMPTY)  # fmt: skip
    env.step("8H RETAINS")
    assert env.rewards["player_0"] == 17 + 7


@both_games
@pytest.mark.parametrize("rack", ["refill", "fresh"])
def test_tiles_are_accounted_for_and_the_game_ends_below_seven_in_the_bag(game, rack):
    env = aec(game, players=2, rack=rack)
    before = None
    for agent in positions(env, 3):
        view = env.view(agent)
        on_board = Counter("?" if tile.islower() else tile for row in view["board"] for tile in row if tile != ".")
        assert on_board + Counter(view["rack"] + view["bag"]) == Counter(TILE_SET) and len(view["rack"]) == 7
        if before and before[1] != on_board:
            left = Counter(before[0]) - (on_board - before[1])
            assert rack == "fresh" or not left - Counter(view["rack"])
        before = view["rack"], on_board
    view = env.view("player_0")
    assert view["over"] and len(view["bag"]) < 7 and (view["rack"] == "") >= (rack == "fresh")


@both_games
def test_idle_turns_in_a_row_end_the_game(game):
    env = aec(game, players=1, actions="text", max_idle_turns=2, lexicon="everyday")
    env.reset(seed=1)
    env.step("pass")
    env.step(env.legal_moves("player_0")[0])
    while not is_over(env):
        env.step("pass")
    assert env.view("player_0")["turn"] == 4


def test_dream_originals_menu_has_one_row_for_each_word_and_score():
    env = at("dream_original", {"board": oracle.play(EMPTY, "8H ZAP"), "rack": "AEINRST"}, actions="menu")
    moves = env._batch.legal_moves(0, 0)
    items = {move: (move.split()[-1].upper(), score) for move, score in zip(moves, moves.scores.tolist(), strict=True)}
    rows = [items[env.action_to_move("player_0", slot)] for slot in range(160)]
    distinct = sorted((score for _, score in set(items.values())), reverse=True)
    assert len(set(rows)) == 160 > len({word for word, _ in rows}) and rows[-1] == ("PASS", 0)
    assert [score for _, score in rows[:128]] == distinct[:128] and rows[-2][1] == distinct[-2]


def test_the_reveal_shows_everyones_moves():
    env = at("one_percent", OPENING, players=2)
    env.step("8H HOT")
    env.step("8H HOUSE")
    events = [(event["seat"], event["move"]) for event in env.history("player_0") if event["event"] == "move"]
    assert events == [(0, "8H HOT"), (1, "8H HOUSE")]


@both_games
def test_a_seat_cannot_tell_whether_the_others_are_done(game):
    seen = []
    for others_pass in (True, False):
        env = parallel(game, players=3, actions="spell")
        observations, _ = env.reset(seed=0, options={"view": OPENING})
        start = int(observations["player_0"]["action_mask"].argmax())
        other = env.move_to_actions("player_1", "pass")[0] if others_pass else start
        results = env.step({"player_0": start, "player_1": other, "player_2": other})
        seen.append([[result["player_0"] for result in results], env.view("player_0"), env.history("player_0")])
    assert same(*seen)


def test_spell_shows_the_squares_but_no_total():
    env = at("one_percent", {"board": oracle.play(EMPTY, "8H ZA"), "rack": "AEHOSTU"}, actions="spell")
    start, tile, *_ = env.move_to_actions("player_0", "9I HOST")
    env.step(start)
    seen = env.last()[0]["observation"]
    row = dict(zip(env.features["choices"], seen["choices"][tile].tolist(), strict=True))
    assert [row[name] for name in ("value", "letter_premium", "cross_tiles", "cross_value")] == pytest.approx(
        [0.4, 1, 0.2, 0.1]
    )
    assert seen["pending"][8, 8].tolist() == [0, 1]


def test_a_large_field():
    small, large = parallel("one_percent"), parallel("one_percent", players=3000)
    assert small.observation_space("player_0") == large.observation_space("player_2999")
    large.reset(seed=0)
    top = crossword.best_moves(EMPTY, large.view("player_0")["rack"]).scores[0]
    observations, rewards, *_ = large.step({agent: 0 if seat % 3 else 62 for seat, agent in enumerate(large.agents)})
    assert (rewards["player_0"], rewards["player_1"]) == (0, top / 2000)
    assert observations["player_0"]["observation"]["standing"][2] == pytest.approx(2000 / 2999)


@both_games
def test_share_of_top(game):
    greedy, random = (evaluation.evaluate(game, name, games=4).summary["share_of_top"] for name in ("greedy", "random"))
    assert 0.1 < random < 0.8 and greedy == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": 5}, "players cannot be 5"),
        ({"rack": "frsh"}, "Did you mean 'fresh'"),
        ({"premiums": EMPTY[1:]}, "premiums: must have 15 rows"),
        ({"premiums": ["x" * 15] * 15}, "premiums: row 1"),
        ({"tiles": [0] * 27}, "a rack needs 7"),
        ({"tiles": {"?": 9}}, "more than 3 blanks"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(InputError, match=message):
        aec("dream_original", **options)
