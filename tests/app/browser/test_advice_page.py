"""Help, hints, the review, and not having to wait for a bot."""

import pytest
from paging import button, cells_of, out_of_view, says, shown_scores, sitting_of, small_screens
from playwright.sync_api import expect
from serving import SHORT, shortest_word

from wordzoo.envs import unscrabbled


@pytest.fixture(autouse=True)
def one_deal(monkeypatch):
    monkeypatch.setattr("wordzoo.app.web.store._new_seed", lambda: 5)


def lit_cells(page):
    lit = page.locator('.cell[aria-pressed="true"]')
    return sorted(lit.evaluate_all("nodes => nodes.map((node) => Number(node.dataset.cell))"))


def test_the_help_gives_the_word_list_and_each_letters_value(serve, visit):
    page = visit(serve("unscrabbled", {"letter_values": {"Q": 7}}), "new/unscrabbled")
    expect(page.locator(".rules")).to_contain_text("Only the 64,969 words of the list “everyday” count.")
    expect(page.locator(".values .tile")).to_have_count(26)
    expect(page.get_by_label("Q: 7")).to_have_text("Q7")


@pytest.mark.parametrize("game", ["unscrabbled", "dream_original", "classic", "lucky"])
def test_a_hint_gives_its_reason(serve, visit, game):
    client = serve()
    sitting = client.start(game, [None, "greedy"], clock=None)
    while sitting.state["status"] == "bots":
        sitting.do("advance")
    page = visit(client, f"game/{sitting.key}", phone=True)
    sitting_of(page, client)
    button(page, "Hint").tap()
    reason = sitting.ask("hint")["reason"]
    assert len(reason) > 15
    says(page, reason)
    for size in small_screens(page):
        assert out_of_view(page, ".prompt > span") == [], size


def test_a_finished_player_skips_the_bots_remaining_moves(serve, visit):
    client = serve("unscrabbled_duel", {"turns": 1, "long_word": 3, "max_words": 40})
    sitting = client.start("unscrabbled_duel", [None, "greedy"])
    while not sitting.view["finished"][0]:
        sitting.do("advance") if sitting.state["status"] == "bots" else sitting.do(
            "move", move=shortest_word(sitting.view)
        )
    page = visit(client)
    page.clock.install()
    page.clock.pause_at(2**32)  # the bot's pauses end only when the test lets time pass
    page.goto(f"{client.address}#/game/{sitting.key}")
    says(page, "You are done.")
    frames = len(sitting.frames)
    button(page, "Skip to the end").click()
    page.clock.run_for(500)
    expect(page.locator(".result")).to_be_visible()
    assert len(sitting.load().frames) > frames + 5 and shown_scores(page) == sitting.view["scores"]


def test_the_review_shows_where_the_game_was_lost_and_the_advisers_tiles(serve, visit):
    client, hints = serve("unscrabbled", {"max_words": 4}), []
    sitting = client.start("unscrabbled", [None, "expert"])

    def choose(view):
        hints.append(sitting.ask("hint"))
        return shortest_word(view) if len(hints) == 3 else hints[-1]["move"]

    blunder = sitting.finish(choose).frames[3]["moves"][0]
    page = visit(client, f"game/{sitting.key}")
    button(page, "Compare moves").click()
    expect(page.locator(".turning-points h3")).to_have_text("Where the game was lost")
    expect(page.locator(".turning-points a")).to_contain_text(
        [f"Move 3. Yours: {blunder['word']}. Search: {hints[2]['word']}."]
    )
    page.locator(".turning-points a").click()
    says(page, f"Search: {hints[2]['word']}")
    page.go_back()
    page.locator(".turning-points a").click()
    says(page, f"Search: {hints[2]['word']}")
    assert lit_cells(page) == sorted(hints[2]["path"])
    button(page, "You").click()
    assert lit_cells(page) == sorted(blunder["path"])
    page.keyboard.press("ArrowRight")
    says(page, f"Yours: {hints[3]['word']}")
    page.get_by_role("link", name="All moves").click()
    expect(page.locator(".agreed")).to_have_text("You agreed on 3 of 4 moves.")


def test_the_same_word_on_other_tiles_is_no_disagreement(serve, visit):
    client = serve("unscrabbled", {"max_words": 1, "letter_weights": dict.fromkeys("BCDFGHIJKLMNOPQUVWXYZ", 0)})
    sitting = client.start("unscrabbled", [None])
    hint = sitting.ask("hint")
    paths = [move for move in unscrabbled.legal_moves(sitting.view["grid"]) if move.split()[0] == hint["word"]]
    sitting.finish(lambda _: next(move for move in paths if set(cells_of(move)) != set(hint["path"])))
    page = visit(client, f"game/{sitting.key}/review")
    expect(page.locator(".agreed")).to_have_text("You agreed on 1 of 1 move.")
    page.get_by_role("link", name="The same word, on other tiles").click()
    says(page, "Search:")
    assert lit_cells(page) == sorted(hint["path"])


def test_each_word_of_the_advisers_list_can_be_shown(serve, visit):
    client = serve("dream_original", SHORT["dream_original"])
    sitting = client.start("dream_original", [None, "greedy"], clock=None).finish(lambda _: "pass")
    advised = client.ask(f"{sitting.path}/review")["rows"][0]["advised"]
    page = visit(client, f"compare/{sitting.key}/0")
    for place, move in enumerate(advised):
        says(page, f"Search, {place + 1} of 3: {move['word'].upper()}")
        for square, letter in move["tiles"].items():
            expect(page.locator(f'[data-square="{square}"]')).to_have_attribute("data-letter", letter)
        button(page, "Search").click()


@pytest.mark.parametrize("game", ["unscrabbled", "one_percent", "classic"])
def test_enter_does_not_play_a_hint_that_has_yet_to_be_seen(serve, visit, game):
    client, held = serve(), []
    page = visit(client, f"game/{client.start(game, [None, 'greedy'], clock=None).key}")
    sitting = sitting_of(page, client)
    page.route("**/hint", lambda route: held.append(route))
    with page.expect_request("**/hint"):
        page.keyboard.type("?\n")
    page.wait_for_selector(".prompt >> text=Thinking")
    held[0].continue_()
    says(page, "would play")
    page.keyboard.press("Escape")
    says(page, "Drag")
    assert sitting.load().state["revision"] == 0
