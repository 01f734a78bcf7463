"""Worked cases of LUCKY's rules. Each is played with a deck of just the cards that it names."""

import json

import pytest
from oracles.lucky import cards_of, letters_of
from support import aec, at, is_over

from wordzoo.envs import IllegalMoveError, InputError
from wordzoo.envs.letters import TILE_COUNTS, from_counts

DECK = from_counts(list(TILE_COUNTS.values()))


def case(hand, own=(), theirs=(), pile="", stock="NNN", other="GG", drawn=True, frozen=False, **options):
    """You are seat 0. The other hand is known, so only the stock is unseen, and a seed is found that orders it."""
    laid = "".join(
        "K" if card.islower() else letters_of(card)[0] for word in [*own, *theirs] for card in cards_of(word)
    )
    view = {"hand": hand, "pile": pile, "drawn": drawn, "frozen": frozen, "words": [list(own), list(theirs)]}
    view |= {"known": ["", other], "hand_sizes": [len(hand), len(other)]}
    envs = (
        at("lucky", view, seed, cards=hand + other + pile + stock + laid, hand_size=1, **options) for seed in range(99)
    )
    return next(env for env in envs if env._batch.arrays.states["stock"][0, len(stock) - 1] == ord(stock[0]) - 65)


def dealt(top):
    rest = DECK
    for card in top:
        rest = rest.replace(card, "", 1)
    env = aec("lucky", actions="text")
    env.reset(seed=0, options={"deck": top + rest})
    return env


def play(env, *moves):
    for move in moves:
        env.step(move)
    return env.view("player_0")


def legal(env):
    return env.legal_moves("player_0")


def refused(env, move, reason):
    before = env.view("player_0")
    with pytest.raises(IllegalMoveError, match=reason):
        env.step(move)
    return env.view("player_0") == before


@pytest.mark.parametrize(
    ("word", "points"),
    {"TEA": 30, "TEAM": 40, "STEAM": 50, "MASTER": 60, "MASTERS": 100, "TRAINERS": 150, "TRANSPORT": 200,
     "TRANSPORTS": 200, "VEX": 80}.items(),
)  # fmt: skip
def test_the_price_list_and_one_bonus_a_word(word, points):
    assert play(case(word + "DD"), f"lay {word}")["scores"][0] == points


@pytest.mark.parametrize(("wild_bonus", "points"), [(False, 30), (True, 80)])
def test_a_wild_as_a_bonus_letter(wild_bonus, points):
    assert play(case("KOODD", wild_bonus=wild_bonus), "lay zOO")["scores"][0] == points


@pytest.mark.parametrize(("word", "points"), [("(QU)IT", 80), ("QuIT", 90)])
def test_two_ways_to_spell_quit(word, points):
    assert play(case("DDILQT"), f"lay {word}")["scores"][0] == points
    assert "lay (QU)IT" in legal(case("DDILQT"))


def test_three_letters_on_two_cards():
    env = case("ADDLQ")
    assert refused(env, "lay (QU)A", "3 cards or more") and "lay QuA" in legal(env)
    assert play(env, "lay QuA")["scores"][0] == 80


def test_seven_letters_on_six_cards():
    view = play(case("ABEQRRT"), "lay (QU)ARTER", "discard B")
    assert view["over"] and view["scores"] == [160, -10]


def test_a_laid_wild_is_fixed():
    assert play(case("BDD", own=["rOAD"]), "extend rOAD BrOAD")["words"][0] == ["BrOAD"]
    assert refused(case("BDD", own=["tOAD"]), "extend tOAD BrOAD", "keeps its meaning")


def test_both_ends_in_one_action():
    env = case("DDEH", own=["ART"])
    assert refused(env, "extend ART EART", "not in the lexicon") and refused(
        env, "extend ART ARTH", "not in the lexicon"
    )
    assert play(env, "extend ART EARTH")["scores"][0] == 50


def test_only_your_own_words():
    env = case("DDS", theirs=["TEA"])
    assert legal(env) == ["discard D", "discard S"] and refused(env, "extend TEA TEAS", "own words")


def test_the_same_word_twice():
    """The cards left are charged when the round ends, which the empty stock brings about here."""
    env = case("AADDEETT", pile="G", stock="N", drawn=False)
    view = play(env, "draw", "lay TEA", "lay TEA")
    assert view["scores"][0] == 60 and view["words"][0] == ["TEA", "TEA"]
    assert play(case("AADDEETT", stock="N"), "lay TEA", "lay TEA", "discard D", "draw", "discard N")["scores"][0] == 55


def test_taking_the_pile():
    view = play(case("ADT", pile="GMH", drawn=False), "take HAT")
    assert (view["hand"], view["pile"], view["stock_size"], view["known"][0]) == ("DGM", "", 3, "GM")


def test_no_taking_by_extension():
    env = case("DD", own=["TEA"], pile="S", drawn=False)
    assert legal(env) == ["draw"] and refused(env, "extend TEA TEAS", "starts by drawing")


@pytest.mark.parametrize(("pile", "allowed"), [("GMH", True), ("MH", False), ("H", False)])
def test_the_rest_of_the_pile_counts_as_held(pile, allowed):
    assert ("take HAT" in legal(case("AT", pile=pile, drawn=False))) == allowed


def test_a_frozen_pile():
    env = case("ADDET", pile="OH", frozen=True, drawn=False)
    assert refused(env, "take HAT", "frozen") and refused(env, "take DATE", "top card, H")
    assert not play(env, "take HEAT")["frozen"]


@pytest.mark.parametrize("card", "EKY")
@pytest.mark.parametrize(("freeze", "frozen"), [("until_taken", True), ("top_card", False)])
def test_how_long_a_freeze_lasts(card, freeze, frozen):
    env = case(card + "BB", other="DD", freeze=freeze)
    assert play(env, f"discard {card}")["frozen"]
    assert play(env, "draw", "discard D")["frozen"] == frozen


def test_a_vowel_turned_up_at_the_deal():
    assert play(dealt("ABBDDGGMT" + "NNNNNNOOO" + "E"), "take TEA")["scores"] == [30, 0]


def test_keeping_a_discard():
    assert refused(case("ABET"), "lay TEA", "may not go out without a word of 7")
    assert refused(case("ABET", theirs=["MASTERS"]), "lay TEA", "may not go out")
    assert refused(case("ABET", own=["MASTERS"], out_stock=2), "lay TEA", "stock holds more than 2")
    env = case("ABET", own=["MASTERS"])
    assert "lay TEA" in legal(env) and refused(env, "lay BEAT", "leave a card to discard")


def test_out_by_extension():
    assert play(case("BS", own=["MASTER"]), "extend MASTER MASTERS", "discard B")["scores"] == [150, -10]


def test_out_on_the_first_turn():
    env = dealt("ABNOPRRST" + "EEEEEEEEE" + "T")
    assert play(env, "take TRANSPORT", "discard B")["scores"] == [250, -45] and all(env.terminations.values())


def test_the_last_stock_card():
    view = play(case("ADDET", stock="G", pile="Z", drawn=False), "draw", "lay TEA", "discard G")
    assert view["over"] and view["scores"] == [20, -10]


def test_stuck_on_one_card():
    env = case("S", own=["TEA"], pile="GMHA", stock="TE", drawn=False)
    assert legal(env) == ["draw"]
    env.step("draw")
    assert legal(env) == ["discard S", "discard T"]


@pytest.mark.filterwarnings("ignore:Illegal action")
def test_forfeits():
    view = play(case("DT", stock="AG", pile="Z", drawn=False, illegal="forfeit"), "nonsense")
    assert (view["hand"], view["pile"], view["frozen"], view["mover"]) == ("DT", "ZA", True, 1)
    env = case("B", own=["MASTERS"], illegal="forfeit")
    assert play(env, "draw")["scores"] == [150, -10] and is_over(env)


def test_wilds_are_spent_in_alphabetical_order_but_the_top_card_first():
    assert play(case("CKYDDA"), "lay cAt")["hand"] == "DDY"
    assert play(case("CKDDA", pile="Y", drawn=False), "take cAt")["hand"] == "DDK"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("pass", "The forms are"),
        ("lay", "The forms are"),
        ("discard 7", "The forms are"),
        ("discard Z", "has no Z"),
        ("draw", "already drawn"),
        ("lay AT", "3 letters or more"),
        ("lay T-A", "not a word"),
        ("lay CAT", "C cannot be a natural card"),
        ("lay TEE", "short of 1 E"),
        ("lay tea", "short of 2 wild"),
        ("extend TEA TEA", "cards added"),
    ],
)
def test_a_refused_move_names_its_rule(move, reason):
    assert refused(case("ACDDET", own=["TEA"]), move, reason)


@pytest.mark.parametrize(
    ("deck", "reason"),
    [
        ("ABC", "all 98 cards, top first, not 3"),
        (DECK.replace("Z", "E"), "13 of E"),
        (DECK[1:] + "?", "A-Z"),
        (7, "string"),
    ],
)
def test_a_bad_deck_changes_nothing(deck, reason):
    env = dealt("Z")
    with pytest.raises(InputError, match=reason):
        env.reset(options={"deck": deck})
    assert env.view("player_0") == dealt("Z").view("player_0")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"players": 1}, "players cannot be 1"),
        ({"hand_size": 49}, "need 100"),
        ({"cards": {"E": 500}}, "over the limit of 210"),
        ({"wilds": "L?"}, "wilds: .*A-Z"),
        ({"freeze": "top"}, "top_card"),
        ({"menu_size": 20}, "menu_size cannot be 20"),
    ],
)
def test_bad_options(options, reason):
    with pytest.raises(InputError, match=reason):
        aec("lucky", **options)


@pytest.mark.parametrize(
    ("view", "reason"),
    [
        ({"hand": "ZZ"}, "2 of Z"),
        ({"hand": "AB", "stock_size": 3}, "accounts for 14 cards"),
        ({"hand": "AB", "hand_sizes": [3, 3]}, "hand_sizes gives it 3"),
        ({"hand": "AB", "known": ["Z", ""]}, "known cards of seat 0"),
        ({"hand": "AB", "words": [["TEX" * 2], []]}, "not in the lexicon"),
        ({"hand": "AB", "words": [["tEA"], []], "laid_wilds": ""}, "1 wilds"),
        ({"hand": "A", "drawn": True}, "may not go out"),
        ({"hand": ""}, "hand is empty"),
        ({"hand": "AB", "round": 1}, "rounds is 1"),
    ],
)
def test_an_impossible_view(view, reason):
    with pytest.raises(InputError, match=reason):
        at("lucky", view)


@pytest.mark.parametrize(
    ("position", "best"),
    [
        ("BQARTERD", {"move": "lay (QU)ARTER", "score": 110}),
        ("ABNOPRRST pile=GT frozen", {"move": "take TRANSPORT", "score": 200}),
        ("SSB words=MASTER,tEA", {"move": "extend MASTER MASTERS", "score": 40}),
    ],
)
def test_solve(wordzoo, position, best):
    moves = json.loads(wordzoo("solve", "lucky", *position.split(), "--json", "--lexicon", "everyday")[1])["moves"]
    assert best in moves and moves[0]["score"] == best["score"]
