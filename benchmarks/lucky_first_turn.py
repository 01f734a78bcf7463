"""How often LUCKY ends on its first turn, and the first seat's edge, when `patient` plays itself."""

import numpy as np

from wordzoo import policies
from wordzoo.envs import GameBatch
from wordzoo.envs.core.rewards import win_shares
from wordzoo.envs.seats import play_policies

DEALS = 4000


def main() -> None:
    for game, vocabulary in (("lucky", None), ("lucky", 35), ("lucky_long", None)):
        batch = GameBatch(game, DEALS, vocabulary=vocabulary)
        batch.reset(np.arange(DEALS))
        play_policies(batch, [policies.load("patient", game)], np.zeros((DEALS, 2), int))
        turns, first_seat = batch.rules.states["turn"], win_shares(batch.scores)[:, 0].mean()
        print(f"{game}, vocabulary {vocabulary}: {(turns == 1).mean():.1%} end on the first turn, ", end="")
        print(f"median turns {np.median(turns):.0f}, the first seat wins {first_seat:.1%}")


if __name__ == "__main__":
    main()
