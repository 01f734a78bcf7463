"""One seat's search tree. A node is a position in which it must decide, and an action leads to sampled outcomes."""

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.policies.policy import softmax

_WIDENING = 0.85
"""An action that has been tried `n` times has about `n ** _WIDENING` outcomes."""
_FIRST_VISITS, _VALUE_WEIGHT = 50, 1
"""The best action's logit is raised over the worst's by `_VALUE_WEIGHT` times these visits plus the most made."""


class Node:
    def __init__(
        self, place: int, logits: Array | None, value: float, reward: float = 0, certain: bool = False
    ) -> None:
        """`place` is where the position is stored. `logits` is None if the game has ended there.

        `reward` was earned on the way from the parent. `certain` says that the parent's action has no other outcome.
        """
        self.place, self.value, self.reward, self.certain, self.arrivals = place, value, reward, certain, 1
        self.ended, self.logits = logits is None, np.zeros(0) if logits is None else logits
        self.visits, self.totals = np.zeros(len(self.logits)), np.zeros(len(self.logits))
        self.outcomes: dict[int, list[Node]] = {}

    def improved_logits(self) -> Array:
        """Return the guide's logits, shifted by what the search has found each action to be worth."""
        tried = self.visits > 0
        if not tried.any():
            return self.logits
        worths = self._worths()
        scaled = (worths - worths.min()) / max(np.ptp(worths), 1e-9)
        improved: Array = self.logits + _VALUE_WEIGHT * (_FIRST_VISITS + self.visits.max()) * scaled
        return improved

    def worth_of_a_logit(self) -> float:
        """Return the reward that would shift an action's improved logit by 1."""
        spread = np.ptp(self._worths()) if self.visits.any() else 0
        return float(spread / (_VALUE_WEIGHT * (_FIRST_VISITS + self.visits.max())))

    def descend(self, action: int) -> tuple[list[tuple["Node", int]], "Node | None"]:
        """Follow the tree from this action, and return each node on the way with its action.

        Also return the node at which the game ended, or None if the last action is due for a new outcome.
        """
        node, path = self, []
        while True:
            path.append((node, action))
            outcomes = node.outcomes.setdefault(action, [])
            if not outcomes or (not outcomes[0].certain and len(outcomes) < (node.visits[action] + 1) ** _WIDENING):
                return path, None
            node = min(outcomes, key=lambda outcome: outcome.arrivals)
            node.arrivals += 1
            if node.ended:
                return path, node
            action = node._least_served()

    def _worths(self) -> Array:
        tried = self.visits > 0
        means, chances = self.totals[tried] / self.visits[tried], softmax(self.logits[tried])
        # An action that was not tried is taken to be as good as the position itself.
        worths = np.full(len(tried), (self.value + self.visits.sum() * (chances @ means)) / (1 + self.visits.sum()))
        worths[tried] = means
        return worths

    def _least_served(self) -> int:
        """Return the action whose share of the visits lags furthest behind its improved chance."""
        lags = softmax(self.improved_logits()) - self.visits / (1 + self.visits.sum())
        return int(np.where(np.isfinite(self.logits), lags, -np.inf).argmax())


def back_up(path: list[tuple[Node, int]], leaf: Node, discount: float) -> None:
    outcome, worth = leaf, leaf.value
    for node, action in reversed(path):
        worth = outcome.reward + discount * worth
        node.visits[action] += 1
        node.totals[action] += worth
        outcome = node
