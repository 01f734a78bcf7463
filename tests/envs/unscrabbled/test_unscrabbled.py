import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import unscrabbled as oracle
from support import aec, at, is_over, parallel, positions, spelled_moves

from wordzoo.envs import GameBatch, IllegalMoveError, InputError, Lexicon, unscrabbled
from wordzoo.envs.unscrabbled.letter_statistics import FRAME

GRID = ["CATS", "XXXE", "TOOR", "ZXXS"]
WORDS = Lexicon.from_words(["CAT", "CATS", "TOO", "ZOO", "ROOT", "ROOTS", "SERS", "CATSE", "CATSERS", "XX"])


def game(name="unscrabbled", view=None, **options):
    return at(name, {"grid": GRID, **(view or {})}, **{"size": 4, "lexicon": WORDS, **options})


@st.composite
def small_games(draw):
    size, letters = draw(st.integers(4, 6)), st.sampled_from("ABEQSTZ")
    grid = draw(st.lists(st.text(letters, min_size=size, max_size=size), min_size=size, max_size=size))
    tiers = draw(st.dictionaries(st.text(letters, min_size=2, max_size=5), st.sampled_from([10, 50, 80]), min_size=8))
    return grid, tiers


@given(small_games())
def test_the_solver_equals_brute_force(case):
    grid, words = case
    moves = unscrabbled.legal_moves(grid, Lexicon.from_words(words))
    found = dict(zip(map(oracle.identity, moves), moves.scores, strict=True))
    assert len(found) == len(moves)
    assert found == oracle.moves(grid, words)


@given(small_games(), st.sampled_from([None, 10, 50]))
def test_spell_reaches_exactly_the_legal_moves(case, vocabulary):
    grid, tiers = case
    lexicon = Lexicon.from_words(tiers, tiers)
    env = at("unscrabbled", {"grid": grid}, size=len(grid), lexicon=lexicon, vocabulary=vocabulary, actions="spell")
    legal = oracle.moves(grid, [word for word in tiers if len(word) == 2 or tiers[word] <= (vocabulary or 80)])
    assert is_over(env) == (not legal)
    assert set(map(oracle.identity, env.legal_moves("player_0"))) == set(legal)
    if legal:
        assert set(map(oracle.identity, spelled_moves(env, "player_0"))) == set(legal)


@pytest.mark.parametrize(
    ("word", "score"), [("TOO", 8), ("ZOO", 32), ("LASERS", 128), ("SHAMES", 470), ("PHOTORECEPTOR", 27_727), ("AA", 8)]
)
def test_published_scores(word, score):
    snake = word.ljust(16, "X")
    grid = [snake[:4], snake[4:8][::-1], snake[8:12], snake[12:][::-1]]
    assert set(unscrabbled.legal_moves(grid, Lexicon.from_words([word])).scores) == {score}


def test_the_longest_word_and_the_last_cell():
    word = "ABCDEFGHIJKLMNOPQRSTUVWYZABCDEFG"
    rows = [word[start : start + 8][:: -1 if start % 16 else 1] for start in range(0, 32, 8)]
    moves = unscrabbled.legal_moves(["X" * 8] * 4 + rows, Lexicon.from_words([word]))
    assert list(moves.scores) == [oracle.score(word)]
    assert "h8" in moves.notation(0)


def test_move_lists_grow():
    grid, words = ["A" * 8] * 8, ["AA", "AAA", "AAAA"]
    assert len(unscrabbled.legal_moves(grid, Lexicon.from_words(words))) == len(oracle.moves(grid, words))


def test_an_explosion_of_paths_is_refused():
    with pytest.raises(InputError, match="limit of 4,194,304 paths"):
        unscrabbled.legal_moves(["A" * 8] * 8, Lexicon.from_words(["A" * length for length in range(2, 30)]))


def test_tiles_fall_in_order_and_new_ones_fill_the_top():
    env = game(letter_weights=[0] * 25 + [1])
    env.step("ZOO a4 b3 c3")
    assert env.view("player_0")["grid"] == ["ZZZS", "CATE", "XXXR", "TXXS"]


def test_each_column_has_one_stream_whatever_is_played():
    streams = {}
    for seed in range(6):
        env, rng = aec("unscrabbled", actions="text"), np.random.default_rng(seed)
        env.reset(seed=20261225)
        columns = ["".join(column)[::-1] for column in zip(*env.view("player_0")["grid"], strict=True)]
        while not is_over(env):
            move = rng.choice(env.legal_moves("player_0")[:9])
            env.step(move)
            for column, name in enumerate("abcdefgh"):
                opened = sum(tile[0] == name for tile in move.split()[1:])
                columns[column] += "".join(row[column] for row in env.view("player_0")["grid"][:opened])[::-1]
        for column, letters in enumerate(columns):
            shorter, longer = sorted([letters, streams.get(column, "")], key=len)
            assert longer.startswith(shorter)
            streams[column] = longer
    assert len(set(streams.values())) == 8


def test_the_opening_grid_is_the_start_of_the_streams():
    small, large = aec("unscrabbled", size=4), aec("unscrabbled")
    small.reset(seed=3), large.reset(seed=3)
    assert small.view("player_0")["grid"] == [row[:4] for row in large.view("player_0")["grid"][4:]]


@pytest.mark.parametrize(("options", "vowels", "e"), [({}, 42 / 98, 12 / 98), ({"vowel_share": 0.7}, 0.7, 0.2)])
def test_letter_weights(options, vowels, e):
    batch = GameBatch("unscrabbled", 500, **options)
    batch.reset(np.arange(500))
    shares = batch.observe(*batch.to_act()).observation["grid"].mean(axis=(0, 1, 2))
    assert shares[[0, 4, 8, 14, 20]].sum() == pytest.approx(vowels, abs=0.01)
    assert shares[4] == pytest.approx(e, abs=0.01)


@pytest.mark.parametrize(
    ("bonus", "move", "turns"),
    [
        ("one", "CATS a1 b1 c1 d1", 0),
        ("one", "CATSE a1 b1 c1 d1 d2", 1),
        ("one", "CATSERS a1 b1 c1 d1 d2 d3 d4", 1),
        ("scaled", "CATS a1 b1 c1 d1", 0),
        ("scaled", "CATSE a1 b1 c1 d1 d2", 2),
        ("scaled", "CATSERS a1 b1 c1 d1 d2 d3 d4", 4),
    ],
)
def test_a_word_on_the_last_turn(bonus, move, turns):
    env = game(turns=1, turn_bonus=bonus)
    env.step(move)
    assert env.view("player_0")["turns"] == [turns]
    assert env.terminations["player_0"] == (turns == 0)


def test_the_word_cap_finishes_a_player():
    env = game(max_words=3, view={"words": [2]})
    env.step("XX a2 b2")
    assert env.terminations["player_0"]


def test_letter_values_are_an_option():
    env = game(letter_values={"c": 7})
    env.step("cat A1 B1 C1")
    assert env.rewards["player_0"] == 24


def test_a_forfeit_costs_a_turn_and_nothing_else():
    env = game(illegal="forfeit")
    with pytest.warns(UserWarning, match="player_0"):
        env.step("pass")
    view = env.view("player_0")
    assert (view["grid"], view["turns"], view["words"], view["scores"]) == (GRID, [6], [0], [0])


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("CAT", "then its tiles"),
        ("CAT a1 b1", "3 letters"),
        ("CAT a1 b1 a3", "a3 is not next to b1"),
        ("CAT a1 b1 e1", "e1 is not on the grid"),
        ("CAT a1 b2 c1", "b2 is X, not A"),
        ("TOO a3 b3 b3", "b3 is used twice"),
        ("AT b1 c1", "AT is not in the lexicon"),
        ("CATSE a1 b1 c1 d1 d2", "tier 80, above the seat's vocabulary of 50"),
    ],
)
def test_a_refused_move_says_why(move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        game(vocabulary=50).step(move)


def test_solitaire_seats_have_their_own_copies_and_are_paid_together():
    env = game(players=2)
    env.step("CAT a1 b1 c1")
    assert env.view("player_1")["scores"] == [0, 0]
    env.step("ZOO a4 b3 c3")
    assert env.rewards == {"player_0": 13, "player_1": 32}
    assert env.view("player_0")["grid"][1:] == GRID[1:]
    assert env.view("player_1")["grid"][1:] != GRID[1:]
    assert not any(event.get("seat") == 0 for event in env.history("player_1"))


def test_a_finished_seat_waits():
    env = parallel("unscrabbled", players=2, size=4, lexicon=WORDS)
    observations, _ = env.reset(seed=0, options={"view": {"grid": GRID, "turns": [0, 3]}})
    assert observations["player_0"]["action_mask"].nonzero()[0].tolist() == [0]
    assert env.action_to_move("player_0", 0) == "wait"
    _, rewards, terminations, _, _ = env.step({"player_0": 0, "player_1": 0})
    assert rewards["player_0"] == 0 < rewards["player_1"]
    assert not any(terminations.values())


def test_the_duel_shares_one_grid_and_skips_a_finished_seat():
    env = game("unscrabbled_duel", players=3, view={"turns": [5, 0, 5]})
    env.step("CAT a1 b1 c1")
    assert (env.agent_selection, env.rewards["player_0"]) == ("player_2", 13)
    assert env.view("player_0")["grid"] == env.view("player_2")["grid"] != GRID


def test_having_no_word_on_ones_turn_is_final():
    lexicon = Lexicon.from_words(["CAT", "TOO", "ZOO", "ZZZ"], [80, 80, 80, 10])
    env = game("unscrabbled_duel", lexicon=lexicon, vocabulary=[10, 80], letter_weights=[0] * 25 + [1])
    assert env.agent_selection == "player_1"
    env.step("CAT a1 b1 c1")
    assert env.view("player_0")["grid"][0] == "ZZZS"
    assert (env.agent_selection, env.view("player_0")["finished"]) == ("player_1", [True, False])


def test_the_menu_has_the_best_moves_and_a_spread():
    env = aec("unscrabbled")
    for agent in positions(env, 1, most=3):
        scores = unscrabbled.legal_moves(env.view(agent)["grid"]).best_first().scores
        rows = env.observe(agent)["observation"]["menu"]
        points = np.rint(rows[:, env.features["menu"].index("points")] * 1000)
        assert list(points[:32]) == list(scores[:32])
        assert points[-1] <= np.percentile(scores, 25)
        assert env.infos[agent] == {"illegal_action": False, "legal_moves": len(scores), "menu_moves": 64}


def test_menu_rows_describe_the_grid_that_is_left():
    """With only E to come, the grid after a move is known, so the row must equal what the next grid shows."""
    env = aec("unscrabbled", letter_weights=np.eye(26)[4])
    grid = ["POAUTLBO", "TBALYHEM", "VOISTLAE", "TIJOCESA", "PWPGGOTW", "TEEYJTDD", "EDENQNQN", "GHSOOFRQ"]
    env.reset(seed=0, options={"view": {"grid": grid}})
    pair_fit = env._batch.parts.observer._statistics["pair_fit"]

    def totals(rows):
        codes = np.pad([[ord(letter) - 65 for letter in row] for row in rows], 1, constant_values=FRAME)
        shifts = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]
        fits = sum(pair_fit[codes, np.roll(codes, shift, (0, 1))] for shift in shifts)
        return np.array([sum(map("".join(rows).count, "AEIOU")) / 2, fits.sum() / 20, (fits**2).sum() / 400])

    columns = [env.features["menu"].index(name) for name in ("vowel_change", "pair_fit_change", "chain_fit_change")]
    for slot, row in enumerate(env.observe("player_0")["observation"]["menu"]):
        after = env.clone()
        after.step(slot)
        assert row[columns] == pytest.approx(totals(after.view("player_0")["grid"]) - totals(grid), abs=1e-3)


@pytest.mark.parametrize(
    ("grid", "reason"),
    [
        (["ABC"] * 3, "4 to 8 rows, not 3"),
        (["ABCD", "ABCD", "ABC", "ABCD"], "Row 3 .* 4 letters"),
        (["ABCD", "AB1D", "ABCD", "ABCD"], "Row 2 .* only the letters"),
        (None, "list of strings"),
    ],
)
def test_a_bad_grid_is_refused(grid, reason):
    with pytest.raises(InputError, match=reason):
        unscrabbled.legal_moves(grid)


def test_a_resampled_seat_that_is_playing_still_has_a_word():
    env = aec("unscrabbled", players=2, size=4, vocabulary=10, vowel_share=0.15)
    list(positions(env, 1, most=2))
    assert all(env.resample("player_0", seed).view("player_0") == env.view("player_0") for seed in range(100))


def test_a_view_cannot_raise_the_vocabulary():
    assert game(vocabulary=50, view={"vocabulary": 80}).view("player_0")["vocabulary"] == 50
