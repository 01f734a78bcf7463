"""The text of a GCG file as a transcript."""

import warnings
from collections.abc import Iterator
from typing import Any

from wordzoo.envs.core.game import Game
from wordzoo.envs.core.transcripts import Transcript, Turn, Views, lexicon_to_show
from wordzoo.envs.core.wording import counted
from wordzoo.envs.crossword.classic.gcg.languages import TABLES, alphabet_of_file, check_letters, standard_tables
from wordzoo.envs.crossword.classic.gcg.lines import RULES_LEAD, Contents, Event, parse, wrong_line
from wordzoo.envs.crossword.classic.gcg.positions import Position, view_of
from wordzoo.envs.crossword.classic.gcg.scoresheet import Scoresheet
from wordzoo.envs.crossword.classic.options import ClassicOptions
from wordzoo.envs.errors import InputError
from wordzoo.envs.lexicon.alphabet import ENGLISH
from wordzoo.envs.lexicon.languages import KEYWORDS, keywords_of, name_of
from wordzoo.envs.validation import checked


def read_game(game: Game, text: str, subject: str, given: dict[str, Any]) -> Transcript:
    contents = parse(text, subject)
    options, stated = _options_of(contents, given, subject)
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


def _options_of(contents: Contents, given: dict[str, Any], subject: str) -> tuple[ClassicOptions, dict[str, Any]]:
    """Return the game's options, and those of them that the transcript states."""
    alphabet = alphabet_of_file(contents, given, subject)
    check_letters(contents, alphabet, subject)
    if not (given["lexicon"] or standard_tables(alphabet) or contents.rules.keys() >= set(TABLES)):
        raise InputError(
            f"{subject} does not give its tiles, and WordZoo has no standard set for {name_of(alphabet)}. Give the "
            f"`lexicon` that they follow from, or add a line '#description {RULES_LEAD} ' with tiles and letter_values."
        )
    rules = {name: value for name, value in contents.rules.items() if name not in KEYWORDS}
    letters = {
        name: value for name, value in keywords_of(alphabet).items() if value is not None and alphabet != ENGLISH
    }
    stated = {"players": len(contents.players), **letters, **rules}
    header = f"{subject}, line {contents.rules_line:,}" if contents.rules_line else subject
    lexicon = lexicon_to_show(stated, given["lexicon"])
    return checked(ClassicOptions, stated | {"lexicon": lexicon}, header, kind="option"), stated


def _turns_and_last_views(game: Game, options: ClassicOptions, sheet: Scoresheet) -> tuple[list[Turn], Views]:
    """A seat that waits holds the rack of its next turn, so this works back from the end."""
    racks, turns = sheet.last_racks(), []

    def views_of(position: Position) -> Views:
        return tuple(view_of(game.label, options, position, seat, rack) for seat, rack in enumerate(racks))

    last_views = views_of(sheet.position)
    for entry in reversed(sheet.entries):
        line, seat, before = entry.event.line, entry.event.seat, entry.before
        racks[seat], known = entry.rack, int(entry.rack.sum()) == before.rack_sizes[seat]
        played, adjustments = (entry.move, entry.points, entry.event.points, entry.withdrawn), tuple(entry.adjustments)
        turns.append(Turn(line, seat, *played, known, adjustments, views_of(before)))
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
