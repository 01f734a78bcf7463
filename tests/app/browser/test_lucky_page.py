"""LUCKY through the page."""

import pytest
from paging import button, changing, fits_the_width, says, shown_scores
from playwright.sync_api import expect
from serving import SHORT

from wordzoo.envs.lexicon.alphabet import ENGLISH
from wordzoo.envs.lucky.stepping import LuckyRules

HAND, RIVALS_HAND, PILE, STOCK = "QITELSAEB", "VVVWWWJJJ", "N", "RVWJVW"


@pytest.fixture
def dealt(serve, monkeypatch):
    """A game with known cards, against a rival who can lay nothing."""
    deck, deal = HAND + RIVALS_HAND + PILE + STOCK, LuckyRules.deal
    monkeypatch.setattr(LuckyRules, "deal", lambda *arguments: deal(*arguments, ENGLISH.to_codes(deck)))
    return serve("lucky", {"cards": deck}).start("lucky", [None, "greedy"])


def own_moves(sitting):
    return [move["move"] for frame in sitting.frames for move in frame["moves"] if move["seat"] == 0]


def test_a_round_by_keyboard_alone(dealt, visit):
    page = visit(dealt.client, f"game/{dealt.key}", refused=[400])
    says(page, "Draw a card")
    page.keyboard.type("bat\n")
    expect(page.locator(".prompt.refused")).to_have_text("To take the pile, the word must use its top card, N.")
    page.keyboard.press("Escape")
    for keys in ("\n", "quilt\n", "1ers\n", "a-"):
        with changing(page, dealt):
            page.keyboard.type(keys)
    assert own_moves(dealt) == ["draw", "lay (QU)IlT", "extend (QU)IlT (QU)IlTERS", "discard A"]
    expect(page.locator(".own .card")).to_have_text(["Qu", *"ILTERS"])
    expect(page.locator(".own .card.wild")).to_have_text("L")
    expect(page.locator(".pile.frozen")).to_contain_text("Frozen")
    expect(page.locator(".rivals .held .back")).to_have_count(9)
    while dealt.state["status"] != "over":
        with changing(page, dealt):
            page.keyboard.type(f"-{dealt.view['hand'][0].lower()}" if dealt.view["drawn"] else "\n")
    expect(page.locator(".result .headline")).to_have_text("You win!")
    expect(page.locator(".rivals .held .card:not(.back)")).to_have_count(9)
    assert shown_scores(page) == dealt.view["scores"]
    page.goto(f"{dealt.client.address}#/view/{dealt.client.ask('records', dealt.record())['id']}/99")
    says(page, "Game over: You win!")


def test_taking_the_pile_wilds_and_both_ends_on_a_phone(dealt, visit):
    page = visit(dealt.client, f"game/{dealt.key}", phone=True, refused=[400])

    def tap_cards(*names):
        for name in names:
            page.locator(".hand").get_by_role("button", name=name, exact=True, pressed=False).first.tap()

    tap_cards("A")
    page.locator(".top").tap()
    tap_cards("T")
    expect(page.locator(".tray .worth")).to_have_text("+30")
    with changing(page, dealt):
        button(page, "Take pile").tap()
    page.locator(".stock").tap()
    says(page, "already drawn")

    page.locator(".own .laid-word").tap()
    tap_cards("S")
    button(page, "Add before").tap()
    tap_cards("Q")
    button(page, "Q stands for QU").tap()
    with changing(page, dealt):
        button(page, "Extend").tap()
    tap_cards("B", "E", "L, wild")
    page.locator("dialog").get_by_role("button", name="G", exact=True).tap()
    with changing(page, dealt):
        button(page, "Lay word").tap()
    button(page, "Discard…").tap()
    with changing(page, dealt):
        tap_cards("I")
    assert own_moves(dealt) == ["take ANT", "extend ANT (QU)ANTS", "lay BEg", "discard I"]
    assert fits_the_width(page)


def test_the_long_form_to_the_end_by_hints(serve, visit):
    client = serve("lucky_long", SHORT["lucky_long"])
    sitting = client.start("lucky_long", ["greedy", None])
    page, hints = visit(client, f"game/{sitting.key}"), []
    page.wait_for_selector('[data-status="yours"]')
    while sitting.load().state["status"] != "over":
        button(page, "Hint").click()
        says(page, "In your place, Search")
        hints.append(sitting.ask("hint")["move"])
        with changing(page, sitting):
            page.locator(".controls .primary").click()
    assert [move["move"] for frame in sitting.frames for move in frame["moves"] if move["seat"] == 1] == hints
    button(page, "Compare moves").click()
    expect(page.locator(".agreed")).to_have_text(f"You agreed on {len(hints)} of {len(hints)} moves.")
