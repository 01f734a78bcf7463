"""Thoughts, tags and markup in a reply."""

import pytest
from new_game import NEW_GAME, page, registered_if_asked_for  # noqa: F401 (an autouse fixture)

from wordzoo import policies
from wordzoo.envs import GameBatch, IllegalMoveError

POSITIONS = {
    "one_percent": ({"board": ["." * 15] * 15, "rack": "CATSEQ?"}, "8H CATS", "H8 CASTE"),
    "unscrabbled": ({"grid": ["CATS", "XXXE", "XXXX", "XXXX"]}, "CAT a1 b1 c1", "SET d1 d2 c1"),
    "lucky": ({"hand": "BARTEEXQZ", "pile": "B", "drawn": True, "words": [["RAT"], []]}, "lay BARE", "discard X"),
}
every_family = pytest.mark.parametrize("family", POSITIONS)


def played(family, template):
    """In a template, GOOD and OTHER are two legal moves, and HEAD and TAIL are the two parts of GOOD."""
    view, good, other = POSITIONS[family]
    head, tail = good.split(" ", 1)
    reply = template.replace("GOOD", good).replace("OTHER", other).replace("HEAD", head).replace("TAIL", tail)
    return policies.load(policies.TextAgent(lambda _: reply), family).move(view)


@every_family
@pytest.mark.parametrize(
    "template",
    [
        "<think>OTHER is poor. Let me see",
        "<thinking>\nMOVE: OTHER\nNo, wait",
        '<reasoning effort="high"><answer>OTHER</answer> would',
        "[THINK]OTHER",
        "<|channel|>analysis<|message|>OTHER",
        "<think>First.</think>\n<think>OTHER",
        "<think>OTHER</think>",
        "OTHER, says a thought that the template opened.</think>\n",
        "<answer>no idea</answer> But OTHER exists.",
        "~~OTHER~~",
    ],
)
def test_a_move_that_is_only_thought_of_is_not_played(family, template):
    with pytest.raises(IllegalMoveError):
        played(family, template)


@every_family
@pytest.mark.parametrize(
    "template",
    [
        "<think>OTHER?</think>MOVE: GOOD\n<think>Or else OTHER",
        "MOVE: GOOD\n<think>It beats OTHER.</think>\n<|im_end|>",
        "<scratchpad>MOVE: OTHER</scratchpad>GOOD",
        "[THINK]MOVE: OTHER[/THINK]GOOD",
        "<|channel|>analysis<|message|>MOVE: OTHER<|end|><|channel|>final<|message|>GOOD<|return|>",
        "<answer>\nGOOD\n</answer>\nMove: OTHER was the runner-up.",
        "<final_answer>GOOD</final_answer> and not OTHER, as the <answer> form asks.",
        "<answer><move>GOOD</move></answer> OTHER scores less.",
        "<action>GOOD, which beats OTHER.</action>",
        "<answer>I weighed OTHER. I play GOOD.</answer>",
        "<answer>MOVE: GOOD</answer> OTHER",
        "<move>OTHER</move> No: <move>GOOD</move>",
        "MOVE: OTHER\nNo, wait.\n<answer>GOOD</answer>",
        "<answer>OTHER</answer> No, wait.\n**MOVE**: GOOD",
        "Not OTHER. <answer>GOOD",
        "I use no <answer> tag for OTHER.\nMOVE: GOOD",
        "\\boxed{\\text{GOOD}}. I weighed OTHER. It scores \\boxed{12}.",
        'Here it is: {"move": "GOOD", "second": "OTHER"}',
    ],
)
def test_the_answer_beats_thoughts_and_remarks(family, template):
    assert played(family, template) == POSITIONS[family][1]


@every_family
@pytest.mark.parametrize("label", ["", "MOVE: "])
@pytest.mark.parametrize(
    "template",
    [
        "<strong>GOOD</strong>",
        '<span class="move">GOOD</span>',
        "<i>HEAD</i> <i>TAIL</i>",
        "<td>HEAD</td><td>TAIL</td>",
        "GOOD<br>Thanks",
        "GOOD</s>",
        "GOOD<|eot_id|>",
        "HEAD&nbsp;TAIL",
        "HEAD\u00a0TAIL\u200b",
        "| HEAD | TAIL |",
        "HEAD_TAIL",
        '"HEAD" "TAIL"',
        "[GOOD](https://example.org/a)",
        "GOOD[1]",
        "~~OTHER~~ GOOD",
        "\\(\\textbf{GOOD}\\)",
        "$\\mathrm{HEAD}\\ \\mathrm{TAIL}$",
        "$\\boxed{HEAD~TAIL}$",
        "\\textcolor{red}{GOOD}",
        "\x1b[1mGOOD\x1b[0m",
        "```text\r\nGOOD\r\n```",
        "GOOD\\nThanks",
    ],
)
def test_markup_leaves_a_move_whole(family, label, template):
    assert played(family, label + template) == POSITIONS[family][1]


@pytest.mark.parametrize(
    ("family", "reply", "move"),
    [
        ("one_percent", "8H CA**T**S", "8H CATS"),
        ("one_percent", "8H CA<b>T</b>S", "8H CATS"),
        ("one_percent", "8H CA[r]T", "8H CArT"),
        ("one_percent", "I like 8H CAT's shape", "8H CAT"),
        ("one_percent", "```pass\n```", "pass"),
        ("lucky", "MOVE: discard <B>", "discard B"),
        ("unscrabbled", "<answer>cats</answer> CAT a1 b1 c1 is shorter.", "CATS a1 b1 c1 d1"),
        ("unscrabbled", "MOVE: CAT $a1 \\to b1 \\rightarrow c1$", "CAT a1 b1 c1"),
    ],
)
def test_signs_within_a_move(family, reply, move):
    assert played(family, reply) == move


@pytest.mark.parametrize("game", [NEW_GAME])
def test_a_notation_may_use_the_signs_of_markup(game, monkeypatch):
    plain = page.Scramble.write_move
    monkeypatch.setattr(page.Scramble, "write_move", lambda *arguments: f"#|{plain(*arguments)}_")
    batch = GameBatch(game)
    batch.reset([0])
    move = batch.legal_moves(0, 0).notation(0)
    assert policies.load(policies.TextAgent(lambda _: f"So.\nMOVE: {move}"), game).move(batch.view(0, 0)) == move
