"""The helpers that every family's `deal` and `step` kernels are made of.

A kernel that takes another as an argument cannot be cached, so each family has a thin `step` of its own:

    if not judge_menu_actions(players, plan, terms):
        return False
    for row in range(len(plan.games)):
        if count_action(players, plan, row):
            ...  # the family's rules play the row's move, or its forfeit
    finish_step(states, players, plan, terms)
    return True
"""

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import clear
from wordzoo.envs.compiled.jit import helper, kernel
from wordzoo.envs.core.records import FAILS_TO_WAIT, FORFEITS, PLAYS, SPELLS, WAITS, Plan, StepTerms
from wordzoo.envs.core.rewards import pay


@helper
def clear_game(states: Array, players: Array, game: int, seed: int, vocabularies: Array) -> None:
    """Zero a game's records, but for its seed and each seat's vocabulary."""
    clear(states[game : game + 1])
    clear(players[game])
    states[game].seed = seed
    for seat in range(players.shape[1]):
        players[game, seat].vocabulary = vocabularies[seat % len(vocabularies)]


@helper
def judge_menu_actions(players: Array, plan: Plan, terms: StepTerms) -> bool:
    """Look up each row's move on the menu that its seat was last shown, unless the plan is judged already.

    Return False if any action is illegal, or its menu is out of date. `MenuMode.plan` then finds out which.
    """
    for row in range(len(plan.games) if len(terms.offers) else 0):
        game, seat, slot = plan.games[row], plan.seats[row], plan.actions[row]
        player, offer = players[game, seat], terms.offers[game, seat]
        if not player.to_act and slot == 0:
            plan.outcomes[row] = WAITS
        elif player.to_act and offer.decisions == player.decisions and 0 <= slot < offer.length:
            plan.moves[row], plan.outcomes[row] = terms.menu_moves[game, seat, slot], PLAYS
        else:
            return False
    return True


@helper
def count_action(players: Array, plan: Plan, row: int) -> bool:
    """Note a row's action in its seat's record, and return whether it ends a move, which the rules must now play."""
    player, outcome = players[plan.games[row], plan.seats[row]], plan.outcomes[row]
    player.illegal += (outcome == FORFEITS) | (outcome == FAILS_TO_WAIT)
    if outcome == SPELLS:
        player.decisions += 1
        player.steps[player.spelled] = plan.actions[row]
        player.spelled += 1
    ends_move = bool((outcome == PLAYS) | (outcome == FORFEITS))
    if ends_move:
        count_move(player)
    return ends_move


@helper
def count_move(player: Record) -> None:
    player.decisions += 1
    player.moves += 1
    player.spelled = 0


@helper
def finish_step(states: Array, players: Array, plan: Plan, terms: StepTerms) -> None:
    """Stop the games that have reached the turn limit, and pay the seats if the terms ask for that."""
    for row in range(len(plan.games)):
        truncate_if_late(states[plan.games[row]], players[plan.games[row]], terms.turn_limit)
    for game in range(len(terms.rewards)):
        pay(states[game], players[game], terms.reward_mode, terms.rewards[game])


@helper
def truncate_if_late(state: Record, players: Array, turn_limit: int) -> None:
    if state.turn >= turn_limit and not (state.over or state.truncated):
        state.truncated = True
        for seat in range(len(players)):
            players[seat].cut_short, players[seat].to_act = players[seat].to_act, False


@helper
def next_to_act(players: Array, owned: Array, first: int) -> int:
    """Going round the seats from `first`, return an owned one that has a decision to make, or -1."""
    for place in range(len(players)):
        seat = (first + place) % len(players)
        if owned[seat] and players[seat].to_act:
            return seat
    return -1


@kernel
def truncate(states: Array, players: Array, games: Array, turn_limit: int) -> None:
    for game in games:
        truncate_if_late(states[game], players[game], turn_limit)


@kernel
def begin_step(players: Array, plan: Plan, terms: StepTerms) -> bool:
    """For rules that are written in Python: the part of a step that comes before its moves are played."""
    if not judge_menu_actions(players, plan, terms):
        return False
    for row in range(len(plan.games)):
        count_action(players, plan, row)
    return True


@kernel
def end_step(states: Array, players: Array, plan: Plan, terms: StepTerms) -> None:
    """For rules that are written in Python: the part of a step that comes after its moves are played."""
    finish_step(states, players, plan, terms)
