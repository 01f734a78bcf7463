"""The classic game: whole games beside a plain referee, and then its menu, secrets, views and notation."""

import itertools
import random
from collections import Counter

import numpy as np
import pytest
from oracles.classic import EMPTY, Referee, text
from support import aec, at, is_over, positions, same, spelled_moves

from wordzoo import policies
from wordzoo.app.solve import _read_view
from wordzoo.envs import GameBatch, IllegalMoveError, InputError, Lexicon
from wordzoo.envs.crossword.board.options import TILE_SET

WORDS = ["AT", "AS", "TA", "ES", "ZA", "EAT", "TEA", "SAT", "SET", "SEA", "ZAS", "EATS", "ZEST", "SEAT", "STATE"]
WORDS += ["TASTE", "ESTATE", "ESTATES", "ATTESTS"]
CAT = [*EMPTY[:7], ".......CAT.....", *EMPTY[8:]]
CGP = "15/15/15/15/15/15/15/7CAT5/15/15/15/15/15/15/15"


def tile_set(tiles):
    return dict.fromkeys(TILE_SET, 0) | Counter(tiles)


@pytest.mark.parametrize("seed", range(9))
def test_whole_games_agree_with_the_referee(seed):
    rng, players = random.Random(seed), 2 + seed % 3
    tiles = "".join(rng.choices("AAEESSTTTZ", k=7 * players + rng.choice([0, 3, 9]))) + "?" * (seed % 2)
    rules = {"going_out": rng.choice(["double", "transfer"]), "exchange_limit": rng.choice([1, 7])}
    rules["max_idle_turns"] = rng.choice([None, None, 2])
    env = aec(
        "classic", players=players, lexicon=Lexicon.from_words(WORDS), tiles=tile_set(tiles), actions="text", **rules
    )
    env.reset(seed=seed)
    referee = Referee(WORDS, tiles, [env.view(agent)["rack"] for agent in env.possible_agents], **rules)
    while not referee.over:
        agent, wanted = f"player_{referee.mover}", referee.moves()
        listed = env._batch.legal_moves(0, referee.mover)
        assert env.agent_selection == agent and not is_over(env)
        assert sorted(zip(listed, listed.scores.tolist(), strict=True)) == sorted(wanted.items())
        move = max(sorted(wanted), key=wanted.get) if rng.random() < 0.8 else rng.choice(sorted(wanted))
        env.step(move)
        referee.play(move, wanted[move], env.view(agent)["rack"])
        for seat, view in enumerate(map(env.view, env.possible_agents)):
            assert (view["board"], view["scores"], view["rack"]) == (
                referee.board,
                referee.scores,
                text(referee.racks[seat]),
            )
            assert (view["bag_size"], view["idle_turns"]) == (referee.bag.total(), referee.idle)
            assert view["rack_sizes"] == [rack.total() for rack in referee.racks]
    assert env.view("player_0")["over"]


def last_tiles(rack, others, **options):
    """A position with an empty bag, whose board holds all the other tiles of its set."""
    board = [*EMPTY[:5], *["..AAAAAAAAAA..."] * 2, ".......CAT.....", *EMPTY[8:]]
    tiles = tile_set("".join(board).replace(".", "") + rack + others)
    return at("classic", {"board": board, "rack": rack}, tiles=tiles, **options)


@pytest.mark.parametrize(("going_out", "scores"), [("double", [9 + 2 * 20, 0, 0]), ("transfer", [9 + 20, -10, -10])])
def test_going_out(going_out, scores):
    env = last_tiles("S", "QZ", players=3, going_out=going_out, lexicon=Lexicon.from_words(["CATS", "AAS"]))
    env.step("8H CATS")
    assert (env.view("player_0")["scores"], env.view("player_0")["over"]) == (scores, True)


def test_idle_turns_cost_each_seat_its_rack_and_a_forfeit_is_one():
    env = last_tiles("SK", "Q", illegal="forfeit")
    for _ in range(5):
        env.step("pass")
    with pytest.warns(UserWarning, match="Illegal"):
        env.step("exchange Q")
    assert (env.view("player_0")["scores"], env.view("player_0")["over"]) == ([-6, -10], True)


def test_a_word_that_scores_nothing_is_not_idle():
    env = at("classic", {"board": EMPTY, "rack": "??", "idle_turns": 5})
    env.step("8H at")
    assert [env.view("player_0")[key] for key in ("scores", "idle_turns", "over")] == [[0, 0], 0, False]


def test_new_tiles_are_drawn_before_the_old_go_back():
    for seed in range(5):
        env = at("classic", {"board": EMPTY, "rack": "QQQQQQQ"}, seed, tiles=tile_set("Q" * 7 + "E" * 14))
        env.step("exchange QQQQQQQ")
        assert env.view("player_0")["rack"] == "EEEEEEE"


def test_draws_are_uniform():
    batch = GameBatch("classic", 3000)
    batch.reset(range(3000))
    for seat in range(2):
        racks = batch.observe(range(3000), [seat] * 3000).observation["rack"]
        assert racks.mean(axis=0) == pytest.approx(np.array(list(TILE_SET.values())) * 0.07, abs=0.05)


def test_nothing_tells_another_seat_which_tiles_were_exchanged():
    seen = []
    for tiles in ("QV", "AE"):
        env = at("classic", {"board": CAT, "rack": "AEINQV?"}, actions=["text", "menu"], observe="full")
        env.step(f"exchange {tiles}")
        assert {"event": "move", "seat": 0, "move": f"exchange {tiles}"} in env.history("player_0")
        assert {"event": "move", "seat": 0, "move": "exchange 2"} in env.history("player_1")
        world = env._batch.resample(0, 1, [3]).arrays
        seen.append([env.history("player_1"), env.observe("player_1"), *(array.tobytes() for array in world)])
    assert same(*seen)


def test_spell_reaches_every_move_in_one_way():
    env = at("classic", {"board": CAT, "rack": "AAESTZ?"}, lexicon=Lexicon.from_words([*WORDS, "CATS"]))
    moves = spelled_moves(env, "player_0")
    assert sorted(moves) == sorted(env.legal_moves("player_0"))
    assert sum(move.startswith("exchange") for move in moves) == 3 * 2**5 - 1


def menu_of(env):
    seen = env.observe(env.agent_selection)
    slots = np.flatnonzero(seen["action_mask"])
    columns = dict(zip(env.features["menu"], seen["observation"]["menu"][slots].T, strict=True))
    return [env.action_to_move(env.agent_selection, slot) for slot in slots], columns, seen["observation"]


@pytest.mark.parametrize("options", [{}, {"menu_size": 4}, {"menu_size": 300, "bonus": 5000}])
def test_the_menu_has_the_best_scores_the_best_leaves_some_exchanges_and_the_pass(options):
    env = aec("classic", observe="full", lexicon="everyday", **options)
    size = env.options.menu_size
    for agent in itertools.islice(positions(env, 5), 0, 40, 5):
        moves, columns, _ = menu_of(env)
        wide = at(
            "classic",
            env.view(agent),
            actions="menu",
            observe="full",
            lexicon="everyday",
            **options | {"menu_size": 30_000},
        )
        every, all_columns, _ = menu_of(wide)
        assert sorted(every) == sorted(env.legal_moves(agent))
        assert len(set(moves)) == len(moves) == min(size, len(every)) and moves[-1] == "pass"
        words = int((columns["length"] > 0).sum())
        top = sorted(all_columns["points"], reverse=True)[: (words + 1) // 2]
        assert columns["points"][: len(top)].tolist() == top
        equities = [10 * each["points"] + each["leave_worth"] for each in (columns, all_columns)]
        assert equities[0][:words].max() == equities[1][all_columns["length"] > 0].max()
        if size >= 64 and env.view(agent)["bag_size"] >= 7:
            assert {len(move) - len("exchange ") for move in moves if "exchange" in move} == set(range(1, 8))


def test_an_exchanges_row_shows_its_leave():
    env = at("classic", {"board": CAT, "rack": "EQRSUV?"}, actions="menu", observe="full")
    moves, columns, seen = menu_of(env)
    slot = int(np.argmax(np.where(columns["exchanges"], columns["leave_worth"], -99)))
    assert moves[slot] == "exchange QUV" and not seen["menu_squares"][slot].any()
    assert np.flatnonzero(seen["menu_leaves"][slot]).tolist() == [4, 17, 18, 26]


@pytest.mark.parametrize("vocabulary", [80, 20])
def test_a_record_is_legal_exactly_if_it_is_listed(vocabulary):
    env, rng = aec("classic", vocabulary=vocabulary), np.random.default_rng(0)
    for agent in itertools.islice(positions(env, 2), 0, 30, 3):
        batch, seat = env._batch, env.possible_agents.index(agent)
        listed = batch.legal_moves(0, seat).records
        tried = listed[rng.integers(len(listed), size=4000)]
        for field, steps in {"square": [-15, -1, 1, 15, 300], "tiles": [-64, -1, 1, 32]}.items():
            tried[field] += rng.choice(steps, len(tried)) * (rng.random(len(tried)) < 0.2) * (tried["length"] > 0)
        for field in ("score", "before", "length", "count"):
            tried[field] += rng.choice([-1, 0, 1], len(tried), p=[0.04, 0.92, 0.04]) * (tried["length"] > 0)
        tried["down"] ^= (rng.random(len(tried)) < 0.1) & (tried["length"] > 0)
        legal = batch.parts.rules.are_legal(batch.arrays, *np.array([[0], [seat]]).repeat(len(tried), 1), tried)
        known = set(listed.tolist())
        assert legal.tolist() == [move in known for move in tried.tolist()] and 0.2 < legal.mean() < 0.9


def test_greedy_with_no_word_exchanges_what_it_can():
    for bag, move in ((7, "exchange QQQQQQQ"), (6, "pass")):
        options = {"tiles": tile_set("Q" * (14 + bag))}
        assert policies.load("greedy", "classic", **options).move({"board": EMPTY, "rack": "Q" * 7}) == move


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("exchange", "must name 1 to 7 tiles"),
        ("exchange 2", "must name 1 to 7 tiles"),
        ("exchange AA", "has only 1 A"),
        ("exchange ?", "has no blank, and"),
        ("8H CATX", "has no X"),
    ],
)
def test_an_illegal_move_is_explained(move, message):
    with pytest.raises(IllegalMoveError, match=message):
        at("classic", {"board": CAT, "rack": "AEINRST"}).step(move)


def test_an_exchange_needs_the_bag():
    with pytest.raises(IllegalMoveError, match="needs 7 tiles in the bag, which has 0"):
        last_tiles("S", "Q").step("exchange S")


@pytest.mark.parametrize(
    ("reply", "moves"),
    [
        ("I could exchange one tile, but 8H CATS is better.", ["8H CATS"]),
        ("Not 8H CATS. Exchange V, Q, ?", ["8H CATS", "exchange QV?"]),
        ("**exchange vq**", ["exchange QV"]),
        ("Exchange: QV and hope", ["exchange QV"]),
        *((f"MOVE: exchange {tiles}", ["exchange AER"]) for tiles in ("A, E and R", "A, E, and R", "A/E/R", "R-A-E")),
        *((f"MOVE: exchange {tiles}", ["exchange AE?"]) for tiles in ("AE ?", "A, E, blank", "A, E and a blank")),
        *((f"MOVE: exchange {tiles}", ["exchange AE"]) for tiles in ("tiles AE", "TILES AE", "(AE)", "ae (keeping S)")),
        ("So exchange QV, I think.", ["exchange QV"]),
        ("I play 8H CATS, as there is no need to exchange here.", ["8H CATS"]),
        ("8H CATS is best, so I won't exchange tiles.", ["8H CATS"]),
    ],
)
def test_moves_in_a_reply(reply, moves):
    assert GameBatch("classic").parts.text.find_moves(reply) == moves


def test_a_view_needs_only_a_board_and_a_rack():
    view = GameBatch.from_view("classic", {"board": CAT, "rack": "sea"}).view(0, 0)
    assert [view[key] for key in ("rack", "rack_sizes", "bag_size", "to_act")] == ["AES", [3, 7], 87, True]
    assert last_tiles("S", "QZE", players=3).view("player_0")["rack_sizes"] == [1, 2, 1]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"rack": "ZZ"}, "it has 2 of Z"),
        ({"rack_sizes": [6, 7]}, "rack_sizes gives it 6"),
        ({"rack_sizes": [7, 0]}, "a rack is empty"),
        ({"rack_sizes": [7, 1]}, "only once the bag is empty"),
        ({"bag_size": 85}, "only once the bag is empty"),
        ({"bag_size": 80}, "hold 87 tiles, but 90 are unseen"),
        ({"idle_turns": 6}, "6 idle turns would have ended"),
        ({"mover": 2}, "the seats are 0 to 1"),
    ],
)
def test_an_impossible_view_is_refused(keys, message):
    with pytest.raises(InputError, match=message):
        GameBatch.from_view("classic", {"board": CAT, "rack": "AEINRST"} | keys)


@pytest.mark.parametrize(
    ("rest", "scores", "idle"),
    [
        ("AEINRS?/QZ 12/-3 4 lex NWL20; lm 8H CAT;", [12, -3], 4),
        ("AEINRS?// 1/2/3 0", [1, 2, 3], 0),
        ("AEINRS?/ lex NWL20;", [0, 0], 0),
        ("AEINRS?//", [0, 0, 0], 0),
    ],
)
def test_a_whole_cgp_string_is_read(rest, scores, idle):
    view = GameBatch.from_view("classic", _read_view("classic", f"cgp {CGP} {rest}", {})).view(0, 0)
    assert [view[key] for key in ("board", "rack", "scores", "idle_turns")] == [CAT, "AEINRS?", scores, idle]


@pytest.mark.parametrize(("rest", "message"), [("A/ 12 0", "a number for each seat"), ("A/ 1/2 -1", "whole number")])
def test_a_wrong_cgp_string_is_refused(rest, message):
    with pytest.raises(InputError, match=message):
        _read_view("classic", f"{CGP} {rest}", {})


def test_a_cgp_string_with_no_scores_fits_any_seats_and_its_own_rules_are_warned_of():
    with pytest.warns(UserWarning, match="bb 35"):
        view = _read_view("classic", f"{CGP} AEINRST/ lex NWL20; bb 35;", {})
    assert GameBatch.from_view("classic", view, players=3).players == 3


def test_too_few_tiles_for_the_seats_are_refused():
    with pytest.raises(InputError, match="3 racks need 21 tiles"):
        GameBatch("classic", players=3, tiles=tile_set("E" * 20))
