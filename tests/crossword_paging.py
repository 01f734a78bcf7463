"""Putting tiles on a crossword board as a person does, through Playwright."""

import string
from collections import Counter

from paging import centre
from playwright.sync_api import expect

CENTRE = 112
_FACES = "nodes => nodes.map((node) => node.firstChild?.data || '?')"


def only_tiles(tiles, letters=string.ascii_uppercase):
    """Options under which the bag holds just these tiles."""
    return {"tiles": dict.fromkeys(letters + "?", 0) | Counter(tiles)}


def square(page, number):
    return page.locator(f'[data-square="{number}"]')


def start_of(move):
    """Its first square, and whether it runs down."""
    place = move.split()[0]
    column, row = place.strip(string.digits), place.strip(string.ascii_uppercase)
    return (int(row) - 1) * 15 + ord(column) - 65, place[0] == column


def type_move(page, move):
    """With keys alone. The whole word is typed, and a blank with Shift."""
    first, down = start_of(move)
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowUp")
    at = int(page.wait_for_selector(".square:focus").get_attribute("data-square"))
    for (back, on), steps in ((("Up", "Down"), first // 15 - at // 15), (("Left", "Right"), first % 15 - at % 15)):
        for _ in range(abs(steps)):
            page.keyboard.press(f"Arrow{back if steps < 0 else on}")
    expect(square(page, first)).to_be_focused()
    if (page.locator("[data-cursor]").get_attribute("data-cursor") == "down") != down:
        page.keyboard.press("Space")
    for letter in move.split()[1]:
        page.keyboard.press(f"Shift+{letter.upper()}" if letter.islower() else letter.lower())


def slot(page, name):
    """A tile of the rack that is not on the board."""
    return page.locator(f'.shelf .slot[aria-label="{name}"][aria-disabled="false"]').first


def tap_tiles(page, *names):
    for name in names:
        slot(page, name).tap()


def rack_of(page):
    return "".join(page.locator(".shelf .slot .tile").evaluate_all(_FACES))


def placed(page):
    """The tiles that are on the board and not yet played, by square."""
    nodes = page.locator('.square[data-state]:not([data-state="latest"])')
    return dict(nodes.evaluate_all("nodes => nodes.map(({ dataset }) => [+dataset.square, dataset.letter])"))


def drag(page, source, target, finger=False):
    source.hover()  # this waits until the source can be pressed
    start, end = centre(source), centre(target)
    if finger:
        screen = page.context.new_cdp_session(page)
        middle = ((start[0] + end[0]) / 2, start[1] - 30)
        for kind, points in (("Start", [start]), ("Move", [middle]), ("Move", [end]), ("End", [])):
            touches = [{"x": x, "y": y} for x, y in points]
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    else:
        page.mouse.down()
        page.mouse.move(*end, steps=3)
        page.mouse.up()
