"""Unscrabbled, its duel and the daily board through the page."""

import re

from grids import tap
from paging import (
    button,
    cells_of,
    centre,
    changing,
    fits_the_width,
    says,
    shown_grid,
    shown_scores,
    sitting_of,
    tab_to,
)
from playwright.sync_api import expect
from serving import shortest_word

from wordzoo.envs import unscrabbled


def best_word(view):
    moves = unscrabbled.legal_moves(view["grid"]).best_first(1)
    return moves.notation(0), int(moves.scores[0])


def cell(page, number):
    return page.locator(f'[data-cell="{number}"]')


def test_a_duel_by_dragging_with_a_mouse(serve, visit):
    client = serve("unscrabbled_duel", {"max_words": 2})
    page = visit(client)
    page.get_by_role("link", name="Unscrabbled Duel").click()
    page.get_by_role("radio", name="Beginner").check()
    button(page, "Play").click()
    sitting = sitting_of(page, client)
    assert sitting.state["names"] == ["You", "beginner"]
    for _ in range(2):
        move, points = best_word(sitting.view)
        *places, last = (centre(cell(page, number)) for number in cells_of(move))
        page.mouse.move(*places[0])
        page.mouse.down()
        for place in [*places[1:], last, places[-1], last]:  # going back a tile lets one go
            page.mouse.move(*place, steps=5)
        expect(page.locator(".worth b")).to_have_text(f"+{points:,}")
        with changing(page, sitting):
            page.mouse.up()
        assert sitting.frames[-2]["moves"][0]["move"] == move
        assert shown_grid(page) == "".join(sitting.view["grid"])
    expect(page.locator(".result .headline")).to_have_text("You win!")
    assert shown_scores(page) == sitting.view["scores"]


def test_the_daily_board_by_keyboard_alone(serve, visit, monkeypatch):
    monkeypatch.setattr("wordzoo.app.web.catalogue.BUILT_IN", ("beginner", "greedy", "search"))
    client = serve()
    page = visit(client)
    tab_to(page, page.locator(".daily-banner"))
    page.keyboard.press("Enter")
    expect(button(page, "Play today\N{RIGHT SINGLE QUOTATION MARK}s board")).to_be_focused()
    page.keyboard.press("Enter")
    sitting = sitting_of(page, client)

    move, at = shortest_word(sitting.view), 0
    for number in cells_of(move):
        for (back, on), steps in ((("Up", "Down"), number // 8 - at // 8), (("Left", "Right"), number % 8 - at % 8)):
            for _ in range(abs(steps)):
                page.keyboard.press(f"Arrow{back if steps < 0 else on}")
        page.keyboard.press("Space")
        at = number
    with changing(page, sitting):
        page.keyboard.press("Enter")
    assert sitting.frames[-1]["moves"][0]["move"] == move
    expect(page.locator(".turns")).to_have_text("6 turns leftWord 2 of 50")

    page.keyboard.press("?")
    says(page, "Search would play")
    page.keyboard.press("Escape")
    while sitting.state["status"] != "over":
        word = shortest_word(sitting.view).split()[0]
        with changing(page, sitting):
            page.keyboard.type(word.lower() + "\n")
        assert sitting.frames[-1]["moves"][0]["word"] == word

    expect(page.locator(".leaderboard[aria-busy=false] tr")).to_have_count(3)
    expect(page.locator(".leaderboard .own")).to_contain_text("You1 hint")
    tab_to(page, button(page, "Compare moves"))
    page.keyboard.press("Enter")
    expect(page.locator(".agreed")).to_contain_text(f"of {len(sitting.frames) - 1} moves")
    expect(page.locator(".review tbody tr").first).to_contain_text(move.split()[0])
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)


def test_tapping_on_a_phone_while_tiles_fall(serve, visit):
    client = serve("unscrabbled", {"max_words": 2})
    sitting = client.start("unscrabbled", [None, "greedy"])
    page = visit(client, f"game/{sitting.key}", phone=True, moving=True)
    says(page, "Drag, tap or type")
    places = [centre(cell(page, number)) for number in range(64)]
    names = best_word(sitting.view)[0].split()[1:]
    path = cells_of(best_word(sitting.view)[0])
    tap(page, names[0])
    says(page, "Go on")
    lit = page.locator('.cell[aria-disabled="false"]').evaluate_all("nodes => nodes.map((node) => +node.dataset.cell)")
    assert lit == sorted([path[0], *sitting.ask("preview", sketch={"path": path[:1]})["next"]])
    row, column = divmod(min(set(range(64)) - set(lit)), 8)
    tap(page, f"{'abcdefgh'[column]}{row + 1}")
    expect(page.locator(".prompt.refused")).to_contain_text(re.compile("No word goes on|does not touch"))
    button(page, "Undo").tap()
    tap(page, " ".join(names[1:]))
    button(page, "Undo").tap()
    expect(page.locator(".spelled .tile")).to_have_count(len(path) - 1)
    tap(page, names[-1])

    devtools = page.context.new_cdp_session(page)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    with changing(page, sitting):
        button(page, "Play word").tap()
    falling = "nodes => nodes.filter((node) => node.firstChild.getAnimations().some((one) => !one.transitionProperty))"
    moved = {above for number in path for above in range(number % 8, number + 1, 8)}
    assert page.locator(".cell").evaluate_all(f"{falling}.map((node) => +node.dataset.cell)") == sorted(moved)

    move = best_word(sitting.view)[0]
    first, *rest = ({"x": places[number][0], "y": places[number][1]} for number in cells_of(move))
    with changing(page, sitting):
        for kind, points in [("Start", [first]), *(("Move", [point]) for point in rest), ("End", [])]:
            devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    assert sitting.frames[-1]["moves"][0]["move"] == move
    assert sitting.state["status"] == "over"
    assert fits_the_width(page)
