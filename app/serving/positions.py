"""Holding a request's options and view to what the server allows, before any game is made from them."""

from typing import NamedTuple

from wordzoo.app.serving.messages import Json, MoveRequest
from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.batch import checked_options
from wordzoo.envs.core.game import Game
from wordzoo.envs.core.options import alphabet_in, fitting_defaults
from wordzoo.envs.core.positions import read_view
from wordzoo.envs.errors import quoted, unknown
from wordzoo.envs.lexicon.languages import KEYWORDS, chosen_alphabet, name_of
from wordzoo.envs.lexicon.lexicon import SHIPPED


class Position(NamedTuple):
    game: str
    view: Json
    defaults: Json
    """The policy's own options, such as those of a checkpoint's card. The view's shape overrides them."""
    options: Json
    """The server's options, with the request's over them. They override both."""

    def batch(self) -> GameBatch:
        return GameBatch.from_view_over(self.defaults, self.game, self.view, 0, self.options)


def allowed_position(game: Game, request: MoveRequest, defaults: Json, offered: Json, most: dict[str, int]) -> Position:
    """`offered` are the server's options, and `most` the limits of those that a request can change."""
    asked = request.options
    for name in asked:
        if name not in game.options_model.model_fields:
            raise unknown(f"option of {game.label}:", name, game.options_model.model_fields)
    if "lexicon" in asked and asked["lexicon"] not in SHIPPED:
        raise InputError(
            f"A request's lexicon must be {' or '.join(SHIPPED)}, not {quoted(asked['lexicon'])}. "
            "For any other word list, start the server with --lexicon, and leave the option out."
        )
    defaults = fitting_defaults(defaults, offered)
    alphabet = alphabet_in(defaults | offered)
    # Even other vowels would make another lexicon, whose index is built and kept on disk.
    language, letters, vowels = map(asked.get, KEYWORDS)
    if chosen_alphabet(language, letters, vowels, over=alphabet) != alphabet:
        raise InputError(
            f"This server plays in {name_of(alphabet)}, and a request cannot change its letters or vowels. "
            "Start a server with that language, as in: --set language=de --lexicon FILE"
        )
    options = offered | {name: value for name, value in asked.items() if name not in KEYWORDS}
    view = read_view(game, alphabet, request.view)
    in_force = view.options_over(defaults) | options
    if asked:  # only a checked option is sure to be a number
        in_force = dict(checked_options(game.label, in_force))
    for name, limit in most.items():
        allowed = [source[name] for source in (offered, defaults) if name in source]
        if (value := in_force.get(name, 0)) not in allowed and (value is None or value > limit):
            amount = "unlimited" if value is None else f"{value:,}"
            raise InputError(
                f"The request makes {name} {amount}, over this server's limit of {limit:,} for its policy."
            )
    # Moves are asked for whole, so an unfinished spelling is dropped.
    return Position(game.label, request.view | {"seat": view.seat, "spelled": []}, defaults, options)
