"""DreamOriginal and 1% Scrabble through the page."""

import re

import pytest
from crossword_paging import only_tiles, square, tap_tiles, type_move
from paging import (
    button,
    changing,
    fits_the_width,
    out_of_view,
    says,
    see_the_result,
    shown_scores,
    sitting_of,
    small_screens,
)
from playwright.sync_api import expect
from serving import SHORT, different_words, stop_time

from wordzoo.envs import crossword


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
        page.keyboard.press("Control+Enter")
        expect(page.locator(".next")).to_be_focused()
        revealed = sitting.load().frames[-1]["moves"]
        assert [move["move"] for move in revealed if move["seat"] == 0] == [*moves, "pass"]
        words = [move for move in revealed if "word" in move]
        assert page.locator(".revealed .word").count() == len(words)
        assert page.locator(".revealed li", has_text="÷").count() == sum(move["ways"] > 1 for move in words)
        assert page.locator(".placed .word").all_inner_texts() == [m["word"].upper() for m in words if m["placed"]]
        page.keyboard.press("Enter")
        page.wait_for_selector('.result, [data-status="yours"] .next[hidden]', state="attached")
        sitting.load()
    expect(page.locator(".result")).to_be_visible()
    assert shown_scores(page) == pytest.approx(sitting.view["scores"], abs=0.005)
    board = page.locator(".square").evaluate_all("nodes => nodes.map((node) => node.dataset.letter || '.').join('')")
    assert board == "".join(sitting.view["board"])


def test_tapping_tiles_a_blank_and_editing_the_list_on_a_phone(serve, visit):
    client = serve("dream_original", only_tiles("RETAIN?"))
    sitting = client.start("dream_original", [None, "greedy"])
    page = visit(client, f"game/{sitting.key}", phone=True)
    tap_tiles(page, *"RAT")
    says(page, "RAT scores 6. A word needs 4 letters or 20 points.")
    button(page, "Undo").tap()
    tap_tiles(page, "N", "T")
    with changing(page, sitting):
        button(page, "Add to list").tap()
    says(page, "RANT is on your list")

    button(page, "Shuffle").tap()
    square(page, 112).tap()
    expect(square(page, 112)).to_have_attribute("data-cursor", "down")
    tap_tiles(page, "Blank")
    page.locator("dialog").get_by_role("button", name="B", exact=True).tap()
    tap_tiles(page, *"RAIT")
    says(page, "BRAIT")
    square(page, 172).tap()
    tap_tiles(page, "N")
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
        says(page, "That was the last turn.")
        for size in small_screens(page):
            assert out_of_view(page, ".revealed h3", ".next") == [], size
        see_the_result(page)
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
                button(page, "Next turn").dblclick(delay=60)  # Pass takes its place
            assert sitting.state["status"] == "yours"
    see_the_result(page)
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

    time.now = 600
    page.clock.fast_forward("05:00")
    says(page, f"Time was up. {word} for")
    page.keyboard.press("Enter")  # meant for a word, and too late
    expect(button(page, "Next turn")).to_be_focused()
    expect(page.locator('.revealed[data-seat="0"] .word')).to_have_text(word)
    button(page, "Next turn").click()
    expect(page.locator(".clock")).to_have_text(re.compile(r"10:00|[7-9]:\d\d"))
