"""What the page is told of LUCKY: the end of each round, and refusals in a player's words."""

import random

import pytest

from wordzoo import policies
from wordzoo.app.web.family import MoveDraft
from wordzoo.app.web.history import History
from wordzoo.app.web.lucky import LuckyFamily
from wordzoo.envs import GameBatch

SMALL_DECK = "AAAEEEEIIOOLUNNRRSSTTDGMPBQXZ"
RULES = {
    "usual": ("lucky", {"rounds": 3}),
    "long": ("lucky_long", {"players": 4, "rounds": 2}),
    "prices": ("lucky", {"word_points": [90, 20, 70], "bonus_letters": "BEU", "letter_bonus": 7, "wild_bonus": True}),
    "unpaid": ("lucky", {"rounds": 3, "players": 3, "card_penalty": 0, "out_bonus": 0, "out_letters": 3}),
    "small": ("lucky", {"cards": SMALL_DECK, "rounds": 4, "hand_size": 5, "wilds": "", "freeze": "top_card"}),
    "stopped": ("lucky", {"rounds": 9, "max_cycles": 7, "out_letters": 4, "out_stock": 77, "card_penalty": 11}),
}


def played(game, options, seed):
    """A game of greedy moves, with some forfeits among them."""
    batch, bot, luck = GameBatch(game, **options), policies.load("greedy", game, **options), random.Random(seed)
    batch.reset([seed])
    history = History(batch, ["bot"] * batch.players)
    while not history.ended:
        (seat,) = history.movers
        history.play(seat, "forfeit" if luck.random() < 0.15 else bot.move(batch.view(0, seat)))
    return [history.show_frame(number, 0, False) for number in range(len(history.frames))]


@pytest.mark.parametrize("name", RULES)
def test_the_endings_add_up_to_the_scores(name):
    game, options = RULES[name]
    rules, causes = GameBatch(game, **options).options, set()
    for seed in range(12):
        frames, totals, rounds = played(game, options, seed), [0] * rules.players, []
        for frame in frames[1:]:
            if not (ending := frame["moves"][0].get("ending")):
                continue
            table, cause = ending["table"], ending["cause"]
            for seat, (earned, left) in enumerate(zip(ending["earned"], table["hand_sizes"], strict=True)):
                assert len(earned["words"]) == len(table["words"][seat])
                assert earned["bonus"] == (0 if left else rules.out_bonus)
                assert earned["cards_left"] == (0 if cause == "limit" else -left * rules.card_penalty)
                totals[seat] += sum(earned["words"]) + earned["bonus"] + earned["cards_left"]
            assert totals == frame["view"]["scores"]
            assert (cause == "out") == (0 in table["hand_sizes"]) and (cause != "stock" or not table["stock_size"])
            assert "hand" not in table
            rounds.append(table["round"])
            causes.add(cause)
        assert totals == frames[-1]["view"]["scores"]
        assert rounds == list(range(len(rounds) if name == "stopped" else rules.rounds))
    assert {"small": "stock", "long": "stock", "stopped": "limit"}.get(name, "out") in causes


@pytest.mark.parametrize(
    ("view", "options", "move", "plainly"),
    [
        ({}, {}, "lay TBa", "TBA is not in the word list."),
        ({"hand": "QATSE"}, {"vocabulary": 10}, "lay QAT", "QAT is too rare for this game's word list."),
        ({}, {}, "lay (QU)A", "A word needs 3 cards or more, and Qu is only one."),
        (
            {"pile": "E", "frozen": True},
            {},
            "take BET",
            "The pile is frozen, so taking it needs a word of 4 letters or more.",
        ),
        (
            {"pile": "E", "words": [["BAT"], []]},
            {},
            "extend BAT BATE",
            "Draw first. Only a new word can take the pile.",
        ),
        ({"hand": "BAT"}, {}, "lay BAT", "You must keep a card to discard."),
        ({"hand": "BATS"}, {}, "lay BAT", "Keep two cards: you cannot go out without a word of 7 letters."),
        ({"hand": "BATS"}, {"out_stock": 0}, "lay BAT", "Keep two cards: you cannot go out until the stock is empty."),
        (
            {"hand": "BATS"},
            {"out_stock": 9},
            "lay BAT",
            "Keep two cards: you cannot go out until the stock is down to 9.",
        ),
        ({"pile": "E"}, {}, "take BAT", "To take the pile, the word must use its top card, E."),
    ],
)
def test_a_refusal_is_put_in_a_players_words(view, options, move, plainly):
    position = {"hand": "ABQTLS", "vocabulary": options.get("vocabulary", 80), **view}
    batch = GameBatch.from_view("lucky", position, **options)
    assert LuckyFamily().preview(batch, 0, MoveDraft(move=move))["plainly"] == plainly
