"""The crossword generator, the best-move search and the reading of moves."""

import functools
import json
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import crossword as oracle
from support import aec, at, positions, spelled_moves

from wordzoo.envs import IllegalMoveError, InputError, Lexicon, crossword
from wordzoo.envs.lexicon.languages import LANGUAGES

EMPTY = ["." * 15] * 15


def board_with(*moves):
    return functools.reduce(oracle.play, moves, EMPTY)


def scores_of(moves):
    found = dict(zip(moves, moves.scores.tolist(), strict=True))
    assert len(found) == len(moves), "a move is listed twice"
    return found


def small_game(seed):
    """Words over a few letters, and the positions of random play with them."""
    rng, board = random.Random(seed), EMPTY
    words = sorted({"".join(rng.choices("AEQST", k=rng.choice([2, 2, 3, 3, 4, 5, 7, 8]))) for _ in range(36)})
    lexicon, seen = Lexicon.from_words(words), []
    for _ in range(24):
        rack = "".join(rng.choices("AAEEQSSTT?", k=rng.choice([2, 7, 7, 7])))
        seen.append((board, rack))
        if moves := crossword.legal_moves(board, rack, lexicon):
            board = oracle.play(board, max(rng.choices(list(moves), k=3), key=len))
    return words, lexicon, seen


@pytest.mark.parametrize("seed", range(8))
def test_the_generator_equals_brute_force(seed):
    words, lexicon, seen = small_game(seed)
    for board, rack in seen[::7]:
        wanted = oracle.moves(board, rack, set(words))
        assert scores_of(crossword.legal_moves(board, rack, lexicon)) == wanted
        assert {
            move: crossword.score_move(board, move, rack, lexicon) for move in list(wanted)[::9]
        }.items() <= wanted.items()


@given(st.integers(0, 2**32).map(random.Random), st.sampled_from(["pl", "no"]))
@settings(max_examples=6)
def test_32_letters_and_blanks_equal_brute_force_in_every_search(rng, language):
    """The words lean on the first and the last code, where a set of letters could spill into a blank or a turn."""
    letters = LANGUAGES[language].letters
    few = letters[0] + letters[-2:] + "".join(rng.sample(letters, 2))
    words = {"".join(rng.choices(few, k=rng.choice([2, 2, 3, 4, 7]))) for _ in range(24)}
    words |= {few[2] + letter for letter in rng.sample(letters, 8)}
    lexicon, board = Lexicon.from_words(words, language=language), EMPTY
    for turn in range(6):
        rack = "".join(rng.choices(few, k=7 - turn % 3)) + "?" * (turn % 3)
        moves = crossword.legal_moves(board, rack, lexicon)
        if turn >= 4:
            wanted = oracle.moves(board, rack, words, values=lexicon.tile_set.values)
            assert scores_of(moves) == wanted
            top = max(wanted.values(), default=0)
            assert set(crossword.best_moves(board, rack, lexicon)) == {move for move in wanted if wanted[move] == top}
            tiles = {**dict.fromkeys(letters, 30), "?": 3}
            if sum(map(str.islower, "".join(board))) + rack.count("?") <= 3:
                env = at("one_percent", {"board": board, "rack": rack}, actions="spell", lexicon=lexicon, tiles=tiles)
                assert sorted(spelled_moves(env, "player_0")) == sorted([*wanted, "pass"])
        if moves:
            board = oracle.play(board, max(rng.choices(list(moves), k=3), key=lambda move: sum(map(str.isupper, move))))


@functools.cache
def real_positions():
    env = aec("one_percent", players=1)
    return [(view["board"], view["rack"]) for seed in range(12) for view in map(env.view, positions(env, seed))]


def test_best_moves_are_exactly_the_ties_for_the_top():
    cases = [(*position, "standard") for position in real_positions()]
    cases += [(*position, lexicon) for _, lexicon, seen in map(small_game, range(8)) for position in seen]
    for case in cases:
        moves = crossword.legal_moves(*case)
        top = np.flatnonzero(moves.scores == moves.scores.max(initial=0))
        assert sorted(crossword.best_moves(*case)) == sorted(map(moves.notation, top))


def test_a_board_and_its_transpose_have_the_same_moves():
    def placements(board, rack, transposed):
        moves = crossword.legal_moves(
            ["".join(line) for line in zip(*board, strict=True)] if transposed else board, rack
        )
        records = moves.records
        squares = records["square"] % 15 * 15 + records["square"] // 15 if transposed else records["square"]
        ways = (records["down"] ^ transposed) & (records["count"] > 1)
        return sorted(zip(squares, ways, records["tiles"], records["count"], moves.scores, strict=True))

    for board, rack in real_positions()[::12]:
        assert placements(board, rack, False) == placements(board, rack, True)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", ["dream_original", "one_percent"])
def test_spell_and_the_rule_options_agree_with_brute_force(game, seed):
    words, _, seen = small_game(seed)
    rng, (board, rack) = random.Random(seed), seen[4]
    tiers = {word: rng.choice([10, 80]) for word in words}
    premiums = ["".join(rng.choices("....dtDT", k=15)) for _ in range(15)]
    options = {"min_letters": 3, "min_points": 30} if game == "dream_original" else {}
    view = {"board": [row.upper() for row in board], "rack": rack.replace("?", "A")[:6] + "?"}
    env = at(game, view, actions="spell", lexicon=Lexicon.from_words(words, tiers), vocabulary=10, premiums=premiums,
             tiles=dict.fromkeys("AEQST", 50), **options)  # fmt: skip
    wanted = {"pass": 0}
    for move, score in oracle.moves(view["board"], view["rack"], set(words), premiums).items():
        word = move.split()[1].upper()
        if (len(word) == 2 or tiers[word] == 10) and (not options or len(word) >= 3 or score >= 30):
            wanted[move] = score
    assert scores_of(env._batch.legal_moves(0, 0)) == wanted
    assert sorted(spelled_moves(env, "player_0")) == sorted(wanted)


def test_a_single_tile_is_one_move_with_one_score():
    board = board_with("8H AT", "H8 AXE")
    singles = scores_of(crossword.legal_moves(board, "I", Lexicon.from_words(["XI", "TI"])))
    assert singles == {"9H XI": 10 + 3}
    assert crossword.score_move(board, "I8 TI") == 13
    longer = board_with("8H AT", "H8 AXE", "I7 AT")
    assert list(crossword.legal_moves(longer, "E", Lexicon.from_words(["XE", "ATE"]))) == ["8H ATE", "I7 ATE"]


def test_a_play_can_join_two_groups_of_tiles():
    board = board_with("8F MATES", "F8 MOB", "J8 SEA")
    assert scores_of(crossword.legal_moves(board, "RAV", Lexicon.from_words(["BRAVA"]))) == {"10F BRAVA": 10}


def test_a_blank_on_the_board_is_worth_nothing():
    board = board_with("8H zA")
    assert scores_of(crossword.legal_moves(board, "OO", Lexicon.from_words(["ZOO"]))) == {"H8 zOO": 2}
    assert crossword.score_move(board, "H8 ZOO") == crossword.score_move(board, "h8 (z)OO") == 2


def test_tiles_at_the_ends_of_a_word_are_part_of_it():
    board = board_with("8H CAT")
    assert list(crossword.legal_moves(board, "S", Lexicon.from_words(["ATS", "SCA", "TS"]))) == ["J8 TS"]
    for move, square in (("8I ATS", "H8"), ("8G SCA", "J8")):
        with pytest.raises(IllegalMoveError, match=f"leaves out the tile on {square}"):
            crossword.score_move(board, move)


def test_two_blanks_do_not_overflow_the_list():
    board = max(real_positions()[:60], key=lambda position: len(crossword.legal_moves(position[0], "AERST?")))[0]
    moves = crossword.legal_moves(board, "AERST??")
    assert len(moves) > 2**16
    assert len(np.unique(moves.records[["tiles", "square", "down", "count"]])) == len(moves)
    assert all(
        crossword.score_move(board, moves.notation(i), "AERST??", "standard") == moves.scores[i] for i in (0, -1)
    )


def test_a_rack_with_no_legal_move():
    assert len(crossword.legal_moves(EMPTY, "VVWWQXC")) == len(crossword.best_moves(EMPTY, "VVWWQXC")) == 0


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("WORD", "not a move such as"),
        ("16A AT", "does not fit"),
        ("8N SET", "does not fit"),
        ("1A SET", "touches no tile"),
        ("H8 BET", "H8 is C, not B"),
        ("8H CAT", "places 0"),
        ("H8 C.T", "gap on H9"),
        ("H8 CUT", "has no U"),
        ("H8 CEE", "only 1 E"),
        ("H8 CuT", "no blank"),
        ("H8 CTS", "CTS is not in the lexicon"),
        ("9H SET", "cross word CS is not in the lexicon"),
    ],
)
def test_a_refused_move_says_why(move, reason):
    board = board_with("8H CAT")
    with pytest.raises(IllegalMoveError, match=reason):
        crossword.score_move(board, move, "SET", "standard")
    with pytest.raises(IllegalMoveError, match=reason):
        at("one_percent", {"board": board, "rack": "SET"}).step(move)


@pytest.mark.parametrize("move", ["1A AT", "8H A"])
def test_the_first_word_covers_the_centre(move):
    with pytest.raises(IllegalMoveError, match="cover the centre"):
        crossword.score_move(EMPTY, move)


@pytest.mark.parametrize(
    ("board", "rack", "reason"),
    [
        (EMPTY[1:], "A", "15 rows, not 14"),
        (["." * 14, *EMPTY[1:]], "A", "Row 1 .* 15 squares, not 14"),
        (["." * 14 + "?", *EMPTY[1:]], "A", "Row 1 .* only the letters A-Z"),
        (None, "A", "list of strings"),
        (board_with("1A AT"), "A", "covers the centre"),
        (board_with("8H A"), "A", "two tiles or more"),
        (board_with("8H AT", "9J AT"), "A", "J9 is not joined"),
        (EMPTY, "ABCDEFGH", "1 to 7 tiles, not 8"),
        (EMPTY, "", "1 to 7 tiles"),
        (EMPTY, "AB1", "only the letters"),
        (EMPTY, None, "only the letters"),
    ],
)
def test_a_bad_position_is_refused(board, rack, reason):
    with pytest.raises(InputError, match=reason):
        crossword.legal_moves(board, rack)


CGP = "15/15/15/15/15/15/15/7CaT5/15/15/15/15/15/15/15 EINRST?/ABC 12/0 0 lex NWL20;"


@pytest.mark.parametrize("separator", ["\n", "/", " ", None])
def test_solve_reads_rows_and_cgp(wordzoo, separator):
    board = board_with("8H CaT")
    position = separator.join([*board, "EINRST?"]) if separator else CGP
    answer = json.loads(wordzoo("solve", "one_percent", position, "--json", "--top", 1)[1])
    assert answer["moves"][0]["move"] in crossword.best_moves(board, "EINRST?")
    assert answer["legal_moves"] == len(crossword.legal_moves(board, "EINRST?")) + 1


@pytest.mark.parametrize(
    ("position", "message"),
    [
        (CGP.replace("7CaT5", "7CaT4"), "Row 8"),
        (CGP.replace("CaT", "[CH]aT"), "Row 8 of the CGP"),
        (CGP.replace("EINRST?", ""), "no rack"),
        (CGP.replace("EINRST?", "ZZ"), "2 of Z, and the tile set has 1"),
        (CGP.replace("EINRST?", "??"), "3 blanks"),
        ("/".join(EMPTY), "and then the rack"),
    ],
)
def test_solve_refuses_a_bad_position(wordzoo, position, message):
    code, _, err = wordzoo("solve", "dream_original", position)
    assert code == 2 and message in err
