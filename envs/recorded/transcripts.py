"""Files in a game's own format, such as GCG. The game's declaration says how they are read and written."""

import os
from pathlib import Path

from wordzoo.envs import InputError
from wordzoo.envs.core.game import Game
from wordzoo.envs.core.transcripts import Transcript, TranscriptFormat
from wordzoo.envs.errors import quoted
from wordzoo.envs.files import read_text, write_whole
from wordzoo.envs.lexicon.lexicon import LexiconSource
from wordzoo.envs.recorded.records import GameRecord
from wordzoo.envs.recorded.replay import positions
from wordzoo.envs.registry import GAMES, find_game

_GCG = ".gcg"


def read_gcg(
    path: str | os.PathLike[str],
    lexicon: "LexiconSource | None" = None,
    *,
    language: str | None = None,
    alphabet: str | None = None,
    vowels: str | None = None,
) -> Transcript:
    """Read the game in a GCG file, whatever its words.

    The letters are those of the keywords, or else of the file's headers, or else of a `Lexicon`, or else English.

    A wrong line raises `InputError`. A game that was cut short gives what it has, with a warning.
    """
    if not isinstance(path, str | os.PathLike) or "\n" in str(path):
        raise InputError(f"read_gcg takes a file's path, and not {quoted(path)}.")
    game, gcg = _game_of_gcg()
    given = {"lexicon": lexicon, "language": language, "alphabet": alphabet, "vowels": vowels}
    return gcg.read(game, read_text(Path(path), "GCG file"), str(path), given)


def write_gcg(record: GameRecord, path: str | os.PathLike[str], lexicon: "LexiconSource | None" = None) -> None:
    """Check a game record against the rules, and write it as a GCG file. `lexicon` is needed unless it is shipped."""
    if not isinstance(record, GameRecord):
        raise InputError(f"write_gcg takes a GameRecord, as read_records yields, and not a {type(record).__name__}.")
    game, views = find_game(record.env), []
    if game.transcripts is None or game.transcripts.suffix != _GCG:
        raise InputError(f"GCG holds only games of {_game_of_gcg()[0].label}, and this is a game of {game.label}.")
    for batch in positions(record, lexicon):
        views.append(tuple(batch.view(0, seat) for seat in range(batch.players)))
    write_whole(Path(path), game.transcripts.write(batch.parts.rules, record.players, record.moves, views).encode())


def is_gcg(path: Path) -> bool:
    return path.suffix.lower() == _GCG and not path.is_dir()


def gcg_files(path: Path) -> list[Path]:
    """Return the GCG files that a path names: itself, or those in a folder, in the order of their names."""
    # macOS leaves a hidden companion of the same suffix beside each file that it copies to another system.
    inside = (file for file in path.glob("*") if not file.name.startswith("."))
    return sorted(filter(is_gcg, inside if path.is_dir() else [path]))


def _game_of_gcg() -> tuple[Game, TranscriptFormat]:
    for game in GAMES.values():
        if game.transcripts and game.transcripts.suffix == _GCG:
            return game, game.transcripts
    raise InputError("No registered game reads GCG.")
