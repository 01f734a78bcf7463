"""The games by env id, and their entries in PettingZoo and Gymnasium."""

from typing import Any

import gymnasium
import pettingzoo

from wordzoo.envs.core.game import Game
from wordzoo.envs.core.listed import ListedGame
from wordzoo.envs.core.listed_parts import compose
from wordzoo.envs.errors import InputError, quoted, unknown

GAMES: dict[str, Game] = {}
"""By env id, such as "wordzoo/lucky-v0", in the order of registration."""


def register(game: Game | type[ListedGame[Any, Any]]) -> None:
    """Make a game known by its name and its env id. A second version goes beside the first, and never replaces it."""
    declared = _declared(game)
    name, keywords = declared.env_id, {"game": declared.label}
    if name in GAMES:
        raise InputError(f"{name} is registered already. Give the game another name or version, or unregister it.")
    pettingzoo.register("aec", name, "wordzoo.envs.adapters.aec:AECGameEnv", kwargs=keywords)
    if declared.simultaneous:
        pettingzoo.register("parallel", name, "wordzoo.envs.adapters.parallel:ParallelGameEnv", kwargs=keywords)
    # Named by strings, these let an id take `opponents="greedy"` though `envs` never imports `policies`.
    gymnasium.register(
        name,
        entry_point="wordzoo.policies.entry_points:GymnasiumEnv",
        vector_entry_point="wordzoo.policies.entry_points:GymnasiumVectorEnv",
        kwargs=keywords,
    )
    GAMES[name] = declared


def unregister(game: Game | type[ListedGame[Any, Any]]) -> None:
    """Undo `register`. Envs that exist already go on working."""
    name = _declared(game).env_id
    if GAMES.pop(name, None) is None:
        raise InputError(f"{name} is not registered.")
    for specs in (pettingzoo.aec_registry, pettingzoo.parallel_registry, gymnasium.registry):
        specs.pop(name, None)


def find_game(name: str) -> Game:
    """Return a game by its env id, with or without "wordzoo/", or by its bare name.

    A bare name means the first version for ever, so that programs and configs that use one never change their rules.
    """
    wanted = str(name).removeprefix("wordzoo.envs:")
    if found := GAMES.get(wanted) or GAMES.get(f"wordzoo/{wanted}"):
        return found
    if versions := [game for game in GAMES.values() if game.name == wanted]:
        return min(versions, key=lambda game: game.version)
    raise unknown("game", name, game_labels())


def game_labels() -> list[str]:
    return [game.label for game in GAMES.values()]


def _declared(game: Any) -> Game:
    if isinstance(game, Game):
        return game
    if isinstance(game, type) and issubclass(game, ListedGame):
        return compose(game)
    raise InputError(f"A game is a subclass of ListedGame, not {quoted(game)}.")
