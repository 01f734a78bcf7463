"""The syntax of a GCG file: its headers, and lines such as `>north: AEINRST 8D RETAINS +66 66`."""

import json
import re
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from wordzoo.envs.crossword.classic.state import MOST_SEATS
from wordzoo.envs.errors import InputError, quoted, suggestion
from wordzoo.envs.lexicon.alphabet import composed
from wordzoo.envs.lexicon.languages import KEYWORDS

RULES_LEAD = "WordZoo rules:"
"""A `#description` that starts so holds options as JSON. GCG has no header for them, and MAGPIE refuses new ones."""
RULE_OPTIONS = (
    *KEYWORDS,
    "bonus",
    "exchange_limit",
    "going_out",
    "max_idle_turns",
    "max_cycles",
    "letter_values",
    "tiles",
    "premiums",
)

_FEWEST_SEATS = 2
_FREE_TEXT = ("note", "title", "description")
_HEADER = re.compile(r"#(?P<name>[^ 0-9]*)(?P<number>[0-9]{0,9}) ?(?P<text>.*)")
_SPEAKER = re.compile(r"> ?(?P<nickname>\S+) ?: ?(?P<text>.*)")
_POINTS_AND_TOTAL = re.compile(r" [-+][0-9]+ -?[0-9]")
_EVENT = re.compile(
    r"(?:(?P<rack>(?:[^\W\d_]|\?)+) )?"
    r"(?:(?P<word>(?:[0-9]+[A-Za-z]|[A-Za-z][0-9]+) \S+)|(?P<withdrawal>--)|-(?P<exchange>\S*)|\((?P<bracketed>\S*)\))"
    r" (?P<points>\+?-?[0-9]{1,12}) (?P<total>-?[0-9]{1,12})(?: .*)?"
)

Kind = Literal["word", "exchange", "pass", "withdrawal", "challenge", "time", "going out", "tiles left", "rack"]


class Event(NamedTuple):
    line: int
    seat: int
    kind: Kind
    rack: str
    text: str = ""
    """A word with its square, the tiles or the count of an exchange, or the tiles that were left."""
    points: int = 0
    total: int = 0


@dataclass
class Contents:
    nicknames: dict[int, str] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)
    """By seat, from the `#player` lines. A file that has none seats its nicknames in the order of their first moves."""
    rules: dict[str, Any] = field(default_factory=dict)
    rules_line: int | None = None
    distribution: str = ""
    lexicon: str = ""
    """The names that `#tile-distribution` and `#lexicon` give, in lower case."""
    events: list[Event] = field(default_factory=list)
    cut_line: int | None = None
    """The last line, if the file stops in the middle of it."""

    @property
    def players(self) -> list[str]:
        seats = range(max([_FEWEST_SEATS - 1, *self.nicknames]) + 1)
        return [self.names.get(seat) or self.nicknames.get(seat, f"player_{seat}") for seat in seats]


def wrong_line(subject: str, number: int, reason: object) -> InputError:
    return InputError(f"{subject}, line {number:,}: {reason}")


def parse(text: str, subject: str) -> Contents:
    """Return what a file says, unchecked by any rule of the game."""
    contents, in_free_text = Contents(), False
    lines = [" ".join(line.split()) for line in composed(text).split("\n")]
    if not any(line.startswith(("#", ">")) for line in lines):
        raise InputError(f"{subject} holds no GCG game, since no line starts with # or >.")
    for number, line in enumerate(lines, 1):
        try:
            if header := _HEADER.fullmatch(line):
                # An unknown header may be a line of a note, such as "#1 choice", so it does not end the note.
                is_known = _read_header(contents, number, header)
                in_free_text = header["name"].lower() in _FREE_TEXT or (in_free_text and not is_known)
            elif line and (not in_free_text or _interrupts_free_text(contents, line)):
                contents.events.append(_read_event(contents, number, line))
                in_free_text = False
        except InputError as error:
            lacks_its_end = line.startswith("#") or (line.startswith(">") and not _POINTS_AND_TOTAL.search(line))
            if number < len(lines) or not lacks_its_end:
                raise wrong_line(subject, number, error) from None
            contents.cut_line = number
    return contents


def _interrupts_free_text(contents: Contents, line: str) -> bool:
    """A note may quote someone after a `>`, so such a line is a move only if it has a player's name or a score."""
    said = _SPEAKER.fullmatch(line)
    names_a_player = said is not None and said["nickname"] in contents.nicknames.values()
    return line.startswith(">") and (names_a_player or _POINTS_AND_TOTAL.search(line) is not None)


def _read_header(contents: Contents, number: int, header: re.Match[str]) -> bool:
    """Take in a header, and return whether it is one of those that bear on the game."""
    name, seat = header["name"].lower(), int(header["number"] or 0) - 1
    if name == "player" and header["number"]:
        _add_player(contents, seat, header["text"])
    elif name == "rack" and header["number"]:
        if not 0 <= seat < len(contents.players):
            raise InputError(f"There is no player {seat + 1} to hold this rack.")
        contents.events.append(Event(number, seat, "rack", header["text"]))
    elif name == "description" and header["text"].startswith(RULES_LEAD):
        contents.rules, contents.rules_line = _read_rules(header["text"].removeprefix(RULES_LEAD)), number
    elif name == "tile-distribution":
        contents.distribution = header["text"].lower()
    elif name == "lexicon":
        contents.lexicon = header["text"].lower()
    else:
        return False
    return True


def _add_player(contents: Contents, seat: int, text: str) -> None:
    nickname, _, name = text.partition(" ")
    if not 0 <= seat < MOST_SEATS:
        raise InputError(f"The players are numbered from 1 to {MOST_SEATS}, so there is no #player{seat + 1}.")
    if not nickname:
        raise InputError(f"#player{seat + 1} needs a nickname, as in '#player{seat + 1} north North Seat'.")
    if seat in contents.nicknames:
        raise InputError(f"Player {seat + 1} is {quoted(contents.nicknames[seat])} already. A file holds one game.")
    if nickname in contents.nicknames.values():
        raise InputError(f"Two players have the nickname {quoted(nickname)}.")
    contents.nicknames[seat], contents.names[seat] = nickname, name.removesuffix(f" ({nickname})")


def _read_rules(text: str) -> dict[str, Any]:
    try:
        rules = json.loads(text)
    except (ValueError, RecursionError):
        rules = None
    if not isinstance(rules, dict):
        raise InputError('The rules must be a JSON object, such as {"bonus": 35}.')
    for name in sorted(rules.keys() - set(RULE_OPTIONS)):
        raise InputError(f"The rules cannot set {quoted(name)}. {suggestion(name, RULE_OPTIONS)}")
    return rules


def _read_event(contents: Contents, number: int, line: str) -> Event:
    said = _SPEAKER.fullmatch(line)
    if not (said and (found := _EVENT.fullmatch(said["text"]))):
        raise InputError(f"{quoted(line)} is not a header, a note or a move such as '>north: ACT 8G CAT +10 10'.")
    seat, points = _seat_of(contents, said["nickname"]), int(found["points"].removeprefix("+"))
    text = found["word"] or found["exchange"] or found["bracketed"] or ""
    return Event(number, seat, _kind_of(found), found["rack"] or "", text, points, int(found["total"]))


def _kind_of(found: re.Match[str]) -> Kind:
    if found["word"]:
        return "word"
    if found["withdrawal"]:
        return "withdrawal"
    if (bracketed := found["bracketed"]) is None:
        return "exchange" if found["exchange"] else "pass"
    if bracketed.lower() == "challenge":
        return "challenge"
    if bracketed in ("time", "Time"):  # in capitals, these are four tiles
        return "time"
    return "tiles left" if "-" in found["points"] else "going out"


def _seat_of(contents: Contents, nickname: str) -> int:
    seats = {known: seat for seat, known in contents.nicknames.items()}
    if nickname in seats:
        return seats[nickname]
    if contents.names or len(seats) == MOST_SEATS:
        raise InputError(f"No #player line gives the nickname {quoted(nickname)}. The players are {quoted([*seats])}.")
    contents.nicknames[len(seats)] = nickname
    return len(seats)
