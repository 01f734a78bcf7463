"""Putting tiles on a crossword board: by tapping, dragging and typing, in any alphabet."""

import pytest
from crossword_paging import CENTRE, drag, only_tiles, placed, rack_of, slot, square, tap_tiles
from paging import button, changing, double_tap, says, see_the_result
from playwright.sync_api import expect


def opened(serve, visit, options, phone=True, lexicon=None):
    client = serve("one_percent", options, lexicon)
    sitting = client.start("one_percent", [None], clock=None)
    page = visit(client, f"game/{sitting.key}", phone=phone)
    page.wait_for_selector('.table[data-status="yours"]')
    return page, sitting


def test_each_tile_can_be_tapped_before_its_square(serve, visit):
    page, _ = opened(serve, visit, only_tiles("RETAIN?"))
    tiles = {CENTRE + 15: "N", CENTRE - 30: "R", CENTRE: "I", CENTRE - 15: "A"}
    for number, letter in tiles.items():
        tap_tiles(page, letter)
        double_tap(page, square(page, number))
        expect(square(page, number)).to_have_attribute("data-letter", letter)
    says(page, "RAIN scores 8")
    tap_tiles(page, "Blank")
    square(page, CENTRE + 30).tap()
    page.locator("dialog").get_by_role("button", name="Y", exact=True).tap()
    says(page, "RAINY scores 8")
    assert placed(page) == tiles | {CENTRE + 30: "y"}


@pytest.mark.parametrize("finger", [False, True])
def test_tiles_are_dragged_between_the_rack_and_the_board(serve, visit, finger):
    page, sitting = opened(serve, visit, only_tiles("RETAINS"), phone=finger)
    drag(page, slot(page, "T"), slot(page, "A"), finger)
    expect(page.locator(".slot").first).to_have_attribute("aria-label", "T")
    assert (rack_of(page), placed(page)) == ("TAEINRS", {})

    for letter, number in (("A", CENTRE), ("T", CENTRE + 2)):
        drag(page, slot(page, letter), square(page, number), finger)
    says(page, "Your tiles must make one word, with no gap.")
    drag(page, square(page, CENTRE + 2), square(page, CENTRE + 1), finger)
    says(page, "AT scores 4")
    drag(page, square(page, CENTRE), square(page, CENTRE + 1), finger)
    says(page, "TA scores 4")
    drag(page, slot(page, "N"), square(page, CENTRE + 1), finger)
    says(page, "TN is not in the word list.")
    drag(page, square(page, CENTRE + 1), slot(page, "S"), finger)
    says(page, "The first word needs two tiles or more, and must cover the star.")
    assert (rack_of(page), placed(page)) == ("TAEIRSN", {CENTRE: "T"})

    drag(page, slot(page, "I"), square(page, CENTRE - 1), finger)
    says(page, "IT scores 4")
    with changing(page, sitting):
        page.keyboard.press("Control+Enter")
        see_the_result(page)
    assert sitting.frames[-1]["moves"][0]["move"] == "8G IT"
    assert rack_of(page) == "TAEIRSN"


@pytest.mark.filterwarnings("ignore:Check how")
def test_another_alphabet_is_typed_and_tapped(serve, visit, tmp_path):
    (words := tmp_path / "wörter.txt").write_text("BÄR\nBÖE\nÜBEL\n", encoding="utf-8")
    options = {"language": "de", **only_tiles("BÄREL??", "ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÜ")}
    page, sitting = opened(serve, visit, options, lexicon=str(words))

    def type_keys(keys):
        for key in keys:  # Playwright's own keyboard is American
            page.locator("body").dispatch_event("keydown", {"key": key})

    type_keys("bär")
    says(page, "BÄR scores")
    type_keys(["Escape", "ж"])
    says(page, "This game has no letter Ж, so Ж was not placed.")
    page.keyboard.press("Backspace")
    type_keys("böe")
    says(page, "BÖE scores")
    assert placed(page)[CENTRE + 1] == "ö"
    type_keys(["Escape"])
    says(page, "Drag tiles")
    tap_tiles(page, "Blank")
    page.locator("dialog").get_by_role("button", name="Ü", exact=True).tap()
    tap_tiles(page, *"BEL")
    says(page, "ÜBEL scores")
    with changing(page, sitting):
        button(page, "Choose").tap()
    assert sitting.state["listed"][0]["move"] == "8H üBEL"
