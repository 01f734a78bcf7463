"""`wordzoo serve`."""

from typing import Annotated

import typer

from wordzoo.app.arguments import Settings, read_settings
from wordzoo.app.serving.limits import MOST_EFFORT
from wordzoo.envs import InputError
from wordzoo.envs.registry import game_labels

DEFAULT_HOST, DEFAULT_PORT, DEFAULT_THREADS = "127.0.0.1", 8701, 4


def serve(
    games: Annotated[
        list[str] | None,
        typer.Argument(metavar="[GAME]...", help=f"Offer only these, of {', '.join(game_labels())}."),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port. 0 takes any free one.")] = DEFAULT_PORT,
    host: Annotated[str, typer.Option(help="Any other address needs a token in WORDZOO_TOKEN.")] = DEFAULT_HOST,
    on_stdio: Annotated[
        bool, typer.Option("--stdio", help="Answer lines of JSON from the standard input, in place of HTTP.")
    ] = False,
    policy: Annotated[
        list[str] | None,
        typer.Option(metavar="[NAME=]POLICY", help="Offer this policy too. The first answers requests that name none."),
    ] = None,
    lexicon: Annotated[str | None, typer.Option(help="A shipped list's name, or a word list's path.")] = None,
    settings: Settings = None,
    allow_origin: Annotated[
        list[str] | None, typer.Option(metavar="ORIGIN", help="Let a site's pages call, as in http://localhost:5173.")
    ] = None,
    allow_slurs: Annotated[bool, typer.Option("--allow-slurs", help="Let the bots play slurs.")] = False,
    max_effort: Annotated[
        float, typer.Option(min=1, max=100, help="The most effort that a request may ask of a search.")
    ] = MOST_EFFORT,
    threads: Annotated[
        int, typer.Option(min=1, max=256, help="How many requests over HTTP are worked on at once.")
    ] = DEFAULT_THREADS,
) -> None:
    """Give other programs moves, over HTTP or on the standard streams."""
    from wordzoo.app.serving import stdio  # building the messages' models would slow every command's start
    from wordzoo.app.serving.offer import Offer
    from wordzoo.app.serving.service import Service

    options = read_settings(settings, "OPTION=VALUE, as in players=2") | ({"lexicon": lexicon} if lexicon else {})

    def start() -> Service:
        return Service(Offer(games or [], options, policy or [], allow_slurs=allow_slurs, most_effort=max_effort))

    if on_stdio:
        if (host, port, threads) != (DEFAULT_HOST, DEFAULT_PORT, DEFAULT_THREADS) or allow_origin:
            raise InputError("--stdio opens no port, so it takes no --port, --host, --allow-origin or --threads.")
        stdio.serve(start)
        return
    from wordzoo.app.serving import guard, server  # FastAPI is slow to import, and --stdio can do without it

    access = guard.access_for(host, allow_origin or [])
    with server.listen(host, port) as listener:
        server.serve(start(), listener, access, threads)
