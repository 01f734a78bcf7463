"""`wordzoo solve`."""

import contextlib
import json
import re
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from wordzoo.app.arguments import AsJson, GameName, Settings, game_options
from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.files import decode, existing_path, read_text
from wordzoo.envs.registry import find_game

_MOST_BYTES = 2**20
_FILE_NAME = re.compile(r"\S*\w\.[a-z]{2,5}")


def solve(
    game: GameName,
    position: Annotated[
        list[str], typer.Argument(help="The position as the game's page shows it, a file with it or with a view, or -.")
    ],
    lexicon: Annotated[str | None, typer.Option(help="A shipped list's name, or a word list's path.")] = None,
    top: Annotated[int, typer.Option(min=1, help="How many moves to list.")] = 10,
    policy: Annotated[
        str | None, typer.Option(help="List this policy's candidates and its reasons, and not the top scores.")
    ] = None,
    also: Annotated[
        list[str] | None, typer.Option(metavar="MOVE", help="A move for the policy to value too. It can be repeated.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The policy's seed.")] = 0,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """List the best moves of a position, by their points or by a policy's values."""
    if also and policy is None:
        raise InputError("--also names a move for a policy to value, so it needs --policy.")
    options = game_options(game, settings, lexicon)
    view = _read_view(game, " ".join(position), options)
    if policy is not None:
        _explain(policy, game, view, options, top, also or [], seed, as_json)
        return
    moves = GameBatch.from_view(game, view, **options).legal_moves(0, view.get("seat", 0))
    best = moves.best_first(top)
    listed = [{"move": move, "score": score} for move, score in zip(best, best.scores.tolist(), strict=True)]
    if as_json:
        print(json.dumps({"legal_moves": len(moves), "moves": listed}, indent=2))
        return
    for entry in listed:
        print(f"{entry['score']:>7,}  {entry['move']}")
    print(f"The best {len(listed):,} of {len(moves):,} legal moves." if listed else "There is no legal move.")


def _explain(
    name: str,
    game: str,
    view: dict[str, Any],
    options: dict[str, Any],
    top: int,
    also: list[str],
    seed: int,
    as_json: bool,
) -> None:
    from wordzoo.app.explanations import candidate_lines
    from wordzoo.policies.loading import load_under

    with contextlib.redirect_stdout(sys.stderr):  # what a policy prints must stay out of the JSON
        bot = load_under(options, name, game, seed)
        candidates = bot.explain(view, top=top, also=also)
    batch = GameBatch.from_view_over(bot.default_options(find_game(game).env_id), game, view, 0, options)
    seat = view.get("seat", 0)
    if as_json:
        print(json.dumps({"legal_moves": len(batch.legal_moves(0, seat)), "moves": candidates}, indent=2))
    else:
        print(*candidate_lines(batch, batch.view(0, seat), candidates), sep="\n")


def _read_view(game: str, text: str, options: dict[str, Any]) -> dict[str, Any]:
    if text == "-":
        if len(content := sys.stdin.buffer.read(_MOST_BYTES + 1)) > _MOST_BYTES:
            raise InputError(f"The standard input is over the limit of {_MOST_BYTES:,} bytes.")
        text = decode(content, "The standard input").text
    elif (path := existing_path(text)) or _FILE_NAME.fullmatch(text):
        text = read_text(path or Path(text), "position", _MOST_BYTES)
    # Comments become empty lines in JSON, so that its errors give the file's own line numbers.
    lines = [None if line.lstrip().startswith(("#", "//")) else line for line in text.split("\n")]
    text = "\n".join(line for line in lines if line is not None)
    if not text.strip():
        raise InputError("The position is empty.")
    if not text.lstrip().startswith("{"):
        batch = GameBatch(game, **options)
        return batch.parts.text.read_position("\n".join(text.splitlines()))
    try:
        view: dict[str, Any] = json.loads("\n".join(line or "" for line in lines))
    except (ValueError, RecursionError) as error:
        raise InputError(f"The position starts like a JSON view, but is not JSON: {error}.") from None
    return view
