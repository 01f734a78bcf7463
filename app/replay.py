"""`wordzoo replay`."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from wordzoo.app import runs
from wordzoo.app.display import printable
from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.core.wording import counted, points
from wordzoo.envs.files import write_whole

if TYPE_CHECKING:
    from wordzoo.envs.core.transcripts import Transcript, Turn
    from wordzoo.envs.recorded.records import GameRecord


def replay(
    file: Annotated[Path, typer.Argument(help="Game records, the folder of a run that holds them, or a .gcg file.")],
    game: Annotated[int | None, typer.Option(min=1, help="Check and show only this game, counting from 1.")] = None,
    seat: Annotated[
        int | None,
        typer.Option(
            min=0,
            help="Whose view of the positions to show, by default seat 0's. The list of moves hides nothing. "
            "With --analyse, the one seat whose moves are valued.",
        ),
    ] = None,
    boards: Annotated[bool, typer.Option("--boards", help="Show the position after every move.")] = False,
    gif: Annotated[Path | None, typer.Option(help="Write the game as a GIF to this file.")] = None,
    lexicon: Annotated[str | None, typer.Option(help="The word list, if the games used one of your own.")] = None,
    gcg: Annotated[Path | None, typer.Option(help="Write the game, a classic one, as GCG to this file.")] = None,
    language: Annotated[str | None, typer.Option(help="The language of a GCG file that does not name its own.")] = None,
    alphabet: Annotated[str | None, typer.Option(help="The letters of such a file in any other language.")] = None,
    analyse: Annotated[
        str | None,
        typer.Option("--analyse", "--analyze", metavar="POLICY", help="Mark the moves that lose most by its values."),
    ] = None,
    marks: Annotated[
        int | None, typer.Option(min=0, help="With --analyse, how many moves to mark. Default: 5.")
    ] = None,
    seed: Annotated[int, typer.Option(help="With --analyse, the policy's seed.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="With --analyse, print JSON.")] = False,
) -> None:
    """Check every game in a file against the rules, and show the first."""
    from wordzoo.envs.recorded.replay import positions
    from wordzoo.envs.recorded.transcripts import is_gcg, read_gcg, write_gcg
    from wordzoo.evaluation.animation import as_gif
    from wordzoo.evaluation.playing.log import RECORDS_FILE

    if gif and gif.suffix.lower() != ".gif":
        raise InputError(f"The name of the GIF must end in .gif, and {gif} does not.")
    if gcg and not is_gcg(gcg):
        raise InputError(f"--gcg needs a file whose name ends in .gcg, and {gcg} is not one.")
    if as_json and analyse is None:
        raise InputError("--json prints an analysis, so it needs --analyse POLICY.")
    if marks is not None and analyse is None:
        raise InputError("--marks marks the moves of an analysis, so it needs --analyse POLICY.")
    if analyse is not None and (gif or gcg):
        raise InputError("--analyse writes no file. Run replay again for --gif or --gcg.")
    analysis = (
        None if analyse is None else _Analysis(analyse, seat, 5 if marks is None else marks, seed, boards, as_json)
    )
    seat = seat or 0
    if is_gcg(file):
        if gcg:
            raise InputError(f"--gcg writes a game from game records, and {file} is GCG already.")
        if game not in (None, 1):
            raise InputError(f"{file} has 1 game, as every GCG file has, so there is no game {game:,}.")
        transcript = read_gcg(file, lexicon, language=language, alphabet=alphabet)
        _check_seat(seat, transcript.players)
        if analysis:
            analysis.show(transcript, lexicon)
        else:
            _replay_gcg(file, transcript, lexicon, seat, boards, gif)
        return
    if language or alphabet:
        raise InputError(f"--language and --alphabet are for GCG files. The game records in {file} name their own.")
    game = game or 1 if analysis else game  # an analysis is of one game, so the others need no check
    shown, count = _checked_game(file / RECORDS_FILE if file.is_dir() else file, game, lexicon)
    _check_seat(seat, shown.players)
    if analysis:
        analysis.show(shown, lexicon)
        return
    if gcg:  # first, so that the refusal of another game is not buried under its moves
        write_gcg(shown, gcg, lexicon)
    _show(shown, lexicon, seat, boards)
    print(f"Game {game:,} follows the rules." if game else f"Checked {counted(count, 'game')}: no rule is broken.")
    if gcg:
        print(f"Wrote {gcg}")
    if gif:
        write_whole(gif, as_gif(positions(shown, lexicon), seat))
        print(f"Wrote {gif}")


class _Analysis(NamedTuple):
    policy: str
    seat: int | None
    marks: int
    seed: int
    boards: bool
    as_json: bool

    def show(self, game: "GameRecord | Transcript", lexicon: str | None) -> None:
        from wordzoo.app.explanations import analysis_lines
        from wordzoo.evaluation.analysis import analyse, batch_of

        with runs.showing_progress("Analysing", None) as progress:
            report = analyse(
                game, self.policy, seat=self.seat, marks=self.marks, lexicon=lexicon, seed=self.seed, progress=progress
            )
        if self.as_json:
            print(json.dumps(report, indent=2))
        else:
            print(*analysis_lines(batch_of(game, lexicon), report, self.boards), sep="\n")


def _checked_game(file: Path, game: int | None, lexicon: str | None) -> tuple["GameRecord", int]:
    """Check this game or all of them. Return the one to show, and how many were read."""
    from wordzoo.envs.recorded.records import read_records
    from wordzoo.envs.recorded.replay import positions

    shown, count = None, 0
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
    return shown, count


def _show(record: "GameRecord", lexicon: str | None, seat: int, boards: bool) -> None:
    from wordzoo.envs.recorded.replay import positions

    print(f"{record.env}, seed {record.seed}")
    for number, batch in enumerate(positions(record, lexicon)):
        if number:
            mover, move = record.moves[number - 1]
            print(f"{number:>4}  player_{mover}  {' '.join(move.split())}")
        if boards or number in (0, len(record.moves)):
            print(f"\n{batch.describe(batch.view(0, seat))}\n")
    _show_scores(record.players, record.scores)


def _replay_gcg(file: Path, game: "Transcript", lexicon: str | None, seat: int, boards: bool, gif: Path | None) -> None:
    from wordzoo.envs.core.transcripts import lexicon_to_show
    from wordzoo.evaluation.animation import views_as_gif

    batch = GameBatch(game.env, **game.options, lexicon=lexicon_to_show(game.options, lexicon))
    views = [*(turn.views[seat] for turn in game.turns), game.last_views[seat]]
    print(f"{game.env}, from {file}")
    for number, view in enumerate(views):
        if number:
            print(f"{number:>4}  {_turn_in_words(game.turns[number - 1])}")
        if boards or number in (0, len(game.turns)):
            print(f"\n{batch.describe(view)}\n")
    _show_scores(game.players, game.scores)
    known = sum(turn.rack_known for turn in game.turns)
    print(f"The rack is known in full on {known:,} of {counted(len(game.turns), 'turn')}.")
    print(*game.disagreements or ["Every move is scored as our rules score it."], sep="\n")
    if gif:
        write_whole(gif, views_as_gif(batch, views))
        print(f"Wrote {gif}")


def _turn_in_words(turn: "Turn") -> str:
    remarks = "".join(f", {remark}" for remark in ("withdrawn",) * turn.withdrawn + turn.remarks)
    return f"player_{turn.seat}  {turn.move}  {turn.points:+,}{remarks}"


def _check_seat(seat: int, players: list[str]) -> None:
    if seat >= len(players):
        raise InputError(f"--seat is {seat}, but the seats are 0 to {len(players) - 1}.")


def _show_scores(players: list[str], scores: Sequence[float]) -> None:
    for seat, (name, score) in enumerate(zip(players, scores, strict=True)):
        print(f"player_{seat} ({printable(name)}): {points(score)}")
