"""Game records: JSON Lines, one whole game a line."""

import json
import os
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, BinaryIO, Literal

from pydantic import Field

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.core.seeds import SEED_LIMIT
from wordzoo.envs.files import text_lines
from wordzoo.envs.validation import Model, Real, Whole, checked

LONGEST_LINE = 2**26
NOT_RULES = {"lexicon", "actions", "observe", "prospects", "illegal"}

Seat = Annotated[Whole, Field(ge=0)]
IllegalKind = Literal["unreadable", "no_word", "not_playable"]


class Exchange(Model):
    """What a text agent was asked for one move, and what it answered."""

    move: Annotated[Whole, Field(ge=0)]
    """The move's index in the record's `moves`. A second try has the same index as the first."""
    prompt_version: Whole
    prompt: str
    reply: str | None
    """The agent's reply, or None if it came too late."""
    input_tokens: Annotated[Whole, Field(ge=0)] | None = None
    output_tokens: Annotated[Whole, Field(ge=0)] | None = None
    cut_off: bool = False
    """Whether a model's server ended the reply early, or left it empty."""
    illegal: IllegalKind | None = None

    @property
    def needs_format_2(self) -> bool:
        return self.cut_off or (self.input_tokens, self.output_tokens, self.illegal) != (None, None, None)


class GameRecord(Model):
    """One whole game, as one line of a records file holds it.

    `env`, `options`, the lexicon and `seed` fix the deal, and `moves` replays the game from it. `players` and `scores`
    give each seat's policy name and final score. `exchanges` holds any text agent's prompts and replies.
    """

    format: Literal[1, 2]
    """It is 2 only where an exchange needs it, so that earlier releases still read all other records."""
    env: str
    options: dict[str, Any]
    """The number of players, and the options that differ from the env's defaults."""
    lexicon: str
    lexicon_digest: str
    seed: Annotated[Whole, Field(ge=0, lt=SEED_LIMIT)]
    players: list[str]
    moves: list[tuple[Seat, str]]
    """Each move's seat and its notation, or "forfeit", in the order of play."""
    scores: list[Real]
    exchanges: list[Exchange] = Field(default_factory=list)

    def line(self) -> str:
        """Return the record as one line of JSON, with its newline."""
        return json.dumps(self.model_dump(exclude_defaults=True), separators=(",", ":")) + "\n"


def rule_options(batch: GameBatch) -> dict[str, Any]:
    """Return the batch's options as JSON values, leaving out defaults and the options that are not rules."""
    options = batch.options.model_dump(mode="json", exclude_defaults=True, exclude=NOT_RULES)
    return {"players": batch.players, **options}


def record_of(
    batch: GameBatch,
    game: int,
    names: Sequence[str],
    moves: Sequence[tuple[int, str]],
    exchanges: Sequence[Exchange] = (),
) -> GameRecord:
    """Return the record of a game that was dealt from its seed. That seed gives away all that is hidden."""
    return GameRecord(
        format=2 if any(exchange.needs_format_2 for exchange in exchanges) else 1,
        env=batch.game.env_id,
        options=rule_options(batch),
        lexicon=Path(batch.options.lexicon.name).name,  # records are shared, and a folder's name is private
        lexicon_digest=batch.options.lexicon.digest,
        seed=int(batch.seeds[game]) % SEED_LIMIT,
        players=list(names),
        moves=list(moves),
        scores=batch.scores[game].tolist(),
        exchanges=list(exchanges),
    )


def read_records(path: str | os.PathLike[str]) -> Iterator[GameRecord]:
    """Yield a `GameRecord` for each game in a JSON Lines file, reading one at a time.

    If a crash cut the last game short, it is left out with a warning. Any other damage raises `InputError`. The moves
    are not checked against the rules.
    """
    try:
        with Path(path).open("rb") as file:
            yield from parse_records(file, str(path))
    except OSError as error:
        raise InputError(f"Cannot read the game records {path}: {error.strerror}.") from None


def parse_records(file: BinaryIO, subject: str) -> Iterator[GameRecord]:
    """Yield the records in an open file. Messages call the file `subject`."""
    lines = enumerate(text_lines(file, subject, LONGEST_LINE), 1)
    games, filled = 0, ((number, line) for number, line in lines if line.strip())
    for number, line in filled:
        try:
            data = json.loads(line.strip())
        except (ValueError, RecursionError) as error:
            if _is_unfinished(line) and next(filled, None) is None:
                message = f"{subject} was cut short in game {games + 1:,}, which is left out."
                warnings.warn(message, stacklevel=2)
                return
            reason = getattr(error, "msg", error)
            raise InputError(f"{subject}, line {number:,} is not a game as one line of JSON: {reason}.") from None
        games += 1
        yield checked(GameRecord, data, f"{subject}, game {games:,}")
    if not games:
        raise InputError(f"{subject} holds no games.")


def _is_unfinished(line: str) -> bool:
    return line.lstrip().startswith("{") and not (line.endswith("\n") and line.rstrip().endswith("}"))
