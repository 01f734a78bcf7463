"""Take the pictures docs/play_*.png from the running page. It needs Playwright, and `chromium` on PATH."""

import io
import itertools
import os
import shutil
import tempfile
import threading
from pathlib import Path
from typing import Any
from unittest import mock

from PIL import Image
from playwright.sync_api import Page, expect, sync_playwright

from wordzoo import policies
from wordzoo.app.web import server
from wordzoo.app.web.catalogue import Catalogue

DOCS = Path(__file__).parent.parent / "docs"
SEED = 2**33 + 14
DESKTOP, PHONE, GAP = (1200, 800), (390, 690), 20


class Visitor:
    def __init__(self, page: Page) -> None:
        self.page = page

    def post(self, path: str, **body: Any) -> Any:
        return self.page.request.post(f"api/{path}", data=body, fail_on_status_code=True).json()

    def play(self, game: str, players: list[str | None], frames: int) -> str:
        """Return the key of a game that is this far on, with `casual` choosing the person's moves."""
        key, bot = self.post("matches", game=game, players=players)["id"], policies.load("casual", game)
        state = self.page.request.get(f"api/matches/{key}").json()
        while len(state["frames"]) <= frames or (state["status"] == "bots" and None in players):
            action, body = "advance", dict[str, str]()
            if state["status"] == "yours":
                listed = [move["move"] for move in state["listed"]]
                view = state["frames"][-1]["view"] | ({"chosen": listed} if listed else {})
                move = "pass" if len(listed) == 6 else bot.move(view)
                action, body = ("submit", {}) if move == "pass" else ("move", {"move": move})
            state = self.post(f"matches/{key}/{action}", revision=state["revision"], **body)
        return str(key)

    def open(self, route: str, sign: str, size: tuple[int, int] = DESKTOP) -> None:
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.goto(f"#/{route}")
        self.page.wait_for_selector(sign)

    def picture(self) -> Image.Image:
        self.page.mouse.move(0, 0)
        return Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")


def save(picture: Image.Image, name: str) -> None:
    picture.quantize(dither=Image.Dither.NONE, kmeans=2).save(DOCS / f"play_{name}.png", optimize=True)


def photograph(visitor: Visitor) -> None:
    page = visitor.page
    visitor.open(f"game/{visitor.play('dream_original', [None, 'beginner', 'casual', 'club'], 5)}", ".reveal")
    save(visitor.picture(), "reveal")

    visitor.open(f"view/{visitor.play('unscrabbled', ['expert'], 7)}/6", ".plan")
    page.get_by_role("button", name="Pause").click()
    save(visitor.picture(), "plan")

    phones = Image.new("RGB", (3 * PHONE[0] + 4 * GAP, PHONE[1] + 2 * GAP), "#06121a")
    games = {"unscrabbled_duel": 6, "classic": 10, "lucky_long": 50}
    for left, (game, frames) in zip(itertools.count(GAP, PHONE[0] + GAP), games.items()):
        visitor.open(f"game/{visitor.play(game, [None, 'casual'], frames)}", "[data-status=yours]", PHONE)
        page.get_by_role("button", name="Hint").click()
        expect(page.locator(".prompt")).to_contain_text("Search")
        phones.paste(visitor.picture(), (left, GAP))
    save(phones, "phones")

    visitor.open("", ".game-card", (DESKTOP[0], 900))
    save(visitor.picture(), "games")

    visitor.open("daily", ".leaderboard", (DESKTOP[0], 560))
    expect(page.locator(".leaderboard tbody tr")).to_have_count(7)
    save(visitor.picture(), "daily")


def main() -> None:
    with tempfile.TemporaryDirectory() as data, server.listen(0) as listener, sync_playwright() as playwright:
        os.environ["WORDZOO_DATA"], port = data, listener.getsockname()[1]
        running = server.build_server(Catalogue(), port)
        thread = threading.Thread(target=running.run, args=[[listener]])
        thread.start()
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(base_url=f"http://{server.HOST}:{port}/", reduced_motion="reduce")
            expect.set_options(timeout=120_000)
            with mock.patch("wordzoo.app.web.store._new_seed", return_value=SEED):
                photograph(Visitor(page))
        finally:
            running.should_exit = True
            thread.join()


if __name__ == "__main__":
    main()
