"""The games by name, and their ids in PettingZoo and Gymnasium."""

import gymnasium
import pettingzoo

from wordzoo.envs.core.game import AnyGame
from wordzoo.envs.errors import unknown

GAMES: dict[str, type[AnyGame]] = {}


def env_id(kind: type[AnyGame]) -> str:
    return f"wordzoo/{kind.name}-v{kind.version}"


def register(kind: type[AnyGame]) -> None:
    GAMES[kind.name] = kind
    name, keywords = env_id(kind), {"game": kind.name}
    pettingzoo.register("aec", name, "wordzoo.envs.adapters.aec:AECGame", kwargs=keywords)
    if kind.simultaneous:
        pettingzoo.register("parallel", name, "wordzoo.envs.adapters.parallel:ParallelGame", kwargs=keywords)
    # Named by strings, these let an id take `opponents="greedy"` though `envs` never imports `policies`.
    gymnasium.register(
        name,
        entry_point="wordzoo.policies.entry_points:SeatEnv",
        vector_entry_point="wordzoo.policies.entry_points:SeatVectorEnv",
        kwargs=keywords,
    )


def unregister(kind: type[AnyGame]) -> None:
    del GAMES[kind.name]
    for specs in (pettingzoo.aec_registry, pettingzoo.parallel_registry, gymnasium.registry):
        specs.pop(env_id(kind), None)


def find_game(name: str) -> type[AnyGame]:
    """A game by its name or its env id."""
    for kind in GAMES.values():
        if str(name).removeprefix("wordzoo.envs:") in (kind.name, env_id(kind), env_id(kind).removeprefix("wordzoo/")):
            return kind
    raise unknown("game", name, GAMES)
