"""What the Gymnasium ids make: the envs of `wordzoo.envs`, able to find their opponents by name."""

from typing import Any

from wordzoo.envs.adapters.seat import SeatGame
from wordzoo.envs.adapters.vector import VectorGame
from wordzoo.policies.loading import find


class SeatEnv(SeatGame):
    def __init__(self, game: str, **options: Any) -> None:
        super().__init__(game, find, **options)


class SeatVectorEnv(VectorGame):
    def __init__(self, game: str, **options: Any) -> None:
        super().__init__(game, find, **options)
