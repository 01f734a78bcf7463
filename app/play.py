"""`wordzoo play`."""

from typing import Annotated

import typer

from wordzoo.app.arguments import Settings, read_settings
from wordzoo.envs import InputError
from wordzoo.envs.lexicon.languages import KEYWORDS
from wordzoo.envs.registry import find_game, game_labels

DEFAULT_PORT = 8700


def play(
    game: Annotated[str | None, typer.Argument(metavar="[GAME]", help=f"One of {', '.join(game_labels())}.")] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port. 0 takes any free one.")] = DEFAULT_PORT,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the page's address.")] = False,
    policy: Annotated[
        list[str] | None,
        typer.Option(help="Another opponent: a checkpoint's folder, module:callable, or a name with settings."),
    ] = None,
    lexicon: Annotated[str | None, typer.Option(help="A shipped list's name, or a word list's path.")] = None,
    settings: Settings = None,
    allow_slurs: Annotated[bool, typer.Option("--allow-slurs", help="Let bots and hints play slurs.")] = False,
) -> None:
    """Play the opponents in a browser, or watch them play."""
    from wordzoo.app.web import server  # FastAPI is slow to import, and the other commands can do without it
    from wordzoo.app.web.catalogue import Catalogue

    name = None if game is None else find_game(game).label
    options = read_settings(settings, "OPTION=VALUE, as in players=2")
    if name is None and (rules := [option for option in options if option not in KEYWORDS]):
        raise InputError(f"--set {rules[0]} needs the game that it is for, as in: wordzoo play lucky --set rounds=3")
    catalogue = Catalogue(name, options, lexicon, policy or [], allow_slurs)
    with server.listen(port) as listener:
        server.serve(catalogue, listener, open_browser=not no_browser)
