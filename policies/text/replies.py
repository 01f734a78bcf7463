"""Reading a move out of free text.

It forgives form but never chooses: it reads the one move that the reply states, whether or not that is legal.
"""

import itertools
import re
from collections.abc import Callable

from wordzoo.envs.seats import Seats
from wordzoo.policies.text.letters import in_alphabet
from wordzoo.policies.text.markup import without_markup

MoveFinder = Callable[[str], list[str]]

_READ_AT_MOST = 4000  # characters: after the label, or with none, from the end
_LONGEST_MOVE = 200
_THOUGHT_TAG = re.compile(
    r"(?P<closes></(?:\w{1,20}:)?(?:think|thinking|thoughts?|reasoning|scratchpad|analysis) ?>"
    r"|\[/THINK\]|<\|end_of_thought\|>|<\|channel\|>final<\|message\|>)"
    r"|<(?:\w{1,20}:)?(?:think|thinking|thoughts?|reasoning|scratchpad|analysis)(?: [^<>]{0,200})?>"
    r"|\[THINK\]|<\|begin_of_thought\|>|<\|channel\|>analysis<\|message\|>",
    re.IGNORECASE,
)
_ANSWER_TAG = re.compile(r"<(/?)(?:final[_ -]?)?(?:move|answer|action)(?: [^<>]{0,200}=[^<>]{0,200})?>", re.IGNORECASE)
_MARKED = re.compile(
    r"\\boxed ?\{((?:[^{}]|\{(?:[^{}]|\{[^{}]{0,200}\}){0,200}\}){1,200})\}"
    r"|\"(?:final_)?(?:move|answer)\" ?: ?\"([^\"]{1,200})\"",
    re.IGNORECASE,
)
"""An answer in a LaTeX box, or in JSON."""
_ASKED_LABEL = re.compile(r"\bMOVE ?:")
_OTHER_LABEL = re.compile(
    r"(?:^|[,.!])[ -]{0,8}(?:my )?(?:final )?(?:move|answer|action) ?:", re.IGNORECASE | re.MULTILINE
)
"""It is neither "Next move:" nor "Why this move:"."""
_COORDINATE = re.compile(r"\b[a-h][1-8]\b", re.IGNORECASE)  # a word that is followed by one does not stand alone
_LONE_WORD = re.compile(r"\s*([^\W\d_]{2,})\s*(?:$|[.!,;(\u2013\u2014-]|for\b)", re.IGNORECASE)


def read_reply(seats: Seats, row: int, reply: str) -> str:
    """Return the reply's move in notation. If it has none that is legal, the result is an illegal action."""
    said = in_alphabet(_outside_thoughts(reply), seats.options.lexicon.alphabet)
    move, verbatim = _stated_move(said, seats.text.find_moves), said.rpartition("MOVE:")[2].strip()
    if len(verbatim) <= _LONGEST_MOVE and verbatim != without_markup(verbatim) and seats.is_legal(row, verbatim):
        return verbatim  # a game's notation may use signs that look like markup
    _, space, word = move.rpartition(" ")
    all_wild = space and word.isalpha() and word.islower()  # more likely careless case than meant
    return move if not all_wild and seats.is_legal(row, move) else _as_meant(seats, row, move)


def whole_part(reply: str) -> str:
    """Return what counts of a reply that was cut off: its whole lines, and those only if they have a `MOVE:`.

    Its last line may end in the middle of a word, and a move that it only mentions may be one that it was weighing.
    """
    lines = reply.rpartition("\n")[0]
    return lines if _ASKED_LABEL.search(without_markup(_outside_thoughts(lines))) else ""


def _outside_thoughts(reply: str) -> str:
    """Return the last stretch of the reply that is no thought. A thought that is cut off runs to the reply's end."""
    said, start, thinking = "", 0, False
    for tag in _THOUGHT_TAG.finditer(reply):
        if not thinking:
            # A closing tag with no opening one ends a thought that the model's own template began.
            before = reply[start : tag.start()]
            said = "" if tag["closes"] else before if without_markup(before) else said
        start, thinking = tag.end(), not tag["closes"]
    return reply[start:] if not thinking and without_markup(reply[start:]) else said


def _stated_move(said: str, find: MoveFinder) -> str:
    """Look for the move where a reply most surely puts its answer, and then in the less sure places."""
    tagged, after_tag = _last_tagged(said)
    if tagged and not _ASKED_LABEL.search(without_markup(after_tag)):
        return _enclosed_move(tagged, find)
    text = without_markup(_ANSWER_TAG.sub(" ", said))
    if (labelled := _labelled_move(_ASKED_LABEL, text, find)) is not None:
        return labelled
    for marked in reversed(["".join(groups) for groups in _MARKED.findall(said)]):
        if find(inside := without_markup(marked)) or _LONE_WORD.match(inside):  # a box may hold a score instead
            return _enclosed_move(marked, find)
    labelled = _labelled_move(_OTHER_LABEL, text, find)
    return _last_move(text, find) if labelled is None else labelled


def _last_tagged(said: str) -> tuple[str, str]:
    """Return what the last answer tag holds, and all that follows it. A stop sequence may have cut off its end."""
    tags = list(_ANSWER_TAG.finditer(said))
    for opening, closing in reversed(list(itertools.pairwise(tags))):
        if not opening[1] and closing[1] and (inside := said[opening.end() : closing.start()].strip()):
            return inside, said[closing.end() :]
    return (said[tags[-1].end() :].strip() if tags and not tags[-1][1] else ""), ""


def _enclosed_move(enclosed: str, find: MoveFinder) -> str:
    """Read what a tag or a box holds. A move that opens it is the answer, and any others are remarks on it."""
    text = without_markup(enclosed)
    for label in (_ASKED_LABEL, _OTHER_LABEL):
        if (labelled := _labelled_move(label, text, find)) is not None:
            return labelled
    if not (found := find(text[:_READ_AT_MOST])):
        return _first_move(text, find)
    return found[0] if _squeezed(text).startswith(_squeezed(found[0])) else _last_move(text, find)


def _labelled_move(label: re.Pattern[str], text: str, find: MoveFinder) -> str | None:
    parts = label.split(text)
    return _first_move(parts[-1], find) if len(parts) > 1 else None


def _first_move(text: str, find: MoveFinder) -> str:
    """After a label, the move comes first."""
    line = text.strip()[:_READ_AT_MOST].partition("\n")[0]
    lone = None if _COORDINATE.search(line) else _LONE_WORD.match(line)
    return next(iter(find(line)), lone[1] if lone else _as_written(line))


def _last_move(text: str, find: MoveFinder) -> str:
    """In prose, what is said last stands."""
    end = text[-_READ_AT_MOST:]
    return next(reversed(find(end)), _as_written(end))


def _as_written(text: str) -> str:
    return text.strip(" .!")[:_LONGEST_MOVE]


def _squeezed(text: str) -> str:
    return "".join(filter(str.isalnum, text[:_READ_AT_MOST])).upper()


def _as_meant(seats: Seats, row: int, move: str) -> str:
    """Which letters are wild or blank may be left unsaid, and so may a word's path."""
    wanted, moves = _plain(move), seats.legal_moves(row).best_first()
    return next((legal for legal in moves if wanted in map(_plain, [legal, *seats.text.short_forms(legal)])), move)


def _plain(move: str) -> str:
    return move.upper().replace("(", "").replace(")", "")
