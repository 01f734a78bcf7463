"""Using the page of `wordzoo play` as a person does, through Playwright."""

import contextlib
import re

from playwright.sync_api import expect
from serving import Sitting

SMALL_SCREENS = {"short": (375, 553), "tall": (390, 720), "landscape": (667, 331), "wide": (844, 390)}
"""What some phones leave for a page, beside the browser's own bars."""
_HIDDEN = """(selector) => {
    const nodes = [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility());
    const seen = (node) => {
        const { left, top, right, bottom } = node.getBoundingClientRect();
        const across = (left + right) / 2, down = (top + bottom) / 2;
        const edges = [[across, top + 2], [across, bottom - 2], [left + 2, down], [right - 2, down]];
        return edges.every(([x, y]) => node.contains(document.elementFromPoint(x, y)));
    };
    const all = document.styleSheets[0];
    all.insertRule("* { pointer-events: auto !important }");
    all.insertRule(":is(.effects, .shield, #toast), :is(.effects, #toast) * { pointer-events: none !important }");
    const hidden = nodes.filter((node) => !seen(node)).map((node) => `${selector}: ${node.innerText}`);
    all.deleteRule(0);
    all.deleteRule(0);
    return nodes.length ? hidden : [`${selector}: there is none`];
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def sitting_of(page, client):
    """The server's side of the game that the page shows, once the page is ready."""
    page.wait_for_selector(".table[data-status], .viewing .total")
    return Sitting(client, re.search(r"#/\w+/(\w+)", page.url)[1])


@contextlib.contextmanager
def changing(page, sitting):
    """What is done inside changes the game. Then wait until the page needs the person again."""
    before = sitting.state["revision"]
    yield
    page.wait_for_selector(f'.table:not([data-revision="{before}"], [data-status="bots"])')
    sitting.load()


def see_the_result(page):
    """Go on from the last reveal of a game with a shared rack."""
    button(page, "See the result").click()
    page.wait_for_selector(".result")


def tab_to(page, target):
    for _ in range(60):
        if target.evaluate("node => node === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"The Tab key does not reach {target}.")


def says(page, text):
    expect(page.locator(".prompt")).to_contain_text(text)


def shown_scores(page):
    totals = page.locator(".total").evaluate_all("nodes => nodes.map((node) => node.firstChild.data)")
    return [float(total.replace(",", "").replace("\N{MINUS SIGN}", "-")) for total in totals]


def shown_grid(page):
    return "".join(page.locator(".cell .tile").evaluate_all("nodes => nodes.map((node) => node.firstChild.data)"))


def cells_of(move, size=8):
    return [(int(name[1]) - 1) * size + "abcdefgh".index(name[0]) for name in move.split()[1:]]


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_tap(page, target):
    """Tap one spot twice, as fast as a finger does, whatever is there by the second tap."""
    target.hover()  # this waits until the target can be pressed
    spot = centre(target)
    page.touchscreen.tap(*spot)
    page.wait_for_timeout(120)
    page.touchscreen.tap(*spot)


def small_screens(page):
    """Give the page each small size in turn."""
    for name, (width, height) in SMALL_SCREENS.items():
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        yield name


def out_of_view(page, *selectors):
    """What these select that is off the screen, cut off or covered."""
    return [fault for selector in selectors for fault in page.evaluate(_HIDDEN, selector)]


def fits_the_width(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
