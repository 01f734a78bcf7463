"""What the page shows of Unscrabbled: special tiles, bots' plans, the help, and all of it on small screens."""

import pytest
from grids import GRID, at, deal, drag, lit, open_game, spelled
from paging import button, cells_of, changing, out_of_view, says, small_screens
from playwright.sync_api import expect
from serving import shortest_word

SPECIAL = {"special_tiles": dict.fromkeys(["double_letter", "double_word", "extra_turn", "blast"], 0)}
MARKED = {"grid": GRID, "marks": [*["........"] * 4, "...D....", "dD*.....", "........", ".....+.."]}
BUILDING = {"grid": ["AYIQSTRO", "OGHNMRII", "IRRGYTPI", "ASBQIIID", "ITNTCNOR", "ZOCZRETF", "CVNNOISA", "UREPOSDT"]}
WAITING = ["ARWRSHJO", "SLAAEALO", "YRJMGCOE", "RUPXAPOA", "LIBIDEER", "MIPTTAFA", "YPNSNBVE", "IELEHAIF"]
AWAITED = """nodes => nodes.flatMap((node) => {
    const column = +node.style.getPropertyValue("--column");
    return [...node.innerText].map((letter) => [letter, column]);
})"""
DROPS = """nodes => nodes.map((node) => {
    const fall = node.firstChild.getAnimations().find((one) => !one.transitionProperty);
    return fall ? parseFloat(fall.effect.getKeyframes()[0].translate.split(" ")[1]) / -100 : 0;
})"""


def numbers(names):
    return sorted(cells_of(" ".join(["-", *names])))


def shows_plan(page, prospect):
    expect(page.locator(".plan .word")).to_have_text(prospect["word"])
    assert lit(page, '[data-fate="kept"]') == numbers(prospect["keeps"])
    assert lit(page, '[data-fate="dug"]') == numbers(name for gap in prospect["digs"] for name in gap["among"])
    chips = page.locator(".awaited span").evaluate_all(AWAITED)
    awaited = [[each["letter"], "abcdefgh".index(each["cell"][0]) + 1] for each in prospect["waits_for"]]
    assert sorted(chips) == sorted(awaited)
    assert page.locator(".plan .word i").all_inner_texts() == [letter for letter, _ in awaited]


def test_special_tiles_are_named_previewed_and_animated(serve, visit, monkeypatch):
    client = serve("unscrabbled", SPECIAL)
    page, sitting = open_game(client, visit, monkeypatch, "unscrabbled", [None], MARKED, moving=True)
    expect(at(page, "b6")).to_have_accessible_name("A, double word, row 6, column 2")
    assert page.locator(".cell .mark").all_inner_texts() == ["2W", "2L", "2W", "", "+1"]
    expect(page.locator(".marks-key li")).to_have_count(4)

    page.keyboard.type("ten")
    expect(page.locator(".worth")).to_have_text("+8costs no turn")
    page.keyboard.press("Escape")
    drag(page, "a6 b6 c6", release=False)
    expect(page.locator(".worth")).to_have_text("+42costs a turn")  # 8 times the mean of 6, 1 and 1, doubled
    expect(page.locator(".extras")).to_have_text("word \N{MULTIPLICATION SIGN}2blasts 7")
    assert lit(page, '[data-fate="blasted"]') == numbers(["b5", "c5", "d5", "d6", "b7", "c7", "d7"])

    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    with changing(page, sitting):
        page.mouse.up()
    assert sitting.view["scores"] == [42] and sitting.view["turns"] == [6]
    drops = page.locator(".cell").evaluate_all(DROPS)
    assert [drops[column::8] for column in range(5)] == [[1] * 6 + [0] * 2, *[[3] * 7 + [0]] * 3, [0] * 8]
    assert [page.locator(f".effects {part}").count() for part in ("[data-blasted]", ".shock", ".boost")] == [7, 1, 2]
    assert page.locator(".cell .mark").all_inner_texts() == ["+1"]


@pytest.mark.parametrize(
    ("options", "said", "cost"),
    [
        ({"turn_bonus": "scaled", "long_word": 3}, "costs none, and earns one, with another for each", "earns 2 turns"),
        (
            {"length_scores": [4, 8, *[9] * 29], **SPECIAL},
            "4 for 2, 8 for 3, 9 for 4 or more. Starting",
            "costs a turn",
        ),
    ],
    ids=["scaled", "flat"],
)
def test_the_help_and_the_cost_follow_the_rules(serve, visit, monkeypatch, options, said, cost):
    page, _ = open_game(serve("unscrabbled", options), visit, monkeypatch, "unscrabbled", [None], {"grid": GRID})
    page.keyboard.type("cats")
    expect(page.locator(".worth small")).to_have_text(cost)
    button(page, "How to play").click()
    text = page.locator("dialog .rules").inner_text()
    assert said in text and "tap the last tile again" in text and "outside the grid to cancel" in text
    assert ("The blast tile" in text) == ("special_tiles" in options)


def test_a_duel_fits_small_screens_with_the_rivals_words(serve, visit, monkeypatch):
    client, players = serve("unscrabbled_duel", SPECIAL), ["greedy", "greedy", "greedy", None]
    page, sitting = open_game(client, visit, monkeypatch, "unscrabbled_duel", players, BUILDING, phone=True)
    page.wait_for_selector('.table[data-status="yours"]')
    words = [frame["moves"][0]["word"] for frame in sitting.load().frames[1:]]
    assert page.locator(".last-words .word").all_inner_texts() == words and len(words) == 3
    for size in small_screens(page):
        needed = (
            ".cell .tile",
            ".last-words .word",
            ".turns b",
            ".spelled",
            ".marks-key li",
            ".prompt",
            ".controls .button",
        )
        assert out_of_view(page, *needed, ".total") == [], size
        assert at(page, "a1").bounding_box()["width"] >= 32, size


def test_watching_shows_each_bots_plan_or_that_it_has_none(serve, visit, monkeypatch):
    deal(monkeypatch, {"grid": WAITING})
    client = serve("unscrabbled", {"max_words": 20})
    sitting = client.start("unscrabbled", ["builder", "greedy"]).finish()
    page = visit(client, f"view/{sitting.key}", phone=True)
    prospects = [frame["moves"][0]["why"].get("prospect") for frame in sitting.frames[1:]]
    waiting = next(step for step, prospect in enumerate(prospects) if prospect and prospect["waits_for"])
    page.get_by_role("slider").fill(str(waiting))
    expect(page.locator(".plan")).to_contain_text("Builder is building")
    expect(page.locator(".needs")).to_contain_text("waits for")
    shows_plan(page, prospects[waiting])
    for size in small_screens(page):
        assert out_of_view(page, ".plan .word", ".needs span", ".awaited span", ".spelled", ".transport > *") == [], (
            size
        )
    page.locator(".scores button").nth(1).tap()
    word = sitting.frames[waiting + 1]["moves"][1]["word"]
    expect(page.locator(".grid-note")).to_have_text(f"Greedy plays {word} without planning ahead. Expert does plan.")
    assert lit(page, "[data-fate]") == []


def test_a_hint_and_the_review_show_their_plan(serve, visit, monkeypatch):
    client = serve()
    page, sitting = open_game(client, visit, monkeypatch, "unscrabbled", [None], BUILDING)
    button(page, "Hint").click()
    says(page, "Search would play")
    hint = sitting.ask("hint")
    says(page, f"Search would play {hint['word']}. {hint['reason']}")
    shows_plan(page, hint["why"]["prospect"])
    page.keyboard.press("Escape")
    expect(page.locator(".turns")).to_be_visible()
    assert lit(page, "[data-fate]") == []

    sitting.finish(shortest_word)
    page.goto(f"{client.address}#/compare/{sitting.key}/0")
    advised = client.ask(f"{sitting.path}/review")["rows"][0]["advised"][0]
    shows_plan(page, advised["why"]["prospect"])
    assert spelled(page) == advised["word"] and lit(page, '[aria-pressed="true"]') == sorted(advised["path"])
