"""LUCKY under other prices than the designer's."""

import numpy as np
import pytest
from support import aec, at

from wordzoo.envs import GameBatch, IllegalMoveError, InputError, Lexicon
from wordzoo.envs.lucky import MENU
from wordzoo.envs.lucky.prices import WORD_POINTS, menu_lengths


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ({"word_points": []}, "word_points: must list 1 to 30 prices"),
        ({"word_points": [1] * 31}, "word_points: must list 1 to 30 prices"),
        ({"word_points": "30,40"}, r"as in \[30, 40, 50"),
        ({"word_points": {3: 30}}, "word_points: must list"),
        ({"word_points": [30, -1]}, "word_points cannot be -1"),
        ({"word_points": [30, 1.5]}, "word_points cannot be 1.5"),
        ({"word_points": [30, True]}, "word_points: must be a number"),
        ({"word_points": [10**7]}, "word_points cannot be"),
        ({"bonus_letters": "VÑ"}, "bonus_letters: .* letters A-Z"),
        ({"letter_bonus": -1}, "letter_bonus cannot be"),
        ({"card_penalty": -5}, "card_penalty cannot be"),
        ({"out_bonus": 2**31}, "out_bonus cannot be"),
        ({"out_letters": 33}, "out_letters cannot be"),
    ],
)
def test_an_impossible_table_is_refused(option, message):
    with pytest.raises(InputError, match=message):
        GameBatch("lucky", **option)


def test_going_out_follows_its_options():
    view, prices = {"hand": "TEAMS", "hand_sizes": [5, 3]}, {"out_bonus": 8, "card_penalty": 2, "word_points": [1, 100]}
    with pytest.raises(IllegalMoveError, match="without a word of 5 letters"):
        at("lucky", view, out_letters=5, **prices).step("lay TEAM")
    env = at("lucky", view, out_letters=4, **prices)
    env.step("lay TEAM")
    env = at("lucky", env.view("player_0"), out_letters=4, **prices)
    env.step("discard S")
    assert env.view("player_0")["scores"] == [108, -6]


def test_the_u_of_a_qu_earns_no_bonus():
    env = at("lucky", {"hand": "QUITSEE"}, wilds="", bonus_letters="U", letter_bonus=7)
    assert [env._batch.read_move(0, 0, move)["score"] for move in ("lay QUIT", "lay (QU)IT")] == [47, 30]


def test_the_prompt_states_the_prices():
    def rules(**options):
        return " ".join(GameBatch("lucky", **options).parts.text.explain_rules())

    changed = rules(word_points=[9, 8], bonus_letters="bf", letter_bonus=3, card_penalty=2, out_bonus=1, out_letters=5)
    assert "has 5 letters or more" in changed and "costs 2, and going out earns 1." in changed
    assert "9 for 3, and 8 for more. An extension to a word with a lower price loses" in changed
    assert "One with B or F earns 3 more" in changed
    assert "A word scores 20, whatever its length. An illegal" in rules(word_points=[20], bonus_letters="")


def test_the_columns_and_the_picture_mark_the_bonus_letters_in_force():
    def seen(letters):
        env = at("lucky", {"hand": "BZ", "drawn": True}, actions="menu", render_mode="rgb_array", bonus_letters=letters)
        return MENU.read(env.last()[0]["observation"]["menu"])["bonus_cards_spent"][:2].tolist(), env.render()

    (with_b, b_picture), (with_z, z_picture) = seen("B"), seen("Z")
    assert (with_b, with_z) == ([1, 0], [0, 1])
    assert (b_picture != z_picture).any() and (z_picture == seen("ZX")[1]).all()


@pytest.mark.parametrize("out_letters", [1, 7, 12, 32])
@pytest.mark.parametrize("table", [WORD_POINTS, (0,), (9, 5, 1), tuple(range(30)), (1,) * 10 + (99,)])
def test_the_menu_goes_round_every_length_once(table, out_letters):
    lengths = [length for each in menu_lengths(table, out_letters) for length in range(*each)]
    assert sorted(lengths) == list(range(3, 33))


def test_a_crowded_menu_offers_a_word_that_allows_going_out():
    words = [word for word in Lexicon.load("everyday") if 3 <= len(word) <= 11] + ["INTERNATIONALS"]
    view = {"hand": "INTERNATIONALSEEAODGMPBR"}
    env = at("lucky", view, actions="menu", lexicon=Lexicon.from_words(words), out_letters=14)
    rows = MENU.unscaled(env.last()[0]["observation"]["menu"])
    assert np.round(rows["length"][rows["long_word"] == 1]).tolist() == [14]


def test_the_designers_prices_by_name_are_the_default_game():
    named = {"word_points": np.array([30, 40, 50, 60, 100, 150, 200]), "bonus_letters": "vjxqz", "out_letters": 7}
    assert aec("lucky", **named).options == aec("lucky").options
