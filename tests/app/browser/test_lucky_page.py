"""LUCKY through the page."""

import pytest
from lucky_tables import deal, held, own_moves
from paging import button, centre, changing, fits_the_width, says, shown_scores
from playwright.sync_api import expect
from serving import SHORT

from wordzoo.envs import Lexicon


@pytest.fixture
def dealt(serve, monkeypatch):
    return deal(serve, monkeypatch, "QITELSAEB")


def test_a_round_by_keyboard_alone(dealt, visit):
    page = visit(dealt.client, f"game/{dealt.key}")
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
    page = visit(dealt.client, f"game/{dealt.key}", phone=True)

    def tap_cards(*names):
        for name in names:
            held(page, name).tap()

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
        says(page, "Search ")
        hints.append(sitting.ask("hint")["move"])
        with changing(page, sitting):
            page.locator(".controls .buttons .primary").click()
    assert [move["move"] for frame in sitting.frames for move in frame["moves"] if move["seat"] == 1] == hints
    button(page, "Compare moves").click()
    expect(page.locator(".agreed")).to_have_text(f"You agreed on {len(hints)} of {len(hints)} moves.")


@pytest.mark.parametrize("phone", [False, True], ids=["mouse", "finger"])
def test_cards_are_dragged_to_the_tray_and_the_pile(dealt, visit, phone):
    page = visit(dealt.client, f"game/{dealt.key}", phone=phone)
    says(page, "Draw a card")
    touch, tray, cards = page.context.new_cdp_session(page), page.locator(".tray"), page.locator(".tray .card")

    def drag(piece, target, across=0):
        start, (x, y) = centre(piece), centre(target)
        if phone:
            for kind, spots in (("Start", [start]), ("Move", [(x, y - 20)]), ("Move", [(x + across, y)]), ("End", [])):
                points = [{"x": spot[0], "y": spot[1]} for spot in spots]
                touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        else:
            page.mouse.move(*start)
            page.mouse.down()
            page.mouse.move(x + across, y, steps=3)
            page.mouse.up()

    drag(held(page, "B"), page.locator(".top"))  # nothing can be discarded before the draw
    for piece, across, spelled in (
        (held(page, "T"), 0, "T"),
        (page.locator(".top"), -120, "NT"),
        (held(page, "A"), 120, "NTA"),
        (cards.last, -120, "ANT"),
        (held(page, "S"), 120, "ANTS"),
    ):
        drag(piece, tray, across)
        expect(cards).to_have_text(list(spelled))
        expect(page.locator(".prompt")).not_to_contain_text("…")
    drag(cards.last, page.locator(".hand"))
    says(page, "ANT scores")
    with changing(page, dealt):
        page.keyboard.press("Enter")
    drag(held(page, "B"), page.locator(".rivals"))
    with changing(page, dealt):
        drag(held(page, "L, wild"), page.locator(".top"))
    assert own_moves(dealt) == ["take ANT", "discard L"]


def test_another_alphabet_is_typed_and_tapped_and_has_its_own_help(serve, monkeypatch, visit):
    words = Lexicon.from_words(["ŻAL", "ŻALE", "ŁZA"], language="pl")
    options = {"language": "pl", "lexicon": words, "rounds": 3, "freeze": "top_card", "wilds": "LY"}
    dealt = deal(serve, monkeypatch, "ŻALEZAYĆŃ", stock="ŚWJW", rivals_hand="WWWJJJMMM", **options)
    dealt.do("move", move="draw")
    page = visit(dealt.client, f"game/{dealt.key}")
    says(page, "Lay or extend")

    def type_keys(*keys):
        for key in keys:
            page.locator(".tray").dispatch_event("keydown", {"key": key})

    type_keys("q")
    says(page, "Q is not a letter in this game.")
    with changing(page, dealt):
        type_keys("Backspace", "ż", "a", "l", "Enter")
    held(page, "Y, wild").click()
    page.locator("dialog").get_by_role("button", name="Ł", exact=True).click()
    for letter in "ZA":
        held(page, letter).click()
    with changing(page, dealt):
        page.keyboard.press("Enter")
    with changing(page, dealt):
        type_keys("-", "ć")
    assert own_moves(dealt) == ["draw", "lay ŻAl", "lay łZA", "discard Ć"]
    button(page, "How to play").click()
    text = page.locator("dialog .rules").inner_text()
    for rule in (
        "L and Y are wild",
        "J or Z adds 50",
        "but earns no bonus",
        "3 rounds",
        "while that card is on top",
    ):
        assert rule in text
    assert "QU" not in text and "To extend a word, tap it" in text


def test_a_move_under_review_is_set_out_on_its_position(dealt, visit):
    for move in ("take ANT", "extend ANT (QU)ANTs", "discard I"):
        dealt.do("move", move=move)
    dealt.finish(lambda view: f"discard {view['hand'][0]}" if view["drawn"] else "draw")
    page = visit(dealt.client, f"compare/{dealt.key}/1/yours")
    expect(page.locator(".tray .verb")).to_have_text("Extend")
    expect(page.locator(".tray .card")).to_have_text(["Qu", *"ANTS"])
    expect(page.locator('.hand [aria-pressed="true"]')).to_have_text(["Q", "L"])
    expect(page.locator('.own [aria-pressed="true"]')).to_have_text("ANT")
