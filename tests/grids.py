"""Using Unscrabbled's grid on the page, in a position that the test chooses."""

import time

from paging import cells_of, sitting_of

from wordzoo.app.web.history import History

GRID = [
    "QUIJZZZZ",
    "NXONZZZZ",
    "ZZZZZHOE",
    "ZZZZZZZZ",
    "ZZZZZZZZ",
    "CATSZZZZ",
    "ZSZZZZZZ",
    "ZZZZZTEN",
]
_clock = [0.0]


def deal(monkeypatch, position):
    """Every game starts from this position, with the same letters to come."""
    begin = History.__init__

    def from_position(history, batch, *more, **keywords):
        batch.restore([0], position, [1])
        begin(history, batch, *more, **keywords)

    monkeypatch.setattr(History, "__init__", from_position)


def open_game(client, visit, monkeypatch, game, players, position, **tab):
    deal(monkeypatch, position)
    page = visit(client, f"game/{client.start(game, list(players)).key}", **tab)
    return page, sitting_of(page, client)


def at(page, name):
    return page.locator(".cell").nth(cells_of(f"- {name}", round(page.locator(".cell").count() ** 0.5))[0])


def place(page, name, across=0, down=0):
    """A point on a tile, so many tiles from its centre."""
    box = at(page, name).bounding_box()
    return box["x"] + box["width"] * (0.5 + across), box["y"] + box["height"] * (0.5 + down)


def drag(page, names, release=True):
    """The mouse leaps from each of these tiles to the next."""
    first, *rest = names.split()
    page.mouse.move(*place(page, first))
    page.mouse.down()
    for name in rest:
        page.mouse.move(*place(page, name))
    if release:
        page.mouse.up()


def tap(page, names, gap=1.0):
    """Tap these tiles. The page takes them to be `gap` seconds apart, however fast or slow the machine is."""
    devtools, spots = page.context.new_cdp_session(page), [place(page, name) for name in names.split()]
    _clock[0] = max(_clock[0], time.time()) + 1
    for x, y in spots:
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": _clock[0]})
        _clock[0] += gap


def lit(page, selector):
    return page.locator(f".cell{selector}").evaluate_all("nodes => nodes.map((node) => +node.dataset.cell)")


def spelled(page):
    return "".join(page.locator(".spelled .tile").all_inner_texts())


def words_played(sitting):
    return [move["move"] for frame in sitting.load().frames for move in frame["moves"]]
