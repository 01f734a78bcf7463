"""Following a game of LUCKY: the end of each round, the final score, and a crowded table on a phone."""

import pytest
from lucky_tables import deal, own_moves
from paging import button, changing, out_of_view, says, small_screens
from playwright.sync_api import expect

from wordzoo import policies


def figures(ledger):
    rows = ledger.locator("tbody tr:first-child").all()
    return [[int(cell.replace("\N{MINUS SIGN}", "-")) for cell in row.locator("td").all_inner_texts()] for row in rows]


def test_a_round_stops_on_its_summary_and_the_result_is_broken_down(serve, monkeypatch, visit):
    sitting = deal(serve, monkeypatch, "JOINERSATE", rivals_hand="VVVWWWJJJW", stock="GVWJVW", rounds=2)
    for move in ("draw", "lay JOINERS", "lay ATE"):
        sitting.do("move", move=move)
    page = visit(sitting.client, f"game/{sitting.key}")
    says(page, "Lay or extend")
    page.keyboard.type("g-")
    summary = page.locator(".round-summary")
    for _ in range(2):
        expect(summary.locator("h2")).to_have_text("Round 1 of 2You went out.")
        assert figures(summary) == [[180, 50, 0, 230, 230], [0, 0, -50, -50, -50]]
        expect(summary.locator(".detail")).to_have_text(["JOINERS 150ATE 30", "No words10 cards in hand"])
        expect(page.locator(".own .laid-word")).to_have_text(["JOINERS", "ATE"])
        expect(page.locator(".top .card")).to_have_text("G")
        expect(page.locator(".hand .card")).to_have_count(0)
        page.wait_for_timeout(600)  # a bot would have moved by now
        ending = len(sitting.load().frames) - 1
        assert sitting.frames[ending]["moves"][0]["move"] == "discard G"
        page.reload()
    lines = ["Round 2 begins.", "Greedy: has 10 cards left", "You: goes out", "You: discards G"]
    expect(page.locator(".log li")).to_contain_text(lines)
    expect(summary).to_be_focused()
    page.keyboard.press("Enter")
    page.wait_for_selector('[data-status="yours"]')
    expect(page.locator(".hand .card")).to_have_count(10)

    sitting.load().finish(lambda view: f"discard {view['hand'][0]}" if view["drawn"] else "draw")
    page.reload()
    expect(page.locator(".lucky-breakdown")).to_contain_text("Round 1: +230Round 2: \N{MINUS SIGN}50")
    rows = figures(page.locator(".lucky-breakdown"))
    assert rows[0] == [180, 50, -50, 180]
    assert [sum(row[:3]) for row in rows] == [row[3] for row in rows] == sitting.view["scores"]

    page.goto(f"{sitting.client.address}#/view/{sitting.key}/{ending - 1}")
    for _ in range(3):
        button(page, "Speed").click()
    button(page, "Play").click()
    expect(summary).to_contain_text("You went out.")
    page.wait_for_timeout(400)  # several steps, at this speed
    says(page, f"Step {ending} of")
    button(page, "Next round").click()
    says(page, "Game over")
    expect(summary).to_contain_text("Round 2 of 2")


def test_a_round_that_a_bot_ends_is_not_dismissed_by_waiting_input(serve, monkeypatch, visit):
    sitting = deal(serve, monkeypatch, "BATESHORN", stock="EV", rounds=3, card_penalty=0)
    sitting.do("move", move="draw")
    page = visit(sitting.client, f"game/{sitting.key}")
    says(page, "Lay or extend")
    page.keyboard.type("b-\n\n")
    expect(page.locator(".round-summary")).to_contain_text("The stock ran out.")
    expect(page.locator(".log li")).to_contain_text(["You: has 9 cards left", "The stock ran out."])
    expect(page.locator(".hand .card")).to_have_text(list("AEEHNORST"))
    with changing(page, sitting.load()):
        button(page, "Next round").click()
    page.reload()
    says(page, "Draw a card")
    assert own_moves(sitting) == ["draw", "discard B"]


@pytest.mark.parametrize("lays", [True, False], ids=["many words", "a large hand"])
def test_a_move_is_in_view_late_in_a_game_of_four(serve, monkeypatch, visit, lays):
    monkeypatch.setattr("wordzoo.app.web.catalogue.BUILT_IN", ("greedy", "patient", "search"))
    monkeypatch.setattr("secrets.randbits", lambda _: 2**40 + 3)  # every seed
    options = {"players": 4, "rounds": 2, "hand_size": 9 if lays else 20}
    client, bot = serve("lucky_long", options), policies.load("patient", "lucky_long", **options)
    sitting = client.start("lucky_long", [None, "patient", "greedy", "patient"])

    def play_until(done):
        while not done(view := sitting.view):
            idle = f"discard {view['hand'][0]}" if view["drawn"] else "draw"
            sitting.do("move", move=bot.move(view) if lays else idle) if view["to_act"] else sitting.do("advance")

    play_until(lambda view: view["stock_size"] < 9 and view["to_act"] and not view["drawn"])
    assert sum(map(len, sitting.view["words"])) > 12 if lays else len(sitting.view["hand"]) == 20
    page = visit(client, f"game/{sitting.key}", phone=True)
    says(page, "Draw a card")
    page.keyboard.type("strained")
    last = sitting.frames[-1]["moves"][0]
    expect(page.locator(".last-turn")).to_contain_text(["discards", "discards", f"discards {last['word']}"])
    needed = [".hand button", ".tray .card", ".stack", ".own", ".controls .button", ".prompt", ".last-turn", ".total"]
    for size in small_screens(page):
        page.evaluate("new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))")
        assert out_of_view(page, *needed) == [], size
    play_until(lambda view: view["round"] == 1)
    page.reload()
    page.wait_for_selector(".round-summary")
    for size in small_screens(page):
        assert out_of_view(page, ".round-summary .button", ".round-summary h2", ".ledger thead") == [], size
