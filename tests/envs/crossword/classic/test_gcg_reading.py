"""Real games hold what ours cannot, and files are saved in many ways."""

import json

import pytest
from gcg_games import CLUB_GAME
from PIL import Image
from support import aec

from wordzoo import evaluation, policies
from wordzoo.envs import InputError

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

OPENING = "#player1 a\n#player2 b\n>a: AEINRST 8D RETAINS +66 66\n"


@pytest.fixture
def read(tmp_path):
    def read_saved(content):
        (tmp_path / "game.gcg").write_bytes(content.encode() if isinstance(content, str) else content)
        return evaluation.read_gcg(tmp_path / "game.gcg")

    return read_saved


def test_every_kind_of_line_is_read(read):
    game = read(CLUB_GAME)
    assert (game.players, game.scores, game.disagreements) == (["Café Régulier", "The Bot"], [65, -16], [])
    assert [(turn.line, turn.seat, turn.move, turn.points, turn.rack_known) for turn in game.turns] == [
        (4, 0, "8D RETAINS", 66, True),
        (11, 1, "E7 ZEOO", 13, False),
        (13, 0, "D8 RACE", 6, True),
        (14, 1, "exchange 3", 0, False),
        (15, 0, "J8 SHLUv", 9, True),
        (16, 1, "exchange QW", 0, True),
        (17, 0, "pass", 0, True),
        (18, 1, "11A DOGE", 6, False),
    ]
    assert [turn.line for turn in game.turns if turn.withdrawn] == [11]
    assert game.turns[0].remarks == ("player_0 +5 for challenge",)
    assert game.finished and [view["rack"] for view in game.last_views] == ["EMOPTXY", "ABFIINU"]


def test_a_withdrawn_word_leaves_the_board_and_counts_as_an_idle_turn(read):
    before, after = (turn.view for turn in read(CLUB_GAME).turns[1:3])
    assert (after["board"], after["bag_size"]) == (before["board"], 79)
    assert (after["scores"], after["idle_turns"], after["turn"]) == ([71, 0], 1, 2)


def test_a_view_is_taken_up_if_and_only_if_its_rack_is_known(read, wordzoo, tmp_path):
    env, bot, turns = aec("classic"), policies.load("greedy", "classic"), read(CLUB_GAME).turns
    for turn in turns:
        if turn.rack_known:
            env.reset(options={"view": turn.view})
            assert env.view(f"player_{turn.seat}") == turn.view
        else:
            with pytest.raises(InputError, match="rack_sizes gives it 7"):
                env.reset(options={"view": turn.view})
    (tmp_path / "view.json").write_text(json.dumps(turns[6].view))
    code, out, _ = wordzoo("solve", "classic", "view.json", "--top", 1000)
    assert code == 0 and bot.move(turns[6].view) in out


def test_a_misscored_move_is_reported_and_scored_our_way(read):
    text = CLUB_GAME.replace("+13 13", "+26 26").replace("-13 0", "+0 0").replace("+6 6", "+7 7")
    game = read(text.replace("-12 -6", "-12 -5").replace("-10 -16", "-10 -15"))
    assert game.scores == [65, -16]
    assert game.disagreements == [
        "Line 11: E7 ZEOO is recorded as 26, but scores 13.",
        "Line 18: 11A DOGE is recorded as 7, but scores 6.",
    ]


@pytest.mark.parametrize(
    ("line", "rack"),
    [
        ("E7 Z.OO +13 13", "OOZ"),
        ("ABOOQQZ E7 Z.OO +13 13", "OOZ"),
        ("IIIIIII -II +0 0", "II"),
        ("IIIIIII -IIIIIII +0 0", ""),
    ],
)
def test_a_rack_that_is_missing_impossible_or_made_up_is_not_known(read, line, rack):
    with pytest.warns(UserWarning, match="cut short"):
        turn = read(f"{OPENING}>b: {line}\n").turns[1]
    assert (turn.rack_known, turn.view["rack"]) == (False, rack)


def test_a_game_may_go_on_past_our_limit_of_idle_turns(read):
    with pytest.warns(UserWarning, match="cut short"):
        game = read(OPENING + ">b: ABCDEFG - +0 0\n>a: HIJKLMN - +0 66\n" * 4)
    assert [turn.view["idle_turns"] for turn in game.turns] == [0, 0, 1, 2, 3, 4, 5, 5, 5]


def test_players_with_no_headers_are_seated_as_they_move(read):
    with pytest.warns(UserWarning, match="cut short"):
        game = read(">x: - +0 0\n>y: - +0 0\n>z: AT 8H AT +4 4\n#rack1 ABCDEFG\n")
    assert (game.players, game.scores, game.last_views[0]["rack"]) == (["x", "y", "z"], [0, 0, 4], "ABCDEFG")


def test_tiles_that_spell_time_are_no_penalty(read):
    with pytest.warns(UserWarning, match="still has 7 tiles"):
        assert read(f"{OPENING}>a: (TIME) +12 78\n").turns[0].remarks == ("player_0 +12 for going out",)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("well played", "is not a header, a note or a move"),
        (">b: OOZ E7 Z.OO", "is not a header, a note or a move"),
        (">c: OOZ E7 Z.OO +13 13", "No #player line gives the nickname 'c'"),
        (">b: OOZ E14 ZOO +13 13", "does not fit on the board"),
        (">b: OOZ A1 ZOO +13 13", "touches no tile"),
        (">b: OOZ E8 ZOO +13 13", "The tile on E8 is E, not Z"),
        (">b: OZZ E7 Z.ZO +22 22", "2 of Z, and the tile set has 1"),
        (">b: ABCDEFG E7 Z.OO +13 13", "needs the tiles OOZ"),
        (">b: ABCDEFGH - +0 0", "more than 7 tiles"),
        (">b: ABCDEFÄ - +0 0", "only the letters A-Z"),
        (">b: ABC -8 +0 0", "1 to 7 tiles"),
        (">b: ABC -- -66 0", "nothing to withdraw"),
        ("#player1 c", "A file holds one game"),
        ("#player3 a", "Two players have the nickname"),
        ("#player5 e", "numbered from 1 to 4"),
        ("#rack3 ABC", "no player 3"),
        ("#description WordZoo rules: 35", "JSON object"),
        ('#description WordZoo rules: {"bonus": -1}', "bonus cannot be -1"),
        ('#description WordZoo rules: {"lexicon": "words.txt"}', "cannot set 'lexicon'"),
    ],
)
def test_a_wrong_line_is_named(read, line, reason):
    with pytest.raises(InputError, match=rf"game\.gcg, line 4: .*{reason}"):
        read(f"{OPENING}{line}\n")


def test_a_note_hides_no_wrong_move(read):
    for line in (">c: OOZ E7 Z.OO +13 13", ">b: OOZ E7 Z.OO"):
        with pytest.raises(InputError, match="line 5: "):
            read(f"{OPENING}#note Hm.\n{line}\n")


def test_no_move_follows_the_end(read):
    with pytest.raises(InputError, match="line 22: This move comes after the end"):
        read(f"{CLUB_GAME}>zoé: - +0 65\n")


def test_a_file_with_no_game_is_refused(read):
    with pytest.raises(InputError, match="holds no GCG game"):
        read("\n")


def test_a_lost_line_is_noticed(read):
    with pytest.warns(UserWarning, match="line 12: The total is 77, but the player's lines add up to 72"):
        assert read(CLUB_GAME.replace(">zoé: ACEHLOT (challenge) +5 71\n", "")).scores == [60, -16]


@pytest.mark.parametrize(
    ("last_words", "warning", "scores"),
    [
        ("+6 77\n", "after 3 turns", [77, 0]),
        ("d8 RACE +6", "in line 13", [71, 0]),
        ("OOZ -3", "in line 14", [77, 0]),
        ("-21 65\n", "after 8 turns", [65, 6]),
        ("#player2", "in line 2", [0, 0]),
    ],
)
def test_a_game_cut_short_gives_what_it_has(read, last_words, warning, scores):
    with pytest.warns(UserWarning, match=f"cut short {warning}"):
        game = read(CLUB_GAME[: CLUB_GAME.index(last_words) + len(last_words)])
    assert (game.scores, game.finished) == (scores, False)


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8", "utf-8-sig"])
@pytest.mark.parametrize("first_line", ["#character-encoding UTF-8", "#lexicon NWL23"])
def test_the_encoding_need_not_be_the_declared_one(read, encoding, first_line):
    text = f"{first_line}\n{CLUB_GAME}"
    assert read(text.replace("\n", " \r\n").encode(encoding)) == read(text)


def test_replay_shows_the_game_and_its_disagreements(wordzoo, tmp_path):
    (tmp_path / "a.GCG").write_bytes(CLUB_GAME.replace("+13 13", "+26 26").encode())
    code, out, _ = wordzoo("replay", "a.GCG", "--boards", "--seat", 1, "--gif", "a.gif")
    assert code == 0 and out.count("player_1 (you)") == Image.open(tmp_path / "a.gif").n_frames == 9
    for shown in ("player_1  E7 ZEOO  +13, withdrawn", "Rack: DGIIOQW", "(The Bot): -16", "5 of 8 turns", "as 26, but"):
        assert shown in out
    for arguments, reason in [("--seat 2", "0 to 1"), ("--game 2", "no game 2"), ("--gcg b.gcg", "GCG already")]:
        code, _, errors = wordzoo("replay", "a.GCG", *arguments.split())
        assert code == 2 and reason in errors


@pytest.mark.parametrize(
    ("line", "reason"), [(">a: (ZZ) +40 106", "still has 7 tiles"), (">a: OOZ E7 Z.OO +13 79", "another player's turn")]
)
def test_a_line_that_cannot_follow_is_warned_of(line, reason, tmp_path):
    (tmp_path / "a.gcg").write_text(f"{OPENING}{line}\n")
    with pytest.warns(UserWarning) as caught:
        evaluation.read_gcg(tmp_path / "a.gcg")
    assert "line 4" in str(caught[0].message) and reason in str(caught[0].message)


@pytest.mark.parametrize("given", [None, OPENING])
def test_what_is_no_path_is_refused(given):
    with pytest.raises(InputError, match="takes a file's path"):
        evaluation.read_gcg(given)
