"""The classic game through the page."""

from collections import Counter

import pytest
from crossword_paging import CENTRE, only_tiles, placed, rack_of, square, type_move
from paging import button, changing, double_tap, fits_the_width, out_of_view, says, shown_scores, small_screens
from playwright.sync_api import expect

from wordzoo import policies
from wordzoo.envs.letters import LETTER_VALUES

BAG = "AAEEEIIONNRRSSTTLD?"
WITHDRAWN = b"""#player1 north North
#player2 south South
>north: AEINRST 8D RETAINS +66 66
>south: OOZ E7 Z.OO +13 13
>south: OOZ -- -13 0
>north: ACE D8 .ACE +6 72
"""


def seated(client, visit, players, **how):
    sitting = client.start("classic", players)
    while sitting.state["status"] == "bots":
        sitting.do("advance")
    page = visit(client, f"game/{sitting.key}", **how)
    page.wait_for_selector('.table[data-status="yours"]')
    return page, sitting


def ending_of(page):
    """Each seat's score before the count, what the count gave it, and its total."""
    rows = page.locator(".tiles-left tbody tr").all()
    return [
        [int(text.replace("\N{MINUS SIGN}", "-")) for text in row.locator(".number").all_inner_texts()] for row in rows
    ]


def test_a_game_is_typed_to_its_end_and_the_count_is_explained(serve, visit):
    page, sitting = seated(serve("classic", only_tiles(BAG)), visit, [None, "greedy"])
    greedy = policies.load("greedy", "classic", **only_tiles(BAG))
    while sitting.state["status"] != "over":
        view = sitting.view
        on_board = ["?" if letter.islower() else letter for letter in "".join(view["board"])]
        unseen = Counter(BAG) - Counter([*on_board, *view["rack"]])
        shown = page.locator(".letter-counts li:not(.gone)").all_text_contents()
        assert {text[0]: int(text[1:]) for text in shown} == unseen
        vowels = sum(unseen[vowel] for vowel in sitting.state["rules"]["vowels"])
        expect(page.locator(".unseen-panel .lead")).to_contain_text(f"racks: {vowels} vowel")
        expect(page.locator(".bag b")).to_have_text(str(view["bag_size"]))
        for last in sitting.frames[-1]["moves"]:
            expect(page.locator(".recent")).to_contain_text(f"Greedy:{last['word'].upper()} for {last['points']}")
            assert page.locator('[data-state="latest"]').count() == len(last["tiles"])
        with changing(page, sitting):
            type_move(page, greedy.move(view))
            page.keyboard.press("Enter")

    racks, scores = sitting.frames[-1]["racks"], sitting.view["scores"]
    left = sum(LETTER_VALUES.get(tile, 0) for tile in "".join(racks))
    gains = [0 if rack else 2 * left for rack in racks]
    expect(page.locator(".tiles-left")).to_contain_text("went out, which earns twice the value of the tiles left")
    assert left > 0
    assert ending_of(page) == [[score - gain, gain, score] for score, gain in zip(scores, gains, strict=True)]
    assert shown_scores(page) == scores

    page.goto(f"{sitting.client.address}#/view/{sitting.key}/0")
    dealt = sitting.client.ask(sitting.path)["frames"][0]["racks"]
    expect(page.locator(".racks li")).to_have_count(2)
    faces = "nodes => nodes.map((node) => node.firstChild?.data || '?').join('')"
    assert page.locator(".racks .tile").evaluate_all(faces) == "".join(dealt)

    page.goto(f"{sitting.client.address}#/compare/{sitting.key}/0/yours")
    page.wait_for_selector('[data-state="suggested"]')
    first = sitting.frames[1]["moves"][0]["tiles"]
    assert placed(page) == {int(number): letter for number, letter in first.items()}
    assert page.locator(".slot.suggested").count() == len(first)


def test_tiles_are_exchanged_and_a_pass_is_confirmed(serve, visit):
    options = only_tiles("V" * 14 + "Q" * 14) | {"max_idle_turns": 4}  # no word can be made
    page, sitting = seated(serve("classic", options), visit, [None, "greedy"], phone=True)
    rack = rack_of(page)
    button(page, "Exchange").tap()
    expect(button(page, "Choose tiles")).to_be_disabled()
    for place in (0, 3, 6, 3):
        page.locator("dialog .slot").nth(place).tap()
    with changing(page, sitting):
        button(page, "Exchange 2 tiles").tap()
    assert sitting.frames[1]["moves"][0]["exchanged"] == 2
    assert sorted(rack_of(page)) == sorted(sitting.view["rack"])

    double_tap(page, button(page, "Pass"))
    expect(page.locator("dialog")).to_contain_text("You keep your tiles")
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_have_count(0)
    assert len(sitting.load().frames) == 3
    button(page, "Pass").tap()
    with changing(page, sitting):
        button(page, "Pass my turn").tap()

    expect(page.locator(".tiles-left")).to_contain_text("After 4 turns with no word")
    for _ in small_screens(page):
        assert fits_the_width(page)
    costs = [sum(map(LETTER_VALUES.get, held)) for held in sitting.frames[-1]["racks"]]
    assert ending_of(page) == [[0, -cost, -cost] for cost in costs]
    assert sitting.client.ask(sitting.path)["frames"][1]["moves"][0]["move"] == f"exchange {rack[0]}{rack[6]}"


@pytest.mark.parametrize("bag", [6, 7])
def test_an_exchange_by_keyboard_needs_tiles_in_the_bag(serve, visit, bag):
    options = only_tiles("V" * (14 + bag)) | {"max_idle_turns": 1}
    page, sitting = seated(serve("classic", options), visit, [None, "greedy"])
    page.keyboard.press("-")
    if bag == 6:
        says(page, "An exchange needs 7 tiles in the bag.")
        return
    expect(page.locator("dialog")).to_contain_text("This ends the game")
    with changing(page, sitting):
        page.keyboard.type("vvv\n")
    assert sitting.frames[1]["moves"][0]["move"] == "exchange VVV"


def test_four_players_are_in_view_on_small_screens_with_a_hint_and_plain_refusals(serve, visit):
    page, sitting = seated(serve(), visit, ["greedy", "greedy", "greedy", None], phone=True)
    hint = sitting.ask("hint")
    button(page, "Hint").tap()
    says(page, f"Search would play {hint['word'].upper()} for {hint['points']}. {hint['reason']}")
    expect(page.locator(".recent li")).to_have_count(3)
    needed = (".squares", ".slot", ".bag", ".show-unseen", ".recent li", ".controls .button", ".total")
    for _ in small_screens(page):
        assert out_of_view(page, *needed) == []
    button(page, "Unseen").tap()
    expect(page.locator("dialog .letter-counts li")).to_have_count(27)
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)

    page.keyboard.press("Escape")
    says(page, "Drag tiles")
    page.locator('.shelf .slot:not([aria-label="Blank"])').first.tap()
    square(page, CENTRE).tap()
    says(page, "That square already has a tile.")
    square(page, 0).tap()
    says(page, "Your word must touch a tile that is already on the board.")


def test_a_real_games_notes_and_unknown_tiles_are_shown(serve, visit):
    client = serve()
    page = visit(client, f"view/{client.ask('records', WITHDRAWN)['id']}/2")
    expect(page.locator(".log li").first.locator("s, .note")).to_have_text(["ZEOO", "Withdrawn."])
    expect(page.locator(".recent")).to_contain_text("South:ZEOOWithdrawn.")
    expect(page.locator('[data-state="latest"]')).to_have_count(0)
    expect(page.locator('.racks [data-seat="0"] .tile')).to_have_count(7)
    expect(page.locator('.racks [data-seat="0"] .tile.back')).to_have_count(4)
