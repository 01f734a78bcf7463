"""Wording that all games' text and pictures share."""

import heapq
from collections.abc import Callable
from typing import Any

_MOST_SEATS_SHOWN = 6


def points(score: float) -> str:
    return f"{score:,.2f}".removesuffix(".00")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def score_rows(view: dict[str, Any], detail: Callable[[int], str]) -> list[tuple[str, str, str, bool]]:
    """Name, detail, score and whether it is the viewer, for all seats, or if many for it and the leaders."""
    scores, own = view["scores"], view["seat"]
    shown = heapq.nlargest(_MOST_SEATS_SHOWN, range(len(scores)), key=lambda seat: (seat == own, scores[seat]))
    return [(f"player_{seat}", detail(seat), points(scores[seat]), seat == own) for seat in sorted(shown)]


def score_lines(view: dict[str, Any], detail: Callable[[int], str]) -> list[str]:
    return [
        f"{name}{' (you)' if own else ''}: {score} points{f', {more}' if more else ''}"
        for name, more, score, own in score_rows(view, detail)
    ]


def has_ended(view: dict[str, Any]) -> bool:
    return bool(view["over"] or view["truncated"])


def stage(view: dict[str, Any]) -> str:
    return "Game over" if has_ended(view) else f"Turn {view['turn'] + 1}"


def prompt(view: dict[str, Any], how_to_move: str) -> str:
    if has_ended(view):
        return "The game is over."
    return how_to_move if view["to_act"] else "You have no move to make now: answer wait."
