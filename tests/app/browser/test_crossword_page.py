"""DreamOriginal and 1% Scrabble through the page."""

import re
import string

import pytest
from paging import button, changing, fits_the_width, says, shown_scores, sitting_of
from playwright.sync_api import expect
from serving import SHORT, different_words, stop_time

from wordzoo.envs import crossword

NO_TILES = dict.fromkeys(string.ascii_uppercase + "?", 0)


def square(page, number):
    return page.locator(f'[data-square="{number}"]')


def start_of(move):
    """Its first square, and whether it runs down."""
    place = move.split()[0]
    column, row = place.strip(string.digits), place.strip(string.ascii_uppercase)
    return (int(row) - 1) * 15 + ord(column) - 65, place[0] == column


def type_move(page, move):
    """With keys alone. The whole word is typed, and a blank with Shift."""
    first, down = start_of(move)
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowUp")
    at = int(page.wait_for_selector(".square:focus").get_attribute("data-square"))
    for (back, on), steps in ((("Up", "Down"), first // 15 - at // 15), (("Left", "Right"), first % 15 - at % 15)):
        for _ in range(abs(steps)):
            page.keyboard.press(f"Arrow{back if steps < 0 else on}")
    expect(square(page, first)).to_be_focused()
    if (page.locator("[data-cursor]").get_attribute("data-cursor") == "down") != down:
        page.keyboard.press("Space")
    for letter in move.split()[1]:
        page.keyboard.press(f"Shift+{letter.upper()}" if letter.islower() else letter.lower())


def test_dream_original_by_keyboard_alone(serve, visit):
    client = serve("dream_original", SHORT["dream_original"])
    page = visit(client, "new/dream_original")
    expect(button(page, "Play")).to_be_focused()
    page.keyboard.press("Enter")
    sitting = sitting_of(page, client)
    expect(page.locator(".clock")).to_have_text(re.compile(r"[1-5]:\d\d"))
    while sitting.state["status"] != "over":
        moves = different_words(sitting.view, 1 if sitting.view["turn"] else 2)
        for move in moves:
            with changing(page, sitting):
                type_move(page, move)
                page.keyboard.press("Enter")
            says(page, "is on your list")
        with changing(page, sitting):
            page.keyboard.press("Control+Enter")
        revealed = sitting.frames[-1]["moves"]
        assert [move["move"] for move in revealed if move["seat"] == 0] == [*moves, "pass"]
        words = [move for move in revealed if "word" in move]
        assert page.locator(".revealed .word").count() == len(words)
        assert page.locator(".revealed li", has_text="÷").count() == sum(move["ways"] > 1 for move in words)
        assert page.locator(".placed .word").all_inner_texts() == [m["word"].upper() for m in words if m["placed"]]
        if sitting.state["status"] == "reveal":
            with changing(page, sitting):
                page.keyboard.press("Enter")
    expect(page.locator(".result")).to_be_visible()
    assert shown_scores(page) == pytest.approx(sitting.view["scores"], abs=0.005)
    board = page.locator(".square").evaluate_all("nodes => nodes.map((node) => node.dataset.letter || '.').join('')")
    assert board == "".join(sitting.view["board"])


def test_tapping_tiles_a_blank_and_editing_the_list_on_a_phone(serve, visit):
    client = serve("dream_original", {"tiles": NO_TILES | dict.fromkeys("RETAIN?", 1)})
    sitting = client.start("dream_original", [None, "greedy"])
    page = visit(client, f"game/{sitting.key}", phone=True)

    def tap_tiles(*names):
        for name in names:
            page.locator(".rack").get_by_role("button", name=name, exact=True).tap()

    tap_tiles(*"RAT")
    says(page, "RAT for 6 has neither 4 letters nor 20 points.")
    button(page, "Undo").tap()
    tap_tiles("N", "T")
    with changing(page, sitting):
        button(page, "Add to list").tap()
    says(page, "RANT is on your list")

    button(page, "Shuffle").tap()
    square(page, 112).tap()
    expect(square(page, 112)).to_have_attribute("data-cursor", "down")
    tap_tiles("Blank")
    page.locator("dialog").get_by_role("button", name="B", exact=True).tap()
    tap_tiles(*"RAIT")
    says(page, "BRAIT")
    square(page, 172).tap()
    tap_tiles("N")
    says(page, "BRAIN scores 10")
    with changing(page, sitting):
        button(page, "Add to list").tap()

    page.reload()
    expect(page.locator(".listed .word")).to_have_text(["RANT", "BRAIN"])
    assert fits_the_width(page)
    with changing(page, sitting):
        button(page, "Remove RANT").tap()
    with changing(page, sitting):
        button(page, "Submit").tap()
    assert [move["move"] for move in sitting.frames[-1]["moves"][:2]] == ["H8 bRAIN", "pass"]
    expect(page.locator(".result .headline")).to_have_text("Greedy wins")
    assert fits_the_width(page)


def test_one_percent_to_the_end_by_hints(serve, visit):
    client = serve("one_percent", SHORT["one_percent"])
    sitting = client.start("one_percent", [None, "expert"], clock=None)
    page = visit(client, f"game/{sitting.key}")
    while sitting.state["status"] != "over":
        best = crossword.best_moves(sitting.view["board"], sitting.view["rack"]).scores[0]
        button(page, "Hint").click()
        says(page, f"for {best}.")
        button(page, "Submit").click()
        expect(page.locator('.revealed[data-seat="0"] li')).to_contain_text(f"{best} ÷ 2")
        if sitting.load().state["status"] == "reveal":
            says(page, "Everyone has chosen")
            with changing(page, sitting):
                button(page, "Next turn").click()
            button(page, "Pass").dispatch_event("click", {"detail": 2})  # the rest of a double click
    expect(page.locator(".result .headline")).to_have_text("A tie between You and Expert")


def test_the_clock_runs_and_submits_the_word_on_the_board(serve, visit, monkeypatch):
    time, client = stop_time(monkeypatch), serve()
    sitting = client.start("one_percent", [None, "greedy"], clock=600)
    page = visit(client)
    page.clock.install()
    page.goto(f"{client.address}#/game/{sitting.key}")
    button(page, "Hint").click()
    says(page, "Search would play")
    page.clock.fast_forward("05:00")
    expect(page.locator(".clock")).to_have_text(re.compile(r"5:00|[2-4]:\d\d"))
    word = sitting.ask("hint")["word"].upper()
    page.clock.fast_forward("05:00")
    expect(page.locator(".listed .word")).to_have_text(word)

    time.now = 600
    for _ in range(200):  # the page asks the server each time that its own count runs out
        if page.locator(".reveal").count():
            break
        page.clock.fast_forward("10:00")
        page.wait_for_timeout(100)
    says(page, "Time was up")
    page.keyboard.press("Enter")  # meant for a word, and too late
    expect(button(page, "Next turn")).to_be_focused()
    expect(page.locator('.revealed[data-seat="0"] .word')).to_have_text(word)
    button(page, "Next turn").click()
    expect(page.locator(".clock")).to_have_text(re.compile(r"10:00|[7-9]:\d\d"))
