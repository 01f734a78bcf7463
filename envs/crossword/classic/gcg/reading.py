"""The text of a GCG file as a transcript."""

import warnings
from collections.abc import Iterator

from wordzoo.envs.core.game import Game
from wordzoo.envs.core.transcripts import Transcript, Turn, Views
from wordzoo.envs.core.wording import counted
from wordzoo.envs.crossword.classic.gcg.lines import Contents, Event, parse, wrong_line
from wordzoo.envs.crossword.classic.gcg.positions import Position, view_of
from wordzoo.envs.crossword.classic.gcg.scoresheet import Scoresheet
from wordzoo.envs.crossword.classic.options import ClassicOptions
from wordzoo.envs.errors import InputError
from wordzoo.envs.lexicon.lexicon import Lexicon, LexiconSource
from wordzoo.envs.validation import checked


def read_game(game: Game, text: str, subject: str, lexicon: "LexiconSource | None") -> Transcript:
    contents = parse(text, subject)
    stated = {"players": len(contents.players), **contents.rules}
    given = stated | {"lexicon": Lexicon.load(lexicon or "standard")}
    header = f"{subject}, line {contents.rules_line:,}" if contents.rules_line else subject
    options = checked(ClassicOptions, given, header, kind="option")
    sheet = Scoresheet(options)
    for event in contents.events:
        try:
            sheet.follow(event)
        except InputError as error:
            raise wrong_line(subject, event.line, error) from None
    if doubts := [*_wrong_totals(contents.events), *sheet.doubts]:
        line, reason = min(doubts, key=lambda doubt: doubt[0])
        warnings.warn(f"{subject}, line {line:,}: {reason} Is a line missing?", stacklevel=1)
    _warn_if_cut_short(contents, sheet, options, subject)
    disagreements = [
        f"Line {entry.event.line:,}: {entry.move} is recorded as {entry.event.points:,}, but scores {entry.points:,}."
        for entry in sheet.entries
        if entry.event.points != entry.points
    ]
    turns, last_views = _turns_and_last_views(game, options, sheet)
    scores = list(sheet.position.scores)
    return Transcript(game.env_id, stated, contents.players, scores, disagreements, sheet.finished, turns, last_views)


def _turns_and_last_views(game: Game, options: ClassicOptions, sheet: Scoresheet) -> tuple[list[Turn], Views]:
    """A seat that waits holds the rack of its next turn, so this works back from the end."""
    racks, turns = sheet.last_racks(), []

    def views_of(position: Position) -> Views:
        return tuple(view_of(game.label, options, position, seat, rack) for seat, rack in enumerate(racks))

    last_views = views_of(sheet.position)
    for entry in reversed(sheet.entries):
        line, seat, before = entry.event.line, entry.event.seat, entry.before
        racks[seat], known = entry.rack, int(entry.rack.sum()) == before.rack_sizes[seat]
        remarks = tuple(entry.remarks)
        turns.append(Turn(line, seat, entry.move, entry.points, entry.withdrawn, known, remarks, views_of(before)))
    return turns[::-1], last_views


def _wrong_totals(events: list[Event]) -> Iterator[tuple[int, str]]:
    """No score depends on the running totals, but one that jumps may be the only trace of a line that was lost."""
    totals: dict[int, int] = {}
    for event in events:
        due = totals.get(event.seat, 0) + event.points
        if event.kind not in ("rack", "withdrawal") and event.total != due:  # some programs withdraw a move with +0
            yield event.line, f"The total is {event.total:,}, but the player's lines add up to {due:,}."
        totals |= {} if event.kind == "rack" else {event.seat: event.total}


def _warn_if_cut_short(contents: Contents, sheet: Scoresheet, options: ClassicOptions, subject: str) -> None:
    if contents.cut_line:
        warnings.warn(f"{subject} was cut short in line {contents.cut_line:,}, which is left out.", stacklevel=1)
    elif not (sheet.finished or sheet.position.is_truncated(options)):
        turns = counted(len(sheet.entries), "turn")
        warnings.warn(f"{subject} was cut short after {turns}, before the end of the game.", stacklevel=1)
