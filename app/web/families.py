"""Maps each game to the family that presents it on the page."""

from wordzoo.app.web.crossword import CrosswordFamily
from wordzoo.app.web.family import Family
from wordzoo.app.web.lucky import LuckyFamily
from wordzoo.app.web.unscrabbled import UnscrabbledFamily
from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.core.game import AnyGame
from wordzoo.envs.crossword.game import DreamOriginal, OnePercent
from wordzoo.envs.lucky.game import Lucky, LuckyLong
from wordzoo.envs.unscrabbled.game import Unscrabbled, UnscrabbledDuel

_FAMILIES: dict[type[AnyGame], Family] = {
    **dict.fromkeys((Unscrabbled, UnscrabbledDuel), UnscrabbledFamily()),
    **dict.fromkeys((DreamOriginal, OnePercent), CrosswordFamily()),
    **dict.fromkeys((Lucky, LuckyLong), LuckyFamily()),
}


def can_draw(kind: type[AnyGame]) -> bool:
    return kind in _FAMILIES


def family_of(batch: GameBatch) -> Family:
    if type(batch.rules) not in _FAMILIES:
        raise InputError(f"The page cannot draw {batch.rules.name}.")
    return _FAMILIES[type(batch.rules)]
