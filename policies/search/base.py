"""What the games' own searches share: their settings, and the network that they lean on."""

from typing import ClassVar

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.core.options import Options
from wordzoo.policies.networks.shipped import fitting_network
from wordzoo.policies.networks.trained import TrainedPolicy
from wordzoo.policies.policy import Policy
from wordzoo.policies.scripted import ScriptedPolicy


class Search(ScriptedPolicy):
    game_name: ClassVar[str]
    settings: ClassVar[tuple[str, ...]] = ("vocabulary", "effort")
    adapts_to: ClassVar[tuple[str, ...]] = ()
    """The rule options that its network copes with, unchanged. The seats and the sizes are always among them."""
    learns_from: str | None = None
    """The shipped checkpoint that it uses where that fits. With None, it always goes by its heuristic."""
    effort = 1.0
    guide: Policy | None = None

    def check(self, batch: GameBatch) -> None:
        if batch.game.name != self.game_name:
            raise InputError(f"This search was loaded for {self.game_name}, and cannot play {batch.game.name}.")
        if self.guide is not None:
            self.guide.check(batch)

    def network_for(self, options: Options) -> TrainedPolicy | None:
        return None if self.learns_from is None else fitting_network(self.learns_from, options, self.adapts_to)

    def _scaled(self, amount: float) -> int:
        return max(1, round(amount * self.effort))
