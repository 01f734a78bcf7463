"""Prospects: their parts against a plain referee, the menu that they bring, and what they may depend on."""

import math

import numpy as np
import pytest
from oracles import unscrabbled as oracle
from support import aec, positions, same

from wordzoo import policies
from wordzoo.envs import GameBatch, InputError, Lexicon
from wordzoo.envs.compiled.byte_grids import extend_paths
from wordzoo.envs.compiled.jit import kernel
from wordzoo.envs.unscrabbled import AFTER, PROSPECTS

# WORDSMITH runs along the second row from the bottom and then down, but for its M, which sits on two tiles too many.
PLANTED = ["QQQQQQ", "QQQQQQ", "QQQQQM", "QQQQQO", "WORDSX", "QQQHTI"]


def parts_of(grid, word, path):
    """Return the buried tiles, the missing letters and the kept letters' cells, one column at a time."""
    size, buried, missing, kept = len(grid), 0, "", set()
    for column in range(size):
        wanted = sorted(
            ((row, letter) for (row, at), letter in zip(path, word, strict=True) if at == column), reverse=True
        )
        lift = 0
        for place, (row, letter) in enumerate(wanted):
            found = next((above for above in range(row - lift, -1, -1) if grid[above][column] == letter), None)
            if found is None:
                missing += "".join(letter for _, letter in wanted[place:])
                break
            lift = row - found
            kept.add((found, column))
        buried += lift
    return buried, missing, kept


def path_of(cells):
    return [tuple(np.argwhere(cells == place)[0]) for place in range(1, cells.max() + 1)]


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("unscrabbled", {}),
        ("unscrabbled", {"size": 4, "lexicon": "standard"}),
        ("unscrabbled", {"size": 6, "vocabulary": 20, "letter_weights": {"E": 0}, "max_words": None}),
        ("unscrabbled_duel", {"size": 7, "players": 3}),
    ],
)
def test_every_prospect_is_a_path_whose_parts_a_referee_finds_too(game, options):
    env, checked = aec(game, prospects=6, menu_size=8, **options), 0
    lexicon, chances = env.options.lexicon, env.options.letter_chances()
    for agent in positions(env, 3, most=6):
        seen, grid = env.observe(agent), env.view(agent)["grid"]
        assert env.observation_space(agent).contains(seen)
        shown = seen["observation"]
        for place, number in enumerate(shown["prospect_words"].tolist()):
            word, path = lexicon[number], path_of(shown["prospect_cells"][place])
            assert "".join(chr(64 + code) for code in shown["prospect_letters"][place] if code) == word
            assert lexicon.tier(word) <= options.get("vocabulary", 80)
            assert len(path) == len(word) and (np.abs(np.diff(path, axis=0)).max(axis=1) == 1).all()
            buried, missing, kept = parts_of(grid, word, path)
            draws = sum(1 / max(chances[ord(letter) - ord("A")], 1e-3) for letter in missing)
            wanted = {
                "buried": buried,
                "missing": len(missing),
                "draws": draws,
                "log_points": math.log1p(oracle.score(word)),
            }
            parts = PROSPECTS.unscaled(shown["prospects"][place])
            assert {name: parts[name] for name in wanted} == pytest.approx(wanted, rel=1e-5)
            assert set(map(tuple, np.argwhere(shown["prospect_tiles"][place] == 1))) == kept
            checked += 1
        assert (np.diff(PROSPECTS.read(shown["prospects"])["log_points"]) <= 0).all()
    assert checked >= 24


def test_the_menu_holds_the_move_that_digs_a_word_out():
    lexicon = Lexicon.from_words(["WORDSMITH", "OX", "WORD", "WORDS", "HT", "OR"])
    env = aec("unscrabbled", lexicon=lexicon, size=6, prospects=2, menu_size=2)
    env.reset(seed=0, options={"view": {"grid": PLANTED}})
    shown = env.observe("player_0")["observation"]
    assert lexicon[shown["prospect_words"][0]] == "WORDSMITH"
    now = PROSPECTS.unscaled(shown["prospects"][0])
    assert [round(now[name]) for name in ("buried", "missing", "short_dig", "long_dig", "left_over")] == [2, 0, 2, 0, 0]
    assert [env.action_to_move("player_0", slot).split()[0] for slot in range(2)] == ["WORDS", "OX"]
    after = PROSPECTS.unscaled(shown["menu_prospects"][:, 0])
    assert (after["present"][0], after["present"][1], after["buried"][1], after["missing"][1]) == (0, 1, 0, 0)
    env.step(1)
    assert env.action_to_move("player_0", 0).startswith("WORDSMITH")


def test_a_lexicon_with_no_long_word_has_no_prospects():
    env = aec("unscrabbled", lexicon=Lexicon.from_words(["OX", "OR"]), size=6, prospects=2)
    env.reset(seed=0, options={"view": {"grid": PLANTED}})
    seen = env.observe("player_0")
    assert seen["observation"]["prospect_words"].tolist() == [-1, -1] and not seen["observation"]["prospects"].any()
    assert seen["action_mask"].sum() == 2


def test_a_row_says_what_its_move_leaves():
    words = list(Lexicon.load("everyday"))[::12]
    env = aec("unscrabbled_duel", lexicon=Lexicon.from_words(words), size=6, prospects=2, menu_size=6)
    for agent in positions(env, 1, most=2):
        seen, grid = env.observe(agent), env.view(agent)["grid"]
        moves = [env.action_to_move(agent, slot) for slot in np.flatnonzero(seen["action_mask"])]
        scores = [oracle.score(move.split()[0]) for move in moves]
        assert len(set(moves)) == len(moves) == 6 and scores == sorted(scores, reverse=True)
        assert scores[0] == max(oracle.moves(grid, words).values())
        for move, row in zip(moves, seen["observation"]["menu_after"], strict=True):
            left, after = oracle.moves(oracle.fallen(grid, oracle.path_of(move)), words), AFTER.unscaled(row)
            assert np.expm1(after["next_log_points"]) == pytest.approx(max(left.values(), default=0), rel=1e-4)
            assert round(np.expm1(after["long_words"])) == sum(len(word) >= 5 for word, _ in left)
            assert round(after["unseen"]) == len(move.split()[0])


@pytest.mark.parametrize("mode", ["menu", "spell", "text"])
def test_prospects_depend_on_the_visible_position_alone(mode):
    batch = GameBatch("unscrabbled", 5, prospects=4, menu_size=8)
    batch.reset(range(5))
    for _ in range(3):
        batch.step(*batch.to_act(), [0] * 5)
    together = batch.observe(*batch.to_act(), mode)
    for game in range(5):
        alone = GameBatch.from_view("unscrabbled", batch.view(game, 0), seed=99, prospects=4, menu_size=8)
        assert same(alone.observe([0], [0], mode).row(0), together.row(game))
    assert (
        together.row(0).count("Prospect: ") == 4 if mode == "text" else together.row(0)["prospects"].any(axis=1).all()
    )


def test_the_scoring_in_force_decides_which_words_are_prospects():
    found = []
    for values in ({}, {"Z": 1000}):
        env = aec("unscrabbled", prospects=6, letter_values=values)
        env.reset(seed=0)
        found.append(
            sum("Z" in env.options.lexicon[word] for word in env.observe("player_0")["observation"]["prospect_words"])
        )
    assert found[0] < found[1]


def test_a_prospect_is_worth_what_the_table_and_its_kept_marks_make_it():
    rules = {
        "length_scores": [4, 8, 90, 70, 100, 130, 160] + [170] * 24,
        "same_ends": 3,
        "min_letters": 4,
        "long_word": 7,
    }
    chances = {"double_letter": 0.2, "double_word": 0.1, "blast": 0.05}
    env, lengths, signs_seen = (
        aec("unscrabbled", prospects=8, menu_size=4, special_tiles=chances, **rules),
        set(),
        set(),
    )
    for agent in positions(env, 3, most=5):
        shown, view = env.observe(agent)["observation"], env.view(agent)
        for number, cells, row in zip(
            shown["prospect_words"], shown["prospect_cells"], shown["prospects"], strict=True
        ):
            word = env.options.lexicon[number]
            kept, signs = parts_of(view["grid"], word, path_of(cells))[2], ""
            for letter in word:
                cell = next((cell for cell in kept if view["grid"][cell[0]][cell[1]] == letter), None)
                kept.discard(cell)
                signs += view["marks"][cell[0]][cell[1]] if cell else "."
            points = np.expm1(PROSPECTS.unscaled(row)["log_points"])
            assert points == pytest.approx(oracle.score(word, signs, **rules), rel=1e-4)
            lengths, signs_seen = lengths | {len(word)}, signs_seen | set(signs)
    assert min(lengths) >= 4 and signs_seen >= {"d", "D"}


def test_a_prospect_takes_the_path_with_a_double_word():
    grid, plain = ["QQQQQQ"] * 4 + ["QQQQSQ", "WORDSQ"], ["......"] * 5
    found = []
    for marks in (None, [*plain, "....D."], [*plain[1:], "....D.", "......"]):
        env = aec("unscrabbled", lexicon=Lexicon.from_words(["WORDS"]), size=6, prospects=1, special_tiles={"blast": 0})
        env.reset(seed=0, options={"view": {"grid": grid, "marks": marks}})
        parts = PROSPECTS.unscaled(env.observe("player_0")["observation"]["prospects"][0])
        found.append((round(parts["buried"]), round(np.expm1(parts["log_points"]))))
    assert found == [(0, 115), (0, 230), (0, 230)]


def test_a_policy_declares_its_prospects():
    def first(observation, mask):
        shapes.append(observation["prospects"].shape[0])
        return 0

    shapes, first.prospects = [], 3
    policies.load(first, "unscrabbled").move({"grid": PLANTED})
    assert shapes == [3]
    with pytest.raises(InputError, match="prospects, which lucky does not have"):
        policies.load(first, "lucky")
    first.prospects = 65
    with pytest.raises(InputError, match="prospects"):
        policies.load(first, "unscrabbled")


def test_extending_paths_takes_the_least_neighbour_and_saturates():
    paths, costs = np.random.default_rng(0).integers(0, 256, (2, 64)).astype(np.uint8)
    paths[paths < 60], longer = 200, np.zeros(64, np.uint8)
    least = kernel(lambda longer, paths, costs: extend_paths(longer, paths, costs))(longer, paths, costs)
    framed = np.pad(paths.reshape(8, 8).astype(int), 1, constant_values=255)
    around = [
        framed[down : down + 8, right : right + 8] for down in range(3) for right in range(3) if (down, right) != (1, 1)
    ]
    wanted = np.minimum(np.min(around, axis=0).ravel() + costs, 255)
    assert longer.tolist() == wanted.tolist() and least == wanted.min()
