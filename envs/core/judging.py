"""Kernels that check rows and judge actions without playing them. On a single env they are far quicker than numpy."""

from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.jit import kernel
from wordzoo.envs.core.records import FAILS_TO_WAIT, FORFEITS, PLAYS, SPELLS, WAITS, Plan


@kernel
def all_below(numbers: Array, limit: int) -> bool:
    inside = True
    for place in range(len(numbers)):
        inside &= (numbers[place] >= 0) & (numbers[place] < limit)
    return inside


@kernel
def are_in_order(games: Array, seats: Array) -> bool:
    """Return whether each row comes strictly after the one before, by game and then seat."""
    ordered = True
    for row in range(1, len(games)):
        ordered &= (games[row - 1] < games[row]) | (games[row - 1] == games[row]) & (seats[row - 1] < seats[row])
    return ordered


@kernel
def judge_slots(players: Array, menus: Array, offers: Array, plan: Plan) -> bool:
    """Fill in a plan's moves and outcomes from the kept menus. Return False if one of those is out of date."""
    for row in range(len(plan.games)):
        game, seat, slot = plan.games[row], plan.seats[row], plan.actions[row]
        if not players[game, seat].to_act:
            plan.outcomes[row] = WAITS if slot == 0 else FAILS_TO_WAIT
        elif offers[game, seat].decisions != players[game, seat].decisions:
            return False
        elif slot < offers[game, seat].length:
            plan.moves[row], plan.outcomes[row] = menus[game, seat, slot], PLAYS
        else:
            plan.outcomes[row] = FORFEITS
    return True


@kernel
def keep_masks(players: Array, games: Array, seats: Array, mask: Array, masks: Array, stamps: Array) -> None:
    """Give idle seats the last action, `wait`. Keep the others' masks until they act, as nothing else changes those."""
    for row in range(len(games)):
        game, seat = games[row], seats[row]
        if players[game, seat].to_act:
            stamps[game, seat] = players[game, seat].decisions
            for action in range(mask.shape[1]):
                masks[game, seat, action] = mask[row, action]
        else:
            mask[row, mask.shape[1] - 1] = 1


@kernel
def judge_steps(players: Array, masks: Array, stamps: Array, plan: Plan) -> bool:
    """Fill in a plan's outcomes from the kept `spell` masks. Return False if one of those is out of date."""
    for row in range(len(plan.games)):
        game, seat, action = plan.games[row], plan.seats[row], plan.actions[row]
        if not players[game, seat].to_act:
            plan.outcomes[row] = WAITS if action == masks.shape[2] - 1 else FAILS_TO_WAIT
        elif stamps[game, seat] != players[game, seat].decisions:
            return False
        else:
            plan.outcomes[row] = SPELLS if masks[game, seat, action] else FORFEITS
    return True


@kernel
def judge_records(players: Array, legal: Array, plan: Plan) -> None:
    for row in range(len(plan.games)):
        acts = players[plan.games[row], plan.seats[row]].to_act
        plan.outcomes[row] = (PLAYS if legal[row] else FORFEITS) if acts else FAILS_TO_WAIT
