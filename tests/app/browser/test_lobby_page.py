"""The lobby, the setup and the daily screen, and games and files that outlast the server."""

import json

import pytest
from gcg_games import CLUB_GAME
from paging import (
    button,
    changing,
    fits_the_width,
    out_of_view,
    says,
    shown_grid,
    shown_scores,
    sitting_of,
    small_screens,
    tab_to,
)
from playwright.sync_api import expect
from serving import FEW_TILES, shortest_word

from wordzoo.app.web.offer import CHOICES
from wordzoo.envs.unscrabbled import legal_moves
from wordzoo.evaluation import read_gcg


@pytest.fixture(autouse=True)
def quick_leaderboard(monkeypatch):
    monkeypatch.setattr("wordzoo.app.web.catalogue.BUILT_IN", ("casual", "greedy", "search"))
    monkeypatch.setattr("wordzoo.app.web.daily._NOT_RANKED", ("casual", "search"))


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def restart(serve, client):
    client.stop()
    return serve(port=client.port)


def type_a_word(page, sitting):
    with changing(page, sitting):
        page.keyboard.type(shortest_word(sitting.view).split()[0].lower() + "\n")


def test_a_game_outlasts_the_server_and_is_continued_or_discarded_in_the_lobby(serve, visit):
    client = serve("unscrabbled", {"size": 6})
    for _ in range(2):
        client.start("lucky", [None, "greedy"])
    page = visit(client, f"game/{client.start('unscrabbled', [None, 'greedy'], name='Ada').key}")
    type_a_word(page, sitting := sitting_of(page, client))
    client = restart(serve, client)
    type_a_word(page, sitting)
    assert sitting.view["words"] == [2, 2]

    page.get_by_role("link", name="all games").click()
    rows, (own, other) = page.locator(".unfinished li"), sitting.view["scores"]
    expect(rows.first).to_contain_text(f"Unscrabbled just nowAda: {own:,.0f} · Greedy: {other:,.0f}")
    button(page, "Show 1 more").click()
    for answer, left in (("Keep it", 3), ("Discard", 2)):
        button(page, "Discard LUCKY").first.press("Enter")
        button(page, answer).press("Enter")
        expect(page.locator("dialog")).to_have_count(0)
        expect(rows).to_have_count(left)
    assert client.ask("unfinished")["total"] == 2
    tab_to(page, link(page, "Continue Unscrabbled"))
    page.keyboard.press("Enter")
    assert (sitting_of(page, client).key, shown_grid(page)) == (sitting.key, "".join(sitting.view["grid"]))

    sitting.finish(shortest_word)
    restart(serve, client)
    page.reload()
    expect(page.locator(".result")).to_contain_text(f"You scored {sitting.view['scores'][0]:,.0f} points")


def test_the_daily_board_is_continued_and_the_best_score_is_ones_own(serve, visit):
    client = serve()
    client.start_daily("Rival").finish(lambda view: max(legal_moves(view["grid"]), key=len))
    page = visit(client)
    expect(page.locator(".daily-banner")).to_contain_text("One board")
    page.locator(".daily-banner").click()
    page.get_by_label("Your name").fill("Ada")
    button(page, "Play today\u2019s board").press("Enter")
    type_a_word(page, sitting := sitting_of(page, client))

    client = restart(serve, client)
    page.goto(f"{client.address}#/daily")
    page.get_by_label("Your name").fill("Guest")
    expect(button(page, "Play today\u2019s board")).to_be_visible()
    page.get_by_label("Your name").fill("ada")
    link(page, "Continue").click()
    assert sitting_of(page, client).key == sitting.key
    score = sitting.finish(shortest_word).view["scores"][0]
    page.reload()
    expect(page.locator(".leaderboard .own .who span").first).to_have_text("Ada")  # with no mark of a second try
    page.get_by_role("link", name="all games").click()
    expect(page.locator(".daily-banner")).to_contain_text(f"Your best today is {score:,.0f}.")
    assert max(row["score"] for row in client.ask("daily")["rows"] if not row["bot"]) > score


def test_a_file_keeps_its_chooser_through_a_reload_back_and_a_restart(serve, visit):
    client = serve("unscrabbled", {"max_words": 1})
    record = json.loads(client.start("unscrabbled", ["greedy"]).finish().record())
    games = [record | {"players": [name]} for name in ("First", "Second", "Third")] + [record | {"moves": []}]
    page = visit(client, refused=[400])
    content = "".join(json.dumps(game) + "\n" for game in games).encode()
    page.locator("input[type=file]").set_input_files({"name": "games.jsonl", "mimeType": "", "buffer": content})
    chooser = page.locator(".chooser input")

    def choose(number):
        chooser.fill(str(number))
        chooser.press("Enter")

    def shows(name, number):
        expect(page.locator(".scores .who b")).to_have_text(name)
        expect(chooser).to_have_value(str(number))

    choose(2)
    shows("Second", 2)
    page.reload()
    shows("Second", 2)
    page.go_back()
    shows("First", 1)
    restart(serve, client)
    page.reload()
    choose(3)
    shows("Third", 3)
    choose(4)
    expect(page.locator("#toast")).to_contain_text("Game 4 stops after move 0")
    shows("Third", 3)
    says(page, "The start")


@pytest.mark.parametrize(
    ("game", "legend", "label", "option", "help_text"),
    [
        ("unscrabbled_duel", "Special tiles", "On", "special_tiles", "A special tile acts"),
        ("lucky", "Rounds", "3", "rounds", "3 rounds"),
    ],
)
def test_an_option_is_chosen_and_the_help_follows(serve, visit, game, legend, label, option, help_text):
    client = serve()
    page = visit(client, f"new/{game}")
    expect(page.locator(".rules")).not_to_contain_text(help_text, ignore_case=True)
    page.get_by_role("group", name=legend).get_by_label(label, exact=True).check()
    expect(page.locator(".rules")).to_contain_text(help_text, ignore_case=True)
    button(page, "Play").click()
    assert sitting_of(page, client).state["rules"][option] == CHOICES[option][1]


def test_play_is_in_reach_on_small_screens(serve, visit):
    client = serve()
    client.start("dream_original", [None, *["greedy"] * 3], name="W" * 40)
    client.start_daily()
    page = visit(client, phone=True)
    expect(page.locator(".hero")).to_contain_text("Seven word games")
    expect(page.locator(".game-card")).to_have_count(7)
    starting = ".starting .button"
    for route, needed in {
        "": ".daily-banner, .unfinished .button",
        "new/unscrabbled": starting,
        "new/dream_original": starting,
        "new/lucky": starting,
        "daily": starting,
    }.items():
        page.goto(f"{client.address}#/{route}")
        page.reload()
        page.wait_for_selector(needed)
        for size in small_screens(page):
            assert (out_of_view(page, needed), fits_the_width(page)) == ([], True), (route, size)


def test_gcg_is_saved_from_a_finished_game_and_opened_in_the_viewer(serve, visit, tmp_path):
    client = serve("classic", FEW_TILES)
    sitting = client.start("classic", [None, "greedy"]).finish(lambda _: "pass")
    page = visit(client, f"game/{sitting.key}")
    with page.expect_download() as saving:
        link(page, "Save GCG").click()
    saving.value.save_as(path := tmp_path / saving.value.suggested_filename)
    assert (path.suffix, read_gcg(path).scores) == (".gcg", sitting.view["scores"])

    page.get_by_role("link", name="all games").click()
    page.locator("input[type=file]").set_input_files({"name": "club.gcg", "mimeType": "", "buffer": CLUB_GAME.encode()})
    says(page, "The start")
    expect(page.locator('.racks [data-seat="1"] .back')).to_have_count(4)
    for step in range(1, 9):
        page.keyboard.press("ArrowRight")
        says(page, f"Step {step} of 9")
    page.keyboard.press("ArrowRight")
    says(page, "Café Régulier wins")
    assert shown_scores(page) == [65, -16]
    expect(page.locator(".log s")).to_have_text("ZEOO")
    expect(page.locator(".log li").last).to_contain_text("+5 for the challenge.")
    expect(page.locator(".saving a")).to_have_count(0)


def test_enter_in_the_name_field_starts_the_game(serve, visit):
    client = serve()
    page = visit(client, "new/lucky")
    page.get_by_label("Your name").fill("Ann")
    page.keyboard.press("Enter")
    assert sitting_of(page, client).state["names"][0] == "Ann"


def test_a_files_chooser_and_warning_are_in_view_on_a_phone(serve, visit):
    client = serve("unscrabbled", {"max_words": 1})
    record = client.start("unscrabbled", ["greedy"]).finish().record()
    page = visit(client, phone=True)
    cut_short = {"name": "games.jsonl", "mimeType": "", "buffer": record * 2 + record[:40]}
    page.locator("input[type=file]").set_input_files(cut_short)
    says(page, "The start")
    for size in small_screens(page):
        assert out_of_view(page, ".chooser", ".problem", ".transport > *") == [], size
