"""Kernels over the fields that every game's records share. On a single env, each takes a fraction of numpy's time."""

import numpy as np

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.compiled.randomness import mix
from wordzoo.envs.core.records import FAILS_TO_WAIT, FORFEITS, PLAYS, SPELLS, WAITS

STANDING_FEATURES = ("score", "best_other_score", "rank")
_POLICY_STREAM = -2
_SMALL_TABLE = 16


@kernel
def count_steps(players: Array, games: Array, seats: Array, actions: Array, outcomes: Array) -> None:
    for row in range(len(games)):
        player, outcome = players[games[row], seats[row]], outcomes[row]
        player.illegal += (outcome == FORFEITS) | (outcome == FAILS_TO_WAIT)
        if outcome == SPELLS:
            player.decisions += 1
            player.steps[player.spelled] = actions[row]
            player.spelled += 1
        elif outcome in (PLAYS, FORFEITS):
            count_move(player)


@helper
def count_move(player: Record) -> None:
    player.decisions += 1
    player.moves += 1
    player.spelled = 0


@kernel
def truncate(states: Array, players: Array, games: Array, turn_limit: int) -> None:
    for game in games:
        truncate_if_late(states[game], players[game], turn_limit)


@helper
def truncate_if_late(state: Record, table: Array, turn_limit: int) -> None:
    if state.turn >= turn_limit and not (state.over or state.truncated):
        state.truncated = True
        for seat in range(len(table)):
            table[seat].to_act = False


@helper
def next_to_act(table: Array, owned: Array, first: int) -> int:
    """Going round the table from `first`, an owned seat with a decision to make, or -1."""
    for place in range(len(table)):
        seat = (first + place) % len(table)
        if owned[seat] and table[seat].to_act:
            return seat
    return -1


@kernel
def judge_actions(
    players: Array, masks: Array, games: Array, seats: Array, actions: Array, wait: int, legal: int
) -> Array:
    """The outcome of each action, which is `legal` where the seat's kept mask allows it."""
    outcomes = np.empty(len(games), np.int8)
    for row in range(len(games)):
        if players[games[row], seats[row]].to_act:
            outcomes[row] = legal if masks[games[row], seats[row], actions[row]] else FORFEITS
        else:
            outcomes[row] = WAITS if actions[row] == wait else FAILS_TO_WAIT
    return outcomes


@kernel
def judge_records(players: Array, games: Array, seats: Array, legal: Array) -> Array:
    outcomes = np.empty(len(games), np.int8)
    for row in range(len(games)):
        outcomes[row] = (PLAYS if legal[row] else FORFEITS) if players[games[row], seats[row]].to_act else FAILS_TO_WAIT
    return outcomes


@kernel
def keep_masks(players: Array, games: Array, seats: Array, mask: Array, wait: int, masks: Array, stamps: Array) -> None:
    """Give idle seats their one action, and keep the others' masks until they act: nothing else changes them."""
    for row in range(len(games)):
        game, seat = games[row], seats[row]
        if players[game, seat].to_act:
            stamps[game, seat] = players[game, seat].decisions
            for action in range(mask.shape[1]):
                masks[game, seat, action] = mask[row, action]
        else:
            mask[row, wait] = 1


@kernel
def masks_are_kept(players: Array, games: Array, seats: Array, stamps: Array) -> bool:
    for row in range(len(games)):
        player = players[games[row], seats[row]]
        if player.to_act and stamps[games[row], seats[row]] != player.decisions:
            return False
    return True


@kernel
def _sort_scores(table: Array, ordered: Array) -> None:
    """The library's sort takes longer to start than a small table takes by insertion."""
    small = len(table) <= _SMALL_TABLE
    for seat in range(len(table)):
        place = seat
        while small and place and ordered[place - 1] > table[seat].score:
            ordered[place], place = ordered[place - 1], place - 1
        ordered[place] = table[seat].score
    if not small:
        ordered.sort()


@kernel
def standings(players: Array, games: Array, seats: Array, scale: float) -> Array:
    """`STANDING_FEATURES` for each row. The rank is the share of the other seats that are ahead."""
    count = players.shape[1]
    features, ordered = np.zeros((len(games), 3), np.float32), np.empty(count)
    for row in range(len(games)):
        if row == 0 or games[row] != games[row - 1]:
            _sort_scores(players[games[row]], ordered)
        score = players[games[row], seats[row]].score
        features[row, 0] = score / scale
        if count > 1:
            features[row, 1] = ordered[count - 1 - (score == ordered[count - 1])] / scale
            features[row, 2] = (count - np.searchsorted(ordered, score, side="right")) / (count - 1)
    return features


@kernel
def policy_draws(states: Array, players: Array, games: Array, seats: Array, seed: int) -> Array:
    """63 random bits for each row, fixed by the episode, the seat, its decisions so far and the policy's seed."""
    draws = np.empty(len(games), np.int64)
    for row in range(len(games)):
        stream = mix(mix(mix(states[games[row]].seed, _POLICY_STREAM), seed), seats[row])
        draws[row] = mix(stream, players[games[row], seats[row]].decisions)
    return draws


@kernel
def all_below(numbers: Array, limit: int) -> bool:
    inside = True
    for place in range(len(numbers)):
        inside &= (numbers[place] >= 0) & (numbers[place] < limit)
    return inside


@kernel
def are_in_order(games: Array, seats: Array) -> bool:
    """Whether each row comes strictly after the one before, by game and then seat."""
    ordered = True
    for row in range(1, len(games)):
        ordered &= (games[row - 1] < games[row]) | (games[row - 1] == games[row]) & (seats[row - 1] < seats[row])
    return ordered


@kernel
def count_allowed(mask: Array) -> Array:
    counts = np.zeros(len(mask), np.int64)
    for row in range(len(mask)):
        for action in range(mask.shape[1]):
            counts[row] += mask[row, action]
    return counts


@kernel
def look_up(menus: Array, games: Array, seats: Array, slots: Array) -> Array:
    moves = np.empty(len(games), menus.dtype)
    for row in range(len(games)):
        moves[row] = menus[games[row], seats[row], slots[row]]
    return moves
