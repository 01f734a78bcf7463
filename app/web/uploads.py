"""Opening a file of game records that the page has sent."""

import io
import threading
import warnings

from wordzoo.app.web.catalogue import Catalogue
from wordzoo.app.web.history import History
from wordzoo.app.web.match import Match
from wordzoo.envs import InputError
from wordzoo.envs.errors import quoted
from wordzoo.envs.recorded import replay
from wordzoo.envs.recorded.records import GameRecord, parse_records

MOST_SEATS_VIEWED = 100
MOST_MOVES_VIEWED = 10_000

_catching_warnings = threading.Lock()  # `catch_warnings` affects the whole process


def open_upload(catalogue: Catalogue, content: bytes, number: int) -> tuple[Match, int]:
    """Return the file's game `number`, counted from 0, and how many games the file holds."""
    with _catching_warnings, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        records = list(parse_records(io.BytesIO(content), "The file"))
    notice = " ".join(str(warning.message) for warning in caught if warning.category is UserWarning) or None
    if number >= len(records):
        raise InputError(notice or f"The file has no game {number + 1:,}: it holds {len(records):,}.")
    match = Match(_replayed(catalogue, records[number], f"Game {number + 1:,}"), {})
    match.notice = notice
    return match, len(records)


def _replayed(catalogue: Catalogue, record: GameRecord, subject: str) -> History:
    for things, most, noun in (
        (record.players, MOST_SEATS_VIEWED, "seats"),
        (record.moves, MOST_MOVES_VIEWED, "moves"),
    ):
        if len(things) > most:
            raise InputError(
                f"{subject} has {len(things):,} {noun}, and the viewer takes {most:,}. Use wordzoo replay."
            )
    lexicon = catalogue.lexicon_with(record.lexicon_digest.lower())
    if lexicon is None:
        raise InputError(
            f"{subject} was played with the word list {quoted(record.lexicon)}, which this server does not have. "
            "Start wordzoo play with that list as --lexicon."
        )
    positions = replay.positions(record, lexicon, subject)
    # JSON can hold a lone surrogate, which a response could not encode.
    names = [name.encode(errors="replace").decode() for name in record.players]
    history = History(next(positions).clone(), names)
    for _, move in zip(positions, record.moves, strict=True):  # `positions` checks each move first, and then the end
        history.play(*move)
    return history
