"""Values for given moves, which an explanation needs beyond the ones that a policy has weighed."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numba import int64

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.intrinsics import stack_array
from wordzoo.envs.compiled.jit import kernel
from wordzoo.envs.crossword.classic import BLANK, LEAVES, MOST_LEAVES, Worlds, leave_of, new_tiles
from wordzoo.envs.seats import Seats
from wordzoo.policies.crossword.classic.appraising import Shortlist, judge_moves, value_leaves
from wordzoo.policies.crossword.classic.network import Network
from wordzoo.policies.explaining import Candidate, records_of


def appraised(seats: Seats, worlds: Worlds, network: Network, moves: Sequence[str], judged: bool) -> list[Candidate]:
    """Return each move with its leave, that leave's worth at a glance, and its equity: its points and all it leaves."""
    records, leave_values, equities = records_of(seats, moves), *np.zeros((2, len(moves)), np.float32)
    _appraise_given(worlds, network, judged, records, leave_values, equities)
    letters, rack = seats.options.lexicon.alphabet.letters, Counter(seats.view(0)["rack"])
    used = (Counter("?" if tile >= BLANK else letters[tile] for tile in new_tiles(record)) for record in records)
    return [
        {"move": move, "leave": "".join((rack - tiles).elements()), "leave_value": worth, "equity": equity}
        for move, tiles, worth, equity in zip(moves, used, leave_values.tolist(), equities.tolist(), strict=True)
    ]


@kernel
def _appraise_given(
    worlds: Worlds, network: Network, judged: bool, moves: Array, leave_values: Array, equities: Array
) -> None:
    """Value some moves of the mover in world 0, as `appraise` would if they were on its shortlist."""
    state, players = worlds.games[0], worlds.players[0]
    leaves, worths = stack_array(1, LEAVES)[0], stack_array(MOST_LEAVES, np.float32)
    value_leaves(worlds.settings, network, state, players, leaves, worths)
    for place in range(len(moves)):
        leave_values[place] = worths[leave_of(leaves, moves[place])]
        equities[place] = moves[place].score + leave_values[place]
        alone = Shortlist(moves[place : place + 1], equities[place : place + 1], 0.0)
        judge_moves(worlds, network, state, players, alone, int64(judged))
