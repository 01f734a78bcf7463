"""What holds of `explain` for every policy."""

import json
import math

import numpy as np
import pytest
from explaining import legal_moves, view_after
from new_game import NEW_GAME, registered_if_asked_for  # noqa: F401
from support import GAMES

from wordzoo import policies
from wordzoo.envs import GameBatch, IllegalMoveError, InputError, Lexicon
from wordzoo.envs.arrays import indices
from wordzoo.policies import Policy, Seats, TextAgent
from wordzoo.policies.explaining import UNITS

NAMES = [
    "random@20",
    "greedy",
    "casual",
    "level@strength=0.8",
    "trained",
    "trained@strength=0.4",
    "search@effort=0.05",
    "search@effort=0.05@vocabulary=20",
    "tree@effort=0.03",
]
CASES = [
    *((game, name, {}) for game in GAMES for name in NAMES),
    *((NEW_GAME, name, {}) for name in ("random", "greedy", "tree@effort=0.03")),
    ("unscrabbled", "builder", {}),
    ("unscrabbled", "trained", {"actions": "spell"}),
    ("unscrabbled", "search@effort=0.05@guide=greedy", {"length_scores": list(range(1, 17))}),
    ("unscrabbled_duel", "search@effort=0.05@guide=greedy", {}),
    ("lucky", "patient", {}),
    ("dream_original", "search@effort=0.1@against=greedy", {}),
]


@pytest.mark.parametrize(("game", "name", "options"), CASES)
def test_the_first_candidate_is_the_move_and_any_move_can_be_valued(game, name, options):
    mover, explainer = (policies.load(name, game, seed=5, **options) for _ in range(2))
    view = view_after(game, 1, **options)
    legal = legal_moves(view, **options)
    unlikely = legal.notation(len(legal) * 2 // 3)
    for also in ([], [unlikely]):
        candidates = explainer.explain(view, top=4, also=also)
        assert json.loads(json.dumps(candidates, allow_nan=False)) == candidates
        moves, values = ([each[key] for each in candidates] for key in ("move", "value"))
        assert moves[0] == mover.move(view) and len(set(moves)) == len(moves) <= 4 + len(also)
        assert [each["points"] for each in candidates] == [legal.scores[list(legal).index(move)] for move in moves]
        assert len({each["unit"] for each in candidates}) == 1 and candidates[0]["unit"] in UNITS
        assert set(also) <= set(moves)
        if (game, name) != ("one_percent", "trained@strength=0.4"):  # it may overlook a step of the move
            # A network that samples or spells need not make its likeliest move.
            ordered = values[1:] if also or candidates[0]["unit"] == "log_chance" else values
            assert ordered == sorted(ordered, reverse=True)
    assert explainer.move(view) == mover.move(view)


@pytest.mark.parametrize("game", [*GAMES, NEW_GAME])
@pytest.mark.parametrize("observe", ["basic", "full"])
def test_a_move_that_is_put_on_a_menu_has_the_rows_of_a_menu_that_holds_it(game, observe):
    view = view_after(game, 0, seed=1) if game.startswith("lucky") else view_after(game, 1)
    prospects = 3 if game.startswith("unscrabbled") else None
    batch = GameBatch.from_view(game, view)

    def shown(size):
        declared = {"observe": observe, "menu_size": size, "prospects": prospects, "act": None}
        return Seats(batch, indices(0), indices(view["seat"]), type("Sized", (Policy,), declared)())

    def rows(seats):
        observation, mask, _ = seats.observed
        keys, moves = [key for key in observation if key.startswith("menu")], seats.menu_moves()[0]
        return {
            seats.write_move(0, moves[slot]): [observation[key][0, slot].tolist() for key in keys]
            for slot in np.flatnonzero(mask[0])
        }

    small = shown(40 if game.startswith("lucky") else 6)
    own, wide = rows(small), rows(shown(200))
    absent = [move for move in wide if move not in own]
    wanted = [absent[0], absent[-1], list(own)[-1]]
    offered = rows(small.offering(wanted))
    assert len(offered) == len(own) and [offered[move] for move in wanted] == [wide[move] for move in wanted]
    assert rows(small) == own


@pytest.mark.parametrize("name", ["random", "greedy", "trained", "search@effort=0.05"])
@pytest.mark.parametrize("game", ["unscrabbled", "classic", "dream_original"])
def test_candidates_keep_to_the_vocabulary(game, name):
    view = view_after(game, 0)
    known = set(legal_moves(view | {"vocabulary": 10}))
    candidates = policies.load(name, game, vocabulary=10).explain(view, top=30)
    assert len(candidates) > 1 and {each["move"] for each in candidates} <= known < set(legal_moves(view))


def test_greedy_gives_points_and_random_gives_even_chances():
    view = view_after("classic", 1)
    legal = legal_moves(view)
    assert [each["value"] for each in policies.load("greedy", "classic").explain(view)] == legal.scores[:10].tolist()
    assert {each["value"] for each in policies.load("random", "classic").explain(view)} == {1 / len(legal)}


def test_a_level_lists_what_it_noticed_and_says_what_it_overlooked():
    view = view_after("unscrabbled", 0)
    top = legal_moves(view).notation(0)
    first, *others = policies.load("beginner", "unscrabbled").explain(view, also=[top])
    assert [each["move"] for each in others if each["value"] > first["value"]] == [top]
    assert [each["move"] for each in [first, *others] if not each["noticed"]] == [top]


@pytest.mark.parametrize("actions", ["menu", "spell"])
def test_a_function_has_only_its_choice(actions):
    view = view_after("unscrabbled", 0)
    other = legal_moves(view).notation(5)
    bot = policies.load(lambda _, mask: int(mask.argmax()) if actions == "spell" else 1, "unscrabbled", actions=actions)
    found = [(each["move"], each["value"], each["unit"]) for each in bot.explain(view, also=[other])]
    assert found == [(bot.move(view), 1, "choice"), (other, 0, "choice")]


def test_a_text_agent_is_asked_once():
    prompts = []
    bot = policies.load(TextAgent(lambda prompt: prompts.append(prompt) or "pass"), "classic")
    assert [each["move"] for each in bot.explain(view_after("classic", 0))] == ["pass"] and len(prompts) == 1


class Even(Policy):
    actions = "spell"

    def act(self, seats):
        return seats.observed.action_mask.argmax(axis=1)

    def probabilities(self, seats):
        return seats.observed.action_mask / seats.observed.action_mask.sum(axis=1, keepdims=True)


def test_the_chances_of_spelled_moves_multiply_the_steps():
    bot = policies.load(Even, "unscrabbled", lexicon=Lexicon.from_words(["CAT", "CATS", "SO"]))
    found = bot.explain({"grid": ["CATS", "XXXO", "XXXX", "XXXX"]})
    assert {each["move"].split()[0]: each["chance"] for each in found} == {"SO": 0.5, "CAT": 0.25, "CATS": 0.25}
    assert all(each["value"] == pytest.approx(math.log(each["chance"])) for each in found)


class Weighing(Policy):
    answer = None

    def act(self, seats):
        seats.notes["depth"] = np.int64(7)
        return [0] * len(seats)

    def weigh(self, seats, asked, top):
        extra = {"depth": seats.notes["depth"], "spread": np.array([1.0, np.nan])}
        return self.answer or [{"move": asked[0].lower(), "value": np.float32(2), **extra}]


def test_a_class_of_ones_own_gives_its_values_through_weigh():
    view = view_after("unscrabbled", 0)
    legal = legal_moves(view)
    first, second = policies.load(Weighing, "unscrabbled").explain(view, also=[legal.notation(9)])
    assert first.pop("move") == policies.load(Weighing, "unscrabbled").move(view)
    assert first == {"points": legal.scores[0], "value": 2.0, "unit": "value", "depth": 7, "spread": [1.0, None]}
    assert (second["move"], second["value"]) == (legal.notation(9), None)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (5, "list of dicts"),
        (["pass"], 'dicts with a "move"'),
        ([{"move": "8H QQQ"}], "illegal"),
        ([{"move": "pass", "value": "high"}], "a number"),
        ([{"move": "pass", "why": {1}}], "JSON cannot hold"),
    ],
)
def test_a_faulty_weigh_is_named(answer, cause):
    with pytest.raises(InputError, match=cause):
        policies.load(type("Faulty", (Weighing,), {"answer": answer}), "classic").explain(view_after("classic", 0))


@pytest.mark.parametrize(
    ("given", "error", "cause"),
    [
        ({"top": 0}, InputError, "top"),
        ({"also": "pass"}, InputError, "a list"),
        ({"also": ["8H QQQ"]}, IllegalMoveError, "Q"),
    ],
)
def test_bad_arguments_are_refused(given, error, cause):
    with pytest.raises(error, match=cause):
        policies.load("greedy", "classic").explain(view_after("classic", 0), **given)
