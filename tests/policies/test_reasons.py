"""What each family's policies tell of their moves is true."""

from collections import Counter

import pytest
from explaining import legal_moves, view_after

from wordzoo import policies
from wordzoo.envs import GameBatch, Lexicon
from wordzoo.envs.translation import play_move

GERMAN = Lexicon.from_words(["BÄRENHÖHLE", "TU", "UT"], language="de")


def letter_on(grid, cell):
    return grid[int(cell[1]) - 1]["abcdefgh".index(cell[0])]


@pytest.mark.parametrize("name", ["trained", "builder", "search@effort=0.1"])
@pytest.mark.parametrize("options", [{}, {"special_tiles": {"blast": 0.2, "double_word": 0.1}}])
@pytest.mark.filterwarnings("ignore:The checkpoint")
def test_a_prospect_is_spelled_by_its_kept_and_awaited_letters_once_it_is_dug_out(name, options):
    view = view_after("unscrabbled", 0, seed=2, **options)
    found = [each for each in policies.load(name, "unscrabbled", **options).explain(view, top=20) if "prospect" in each]
    assert found
    for candidate in found:
        prospect, tiles = candidate["prospect"], set(candidate["move"].split()[1:])
        awaited, kept = {each["cell"]: each["letter"] for each in prospect["waits_for"]}, iter(prospect["keeps"])
        sources = {cell: next(kept) for cell in prospect["path"] if cell not in awaited}
        letters = (awaited.get(cell) or letter_on(view["grid"], sources[cell]) for cell in prospect["path"])
        assert "".join(letters) == prospect["word"]
        assert tiles <= set(prospect["cleared"]) and not set(prospect["cleared"]) & set(prospect["keeps"])
        gone = [*prospect["cleared"], *(cell for gap in prospect["digs"] for cell in gap["among"][: gap["count"]])]
        for cell, source in sources.items():
            fall = sum(each[0] == source[0] and each[1] > source[1] for each in gone)
            assert cell == f"{source[0]}{int(source[1]) + fall}"
    assert any(len(each["prospect"]["cleared"]) >= len(each["move"].split()) for each in found) == bool(options)


def test_the_duel_search_names_prospects_too():
    bot = policies.load("search@effort=0.2", "unscrabbled_duel")
    assert any("prospect" in each for seed in range(4) for each in bot.explain(view_after("unscrabbled_duel", 0, seed)))


def test_the_planners_lines_can_be_played_whatever_falls_in():
    view = view_after("unscrabbled", 0, max_words=5)
    found = policies.load("search@effort=0.3", "unscrabbled", max_words=5).explain(view)
    assert max(len(each["line"]) for each in found) > 2
    for seed, candidate in enumerate(found):
        batch = GameBatch.from_view("unscrabbled", view, seed, max_words=5)
        line = [play_move(batch, 0, 0, move) for move in candidate["line"]]
        assert line[0] == candidate["move"] and candidate["value"] >= batch.scores[0, 0] - 0.01


def test_a_prospect_is_drawn_in_any_alphabet():
    bot = policies.load("search", "unscrabbled", lexicon=GERMAN, max_words=2)
    view = {"grid": ["BÄXXX", "XXXXX", "TUREN", "XEXÖH", "XXLHX"]}
    first = bot.explain(view)[0]
    batch = GameBatch.from_view("unscrabbled", view, lexicon=GERMAN, max_words=2)
    for move in (first["move"], " ".join(["BÄRENHÖHLE", *first["prospect"]["path"]])):
        play_move(batch, 0, 0, move)
    assert batch.parts.text.draw_candidate(view, first) == [
        f"after BÄRENHÖHLE, for {batch.scores[0, 0] - first['points']:,.0f} points: in place after this move.",
        "    a  b  c  d  e         a  b  c  d  e",
        "1  [B][Ä] X  X  X     1   .  .  .  .  .",
        "2   X  X  X  X  X     2  [B][Ä] .  .  .",
        "3  (T)(U)[R][E][N]    3   .  . [R][E][N]",
        "4   X [E] X [Ö][H]    4   . [E] . [Ö][H]",
        "5   X  X [L][H] X     5   .  . [L][H] .",
        "(X) goes now, [X] is kept.",
    ]


def test_a_leave_is_what_the_move_keeps_and_a_blank_is_worth_keeping():
    view = {"board": ["." * 15] * 15, "rack": "AEQRST?"}
    asked = ["8H RATE", "8H RaTE", "exchange Q"]
    found = {each["move"]: each for each in policies.load("trained", "classic").explain(view, also=asked)}
    assert [found[move]["leave"] for move in asked] == ["QS?", "AQS", "AERST?"]
    assert found["8H RATE"]["leave_value"] > found["8H RaTE"]["leave_value"] + 15


@pytest.mark.parametrize("name", ["trained", "trained@effort=0.1"])
def test_the_appraisers_value_is_the_one_that_chose_the_move(name):
    bot, view = policies.load(name, "classic"), view_after("classic", 2)
    assert bot.explain(view)[0]["value"] == bot.values(bot._seats_at(view))[0]


@pytest.mark.parametrize("lead", [-150, 150])
def test_the_simulated_win_rate_follows_the_lead(lead):
    view = view_after("classic", 2) | {"scores": [200 + lead, 200]}
    first, *others = policies.load("search@effort=0.1", "classic").explain(view, also=["pass"])
    (passing,) = (each for each in others if each["move"] == "pass")
    assert abs(first["win_rate"] - (lead > 0)) < 0.25 and passing["win_rate"] < first["win_rate"]
    assert passing["rollouts"] == first["rollouts"] > 0


def test_the_equilibriums_chances_fill_a_list_and_are_how_often_it_lists_a_word():
    view = view_after("dream_original", 0, words_per_turn=1)
    bot = policies.load("search", "dream_original", words_per_turn=1)
    found = [each for each in bot.explain(view, top=1000) if each.get("chance")]
    chances, drawn = Counter(), Counter(bot.move(view) for _ in range(150))
    for each in found:
        chances[each["move"]] += each["chance"]
    assert len(found) > 1 and chances.total() == pytest.approx(1) and drawn.keys() <= chances.keys()
    assert all(abs(drawn[move] / 150 - chance) < 0.12 for move, chance in chances.items())
    assert [each["expected_points"] for each in found] == pytest.approx([found[0]["value"]] * len(found), abs=0.01)


def test_luckys_search_plays_an_asked_move_out_in_the_worlds_of_its_own():
    view = view_after("lucky", 1)
    own = policies.load("search", "lucky").explain(view)
    early = next(each for each in own if 0 < each["rollouts"] < own[0]["rollouts"])
    again = {each["move"]: each for each in policies.load("search", "lucky").explain(view, also=[early["move"]])}
    assert again[own[0]["move"]] == own[0] and again[early["move"]]["rollouts"] == own[0]["rollouts"]


def test_a_networks_chances_add_up():
    view = view_after("lucky", 1)
    found = policies.load("trained", "lucky").explain(view, top=len(legal_moves(view)))
    assert (
        sum(each["chance"] for each in found) == pytest.approx(1) and -0.5 <= found[0]["position"]["future_win"] <= 0.6
    )
