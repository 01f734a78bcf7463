"""Wording that all games' text and pictures share."""

import heapq
from collections.abc import Callable, Mapping
from typing import Any

WORD_LETTERS = "a-zß-öø-\u024f\u0370-\u052f"
"""For a regular expression that ignores case: Latin, Greek and Cyrillic. A word in a reply runs on through all of
them, so that one with a letter outside the alphabet is refused, and is not cut short to another word."""

_MOST_SEATS_SHOWN = 6


def points(score: float) -> str:
    """Return a score with separators, and with two decimals if it has any."""
    return f"{score:,.2f}".removesuffix(".00")


def counted(number: int, noun: str) -> str:
    """Return a number with its noun, as in "1 tile" or "2 tiles"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def score_rows(view: dict[str, Any], detail: Callable[[int], str]) -> list[tuple[str, str, str, bool]]:
    """Return each shown seat's name, detail and score, and whether it is the viewer.

    Of many seats, only the viewer and the leaders are shown.
    """
    scores, own = view["scores"], view["seat"]
    shown = heapq.nlargest(_MOST_SEATS_SHOWN, range(len(scores)), key=lambda seat: (seat == own, scores[seat]))
    return [(f"player_{seat}", detail(seat), points(scores[seat]), seat == own) for seat in sorted(shown)]


def score_lines(view: dict[str, Any], detail: Callable[[int], str]) -> list[str]:
    """Return a line for each shown seat, with its score and what `detail(seat)` says of it."""
    return [
        f"{name}{' (you)' if own else ''}: {score} points{f', {more}' if more else ''}"
        for name, more, score, own in score_rows(view, detail)
    ]


def has_ended(view: dict[str, Any]) -> bool:
    return bool(view["over"] or view["truncated"])


def stage(view: dict[str, Any]) -> str:
    """Return "Turn 3", counting from 1, or "Game over"."""
    return "Game over" if has_ended(view) else f"Turn {view['turn'] + 1}"


def prompt(view: dict[str, Any], how_to_move: str) -> str:
    """Return `how_to_move` if the seat is to act, and otherwise why it is not."""
    if has_ended(view):
        return "The game is over."
    return how_to_move if view["to_act"] else "You have no move to make now: answer wait."


def letter_values(values: Mapping[str, int]) -> str:
    """Return a sentence that groups the letters by their values."""
    groups = ["".join(letter for letter in values if values[letter] == v) + f" {v}" for v in sorted({*values.values()})]
    return f"Letter values: {', '.join(groups)}."
