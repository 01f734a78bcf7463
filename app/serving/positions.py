"""Holding a request's options and view to what the server allows, before any game is made from them."""

from wordzoo.app.serving.limits import MOST_IN_OPTION
from wordzoo.app.serving.messages import Json
from wordzoo.envs import InputError
from wordzoo.envs.batch import checked_options
from wordzoo.envs.core.game import Game
from wordzoo.envs.core.options import alphabet_in, fitting_defaults
from wordzoo.envs.core.positions import read_view
from wordzoo.envs.errors import quoted, unknown
from wordzoo.envs.lexicon.languages import KEYWORDS, chosen_alphabet, name_of
from wordzoo.envs.lexicon.lexicon import SHIPPED


def allowed_options(game: Game, defaults: Json, offered: Json, asked: Json, view: Json) -> Json:
    """Return the server's options with the request's over them. `defaults` are the policy's, which lie beneath both."""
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
    in_force = read_view(game, alphabet, view).options_over(defaults) | options
    if asked:  # only a checked option is sure to be a number
        in_force = dict(checked_options(game.label, in_force))
    for name, usual in MOST_IN_OPTION.items():
        if (value := in_force.get(name) or 0) != offered.get(name) and int(value) > usual:
            raise InputError(f"The request makes {name} {value:,}, over this server's limit of {usual:,}.")
    return options
