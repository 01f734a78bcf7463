"""Real headless Chromium on the page. Any error in its console, or request to another server, fails the test."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import servers

DESKTOP = {"viewport": {"width": 1200, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
PATIENCE = int(os.environ.get("WORDZOO_PATIENCE", 180_000))  # the first move of each game may compile its kernels
_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


@pytest.fixture(scope="session")
def browser():
    setting = os.environ.get("WORDZOO_CHROMIUM")
    path = next(filter(None, map(shutil.which, [setting] if setting else _NAMES)), None)
    if path is None:
        pytest.fail("The browser tests need Chromium. Put it on PATH, or name it in WORDZOO_CHROMIUM.", pytrace=False)
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture
def serve(monkeypatch, tmp_path):
    with servers(monkeypatch, tmp_path / "data") as start:
        yield start


@pytest.fixture
def visit(browser, serve):
    """Opens a tab. Tabs of one test share a profile. `refused` lists the statuses that the test means to meet."""
    contexts, faults = [], []

    def open_tab(client, route="", phone=False, moving=False, refused=()):
        if not contexts:
            motion = "no-preference" if moving else "reduce"  # drawing animations takes most of the CPU
            contexts.append(browser.new_context(**PHONE if phone else DESKTOP, reduced_motion=motion))
            contexts[0].set_default_timeout(PATIENCE)

        def check(message):
            expected = any(f"status of {status}" in message.text for status in refused)
            if message.type in ("error", "warning") and not expected:
                faults.append(message.text)

        page = contexts[0].new_page()
        page.on("console", check)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", lambda request: request.url.startswith(client.address) or faults.append(request.url))
        page.goto(f"{client.address}#/{route}")
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert faults == []
