"""A policy as a plain function: any step that the mask allows. It is the baseline for `spell` mode.

wordzoo evaluate unscrabbled --set actions=spell --policy examples.random_steps:play
"""

import numpy as np
from numpy.typing import NDArray

_rng = np.random.default_rng(0)


def play(observation: object, action_mask: NDArray[np.int8]) -> int:
    return int(_rng.choice(np.flatnonzero(action_mask)))
