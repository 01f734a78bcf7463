import hashlib
import json
import sys
import threading

import pytest
from support import GAMES

from wordzoo import evaluation, policies
from wordzoo.envs import IllegalMoveError, InputError

GRID = {"grid": ["CATS", "XXXE", "XXXX", "XXXX"]}
BOARD = {"board": ["." * 15] * 15, "rack": "CATSEQ?"}
HAND = {"hand": "CARTEEXQZ", "pile": "B", "drawn": True, "words": [["RAT"], []]}
PROMPTS = {1: ["fadc66f6ad47a56d", "3cd52093432ad212"]}


def last_listed(prompt):
    return "Let me think.\n**MOVE:** `" + prompt.split("\n\nThink if")[0].splitlines()[-1] + "`"


def prompts_of(game, list_moves=False, **options):
    prompts = []
    agent = policies.TextAgent(lambda prompt: prompts.append(prompt) or "", list_moves)
    with pytest.warns(UserWarning, match="Illegal"):
        evaluation.evaluate(game, agent, games=1, max_cycles=1, **options)
    return prompts


@pytest.mark.parametrize(
    ("game", "view", "reply", "move"),
    [
        ("unscrabbled", GRID, "CAT a1 b1 c1", "CAT a1 b1 c1"),
        ("unscrabbled", GRID, "I could play CAT a1 b1 c1, but I prefer **cats** (A1, B1, C1, D1).", "CATS a1 b1 c1 d1"),
        ("unscrabbled", GRID, "<think>MOVE: CAT a1 b1 c1</think>SET: d1 -> d2 -> c1", "SET d1 d2 c1"),
        ("unscrabbled", GRID, "Move:\n```\ncats\n```\nIt beats CAT a1 b1 c1.", "CATS a1 b1 c1 d1"),
        ("unscrabbled", GRID, '{"thought": "hm", "move": "CAT a1 b1 c1"}', "CAT a1 b1 c1"),
        ("unscrabbled", GRID, "CAT a1 b1 c1 is legal, but:\nMOVE: DOG a1 b1 c1", None),
        ("unscrabbled", GRID, "MOVE: CAT a1 b1 c2", None),
        ("unscrabbled", GRID, "I see CAT and CATS", None),
        ("unscrabbled", GRID, "(" * 100_000, None),
        ("one_percent", BOARD, "I won't pass. My answer: 8h cats.", "8H CATS"),
        ("one_percent", BOARD, "I play CASTE at H8!", "H8 CASTE"),
        ("one_percent", BOARD, "\\boxed{8G CAsT}", "8G CAsT"),
        ("one_percent", BOARD, "MOVE: 8H CART", "8H CArT"),
        ("one_percent", BOARD, "8H CAT is poor, so I PASS.", "pass"),
        ("one_percent", BOARD, "MOVE: 1A CATS", None),
        ("lucky", HAND, "I will Lay CARE.", "lay cARE"),
        ("lucky", HAND, "Action: extend RAT to RATE", "extend RAT RATE"),
        ("lucky", HAND, "No use to draw now. I discard the x", "discard X"),
        ("lucky", HAND, "MOVE: draw", None),
        ("lucky", HAND, "", None),
        ("lucky", HAND, "MOVE: lay the word cARE\nNext move: discard E", "lay cARE"),
        ("lucky", {**HAND, "hand": "APELUCXQZ"}, "MOVE: lay ape", "lay APE"),
        ("unscrabbled", GRID, "MOVE: CAT a1 b1 c1\nWhy this move: it is there." + " So." * 2000, "CAT a1 b1 c1"),
        ("unscrabbled", GRID, "MOVE: <CATS> (48 points)", "CATS a1 b1 c1 d1"),
        ("unscrabbled", GRID, '{"move": "CATS", "why": "long"}', "CATS a1 b1 c1 d1"),
        ("unscrabbled", GRID, "## Final answer:\n```text\nCAT a1 b1 c1\n```", "CAT a1 b1 c1"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_reply_is_read_for_the_move_that_it_states(game, view, reply, move):
    bot = policies.load(policies.TextAgent(lambda _: reply), game)
    if move:
        assert bot.move(view) == move
    else:
        with pytest.raises(IllegalMoveError):
            bot.move(view)


def test_a_change_of_wording_is_a_new_prompt_version():
    from wordzoo.policies.text.prompts import PROMPT_VERSION

    first_games = [game for game in GAMES if game != "classic"]
    texts = ("".join(prompts_of(game, list_moves=5)[0] for game in games) for games in (first_games, ["classic"]))
    assert [hashlib.sha256(text.encode()).hexdigest()[:16] for text in texts] == PROMPTS[PROMPT_VERSION]


def test_a_prompt_holds_the_rules_in_force_and_the_moves_only_if_asked():
    (plain,) = prompts_of("unscrabbled", turns=3, turn_bonus="scaled", size=4)
    assert "start with 3 turns" in plain and "length minus 4" in plain and "LEGAL MOVES" not in plain
    (listing,) = prompts_of("unscrabbled", True, size=4)
    listed = listing.split("LEGAL MOVES\n")[1].split("\n\n")[0].splitlines()
    assert listed == sorted(listed) and len(listed) > 7
    assert f"(7 of the {len(listed)};" in prompts_of("unscrabbled", 7, size=4)[0]


@pytest.mark.parametrize("game", GAMES)
def test_a_text_agent_plays_every_game_and_its_exchanges_are_saved(wordzoo, game, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "model", type(sys)("model"))
    sys.modules["model"].reply = last_listed
    arguments = "--policy", "text:model:reply@list_moves=20", "--games", 2, "--set", "max_cycles=2", "--json"
    summary = json.loads(wordzoo("evaluate", game, *arguments)[1])
    assert (summary["actions"], summary["prompt_version"], summary["illegal_actions"]) == ("text", 1, 0)
    record = next(evaluation.read_records(tmp_path / "runs" / f"evaluate-{game}" / "games.jsonl"))
    assert [each.move for each in record.exchanges] == [n for n, (seat, _) in enumerate(record.moves) if seat == 0]
    for each in record.exchanges:
        assert each.reply == last_listed(each.prompt) and record.moves[each.move][1] in each.reply


def test_a_function_of_the_wrong_kind_is_refused_at_once():
    with pytest.raises(InputError, match="text:module:callable"):
        evaluation.evaluate("lucky", last_listed)
    with pytest.raises(InputError, match="one argument"):
        policies.TextAgent(lambda observation, mask: 0)


def test_what_is_no_reply_is_an_error_and_no_loss():
    async def later(prompt):
        return "draw"

    with pytest.raises(InputError, match="is async"):
        policies.TextAgent(later)
    with pytest.warns(UserWarning, match="reply must be a string, not None"):
        summary, _ = evaluation.evaluate("lucky", policies.TextAgent(lambda _: None), games=1)
    assert (summary["unplayed"], summary["illegal_actions"]) == (1, 0)


def test_a_slow_game_does_not_keep_finished_ones_from_being_saved(tmp_path):
    first, others_saved = threading.Lock(), threading.Event()

    def reply(prompt):
        if first.acquire(blocking=False):
            assert others_saved.wait(60)
        return last_listed(prompt)

    def progress(done):
        if done == 5:
            assert len((tmp_path / "games.jsonl").read_text().splitlines()) == 5
            others_saved.set()

    keywords = {"games": 6, "progress": progress, "workers": 2, "retries": 0, "max_words": 1, "out": tmp_path}
    assert evaluation.evaluate("unscrabbled", policies.TextAgent(reply, 1), **keywords).summary["games"] == 6
