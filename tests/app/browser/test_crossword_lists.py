"""No word is lost from a list in DreamOriginal or 1% Scrabble, whether to a button, the clock or a failed request."""

import pytest
from crossword_paging import CENTRE, only_tiles, placed, slot, square
from paging import button, changing, out_of_view, says, see_the_result, small_screens
from playwright.sync_api import expect
from serving import different_words, stop_time

ONE_RACK = only_tiles("RETAIN?")


def seated(serve, visit, game, listed, ticking=False, refused=(), **options):
    """Open a game of one turn, with these moves on the list."""
    client = serve(game, ONE_RACK | options)
    sitting = client.start(game, [None])
    for move in listed:
        sitting.do("move", move=move)
    page = visit(client, refused=refused)
    if ticking:
        page.clock.install()
    page.goto(f"{client.address}#/game/{sitting.key}")
    page.wait_for_selector('.table[data-status="yours"]')
    return page, sitting


def played(sitting):
    return [move["move"] for move in sitting.load().frames[-1]["moves"] if "word" in move]


def answer(page, name):
    page.locator("dialog").get_by_role("button", name=name, exact=True).click()


def test_submit_asks_what_a_full_list_drops(serve, visit):
    page, sitting = seated(serve, visit, "dream_original", ["8H RANT", "8H TRAIN"], words_per_turn=2)
    page.keyboard.type("retain")
    says(page, "RETAIN scores 14. Your list is full.")
    expect(square(page, CENTRE)).to_have_attribute("data-state", "contested")
    button(page, "Submit").click()
    answer(page, "Close")
    expect(page.locator("dialog")).to_have_count(0)
    assert (sitting.load().state["status"], len(placed(page))) == ("yours", 6)
    page.keyboard.press("Control+Enter")
    with changing(page, sitting):
        answer(page, "Drop TRAIN for 12")
        see_the_result(page)
    assert played(sitting) == ["8H RANT", "8H RETAIN"]


def test_a_better_score_replaces_a_listed_word(serve, visit):
    page, sitting = seated(serve, visit, "dream_original", ["8H rANT", "8H TRAIN"], words_per_turn=2)
    page.keyboard.type("rant")
    says(page, "RANT scores 8. It will replace RANT for 6.")
    button(page, "Submit").click()
    see_the_result(page)
    assert played(sitting) == ["8H TRAIN", "8H RANT"]


@pytest.mark.parametrize(
    ("press", "reply", "kept"),
    [("Choose", "Keep RETAIN for 14", "8H RETAIN"), ("Submit", "Switch to AT for 4", "8H AT")],
)
def test_one_percent_asks_before_it_lowers_a_choice(serve, visit, press, reply, kept):
    page, sitting = seated(serve, visit, "one_percent", ["8H RETAIN"])
    page.keyboard.type("at")
    says(page, "AT scores 4. You already have RETAIN for 14.")
    button(page, press).click()
    expect(button(page, "Keep RETAIN for 14")).to_be_focused()
    answer(page, reply)
    if press == "Choose":
        expect(square(page, CENTRE)).to_have_attribute("data-letter", "")
        button(page, "Submit").click()
    see_the_result(page)
    assert played(sitting) == [kept]


def test_time_runs_out_with_the_blank_picker_open(serve, visit, monkeypatch):
    time = stop_time(monkeypatch)
    page, sitting = seated(serve, visit, "dream_original", ["8H RANT"], ticking=True, words_per_turn=1)
    page.keyboard.type("train")
    says(page, "TRAIN scores 12")
    slot(page, "Blank").click()
    expect(page.locator("dialog .letters")).to_be_visible()
    time.now = 300
    page.clock.fast_forward("05:01")
    note = "Time was up. TRAIN for 12 went in from the board, in place of RANT for 8."
    says(page, note)
    expect(page.locator("dialog")).to_have_count(0)
    assert played(sitting) == ["8H TRAIN"]


def test_a_key_that_comes_too_late_is_told_that_nothing_went_in(serve, visit, monkeypatch):
    time = stop_time(monkeypatch)
    page, sitting = seated(serve, visit, "dream_original", [], refused=[409])
    page.keyboard.type("train")
    says(page, "TRAIN scores 12")
    page.keyboard.press("Escape")
    says(page, "Drag tiles")
    time.now = 300
    page.keyboard.type("r")
    page.wait_for_selector('.table[data-status="reveal"]')
    says(page, "Time was up and you had no word, so you passed.")
    assert played(sitting) == []


def test_a_double_click_removes_one_word_and_enter_still_lists(serve, visit):
    page, sitting = seated(serve, visit, "dream_original", ["8H RANT", "8H TRAIN", "8H TEAR"])
    listed = page.locator(".listed .word")
    page.keyboard.type("rain")
    button(page, "Remove RANT").dblclick(delay=80)
    expect(listed).to_have_text(["TRAIN", "TEAR"])
    page.keyboard.press("Enter")
    expect(listed).to_have_text(["TRAIN", "TEAR", "RAIN"])
    for name, typed, word in (("Undo", "neatr", "NEAT"), ("Shuffle", "tire", "TIRE")):
        page.keyboard.type(typed)
        says(page, typed.upper())
        button(page, name).click()
        page.keyboard.press("Enter")
        says(page, f"{word} is on your list")
    assert len(sitting.load().state["listed"]) == 5


def test_the_preview_comes_back_in_step_after_a_failed_request(serve, visit):
    page, sitting = seated(serve, visit, "dream_original", [], refused=[503])
    page.keyboard.type("rain")
    says(page, "RAIN scores 8")
    page.route("**/api/**", lambda route: route.fulfill(status=503, json={"error": "The server is away."}))
    page.keyboard.press("Shift+S")
    expect(page.get_by_text("The server is away.")).to_be_visible()
    expect(button(page, "Add to list")).to_be_disabled()
    expect(square(page, CENTRE)).to_have_attribute("data-state", "pending")
    page.unroute("**/api/**")
    says(page, "RAINS scores 8")
    expect(page.get_by_text("The server is away.")).to_have_count(0)
    with changing(page, sitting):
        page.keyboard.press("Enter")
    assert [move["move"] for move in sitting.state["listed"]] == ["8H RAINs"]


def test_a_turn_and_its_reveal_are_in_view_on_small_screens(serve, visit):
    client = serve()
    sitting = client.start("dream_original", [None, "greedy", "greedy", "greedy"])
    for move in different_words(sitting.view, 10):
        sitting.do("move", move=move)
    page = visit(client, f"game/{sitting.key}", phone=True)
    page.wait_for_selector(".listed li")
    for _ in small_screens(page):
        expect(page.locator(".dock .own-list")).to_be_visible()
        assert out_of_view(page, ".squares", ".slot", ".clock", ".controls .button", ".own-list", ".total") == []
    with changing(page, sitting):
        page.locator(".listed .button").first.tap()
    assert len(sitting.state["listed"]) == 9
    with changing(page, sitting):
        button(page, "Submit").tap()
    for _ in small_screens(page):
        assert out_of_view(page, ".squares", ".revealed h3", ".revealed li:first-child .word", ".next") == []


@pytest.mark.parametrize("game", ["dream_original", "one_percent"])
def test_a_typed_letter_that_cannot_be_placed_spoils_the_word(serve, visit, game):
    page, sitting = seated(serve, visit, game, [], **only_tiles("RETAINS"))
    page.keyboard.type("brain\n")
    says(page, "There is no B left on the rack, so BRAIN was not placed.")
    page.keyboard.press("Escape")
    page.keyboard.type("rainy\n")
    says(page, "There is no Y left on the rack, so Y was not placed.")
    assert sitting.load().state["listed"] == []
    page.keyboard.press("Backspace")
    with changing(page, sitting):
        page.keyboard.type("s\n")
    assert [move["word"] for move in sitting.state["listed"]] == ["RAINS"]


def test_a_pass_or_a_refused_word_is_not_submitted_unasked(serve, visit):
    page, sitting = seated(serve, visit, "one_percent", [])
    button(page, "Pass").click()
    answer(page, "Keep playing")
    page.keyboard.type("trainr")
    page.keyboard.press("Control+Enter")
    expect(page.locator("dialog")).to_contain_text("TRAINR")
    assert sitting.load().state["status"] == "yours"
    answer(page, "Pass this turn")
    page.wait_for_selector(".reveal")
    assert played(sitting) == []


def test_the_clock_stands_still_while_the_server_is_away(serve, visit, monkeypatch):
    stop_time(monkeypatch)
    page, _ = seated(serve, visit, "one_percent", [], ticking=True, refused=[503])
    page.route("**/api/**", lambda route: route.fulfill(status=503, json={}))
    page.keyboard.type("t")
    expect(page.locator(".banner")).to_be_visible()
    shown = page.locator(".clock").inner_text()
    page.clock.fast_forward("01:00")
    assert page.locator(".clock").inner_text() == shown
