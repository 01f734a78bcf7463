"""The designer's dials and the special tiles, against the plain referee."""

import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import unscrabbled as oracle
from support import aec, at, is_over, positions, same, spelled_moves

from wordzoo import policies
from wordzoo.envs import GameBatch, IllegalMoveError, InputError, Lexicon, unscrabbled
from wordzoo.envs.unscrabbled import MENU

KINDS = {"double_letter": "d", "double_word": "D", "extra_turn": "+", "blast": "*"}
EVERY_KIND = dict.fromkeys(KINDS, 0.1)
GRID, MARKS = ["CATS", "XXXE", "TOOR", "ZXXS"], ["dD+.", "..D+", "*...", "...."]
WORDS = Lexicon.from_words(["CAT", "CATS", "TOO", "ZOO", "ROOT", "XX"])
LETTERS = "AEQS"

dials = st.fixed_dictionaries(
    {},
    optional={
        "length_scores": st.lists(st.integers(0, 300), min_size=1, max_size=6),
        "same_ends": st.integers(1, 5),
        "min_letters": st.integers(2, 4),
        "long_word": st.integers(2, 6),
        "turn_bonus": st.just("scaled"),
    },
)
word_lists = st.sets(st.text(st.sampled_from(LETTERS), min_size=2, max_size=5), min_size=12, max_size=20).map(sorted)


@st.composite
def marked_grids(draw):
    size = draw(st.integers(4, 5))
    return [
        draw(st.lists(st.text(st.sampled_from(signs), min_size=size, max_size=size), min_size=size, max_size=size))
        for signs in (LETTERS, "..dD+*")
    ]


def marked(grid=GRID, marks=MARKS, **options):
    options = {"size": len(grid), "lexicon": WORDS, "special_tiles": EVERY_KIND, **options}
    return at("unscrabbled", {"grid": grid, "marks": marks}, **options)


@given(marked_grids(), word_lists, dials)
def test_every_way_to_list_the_moves_equals_brute_force(position, words, rules):
    (grid, marks), lexicon = position, Lexicon.from_words(words)
    legal = oracle.moves(grid, words, marks, **rules)
    moves = unscrabbled.legal_moves(grid, lexicon, marks=marks, **rules)
    assert len(moves) == len(legal)
    assert dict(zip(map(oracle.identity, moves), moves.scores, strict=True)) == legal
    env = marked(grid, marks, lexicon=lexicon, actions="spell", **rules)
    assert is_over(env) == (not legal)
    if legal:
        assert set(map(oracle.identity, spelled_moves(env, "player_0"))) == set(legal)
        best = policies.load("greedy", "unscrabbled", lexicon=lexicon, **rules).move(env.view("player_0"))
        assert legal[oracle.identity(best)] == max(legal.values())


def column_streams(seed, options):
    """Read each column's tiles from a game that clears only the whole bottom row, again and again."""
    size = options["size"]
    rows = Lexicon.from_words(map("".join, itertools.product(LETTERS, repeat=size)))
    env = aec("unscrabbled", **options | {"lexicon": rows, "actions": "text", "max_words": None, "turns": 1000})
    env.reset(seed=seed)
    streams, fresh = [[] for _ in range(size)], [size] * size
    for _ in range(40):
        view = env.view("player_0")
        for column, count in enumerate(fresh):
            streams[column] += [(view["grid"][row][column], view["marks"][row][column]) for row in range(count)][::-1]
        move = " ".join([view["grid"][-1], *(f"{name}{size}" for name in "abcdefgh"[:size])])
        fresh = np.bincount([column for _, column in oracle.cleared(view["marks"], move)])
        env.step(move)
    return streams


@pytest.mark.parametrize("game", ["unscrabbled", "unscrabbled_duel"])
@settings(max_examples=15)
@given(
    word_lists,
    dials,
    st.dictionaries(st.sampled_from(list(KINDS)), st.floats(0, 0.25), min_size=1),
    st.sampled_from(["menu", "spell", "text"]),
    st.randoms(use_true_random=True),
)
def test_whole_games_equal_the_referees(game, words, rules, chances, mode, rng):
    seed, weights = rng.randrange(2**32), [int(chr(65 + code) in LETTERS) for code in range(26)]
    tiles, limits = {"size": 4, "letter_weights": weights, "special_tiles": chances}, {"turns": 2, "max_words": 5}
    streams = column_streams(seed, tiles)
    copies = [[iter(stream) for stream in streams] for _ in range(2 if game == "unscrabbled" else 1)]
    referee = oracle.Game(copies, words, 2, **limits, **rules)
    lexicon = Lexicon.from_words(words)
    batch = GameBatch(game, lexicon=lexicon, players=2, menu_size=2000, illegal="raise", **tiles, **limits, **rules)
    batch.reset([seed])
    for seat in itertools.cycle(range(2)):
        if all(referee.finished):
            break
        if not (legal := referee.moves(seat)):
            continue
        view, moves, grid = batch.view(0, seat), batch.legal_moves(0, seat), referee.grid_of(seat)
        assert (view["grid"], view["marks"]) == (referee.grids[grid], referee.marks[grid])
        assert dict(zip(map(oracle.identity, moves), moves.scores, strict=True)) == legal
        batch.observe([0], [seat], "menu")
        slot = rng.randrange(len(legal))
        move = batch.write_move(0, seat, batch.menu_mode().moves[0, seat, slot])
        for action in {"menu": [slot], "spell": batch.steps_of(0, seat, move), "text": [move]}[mode]:
            batch.step([0], [seat], [action], mode)
        referee.play(seat, move)
    view = batch.view(0, 0)
    assert view["over"]
    assert (view["scores"], view["turns"], view["words"]) == (referee.scores, referee.turns, referee.played)


def test_a_half_rounds_up_before_the_multipliers():
    env = marked(marks=["....", "Dd..", "....", "...."], length_scores=[3], same_ends=3, letter_values={"X": 1})
    scores = unscrabbled.legal_moves(
        ["AB" * 2] * 4, Lexicon.from_words(["AB"]), length_scores=[1], letter_values={"B": 4}
    )
    assert set(scores.scores) == {3}
    env.step("XX a2 b2")
    assert env.rewards["player_0"] == 5 * 3 * 2


def test_each_kind_acts_only_from_within_the_word():
    env = marked(letter_weights=np.eye(26)[25], special_tiles={"blast": 0})
    env.step("CAT a1 b1 c1")
    assert (env.rewards["player_0"], env.view("player_0")["turns"]) == (2 * 21, [7])
    env = marked(marks=["....", "D*+.", "*...", "d..."], letter_weights=np.eye(26)[25], special_tiles={"blast": 0})
    env.step("TOO a3 b3 c3")
    view = env.view("player_0")
    assert (view["scores"], view["turns"]) == ([8], [6])
    assert (view["grid"], view["marks"]) == (["ZZZS", "ZZTE", "ZZXR", "CAXS"], ["....", "....", "..+.", "...."])


def test_doublings_stop_at_the_limit_and_do_not_overflow():
    word = "ABCDEFGHIJKLMNOPQRSTUVWYZABCDEFG"
    grid = ["X" * 8] * 4 + [word[start : start + 8][:: -1 if start % 16 else 1] for start in range(0, 32, 8)]
    assert list(unscrabbled.legal_moves(grid, Lexicon.from_words([word]), marks=["D" * 8] * 8).scores) == [10**15]


def test_a_seed_keeps_its_letters_and_marks_come_by_their_chances():
    chances = {"double_letter": 0.4, "double_word": 0.02, "blast": 0.2}
    seen = []
    for options in ({}, {"special_tiles": chances}):
        batch = GameBatch("unscrabbled", 400, menu_size=2, **options)
        batch.reset(np.arange(400))
        seen.append(batch.observe(*batch.to_act()).observation)
    assert seen[1].keys() - seen[0].keys() == {"marks"} and "marks" not in GameBatch("unscrabbled").view(0, 0)
    assert same(seen[0]["grid"], seen[1]["grid"])
    marks = seen[1]["marks"]
    assert marks.sum(axis=3).max() == 1
    for among in (np.ones(marks.shape[:3], bool), seen[0]["grid"][..., 0] == 1):
        assert marks[among].mean(axis=0) == pytest.approx([0.4, 0.02, 0, 0.2], abs=0.025)


@pytest.mark.parametrize("game", ["unscrabbled", "unscrabbled_duel"])
def test_a_resampled_world_keeps_the_marks_in_view_and_no_others(game):
    """With only E to come, two worlds can differ in nothing but their marks."""
    options = {"letter_weights": np.eye(26)[4], "lexicon": Lexicon.from_words(["EE"]), "special_tiles": EVERY_KIND}
    first = GameBatch(game, players=2, size=4, **options)
    first.reset([1])
    second = GameBatch.from_view(game, first.view(0, 0), seed=2, **options)
    futures = []
    for batch in (first, second):
        worlds = batch.resample([0] * 20, [0] * 20, range(20))
        assert all(worlds.view(world, 0) == first.view(0, 0) for world in range(20))
        for _ in range(2):
            games, seats = worlds.to_act()
            worlds.step(games, seats, ["EE a1 b1"] * len(games), "text")
        futures.append([str(worlds.view(world, 0)["marks"]) for world in range(20)])
    assert futures[0] == futures[1] and len(set(futures[0])) > 5


@pytest.mark.parametrize("prospects", [0, 2])
def test_a_menu_row_shows_what_the_marks_do(prospects):
    rules = {"long_word": 4, "turn_bonus": "scaled", "length_scores": [50, 9, 30, 31, 32, 33, 34] + [35] * 9}
    env = aec(
        "unscrabbled", size=6, observe="full", menu_size=12, special_tiles=EVERY_KIND, prospects=prospects, **rules
    )
    blasts = 0
    for agent in positions(env, 2, most=5):
        seen, view = env.observe(agent), env.view(agent)
        assert env.observation_space(agent).contains(seen)
        shown, marks = seen["observation"], view["marks"]
        assert shown["marks"].tolist() == [[[int(at == sign) for sign in "dD+*"] for at in row] for row in marks]
        for slot in np.flatnonzero(seen["action_mask"]):
            move, row = env.action_to_move(agent, slot), MENU.unscaled(shown["menu"][slot])
            word, path, gone = move.split()[0], oracle.path_of(move), oracle.cleared(marks, move)
            signs, left = oracle.signs_on(marks, path), oracle.fallen(view["grid"], gone)
            gained = oracle.turns_gained(word, signs, **rules)
            assert (round(row["points"]), row["turns_gained"]) == (oracle.score(word, signs, **rules), gained)
            assert round(row["value_cleared"]) == sum(env.options.letter_values[view["grid"][r][c]] for r, c in gone)
            assert set(map(tuple, np.argwhere(shown["menu_tiles"][slot]))) == set(path)
            assert set(map(tuple, np.argwhere(shown["menu_blasted"][slot]))) == gone - set(path)
            assert [
                "".join(chr(64 + code) if code else "?" for code in row) for row in shown["menu_grids"][slot]
            ] == left
            codes = [[max(".dD+*".find(sign), 0) for sign in line] for line in oracle.fallen(marks, gone)]
            assert shown["menu_marks"][slot].tolist() == codes
            if prospects:
                after = unscrabbled.AFTER.unscaled(shown["menu_after"][slot])
                assert (round(after["unseen"]), round(after["turns"])) == (len(gone), view["turns"][0] + gained)
            blasts += len(gone) > len(path)
    assert blasts > 5


def test_the_text_the_picture_and_the_state_show_the_marks():
    env, bare = marked(), marked(marks=None)
    batch, view = env._batch, env.view("player_0")
    assert "Marked double_word: b1 c2.\nMarked extra_turn: c1 d2.\nMarked blast: a3." in batch.describe(view)
    assert batch.draw(view) != batch.draw(bare.view("player_0"))
    assert np.abs(env.state() - bare.state()).sum() == 6


def test_the_prompt_follows_the_options():
    rules = {"length_scores": [1, 7, 5], "same_ends": 3, "min_letters": 3, "long_word": 7, "turn_bonus": "scaled"}
    text = " ".join(GameBatch("unscrabbled", special_tiles={"blast": 0.025}, **rules).parts.text.explain_rules())
    for part in (
        "3 letters or more",
        "base: 7 for 3 letters, 5 for 4, and twice",
        "multiplied by 3",
        "up to 6 letters",
    ):
        assert part in text
    assert "length minus 6" in text and "With blast, on 2.5% of new tiles" in text and "double_word" not in text
    flat = " ".join(GameBatch("unscrabbled", same_ends=1, length_scores=[4] + [9] * 30).parts.text.explain_rules())
    assert "base: 4 for 2 letters, 9 for 3 to 32. That is rounded. " in flat


def test_a_word_below_the_minimum_is_refused_in_every_form():
    env = marked(min_letters=4)
    with pytest.raises(IllegalMoveError, match="CAT is too short: a word needs 4 letters or more"):
        env.step("CAT a1 b1 c1")
    record = np.array([marked()._batch.read_move(0, 0, "CAT a1 b1 c1")])
    with pytest.raises(IllegalMoveError):
        env._batch.step([0], [0], record, "record")


@pytest.mark.parametrize("separator", [" ", "/", "\n"])
def test_a_typed_position_may_have_marks(separator):
    view = GameBatch("unscrabbled").parts.text.read_position(separator.join(GRID + MARKS))
    assert view == {"grid": GRID, "marks": MARKS}
    assert GameBatch.from_view("unscrabbled", view, lexicon=WORDS).legal_moves(0, 0).scores.max() == 2 * 72


@pytest.mark.parametrize(
    ("marks", "options", "reason"),
    [
        (MARKS[:3], {}, "marks have 3 rows, but the grid has 4"),
        (["....", "..x.", "....", "...."], {}, "Row 2 of the marks"),
        (["....", "....", ".....", "...."], {}, "Row 3 of the marks"),
        (7, {}, "list of strings"),
        (MARKS, {"special_tiles": {}}, "special_tiles is not set"),
    ],
)
def test_bad_marks_are_refused(marks, options, reason):
    with pytest.raises(InputError, match=reason):
        marked(marks=marks, **options)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"length_scores": []}, "length_scores: must list 1 to 63 bases"),
        ({"length_scores": "4,8,32"}, r"as in \[4, 8, 32\]"),
        ({"length_scores": [4, -8]}, "length_scores cannot be -8"),
        ({"length_scores": [4, 8.5]}, "length_scores cannot be 8.5"),
        ({"length_scores": [True]}, "must be a number"),
        ({"length_scores": [10**12]}, "a word of 8 letters could score"),
        ({"same_ends": 0}, "same_ends cannot be 0"),
        ({"min_letters": 1}, "min_letters cannot be 1"),
        ({"min_letters": 17, "size": 4}, "only 16 tiles"),
        ({"long_word": 1}, "long_word cannot be 1"),
        ({"special_tiles": {"double_wrod": 0.1}}, "Did you mean 'double_word'"),
        ({"special_tiles": {"blast": 0.6, "extra_turn": 0.5}}, "add up to 1.1"),
        ({"special_tiles": {"blast": -0.1}}, "special_tiles.blast cannot be -0.1"),
        ({"special_tiles": ["blast"]}, "must map kinds to chances"),
    ],
)
def test_impossible_rules_are_refused(options, reason):
    with pytest.raises(InputError, match=reason):
        GameBatch("unscrabbled", **options)
