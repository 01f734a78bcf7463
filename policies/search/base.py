"""What the searches share: their settings, and the choice among moves that they have valued."""

from typing import ClassVar, Protocol, runtime_checkable

import numpy as np

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.arrays import Array
from wordzoo.envs.core.modes import Observed
from wordzoo.policies.scripted import ScriptedPolicy


@runtime_checkable
class Guide(Protocol):
    """A network for menus."""

    actions: str

    def preferences(self, observation: dict[str, Array], mask: Array) -> Array: ...

    def check(self, batch: GameBatch) -> None: ...


class Search(ScriptedPolicy):
    game_name: ClassVar[str]
    settings: ClassVar[tuple[str, ...]] = ("vocabulary", "effort")
    effort = 1.0
    guide: Guide | None = None

    def check(self, batch: GameBatch) -> None:
        if batch.game.name != self.game_name:
            raise InputError(f"This search was loaded for {self.game_name}, and cannot play {batch.game.name}.")
        if self.guide is not None:
            if not isinstance(self.guide, Guide) or self.guide.actions != "menu":
                raise InputError('A search\'s guide must be a checkpoint that was trained with actions = "menu".')
            self.guide.check(batch)

    def _scaled(self, amount: float) -> int:
        return max(1, round(amount * self.effort))


def guide_preferences(guide: Guide, observed: Observed) -> Array:
    """Return `(rows, slots)`: 0 for the guide's choice, less for the others, and minus infinity for an empty slot."""
    logits = guide.preferences(observed.observation, observed.action_mask)
    relative: Array = logits - np.max(logits, axis=1, keepdims=True)
    return relative
