"""Maps each game to the family that presents it on the page."""

from collections.abc import Mapping
from typing import Any

from wordzoo.app.web.crossword import CrosswordFamily
from wordzoo.app.web.family import Family
from wordzoo.app.web.lucky import LuckyFamily
from wordzoo.app.web.unscrabbled import UnscrabbledFamily
from wordzoo.envs import GameBatch, InputError, lucky, unscrabbled
from wordzoo.envs.core.game import Game
from wordzoo.envs.core.options import alphabet_in
from wordzoo.envs.crossword import shared_rack
from wordzoo.envs.lexicon.alphabet import ENGLISH
from wordzoo.envs.lexicon.languages import name_of

_FAMILIES: dict[Game, Family] = {
    **dict.fromkeys(unscrabbled.GAMES, UnscrabbledFamily()),
    **dict.fromkeys(shared_rack.GAMES, CrosswordFamily()),
    **dict.fromkeys(lucky.GAMES, LuckyFamily()),
}


def can_draw(game: Game) -> bool:
    return game in _FAMILIES


def check_drawable(options: Mapping[str, Any]) -> None:
    """Refuse options that the page would misplay. They may be unchecked, so that no word list is read in vain."""
    instead = "wordzoo replay shows such a game, and wordzoo solve gives its moves."
    if (alphabet := alphabet_in(options)).letters != ENGLISH.letters:
        raise InputError(f"The page has only the letters A-Z, and cannot show a game in {name_of(alphabet)}. {instead}")
    if options.get("special_tiles"):
        raise InputError(f"The page cannot show a game with special_tiles. {instead}")


def family_of(batch: GameBatch) -> Family:
    if not can_draw(batch.game):
        raise InputError(f"The page cannot draw {batch.game.label}.")
    return _FAMILIES[batch.game]
