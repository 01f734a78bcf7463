"""`wordzoo replay`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wordzoo.app import runs
from wordzoo.envs import InputError
from wordzoo.envs.core.wording import counted, points
from wordzoo.envs.files import write_whole

if TYPE_CHECKING:
    from wordzoo.envs.recorded.records import GameRecord


def replay(
    file: Annotated[Path, typer.Argument(help="Game records, or the folder of a run that holds them.")],
    game: Annotated[int | None, typer.Option(min=1, help="Check and show only this game, counting from 1.")] = None,
    seat: Annotated[int, typer.Option(min=0, help="Whose view to show.")] = 0,
    boards: Annotated[bool, typer.Option("--boards", help="Show the position after every move.")] = False,
    gif: Annotated[Path | None, typer.Option(help="Write the game as a GIF to this file.")] = None,
    lexicon: Annotated[str | None, typer.Option(help="The word list, if the games used one of your own.")] = None,
) -> None:
    """Check every game in a file against the rules, and show the first."""
    from wordzoo.envs.recorded.records import read_records
    from wordzoo.envs.recorded.replay import positions
    from wordzoo.evaluation.animation import as_gif
    from wordzoo.evaluation.playing.log import RECORDS_FILE

    if gif and gif.suffix.lower() != ".gif":
        raise InputError(f"The name of the GIF must end in .gif, and {gif} does not.")
    file, shown, count = file / RECORDS_FILE if file.is_dir() else file, None, 0
    with runs.showing_progress("Checking", None) as report:
        for count, record in enumerate(read_records(file), 1):
            if game in (None, count):
                *_, _ = positions(record, lexicon, f"{file}, game {count:,}")
                shown = shown or record
                report(count, None)
            if game == count:
                break
    if shown is None:
        raise InputError(f"{file} has {counted(count, 'whole game')}, so there is no game {game or 1:,}.")
    if seat >= len(shown.players):
        raise InputError(f"--seat is {seat}, but the seats are 0 to {len(shown.players) - 1}.")
    _show(shown, lexicon, seat, boards)
    print(f"Game {game:,} follows the rules." if game else f"Checked {counted(count, 'game')}: no rule is broken.")
    if gif:
        write_whole(gif, as_gif(positions(shown, lexicon), seat))
        print(f"Wrote {gif}")


def _show(record: "GameRecord", lexicon: str | None, seat: int, boards: bool) -> None:
    from wordzoo.envs.recorded.replay import positions

    names = [
        name if name.isprintable() else ascii(name) for name in record.players
    ]  # control characters in a record must not reach the terminal
    print(f"{record.env}, seed {record.seed}")
    for number, batch in enumerate(positions(record, lexicon)):
        if number:
            mover, move = record.moves[number - 1]
            print(f"{number:>4}  player_{mover}  {' '.join(move.split())}")
        if boards or number in (0, len(record.moves)):
            print(f"\n{batch.describe(batch.view(0, seat))}\n")
    for place, (name, score) in enumerate(zip(names, record.scores, strict=True)):
        print(f"player_{place} ({name}): {points(score)}")
