"""Replays a game record under the rules, which checks it."""

import itertools
import math
from collections.abc import Iterator
from pathlib import Path

from wordzoo.envs import GameBatch, InputError, Lexicon
from wordzoo.envs.core.options import alphabet_in
from wordzoo.envs.errors import quoted
from wordzoo.envs.lexicon.lexicon import SHIPPED, LexiconSource
from wordzoo.envs.recorded.records import GameRecord
from wordzoo.envs.translation import play_move

_SET_BY_THE_READER = ("game", "num_games", "lexicon", "actions", "illegal")


def positions(
    record: GameRecord, lexicon: "LexiconSource | None" = None, subject: str = "The game"
) -> Iterator[GameBatch]:
    """Yield a batch of one game before the first move and after each move. It is the same object every time.

    `lexicon` is needed unless the record used a shipped one, since a path in a record is never opened.
    """
    batch = opening(record, lexicon, subject)
    yield batch
    for number, (seat, move) in enumerate(record.moves, 1):
        try:
            play_move(batch, 0, seat, move)
        except InputError as error:
            raise InputError(f"{subject}, move {number:,} ({quoted(move)} by player_{seat}): {error}") from None
        yield batch
    if len(batch.to_act()[0]):
        raise InputError(f"{subject} stops after move {len(record.moves):,}, before the game is over.")
    scores = batch.scores[0].tolist()
    if not all(math.isclose(*pair, abs_tol=0.005) for pair in zip(scores, record.scores, strict=True)):
        raise InputError(f"{subject} gives the scores {quoted(record.scores)}, but its moves make {quoted(scores)}.")


def opening(record: GameRecord, lexicon: "LexiconSource | None", subject: str) -> GameBatch:
    try:
        for name in record.options.keys() & set(_SET_BY_THE_READER):
            raise InputError(f"{name} cannot be among its options.")
        # This is checked first, so that a short line cannot make us allocate a huge number of seats.
        seats = record.options.get("players", len(record.players))
        if not seats == len(record.players) == len(record.scores):
            raise InputError(
                f"it has {quoted(seats)} seats, {len(record.players)} players and {len(record.scores)} scores."
            )
        options = {"players": seats, **record.options, "lexicon": _lexicon_of(record, lexicon)}
        batch = GameBatch(record.env, **options)
    except InputError as error:
        raise InputError(f"{subject}: {error}") from None
    batch.reset([record.seed])
    return batch


def _lexicon_of(record: GameRecord, given: "LexiconSource | None") -> Lexicon:
    alphabet = alphabet_in(record.options)
    # A `Lexicon` has an alphabet already, and a file is read in the record's.
    tried = [] if given is None else [given if isinstance(given, Lexicon) else Lexicon.load(given, alphabet=alphabet)]
    shipped = (Lexicon.load(name, alphabet=alphabet) for name in SHIPPED if alphabet.is_english)
    for lexicon in itertools.chain(tried, shipped):
        if lexicon.digest == record.lexicon_digest.strip().lower():
            return lexicon
    played = f"it was played with the lexicon {quoted(record.lexicon)} ({quoted(record.lexicon_digest)})"
    if given is not None or record.lexicon in SHIPPED:
        name = Path(tried[0].name).name if tried else record.lexicon
        raise InputError(f"{played}, and {name} has other words or tiers.")
    raise InputError(f"{played}. Name that word list as the lexicon.")
