"""The files that the page has sent to be viewed: game records, and GCG.

A file is kept as it came, under the digest of its content. A game's key, such as `DIGEST_2of40`, says which file it is
from and where in it, so an address opens the same game after a restart, and the page can tell its neighbours' keys.
"""

import contextlib
import hashlib
import io
import re
import threading
import warnings
from collections.abc import Iterator

from wordzoo.app.web.catalogue import Catalogue
from wordzoo.app.web.data import data_folder, newest_first
from wordzoo.app.web.gcg import GAME, GcgMatch, read_gcg_text
from wordzoo.app.web.guard import MOST_UPLOAD_BYTES
from wordzoo.app.web.history import History
from wordzoo.app.web.match import Match, NoSuchMatchError
from wordzoo.app.web.word_lists import lexicon_for
from wordzoo.envs import InputError
from wordzoo.envs.files import decode, read_bytes, write_whole
from wordzoo.envs.recorded import replay
from wordzoo.envs.recorded.records import GameRecord, parse_records

MOST_SEATS_VIEWED = 100
MOST_MOVES_VIEWED = 10_000
MOST_FILES = 20

_DIGEST = "[0-9a-f]" * 16
_KEY = re.compile(rf"({_DIGEST})_([1-9][0-9]{{0,8}})of[0-9]+")
_catching_warnings = threading.Lock()  # `catch_warnings` affects the whole process


class Uploads:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._folder = catalogue, data_folder() / "opened"
        self._unstored: dict[str, bytes] = {}
        """The latest files that the folder would not take."""

    def add(self, content: bytes, name: str, number: int) -> tuple[str, Match, int]:
        """Return the key and the match of the file's game `number`, counted from 0, and how many games it holds."""
        match, games = _open(self._catalogue, content, name, number)
        digest = hashlib.sha256(content).hexdigest()[:16]
        try:
            write_whole(self._folder / digest, content)
            for path in newest_first(self._folder, _DIGEST)[MOST_FILES:]:
                path.unlink(missing_ok=True)
        except OSError:
            self._unstored = dict([*self._unstored.items(), (digest, content)][-MOST_FILES:])
        return f"{digest}_{number + 1}of{games}", match, games

    def reopen(self, key: str) -> Match | None:
        """Return the game that a key names, or None if it is not the key of a file's game."""
        if not (named := _KEY.fullmatch(key)):
            return None
        try:
            content = self._unstored.get(named[1]) or read_bytes(self._folder / named[1], "file", MOST_UPLOAD_BYTES)
        except InputError:
            raise NoSuchMatchError(
                f"This file is no longer here: the last {MOST_FILES} are kept. Open it again."
            ) from None
        return _open(self._catalogue, content, "", int(named[2]) - 1)[0]


@contextlib.contextmanager
def _noting_warnings() -> Iterator[list[str]]:
    """Yield a list, which afterwards holds the warnings that were given."""
    notes: list[str] = []
    with _catching_warnings, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        yield notes
    notes += [str(warning.message) for warning in caught if warning.category is UserWarning]


def _open(catalogue: Catalogue, content: bytes, name: str, number: int) -> tuple[Match, int]:
    """The first sign of either format tells which a file is, whatever it is called. Its name settles only the rest."""
    sign = re.search(rb"[{#>]", content)
    is_gcg = sign[0] != b"{" if sign else name.lower().endswith(".gcg")
    if not is_gcg:
        return _open_records(catalogue, content, number)
    if number:
        raise InputError(f"The file has no game {number + 1:,}: a GCG file holds one.")
    return _open_gcg(catalogue, decode(content, "The file").text), 1


def _open_gcg(catalogue: Catalogue, text: str) -> Match:
    """A file that names no language may be in the server's, or in English. The reading that fits it best is taken."""
    if (lines := text.count("\n")) > MOST_MOVES_VIEWED:
        raise InputError(f"The file has {lines:,} lines, and the viewer takes {MOST_MOVES_VIEWED:,}.")
    own, readings, errors = catalogue.sample(GAME.label).options.lexicon, [], []
    for lexicon in [None] if own.alphabet.is_english else [own, None]:
        try:
            with _noting_warnings() as notes:
                readings.append((read_gcg_text(text, lexicon), lexicon, notes))
        except InputError as error:
            errors.append(error)
    if not readings:
        # Where the file names another language than the server's, the first error says only that.
        raise errors[-1 if "but the lexicon is in" in str(errors[0]) else 0]
    return GcgMatch(*min(readings, key=lambda reading: len(reading[0].disagreements)))


def _open_records(catalogue: Catalogue, content: bytes, number: int) -> tuple[Match, int]:
    with _noting_warnings() as notes:
        records = list(parse_records(io.BytesIO(content), "The file"))
    notice = " ".join(notes) or None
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
    positions = replay.positions(record, lexicon_for(record, catalogue, subject), subject)
    # JSON can hold a lone surrogate, which a response could not encode.
    names = [name.encode(errors="replace").decode() for name in record.players]
    history = History(next(positions).clone(), names)
    for _, move in zip(positions, record.moves, strict=True):  # `positions` checks each move first, and then the end
        history.play(*move)
    return history
