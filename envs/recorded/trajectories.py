"""Game records as arrays, for imitation and offline learning."""

import os
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from wordzoo.envs import GameBatch, InputError
from wordzoo.envs.arrays import Array
from wordzoo.envs.core.rewards import REWARD_MODES
from wordzoo.envs.core.views import FORFEIT
from wordzoo.envs.errors import unknown
from wordzoo.envs.lexicon.lexicon import LexiconSource
from wordzoo.envs.recorded.records import GameRecord, read_records
from wordzoo.envs.recorded.replay import opening, positions
from wordzoo.envs.registry import find_game
from wordzoo.envs.translation import play_move

NO_ACTION = -1
_MODES, _OBSERVATIONS = ("menu", "spell"), ("basic", "full")


class Trajectory(NamedTuple):
    """One seat's game, as the Gymnasium env would have given it.

    Attributes:
        observations: An array for each key of the observation, shape `(steps, ...)`.
        action_masks: The legal actions, shape `(steps, action_count)`.
        actions: Shape `(steps,)`. An action is -1 for a forfeit, and for a move that is not on the menu.
        rewards: What the seat earned from each step until its next, shape `(steps,)`.
        last_observation: The observation at the end of the game, with no axis for steps.
        terminated: False if the game was truncated with rewards still to come, and otherwise True.
        env: The env id.
        policy: The name of the seat's policy.
        seat: The seat's number.
        seed: The seed of the deal.
    """

    observations: dict[str, Array]
    action_masks: Array
    actions: Array
    rewards: Array
    last_observation: dict[str, Array]
    terminated: bool
    env: str
    policy: str
    seat: int
    seed: int


def load_trajectories(
    path: str | os.PathLike[str],
    actions: str = "menu",
    *,
    game: str | None = None,
    policy: str | None = None,
    reward: str | None = None,
    lexicon: "LexiconSource | None" = None,
    observe: str = "basic",
    menu_size: int | None = None,
    prospects: int | None = None,
) -> Iterator[Trajectory]:
    """Read a file of game records, and yield a `Trajectory` for each seat that moved in each game.

    Each game is first checked against the rules, and a wrong one raises `InputError`.

    Args:
        path: A JSON Lines file of game records.
        actions: The trajectories' action mode, "menu" or "spell". The games may have been played in any mode.
        game: If given, only records of this game are used.
        policy: If given, only the seats of the policy with this name are used.
        reward: A reward mode to use in place of the record's own.
        lexicon: The games' lexicon, which is needed unless it is a shipped one.
        observe: "basic" or "full", as for an env.
        menu_size: A menu size to use in place of the record's own.
        prospects: How many prospects to observe. Every game that is used must be one of Unscrabbled.
    """
    if actions not in _MODES:
        raise unknown("action mode for trajectories", actions, _MODES)
    if reward is not None and reward not in REWARD_MODES:
        raise unknown("reward", reward, REWARD_MODES)
    if observe not in _OBSERVATIONS:
        raise unknown("observe", observe, _OBSERVATIONS)
    given = {"reward": reward, "observe": observe, "menu_size": menu_size, "prospects": prospects}
    options = {name: value for name, value in given.items() if value is not None}
    return _of_file(path, actions, game and find_game(game).env_id, policy, options, lexicon)


def _of_file(
    path: str | os.PathLike[str], mode: str, env: str | None, policy: str | None, options: dict[str, Any], lexicon: Any
) -> Iterator[Trajectory]:
    names: set[str] = set()
    for number, record in enumerate(read_records(path), 1):
        names.update(record.players)
        seats = [seat for seat, name in enumerate(record.players) if policy in (None, name)]
        if seats and env in (None, record.env):
            subject = f"{path}, game {number:,}"
            *_, _ = positions(record, lexicon, subject)
            batch = opening(record.model_copy(update={"options": record.options | options}), lexicon, subject)
            yield from trajectories_of(record, batch, mode, seats)
    if names and policy is not None and policy not in names:
        raise unknown(f"policy in {path}:", policy, sorted(names)[:20])


def trajectories_of(record: GameRecord, batch: GameBatch, mode: str, seats: list[int]) -> Iterator[Trajectory]:
    """Yield these seats' trajectories in a record that is known to be right. `batch` holds its opening."""
    steps: dict[int, list[tuple[dict[str, Array], Array, int, float]]] = {seat: [] for seat in seats}
    earned = np.zeros(batch.players)
    for seat, move in record.moves:
        actions = _actions_for(batch, mode, seat, move) if seat in steps else []
        for action in actions:
            observed = batch.observe(0, seat, mode)
            steps[seat].append((observed.row(0), observed.action_mask[0], action, earned[seat]))
            if action != NO_ACTION:
                batch.step(0, seat, [action], mode)
        if not actions or actions == [NO_ACTION]:
            play_move(batch, 0, seat, move)
        earned += batch.collect_rewards()[0]
    for seat in filter(steps.get, seats):
        observations, masks, taken, before = zip(*steps[seat], strict=True)
        yield Trajectory(
            observations={key: np.stack([each[key] for each in observations]) for key in observations[0]},
            action_masks=np.stack(masks),
            actions=np.array(taken),
            rewards=np.diff([0.0, *before[1:], earned[seat]]),
            last_observation=batch.continued([0], [seat]).observe(0, seat, mode).row(0),
            terminated=bool(batch.paid_in_full[0]),
            env=record.env,
            policy=record.players[seat],
            seat=seat,
            seed=record.seed,
        )


def _actions_for(batch: GameBatch, mode: str, seat: int, move: str) -> list[int]:
    if move.strip().lower() == FORFEIT:
        return [NO_ACTION]
    try:
        return batch.observed_mode(mode).actions_for(0, seat, move)
    except InputError:  # the record was checked, so the move is legal but not on the menu
        return [NO_ACTION]
