"""Arguments that several commands take."""

import json
from typing import Annotated, Any

import typer

from wordzoo.envs import InputError
from wordzoo.envs.batch import checked_options
from wordzoo.envs.registry import game_labels

GameName = Annotated[str, typer.Argument(metavar="GAME", help=f"One of {', '.join(game_labels())}.")]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="OPTION=VALUE", help="A game option. It can be given many times.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]

_WORDS = {"none": None, "true": True, "false": False}


def game_options(game: str, settings: list[str] | None, lexicon: str | None = None) -> dict[str, Any]:
    options = read_settings(settings, "OPTION=VALUE, as in players=2") | ({"lexicon": lexicon} if lexicon else {})
    checked_options(game, options)
    return options


def read_settings(settings: list[str] | None, form: str) -> dict[str, Any]:
    """Parse the `--set` flags."""
    values = {}
    for setting in settings or []:
        name, equals, text = (part.strip() for part in setting.partition("="))
        if not equals:
            raise InputError(f"--set takes {form}, not {setting!r}.")
        values[name] = read_value(text)
    return values


def read_value(text: str) -> Any:
    """Read a value as JSON, else as none, true or false, else as a string."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return _WORDS.get(text.lower(), text)
