"""The settings that the games' own searches share."""

from typing import ClassVar

from wordzoo.envs import GameBatch, InputError
from wordzoo.policies.policy import Policy
from wordzoo.policies.scripted import ScriptedPolicy


class Search(ScriptedPolicy):
    game_name: ClassVar[str]
    settings: ClassVar[tuple[str, ...]] = ("vocabulary", "effort")
    effort = 1.0
    guide: Policy | None = None

    def check(self, batch: GameBatch) -> None:
        if batch.game.name != self.game_name:
            raise InputError(f"This search was loaded for {self.game_name}, and cannot play {batch.game.name}.")
        if self.guide is not None:
            self.guide.check(batch)

    def _scaled(self, amount: float) -> int:
        return max(1, round(amount * self.effort))
