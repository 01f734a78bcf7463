"""Unscrabbled plays the word that was traced or typed, or else nothing."""

import time

import pytest
from grids import GRID, drag, lit, open_game, place, spelled, tap, words_played
from paging import button, changing, says
from playwright.sync_api import expect

from wordzoo.envs import Lexicon

WORDS = Lexicon.from_words(["UN", "IN", "HOE", "HOUSE", "USE", "CAT", "CATS", "CAST", "AT", "TACT", "TEN", "NET"])


@pytest.fixture
def game(serve, visit, monkeypatch):
    def start(game="unscrabbled", players=(None,), **tab):
        return open_game(serve(game, {"lexicon": WORDS}), visit, monkeypatch, game, players, {"grid": GRID}, **tab)

    return start


def test_a_drag_is_refused_whole_or_cancelled(game):
    page, sitting = game()
    drag(page, "a1 b1 c2 c1 d2")  # it ends in IN
    says(page, "QUOIN is not in the word list.")
    drag(page, "a1 b1 a2")  # it ends in UN
    says(page, "QUN is not in the word list.")
    drag(page, "a6 b6 c6 b7 a6")
    says(page, "CATSC is not in the word list.")

    drag(page, "f8 g8 h8", release=False)
    expect(page.locator(".worth")).to_be_visible()
    page.mouse.move(*place(page, "h8", across=1))
    says(page, "Let go here to cancel.")
    page.mouse.up()
    says(page, "Drag, tap or type")
    assert spelled(page) == "" and words_played(sitting) == []

    drag(page, "a6 b6 c6", release=False)
    page.mouse.move(*place(page, "d6", across=-0.4, down=0.4))  # the corner of the S
    page.mouse.up()
    says(page, "Tap the last tile again to play it")
    assert words_played(sitting) == []
    page.keyboard.press("Escape")
    with changing(page, sitting):
        drag(page, "a6 d6")  # one leap, over the A and the T
    assert words_played(sitting) == ["CATS a6 b6 c6 d6"]


def test_a_crooked_diagonal_takes_no_neighbour(game):
    page, sitting = game()
    with changing(page, sitting):
        drag(page, "a6 b6", release=False)
        for name, across in (("b7", 0.2), ("c6", 0.2)):
            page.mouse.move(*place(page, name, across=across), steps=8)
        page.mouse.up()
    assert words_played(sitting) == ["CAST a6 b6 b7 c6"]


def test_typed_letters_are_kept_though_they_lead_nowhere(game):
    page, sitting = game()
    page.keyboard.type("house\n")
    says(page, "HOUSE is not on the grid.")
    page.keyboard.type("hoex\n")
    says(page, "HOEX is not in the word list.")
    assert spelled(page) == "HOEX" and words_played(sitting) == []
    page.keyboard.type("houe")
    page.keyboard.press("Backspace")
    says(page, "No word on this grid starts with HOU.")
    page.keyboard.press("Backspace")
    with changing(page, sitting):
        page.keyboard.type("e\n")
    assert words_played(sitting) == ["HOE f3 g3 h3"]


def test_taps_are_refused_whole(game):
    page, sitting = game(phone=True)
    tap(page, "a1 b1 a2")
    button(page, "Play word").tap()
    says(page, "QUN is not in the word list.")
    tap(page, "f3 g3 b1 d6 h3")
    page.keyboard.press("Enter")
    says(page, "HOUSE cannot be played that way: U does not touch O.")
    tap(page, "f3 a6")
    says(page, "C does not touch H. Tap C again to start there.")
    tap(page, "a6")
    says(page, "Go on")
    assert spelled(page) == "C" and words_played(sitting) == []


def test_a_double_tap_is_one_tap(game):
    page, sitting = game(phone=True)
    tap(page, "a6 b6")
    tap(page, "c6 c6", gap=0.2)
    page.keyboard.type("s")  # this waits its turn behind the taps
    expect(page.locator(".spelled .tile")).to_have_count(4)
    assert words_played(sitting) == []
    with changing(page, sitting):
        tap(page, "d6 d6", gap=0.2)
    page.keyboard.type("q")
    says(page, "starts with Q.")  # the second tap has not taken the tile that fell into that place
    assert [move.split()[0] for move in words_played(sitting)] == ["CATS"]


def test_the_tap_that_ends_the_game_shields_the_result_from_a_second(serve, visit, monkeypatch):
    client = serve("unscrabbled", {"lexicon": WORDS, "max_words": 1})
    page, sitting = open_game(client, visit, monkeypatch, "unscrabbled", [None], {"grid": GRID}, phone=True)
    page.keyboard.type("un")
    expect(page.locator(".worth")).to_be_visible()
    page.clock.install()
    page.clock.pause_at(time.time() + 60)
    spot = place(page, "a2")
    with changing(page, sitting):
        page.touchscreen.tap(*spot)
    expect(page.locator(".result")).to_be_visible()
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).className", spot) == "shield"


def test_what_is_begun_on_a_rivals_turn_is_not_cut_short(game):
    page, sitting = game("unscrabbled_duel", (None, "greedy"))
    held = []
    page.route("**/advance", lambda route: held.append(route))
    with page.expect_request("**/advance"):
        page.keyboard.type("un\n")
    page.keyboard.type("c")
    drag(page, "e3 f3", release=False)
    held[0].continue_()
    page.wait_for_selector('.table[data-status="yours"]')
    for name in ("g3", "h3"):
        page.mouse.move(*place(page, name))
    page.mouse.up()
    page.keyboard.type("hoe\n")
    says(page, "CHOE is not in the word list.")
    assert len(words_played(sitting)) == 2


def test_a_failed_preview_loses_no_letter_and_leaves_no_old_verdict(game):
    page, sitting = game(refused=[503])
    page.keyboard.type("cat")
    expect(page.locator(".worth")).to_be_visible()
    page.route("**/preview", lambda route: route.fulfill(status=503))
    page.keyboard.type("s")
    expect(page.locator(".spelled .tile")).to_have_count(4)
    expect(page.locator(".worth")).to_have_count(0)
    page.keyboard.press("Escape")
    drag(page, "a6 b6 b7 c6", release=False)
    page.unroute("**/preview")
    says(page, "Let go to play it")
    with changing(page, sitting):
        page.mouse.up()
    assert words_played(sitting) == ["CAST a6 b6 b7 c6"]


@pytest.mark.parametrize(
    ("letters", "first", "keys", "second"),
    [
        ({"language": "de"}, "GRÜSSE", "grüße", "ÖL"),
        ({"language": "pl"}, "ŻÓŁĆ", "żółć", "GĘŚ"),
        ({"alphabet": "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"}, "ΛΟΓΟΣ", "λόγος", "ΦΩΣ"),
    ],
    ids=["German", "Polish", "Greek"],
)
def test_other_alphabets_are_typed_and_tapped(serve, visit, monkeypatch, letters, first, keys, second):
    words = Lexicon.from_words([first, second], **letters)
    filler = next(letter for letter in words.alphabet.letters if letter not in first + second)
    grid = [row.ljust(6, filler) for row in (first, "", "", "", "", second)]
    client = serve("unscrabbled", {"lexicon": words, "size": 6, **letters})
    page, sitting = open_game(client, visit, monkeypatch, "unscrabbled", [None], {"grid": grid}, phone=True)
    devtools = page.context.new_cdp_session(page)

    def press(keys):  # Playwright's own keyboard has only the keys of a US layout
        for key in keys:
            devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key})

    press([*keys, "ж", "Enter"])
    says(page, f"{first}Ж is not in the word list.")
    press(["Backspace"])
    expect(page.locator(".worth")).to_be_visible()
    assert lit(page, '[aria-pressed="true"]') == list(range(len(first)))
    with changing(page, sitting):
        press(["Enter"])
    tap(page, " ".join(f"{column}6" for column in "abc"[: len(second)]))
    with changing(page, sitting):
        button(page, "Play word").tap()
    assert [move.split()[0] for move in words_played(sitting)] == [first, second]


@pytest.mark.parametrize("shown", ["C", "CAT"])
def test_a_drag_does_not_join_a_stray_tap_or_a_hint(serve, visit, monkeypatch, shown):
    client = serve("unscrabbled", {"lexicon": Lexicon.from_words(["CAT", "AT"]), "max_words": 1})
    page, sitting = open_game(client, visit, monkeypatch, "unscrabbled", [None], {"grid": GRID})
    tap(page, "a6") if shown == "C" else button(page, "Hint").click()
    expect(page.locator(".spelled .tile")).to_have_text(list(shown))
    with changing(page, sitting):
        drag(page, "b6 c6")
    assert words_played(sitting) == ["AT b6 c6"]
