"""Using the page of `wordzoo play` as a person does, through Playwright."""

import contextlib
import re

from playwright.sync_api import expect
from serving import Sitting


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


def fits_the_width(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
