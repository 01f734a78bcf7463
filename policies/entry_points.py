"""What the Gymnasium ids make: the envs of `wordzoo.envs`, able to find their opponents by name."""

from typing import Any

from wordzoo.envs.adapters.gym import SingleAgentEnv
from wordzoo.envs.adapters.vector import SingleAgentVectorEnv
from wordzoo.policies.loading import find


class GymnasiumEnv(SingleAgentEnv):
    def __init__(self, game: str, **options: Any) -> None:
        super().__init__(game, find, **options)


class GymnasiumVectorEnv(SingleAgentVectorEnv):
    def __init__(self, game: str, **options: Any) -> None:
        super().__init__(game, find, **options)
