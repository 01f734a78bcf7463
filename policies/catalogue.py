"""Which policies each game has, beyond those that play any game. Each family's package registers its own."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.arrays import Array
from wordzoo.envs.core.modes import Observed
from wordzoo.envs.core.options import Options
from wordzoo.policies.policy import Policy
from wordzoo.policies.search.base import Search

Measure = Callable[[Policy, GameBatch, Array], tuple[Array, Array]]
"""Given a policy, a batch of one and an evaluation's seeds, it returns numerators and denominators, one a sample."""


@dataclass(frozen=True, kw_only=True)
class GamePolicies:
    search: type[Search]
    """It is the policy `search`, and the stronger levels call on it."""
    named: Mapping[str, Callable[[], Policy]] = field(default_factory=dict)
    """More policies, by the names that users give."""
    as_shipped: Callable[[Policy], Policy] = lambda checkpoint: checkpoint
    """It makes the policy `trained` from the shipped checkpoint, which may need help under other rules."""
    level_merits: Callable[[Observed, Options], Array] | None = None
    """How a level ranks the menu, in points `(rows, slots)`, where a move's own points would be a poor guide."""
    level_misjudgement: float = 0
    """The points by which the weakest level can be wrong about those merits."""
    club_share_searched: float = 0.75
    """The share of its moves that `club` searches. It must be higher where one careless move ruins a long plan."""
    measures: Mapping[str, Measure] = field(default_factory=dict)
    """What `evaluate` reports of a policy beyond its games."""


_BY_GAME: dict[str, GamePolicies] = {}


def register(policies: GamePolicies) -> None:
    """Register the policies of the game that their search plays, for all its versions."""
    game = policies.search.game_name
    if game in _BY_GAME:
        raise InputError(f"The policies of {game} are registered already.")
    _BY_GAME[game] = policies


def policies_of(game: str) -> GamePolicies:
    if game not in _BY_GAME:
        raise InputError(f"There is no search for {game}.")
    return _BY_GAME[game]


def shipped_policy(checkpoint: Policy, game: str) -> Policy:
    return _BY_GAME[game].as_shipped(checkpoint) if game in _BY_GAME else checkpoint


def measures_of(game: str) -> Mapping[str, Measure]:
    return _BY_GAME[game].measures if game in _BY_GAME else {}


def registered_names() -> list[str]:
    return list(dict.fromkeys(name for policies in _BY_GAME.values() for name in policies.named))


def named_policy(name: str, game: str) -> Policy:
    games = [other for other, policies in _BY_GAME.items() if name in policies.named]
    if game not in games:
        raise InputError(f"{name} plays only {' and '.join(games)}, not {game}. Try greedy.")
    return _BY_GAME[game].named[name]()
