"""Maps each game to the family that presents it on the page."""

from wordzoo.app.web.classic import ClassicFamily
from wordzoo.app.web.crossword import CrosswordFamily
from wordzoo.app.web.family import Family
from wordzoo.app.web.lucky import LuckyFamily
from wordzoo.app.web.unscrabbled import UnscrabbledFamily
from wordzoo.envs import GameBatch, InputError, lucky, unscrabbled
from wordzoo.envs.core.game import Game
from wordzoo.envs.crossword import classic, shared_rack

_FAMILIES: dict[Game, Family] = {
    **dict.fromkeys(unscrabbled.GAMES, UnscrabbledFamily()),
    **dict.fromkeys(shared_rack.GAMES, CrosswordFamily()),
    **dict.fromkeys(classic.GAMES, ClassicFamily()),
    **dict.fromkeys(lucky.GAMES, LuckyFamily()),
}


def can_draw(game: Game) -> bool:
    return game in _FAMILIES


def family_of(batch: GameBatch) -> Family:
    if not can_draw(batch.game):
        raise InputError(f"The page cannot draw {batch.game.label}.")
    return _FAMILIES[batch.game]
