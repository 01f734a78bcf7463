"""Reading a move out of free text.

It forgives form but never chooses: it reads the one move that the reply states, whether or not that is legal.
"""

import re
from collections.abc import Callable

from wordzoo.envs.core.options import Options
from wordzoo.envs.crossword.options import CrosswordOptions
from wordzoo.envs.lucky.options import LuckyOptions
from wordzoo.envs.seats import Seats
from wordzoo.envs.unscrabbled.options import UnscrabbledOptions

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
_LONE_WORD = re.compile(r"\s*([a-z]{2,})\s*(?:$|[.!,;(\u2013\u2014-]|for\b)", re.IGNORECASE)

_CELL = re.compile(r"\b[a-h][1-8]\b", re.IGNORECASE)
_GAP = r"[\s,:;()=>\u2192\u2013\u2014-]{1,8}"
_PATH = re.compile(
    rf"\b([a-z]{{2,}}){_GAP}(?:(?:at|on|via|using|with|path|tiles){_GAP}){{0,2}}({_CELL.pattern}(?:{_GAP}{_CELL.pattern})+)",
    re.IGNORECASE,
)
_SQUARE = r"\b(?:(?:1[0-5]|[1-9])[a-o]|[a-o](?:1[0-5]|[1-9]))\b"
_LETTERS = r"\(?[a-z][a-z()]+"
_PLACEMENT = re.compile(
    rf"\b(?P<early>{_LETTERS}) (?:at|on) (?P<late>{_SQUARE})|(?P<square>{_SQUARE})[ ,:-]+(?P<word>{_LETTERS})|\bpass\b",
    re.IGNORECASE,
)
_CARDS = r"(?:\(qu\)|[a-z])+"
_CARD_MOVE = re.compile(
    rf"\b(?:draw\b|discard (?:the |an? |my )?(?P<card>[a-z])\b"
    rf"|(?P<verb>take|lay) (?:the pile with |down )?(?:the word )?(?P<word>{_CARDS})"
    rf"|extend (?P<old>{_CARDS}) (?:to |into |-> |\u2192 )?(?P<new>{_CARDS}))",
    re.IGNORECASE,
)


def read_reply(seats: Seats, row: int, reply: str) -> str:
    """The reply's move in notation. If it has none that is legal, the result is an illegal action."""
    text, find = _MARKUP.sub("", _THOUGHTS_END.split(reply)[-1]).strip(), _finder(seats.options)
    labelled = next((parts[-1] for label in _LABELS if len(parts := label.split(text)) > 1), None)
    # After a label the move comes first. In prose, what is said last stands.
    if labelled is None:
        answer = text[-_READ_AT_MOST:]
        stated = find(answer)[-1:]
    else:
        answer = labelled.strip()[:_READ_AT_MOST].partition("\n")[0]
        lone = _LONE_WORD.match(answer) if not _CELL.search(answer) else None
        stated = find(answer)[:1] or ([lone[1]] if lone else [])
    move = stated[0] if stated else answer.strip(" .!")[:_LONGEST_MOVE]
    _, space, word = move.rpartition(" ")
    all_wild = space and word.isalpha() and word.islower()  # more likely careless case than meant
    return move if not all_wild and seats.is_legal(row, move) else _as_meant(seats, row, move)


def _as_meant(seats: Seats, row: int, move: str) -> str:
    """Which letters are wild or blank may be left unsaid, and so may a word's path."""
    wanted, moves = _plain(move), seats.legal_moves(row).best_first()
    is_bare_word = isinstance(seats.options, UnscrabbledOptions) and wanted.isalpha()
    return next((legal for legal in moves if _plain(legal.split()[0] if is_bare_word else legal) == wanted), move)


def _plain(move: str) -> str:
    return move.upper().replace("(", "").replace(")", "")


def _finder(options: Options) -> Callable[[str], list[str]]:
    if isinstance(options, UnscrabbledOptions):
        return _paths
    if isinstance(options, CrosswordOptions):
        return _placements
    if isinstance(options, LuckyOptions):
        return _card_moves
    return lambda text: [line.strip() for line in text.splitlines() if line.strip()]


def _paths(text: str) -> list[str]:
    return [" ".join([word.upper(), *_CELL.findall(cells.lower())]) for word, cells in _PATH.findall(text)]


def _placements(text: str) -> list[str]:
    def written(found: re.Match[str]) -> str:
        square, word = found["square"] or found["late"], found["word"] or found["early"]
        return f"{square.upper()} {re.sub('[()]', '', word)}" if square else "pass"

    return [written(found) for found in _PLACEMENT.finditer(text)]


def _card_moves(text: str) -> list[str]:
    def written(found: re.Match[str]) -> str:
        if found["card"]:
            return f"discard {found['card'].upper()}"
        if found["verb"]:
            return f"{found['verb'].lower()} {found['word']}"
        return f"extend {found['old']} {found['new']}" if found["old"] else "draw"

    return [written(found) for found in _CARD_MOVE.finditer(text)]
