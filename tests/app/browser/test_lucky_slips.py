"""In LUCKY, no slip of the hand plays a word or throws away a card that the person did not mean."""

import pytest
from lucky_tables import deal, held, own_moves
from paging import button, centre, changing, double_tap, says
from playwright.sync_api import expect


@pytest.fixture
def dealt(serve, monkeypatch):
    return deal(serve, monkeypatch, "BATESHORN", pile="D")


def hold_back(page, action):
    """Keep the next request of this kind from the server. What this returns lets it go."""
    waiting = []
    page.route(f"**/{action}", lambda route: route.continue_() if waiting else waiting.append(route))

    def release():
        while not waiting:
            page.wait_for_timeout(10)
        waiting[0].continue_()

    return release


def test_a_second_tap_on_draw_does_not_begin_a_discard(dealt, visit):
    page = visit(dealt.client, f"game/{dealt.key}", phone=True)
    spot = centre(button(page, "Draw"))
    with changing(page, dealt):
        double_tap(page, button(page, "Draw"))
    expect(page.locator(".shield")).to_have_count(0)
    page.touchscreen.tap(*spot)  # a slow second tap
    held(page, "B").tap()
    expect(page.locator(".tray .card")).to_have_text("B")
    assert own_moves(dealt) == ["draw"]
    with changing(page, dealt):
        double_tap(page, button(page, "Discard B"))
    assert own_moves(dealt) == ["draw", "discard B"]


def test_input_that_waited_through_a_move_or_a_hint_plays_nothing(dealt, visit):
    page = visit(dealt.client, f"game/{dealt.key}")
    says(page, "Draw a card")
    release = hold_back(page, "move")
    page.keyboard.type("\n\n-")
    held(page, "S").click()
    page.keyboard.type("bat\n")
    release()
    says(page, "BAT scores 30 points.")
    assert own_moves(dealt) == ["draw"]

    release = hold_back(page, "hint")
    page.keyboard.type("?\n")
    release()
    says(page, dealt.ask("hint")["reason"])
    page.keyboard.press("Escape")
    says(page, "Lay or extend")
    assert own_moves(dealt) == ["draw"]


def test_enter_plays_the_word_after_a_click_on_undo(dealt, visit):
    page = visit(dealt.client, f"game/{dealt.key}")
    with changing(page, dealt):
        button(page, "Draw").click()
    for letter in "BATHS":
        held(page, letter).click()
    button(page, "Undo").click()
    with changing(page, dealt):
        page.keyboard.press("Enter")
    assert own_moves(dealt) == ["draw", "lay BATH"]


def test_what_cannot_be_typed_is_refused_by_name(dealt, visit):
    page = visit(dealt.client, f"game/{dealt.key}")
    says(page, "Draw a card")
    with changing(page, dealt):
        page.keyboard.press("Enter")
    refusals = {
        "bait\n": "BAIT cannot be played. You have no I, and no wild to stand for it.",
        "beet\n": "BEET cannot be played. You have no other E, and no wild to stand for it.",
        "3hot\n": "HOT cannot be played. You have no word number 3 to extend.",
        "bth\n": "BTH is not in the word list.",
        "z-": "You have no Z, and no wild to stand for it.",
        "-z": "You have no Z to discard.",
    }
    for keys, refusal in refusals.items():
        page.keyboard.type(keys)
        expect(page.locator(".prompt.refused")).to_have_text(refusal)
        page.keyboard.press("Escape")
        says(page, "Lay or extend")
    assert own_moves(dealt) == ["draw"]
    page.keyboard.type("bai")
    page.keyboard.press("Backspace")
    with changing(page, dealt):
        page.keyboard.type("t\n")
    assert own_moves(dealt) == ["draw", "lay BAT"]


def test_a_word_that_is_begun_before_the_turn_keeps_its_first_letters(dealt, visit):
    dealt.do("move", move="draw")
    page = visit(dealt.client, f"game/{dealt.key}")
    says(page, "Lay or extend")
    page.evaluate("performance.now = () => 0")  # however slow the machine is, the keys count as one run
    release = hold_back(page, "advance")
    page.keyboard.type("-r")
    says(page, "is playing")
    page.keyboard.type("sh")
    release()
    says(page, "Draw a card")
    page.keyboard.type("ore")
    expect(page.locator(".tray .card")).to_have_text(list("SHORE"))


def test_the_tray_shows_the_wild_that_the_rules_will_spend(serve, monkeypatch, visit):
    dealt = deal(serve, monkeypatch, "BATESCKYY", pile="U")
    page = visit(dealt.client, f"game/{dealt.key}")
    in_tray, dimmed = page.locator(".tray .wild"), page.locator('.hand [aria-pressed="true"]')

    def add_wild(name, letter):
        held(page, f"{name}, wild").click()
        expect(page.locator("dialog")).to_be_visible()
        page.keyboard.press(letter)
        expect(page.locator("dialog")).to_have_count(0)

    add_wild("Y", "h")
    page.keyboard.type("at")
    says(page, "HAT scores 30 points. The pile’s wild goes first, so you keep your Y.")  # noqa: RUF001
    expect(in_tray).to_have_attribute("data-printed", "U")
    with changing(page, dealt):
        page.keyboard.press("Enter")
    assert dealt.view["laid_wilds"] == "U"

    add_wild("Y", "g")
    page.keyboard.type("e")
    add_wild("K", "m")
    says(page, "GEM scores 30 points. Wilds go in alphabetical order, so you keep your Y.")
    expect(dimmed).to_have_text(["E", "C", "K"])
    assert in_tray.evaluate_all("nodes => nodes.map((node) => node.dataset.printed)") == ["C", "K"]
    with changing(page, dealt):
        page.keyboard.press("Enter")
    assert dealt.view["hand"] == "BSYY"

    page.keyboard.type("z-")  # the wild that stands for Z was not asked for, so it is not thrown away
    says(page, "Choose the card to discard.")
    assert own_moves(dealt) == ["take hAT", "lay gEm"]


def test_a_failed_preview_leaves_no_older_verdict(dealt, visit):
    dealt.do("move", move="draw")
    page = visit(dealt.client, f"game/{dealt.key}", refused=[503])
    says(page, "Lay or extend")
    page.keyboard.type("bat")
    expect(page.locator(".worth")).to_have_text("+30")
    page.route("**/api/matches/**", lambda route: route.fulfill(status=503))
    page.keyboard.type("h\n")
    expect(button(page, "Try again")).to_be_visible()
    expect(page.locator(".worth")).to_have_count(0)
    page.unroute("**/api/matches/**")
    expect(page.locator(".worth")).to_have_text("+40")
    assert own_moves(dealt) == ["draw"]
