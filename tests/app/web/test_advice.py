"""The reasons that hints give, and what the review says that a turn cost."""

import numpy as np
import pytest
from serving import SHORT, shortest_word

from wordzoo import policies
from wordzoo.app.web.reasons import reason_for, worth_of


@pytest.fixture
def serve(serve, monkeypatch):
    monkeypatch.setattr("wordzoo.app.web.store._new_seed", lambda: 5)
    return serve


def review_of(sitting):
    rows = []
    while len(rows) < (page := sitting.client.ask(f"{sitting.path}/review?start={len(rows)}"))["total"]:
        rows += page["rows"]
    return rows


@pytest.mark.parametrize(
    ("facts", "reason"),
    [
        ({"prospect": {"word": "NATIONS", "points": 1234.0}}, "It builds towards NATIONS, worth 1,234."),
        ({"unit": "final_score", "value": 5000.2}, "No move scores more, and it expects to finish on 5,000."),
        ({"points": 18, "win_rate": 0.7}, "It passes up 12 points now, and rates its chance of winning at 70%."),
        (
            {"points": 26, "leave": "ES?"},
            "It gives up 4 to keep ES and a blank, and rates its chance of winning at 60%.",
        ),
        ({"leave": "?"}, "It keeps a blank, and rates its chance of winning at 60%."),
        ({"final_lead": -7.0, "leave": "Q"}, "Played to the end, it finishes 7 behind."),
        (
            {"expected_points": 9.6, "chance": 0.34},
            "A strong rival lists it 34% of the time, so it should pay about 10.",
        ),
        ({"unit": "points"}, "No move scores more."),
        ({"unit": "list_points", "points": 0}, ""),
    ],
)
def test_a_reason_states_the_candidates_facts(facts, reason):
    assert reason_for({"points": 30, "value": 0.6, "unit": "wins"} | facts, np.array([0, 18, 30])) == reason


def test_a_chance_of_winning_lies_between_none_and_certain():
    assert [worth_of({"unit": "wins", "value": value}) for value in (-3, 0.25, 1.2)] == [0, 0.25, 1]
    assert worth_of({"unit": "wins", "value": -3, "win_rate": 0.2}) == 0.2


@pytest.mark.parametrize("game", ["unscrabbled", "unscrabbled_duel", "dream_original", "one_percent", "lucky_long"])
def test_a_hint_has_a_reason_and_following_every_hint_costs_nothing(serve, game):
    options = {**SHORT[game], "words_per_turn": 1} if game == "dream_original" else SHORT[game]
    sitting, hints = serve(game, options).start(game, [None, "greedy"], clock=None), []
    sitting.finish(lambda _: hints.append(sitting.ask("hint")) or hints[-1]["move"])
    assert all(hint["reason"].endswith(".") for hint in hints if hint["move"] != "pass")
    rows = review_of(sitting)
    assert len(rows) == len(hints) > 1
    assert all(row["worth"]["yours"] == row["worth"]["advised"] for row in rows)


def test_the_review_finds_the_one_bad_move(serve):
    sitting = serve("unscrabbled", {"max_words": 4}).start("unscrabbled", [None])
    sitting.finish(lambda view: shortest_word(view) if view["words"] == [2] else sitting.ask("hint")["move"])
    losses = [row["worth"]["advised"] - row["worth"]["yours"] for row in review_of(sitting)]
    assert [loss > 0 for loss in losses] == [False, False, True, False]


def test_the_last_move_is_worth_the_final_score(serve):
    sitting = serve("unscrabbled", {"turns": 2}).start("unscrabbled", [None]).finish(shortest_word)
    assert review_of(sitting)[-1]["worth"]["yours"] == sitting.view["scores"][0]


def test_a_list_is_worth_what_it_was_paid_against_the_rivals_real_moves(serve):
    sitting = serve("one_percent", SHORT["one_percent"]).start("one_percent", ["greedy", None], clock=None)
    rows = review_of(sitting.finish(policies.load("random", "one_percent").move))
    for row, frame in zip(rows, sitting.frames[1:], strict=True):
        assert row["worth"]["yours"] == pytest.approx(frame["gains"][1])
        # Greedy always has the top score too, so the adviser would have split it.
        assert row["worth"]["advised"] == sum(move["points"] for move in row["advised"]) / 2
    assert any(row["worth"]["yours"] < row["worth"]["advised"] for row in rows)
