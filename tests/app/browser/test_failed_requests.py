"""A request that fails is sent again, and the page says so if that fails too."""

from paging import button, changing, says, shown_grid, sitting_of
from playwright.sync_api import expect
from serving import shortest_word


def fail(page, action, times=None):
    """Answer a request as a server does that is briefly down."""
    page.route(f"**/{action}", lambda route: route.fulfill(status=503, json={}), times=times)


def test_one_failure_is_not_noticed(serve, visit):
    client = serve()
    sitting = client.start("unscrabbled_duel", [None, "greedy"])
    page = visit(client, f"game/{sitting.key}", refused=[503])
    sitting_of(page, client)
    for action in ("preview", "move", "advance"):
        fail(page, action, times=1)
    with changing(page, sitting):
        page.keyboard.type((word := shortest_word(sitting.view).split()[0]).lower() + "\n")
    assert [move["seat"] for frame in sitting.frames for move in frame["moves"]] == [0, 1]
    assert sitting.frames[1]["moves"][0]["word"] == word
    assert page.locator(".banner, #toast p").count() == 0


def test_a_move_whose_answer_is_lost_is_played_once(serve, visit):
    client = serve()
    page = visit(client, f"game/{client.start('unscrabbled', [None]).key}", refused=[503])
    sitting = sitting_of(page, client)
    page.route("**/move", lambda route: route.fetch() and route.fulfill(status=503, json={}), times=1)
    with changing(page, sitting):
        page.keyboard.type(shortest_word(sitting.view).split()[0].lower() + "\n")
    assert len(sitting.frames) == 2 and shown_grid(page) == "".join(sitting.view["grid"])
    assert page.locator(".refused").count() == 0


def test_a_long_failure_is_announced_and_the_bot_moves_once_it_is_over(serve, visit):
    client = serve()
    page = visit(client, refused=[503])
    fail(page, "advance")
    sitting = client.start("unscrabbled_duel", ["greedy", None])
    page.goto(f"{client.address}#/game/{sitting.key}")
    expect(page.locator(".banner")).to_contain_text("The server failed")
    page.unroute("**/advance")
    page.wait_for_selector('[data-status="yours"]')
    expect(page.locator(".banner")).to_have_count(0)
    assert shown_grid(page) == "".join(sitting.load().view["grid"]) and len(sitting.frames) == 2


def test_watched_bots_play_on_after_a_long_failure(serve, visit):
    client = serve("unscrabbled", {"max_words": 2})
    page = visit(client, f"view/{client.start('unscrabbled', ['greedy']).key}", refused=[503])
    sitting_of(page, client)
    fail(page, "advance")
    expect(page.locator(".banner")).to_be_visible()
    page.unroute("**/advance")
    says(page, "Game over")


def test_a_screen_that_could_not_load_is_tried_again(serve, visit):
    client = serve()
    page = visit(client, refused=[503])
    page.wait_for_selector(".game-card")
    fail(page, "offer")
    page.goto(f"{client.address}#/new/lucky")
    expect(page.locator(".lost")).to_contain_text("The server failed")
    page.unroute("**/offer")
    button(page, "Try again").click()
    expect(button(page, "Watch bots")).to_be_visible()


def test_a_request_that_is_never_answered_is_sent_again(serve, visit):
    client = serve()
    page = visit(client)
    page.clock.install()
    page.goto(f"{client.address}#/game/{client.start('unscrabbled', [None]).key}")
    sitting = sitting_of(page, client)
    page.route("**/preview", lambda route: None, times=1)
    with changing(page, sitting):
        with page.expect_request("**/preview"):
            page.keyboard.type(shortest_word(sitting.view).split()[0].lower() + "\n")
        page.clock.fast_forward("00:11")
    assert len(sitting.frames) == 2
