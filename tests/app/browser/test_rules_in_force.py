"""The page's help and previews under other rules than the designers'."""

from paging import button, cells_of, says, sitting_of
from playwright.sync_api import expect

from wordzoo.envs import unscrabbled


def help_of(page):
    button(page, "How to play").click()
    text = page.locator("dialog .rules").inner_text()
    page.keyboard.press("Escape")
    return text


def test_the_help_of_lucky_states_its_prices(serve, visit):
    prices = {"word_points": [15, 1200], "bonus_letters": "BF", "letter_bonus": 9, "card_penalty": 2, "out_bonus": 70}
    client = serve("lucky", prices | {"out_letters": 5})
    text = help_of(visit(client, f"game/{client.start('lucky', [None, 'greedy']).key}"))
    assert "15 for 3, 1,200 for 4 or more. One with B or F adds 9, unless that is a wild." in text
    assert "a word of 5 letters, discard your last card to go out for 70" in text and "cost 2 each" in text
    usual = visit(client, "new/lucky_long").locator(".rules")
    expect(usual).to_contain_text("150 for 8, 200 for 9 or more. One with V, J, X, Q or Z adds 50")


def test_the_help_and_the_preview_of_unscrabbled_follow_its_dials(serve, visit):
    dials = {"length_scores": [1, 5, 1000], "same_ends": 3, "min_letters": 3, "long_word": 4}
    client = serve("unscrabbled", dials)
    page = visit(client, f"game/{client.start('unscrabbled', [None]).key}")
    grid, text = sitting_of(page, client).view["grid"], help_of(page)
    assert "a word of 3 letters or more. Diagonals" in text and "A word of 4 letters or more costs none" in text
    assert "length: 5 for 3, 1,000 for 4, and twice as much" in text and "multiplies that by 3" in text
    moves = unscrabbled.legal_moves(grid, **dials)
    move, points = next(each for each in zip(moves, moves.scores, strict=True) if len(cells_of(each[0])) == 4)
    for place, number in enumerate(cells_of(move), 1):
        page.locator(f'[data-cell="{number}"]').click()
        if place == 2:
            page.keyboard.press("Enter")
            says(page, "A word needs 3 letters or more.")
    expect(page.locator(".worth")).to_have_text(f"+{points:,}costs no turn")
