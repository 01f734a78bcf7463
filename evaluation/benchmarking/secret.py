"""Deals from a secret seed, which a policy can neither look up nor work out from what it is handed.

A game's own seed has only 64 bits, and the envs' hash can be run backwards. So each deal's seed, and each policy's
random draws, come from the secret by a one-way hash. Learning one of them tells nothing of any other.
"""

import hashlib
import re
import secrets
from typing import Any, Literal, NamedTuple

import numpy as np

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.arrays import Array
from wordzoo.envs.errors import quoted
from wordzoo.envs.seats import Actor, Seats
from wordzoo.evaluation.evaluations import EvaluationSeries
from wordzoo.evaluation.playing.entrants import Entrant
from wordzoo.evaluation.playing.log import LOG_FILE, saved_plan
from wordzoo.evaluation.playing.settings import RunSettings

_DIGITS = 32
_FORM = re.compile(f"[0-9a-fA-F]{{{_DIGITS}}}")


class Secret(NamedTuple):
    seed: str
    """The seed's 128 bits as hexadecimal digits, because many readers of JSON would round so long a number."""
    deals: Literal["secret", "repeated"]
    """A seed that was given is "repeated", since the policy may have known it."""

    def derive(self, *purpose: str | int) -> int:
        """Return 63 bits that belong to this purpose alone. A recorded seed must give the same bits in any release."""
        message = " ".join(map(str, purpose)).encode()
        return int.from_bytes(hashlib.blake2b(message, key=bytes.fromhex(self.seed), digest_size=8).digest()) >> 1


def choose_secret(secret: object, secret_seed: object, settings: RunSettings) -> Secret | None:
    """Return the given secret, that of the run being resumed, or a new one. Return None for the public deals."""
    if not isinstance(secret, bool | np.bool_):
        raise InputError(f"secret must be True or False, not {quoted(secret)}. To repeat a run, give secret_seed.")
    if secret_seed is not None:
        if secret:
            raise InputError("A run either draws a new secret seed or is given one to repeat, not both.")
        if not isinstance(secret_seed, str) or not _FORM.fullmatch(secret_seed):
            raise InputError(
                f"A secret seed is a string of {_DIGITS} hexadecimal digits, as a run's results give it, "
                f"not {quoted(secret_seed)}."
            )
        return Secret(secret_seed.lower(), "repeated")
    if not secret:
        return None
    return Secret(_saved_seed(settings) or f"{secrets.randbits(4 * _DIGITS):0{_DIGITS}x}", "secret")


def _saved_seed(settings: RunSettings) -> str | None:
    if not (settings.resume and settings.out and (settings.out / LOG_FILE).is_file()):
        return None
    match saved_plan(settings.out / LOG_FILE):
        case {"series": [{"secret_seed": str(seed)}, *_]} if _FORM.fullmatch(seed):
            return seed
    raise InputError(
        f"The run in {settings.out} has no secret seed. Resume it as it was started, or name another folder."
    )


class SecretSeries(EvaluationSeries):
    """An evaluation whose deals come from a secret, and so do not count up from a first seed."""

    def __init__(self, one: GameBatch, judged: Entrant, opponents: Any, games: int, secret: Secret) -> None:
        super().__init__(one, judged, opponents, games, seed=0)
        self._secret = secret

    def seeds(self, numbers: Array) -> Array:
        env = self.one.game.env_id
        return np.array([self._secret.derive("deal", env, deal) for deal in self.deals(numbers).tolist()], np.int64)

    def window(self, batch: GameBatch, games: Array, seats: Array, owner: int) -> Seats:
        policy = self.entrants[owner].policy
        return _KeyedSeats(batch, games, seats, policy, self._secret.derive("draws", owner, policy.seed))

    def conditions(self, time_limit: float | None) -> dict[str, Any]:
        return super().conditions(time_limit) | {"seed": None, "secret_seed": self._secret.seed}

    def identity(self) -> dict[str, Any]:
        # These keys come first, so that a refusal to resume names them and not the missing first seed.
        return {"deals": self._secret.deals, "secret_seed": self._secret.seed, **super().identity(), "seed": None}


class _KeyedSeats(Seats):
    """Seats whose random draws depend on a secret key in place of the policy's seed.

    `uniform` and `worlds` hash the game's seed with the policy's. A policy that knows its own could undo that hash.
    """

    def __init__(self, batch: GameBatch, games: Array, seats: Array, policy: Actor, key: int) -> None:
        super().__init__(batch, games, seats, policy)
        self._seed = key

    def detached(self, row: int, policy: Actor) -> Seats:
        alone = super().detached(row, policy)
        alone._seed = self._seed
        return alone
