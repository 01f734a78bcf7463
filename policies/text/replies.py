"""Reading a move out of free text.

It forgives form but never chooses: it reads the one move that the reply states, whether or not that is legal.
"""

import re

from wordzoo.envs.seats import Seats

_READ_AT_MOST = 4000  # characters: after the label, or with none, from the end
_LONGEST_MOVE = 200
_THOUGHTS_END = re.compile(r"</(?:think|thinking|reasoning)>", re.IGNORECASE)
_MARKUP = re.compile(
    r"```\w+\n|</?(?:move|answer|action|b|code)>|\\(?:boxed|text)|(?<!-)>|[*`\"'“”\u2018\u2019{}\[\]$_<#]",
    re.IGNORECASE,
)
_LABELS = (
    re.compile(r"\bMOVE ?:"),
    re.compile(r"(?:^|[,.!])[ -]{0,8}(?:my )?(?:final )?(?:move|answer|action) ?:", re.IGNORECASE | re.MULTILINE),
)
"""Surest first. Neither is "Next move:" or "Why this move:"."""
_COORDINATE = re.compile(r"\b[a-h][1-8]\b", re.IGNORECASE)  # a word that is followed by one does not stand alone
_LONE_WORD = re.compile(r"\s*([^\W\d_]{2,})\s*(?:$|[.!,;(\u2013\u2014-]|for\b)", re.IGNORECASE)


def read_reply(seats: Seats, row: int, reply: str) -> str:
    """Return the reply's move in notation. If it has none that is legal, the result is an illegal action."""
    text, find = _MARKUP.sub("", _THOUGHTS_END.split(reply)[-1]).strip(), seats.text.find_moves
    labelled = next((parts[-1] for label in _LABELS if len(parts := label.split(text)) > 1), None)
    # After a label the move comes first. In prose, what is said last stands.
    if labelled is None:
        answer = text[-_READ_AT_MOST:]
        stated = find(answer)[-1:]
    else:
        answer = labelled.strip()[:_READ_AT_MOST].partition("\n")[0]
        lone = _LONE_WORD.match(answer) if not _COORDINATE.search(answer) else None
        stated = find(answer)[:1] or ([lone[1]] if lone else [])
    move = stated[0] if stated else answer.strip(" .!")[:_LONGEST_MOVE]
    _, space, word = move.rpartition(" ")
    all_wild = space and word.isalpha() and word.islower()  # more likely careless case than meant
    return move if not all_wild and seats.is_legal(row, move) else _as_meant(seats, row, move)


def _as_meant(seats: Seats, row: int, move: str) -> str:
    """Which letters are wild or blank may be left unsaid, and so may a word's path."""
    wanted, moves = _plain(move), seats.legal_moves(row).best_first()
    return next((legal for legal in moves if wanted in map(_plain, [legal, *seats.text.short_forms(legal)])), move)


def _plain(move: str) -> str:
    return move.upper().replace("(", "").replace(")", "")
