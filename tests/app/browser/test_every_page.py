"""What all games share: tabs and reloads, watching, records, names, and small screens."""

import json

import pytest
from paging import button, changing, fits_the_width, says, shown_grid, shown_scores, sitting_of
from playwright.sync_api import expect
from serving import SHORT, shortest_word

MARKUP = "<img src=x onerror=alert(1)><b>&amp;"


def type_a_word(page, sitting):
    with changing(page, sitting):
        page.keyboard.type(shortest_word(sitting.view).split()[0].lower() + "\n")


def test_a_reload_keeps_the_game_and_two_tabs_are_two_games(serve, visit):
    client = serve()
    pages = [visit(client, "new/unscrabbled", refused=[409]) for _ in range(2)]
    for page in pages:
        button(page, "Play").click()
    first, second = (sitting_of(page, client) for page in pages)
    type_a_word(pages[0], first)
    for page in pages:
        page.reload()
        says(page, "Drag")
    assert [shown_grid(page) for page in pages] == ["".join(one.load().view["grid"]) for one in (first, second)]
    assert [len(one.frames) for one in (first, second)] == [2, 1]
    assert first.frames[0]["view"]["grid"] != second.view["grid"]

    second.do("move", move=shortest_word(second.view))  # as a copy of the tab would
    pages[1].keyboard.press("e")
    says(pages[1], "moved on")
    assert shown_grid(pages[1]) == "".join(second.view["grid"])
    type_a_word(pages[1], second)


@pytest.mark.parametrize("game", ["unscrabbled", "one_percent", "lucky_long"])
def test_bots_are_watched_and_their_record_is_stepped_through(serve, visit, tmp_path, game):
    client = serve(game, {**SHORT[game], "players": 2})
    page = visit(client, f"new/{game}")
    page.get_by_label("Seat 2").select_option("greedy")
    button(page, "Watch bots").click()
    for _ in range(3):
        button(page, "Speed").click()
    says(page, "Game over")
    frames = sitting_of(page, client).frames
    assert shown_scores(page) == pytest.approx(frames[-1]["view"]["scores"], abs=0.005)
    with page.expect_download() as saving:
        page.get_by_role("link", name="Save record").click()
    saving.value.save_as(path := tmp_path / saving.value.suggested_filename)
    assert json.loads(path.read_text())["players"] == ["casual", "greedy"]

    page.get_by_role("link", name="all games").click()
    with page.expect_file_chooser() as choosing:
        button(page, "Open a game record").click()
    choosing.value.set_files(path)
    says(page, "The start")
    last = len(frames) - 1
    for key, step in (("ArrowRight", 1), ("End", last), ("ArrowLeft", last - 1), ("F5", last - 1), ("Home", 0)):
        page.reload() if key == "F5" else page.keyboard.press(key)
        says(page, {0: "The start", last: "Game over"}.get(step, f"Step {step} of {last}"))
        assert shown_scores(page) == pytest.approx(frames[step]["view"]["scores"], abs=0.005)
    if game == "lucky_long":
        page.locator(".scores button").last.click()
        expect(page.locator(".own h3")).to_contain_text("Greedy")
        assert sorted(page.locator(".hand .card").all_inner_texts()) == list(frames[0]["hands"][1])


def test_names_stay_text_and_bad_files_are_explained(serve, visit, tmp_path, monkeypatch):
    monkeypatch.setattr("wordzoo.app.web.catalogue.BUILT_IN", ("greedy", "search"))
    client = serve()
    line = client.start_daily(MARKUP).finish(shortest_word).record()
    page = visit(client, "daily", refused=[400, 404])
    expect(page.locator(".leaderboard .person b")).to_have_text(MARKUP)
    assert page.locator("img").count() == 0

    def open_file(content):
        page.goto(f"{client.address}#/")
        page.locator("input[type=file]").set_input_files({"name": "games.jsonl", "mimeType": "", "buffer": content})

    open_file(line.replace(b'"everyday"', json.dumps(MARKUP).encode()).replace(b'digest":"', b'digest":"0'))
    expect(page.locator("#toast")).to_contain_text(MARKUP)
    open_file(b" " * (4 * 2**20 + 1))
    expect(page.locator("#toast")).to_have_text("games.jsonl is over the limit of 4 MB.")
    open_file(line.replace(MARKUP.encode(), b"First") + line)
    page.get_by_label("Game", exact=False).and_(page.locator("input")).fill("2")
    page.keyboard.press("Enter")
    expect(page.locator(".scores .who b")).to_have_text(MARKUP)
    assert page.locator("img").count() == 0

    page.goto(f"{client.address}#/game/gone")
    expect(page.locator(".lost")).to_contain_text("no longer here")


def test_every_screen_fits_a_phone(serve, visit, monkeypatch):
    monkeypatch.setattr("wordzoo.app.web.catalogue.BUILT_IN", ("greedy", "search"))
    client, name = serve(), "W" * 40
    client.start_daily(name).finish(shortest_word)
    screens = {"": ".game-card", "new/one_percent": ".seats", "daily": ".leaderboard .person"}
    for game, seats in (("unscrabbled", 8), ("dream_original", 4), ("lucky", 4)):
        screens[f"game/{client.start(game, [None] + ['greedy'] * (seats - 1), name=name).key}"] = "[data-status]"
    screens[f"view/{client.start('one_percent', ['greedy'] * 8).finish().key}/3"] = ".reveal"
    page = visit(client, phone=True)
    for route, sign in screens.items():
        page.goto(f"{client.address}#/{route}")
        page.reload()
        page.wait_for_selector(sign)
        assert fits_the_width(page), route
        page.evaluate("document.documentElement.style.letterSpacing = '0.06em'")
        assert fits_the_width(page), f"{route}, in a wider font"
        if route.startswith("game"):
            button(page, "How to play").tap()
            expect(page.locator("dialog .rules li").first).to_be_in_viewport()
