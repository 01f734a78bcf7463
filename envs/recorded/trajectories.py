"""Game records as arrays, for imitation and offline learning."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wordzoo.envs import GameBatch, InputError, Lexicon
from wordzoo.envs.arrays import Array
from wordzoo.envs.core.options import alphabet_in
from wordzoo.envs.core.rewards import REWARD_MODES
from wordzoo.envs.core.transcripts import Transcript, Turn
from wordzoo.envs.core.views import FORFEIT
from wordzoo.envs.errors import unknown
from wordzoo.envs.lexicon.lexicon import LexiconSource
from wordzoo.envs.recorded.records import GameRecord, read_records
from wordzoo.envs.recorded.replay import opening, positions
from wordzoo.envs.recorded.transcripts import gcg_files, read_gcg
from wordzoo.envs.registry import find_game
from wordzoo.envs.translation import play_move

NO_ACTION = NO_SEED = -1
_MODES, _OBSERVATIONS = ("menu", "spell"), ("basic", "full")


class Trajectory(NamedTuple):
    """One seat's game, as the Gymnasium env would have given it.

    Attributes:
        observations: An array for each key of the observation, shape `(steps, ...)`.
        action_masks: The legal actions, shape `(steps, action_count)`.
        actions: Shape `(steps,)`. An action is -1 for a forfeit, for a move that is not on the menu, and for a move
            of a GCG game that was withdrawn or that our rules and lexicon do not allow.
        rewards: What the seat earned from each step until its next, shape `(steps,)`.
        last_observation: The observation at the end of the game, with no axis for steps.
        terminated: False if the game was truncated with rewards still to come, and otherwise True.
        env: The env id.
        policy: The name of the seat's policy.
        seat: The seat's number.
        seed: The seed of the deal, or -1 for a GCG game.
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


class _Step(NamedTuple):
    observation: dict[str, Array]
    mask: Array
    action: int
    earned: float
    """The seat's rewards so far."""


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

    Each game is first checked against the rules, and a wrong one raises `InputError`. Of a GCG game, only the turns
    whose rack is known in full become steps.

    Args:
        path: A JSON Lines file of game records, a .gcg file, or a folder of .gcg files.
        actions: The trajectories' action mode, "menu" or "spell". The games may have been played in any mode.
        game: If given, only records of this game are used.
        policy: If given, only the seats of the policy with this name are used.
        reward: A reward mode to use in place of the record's own.
        lexicon: The games' lexicon, which is needed unless it is a shipped one. For GCG games it is the list from
            which the menus and masks are made.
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
    read = _of_gcg_files if gcg_files(Path(path)) else _of_file
    if read is _of_file and Path(path).is_dir():
        raise InputError(f"The folder {path} holds no .gcg files. For game records, name their file.")
    return read(path, actions, game and find_game(game).env_id, policy, options, lexicon)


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
    _check_policy(policy, names, path)


def _of_gcg_files(
    path: str | os.PathLike[str], mode: str, env: str | None, policy: str | None, options: dict[str, Any], lexicon: Any
) -> Iterator[Trajectory]:
    names = set[str]()
    for file in gcg_files(Path(path)):
        game = read_gcg(file, lexicon)
        lexicon = Lexicon.load(lexicon or "standard", alphabet=alphabet_in(game.options))
        names.update(game.players)
        seats = [seat for seat, name in enumerate(game.players) if policy in (None, name)]
        if env in (None, game.env):
            yield from trajectories_of_transcript(game, options | {"lexicon": lexicon}, mode, seats)
    _check_policy(policy, names, path)


def _check_policy(policy: str | None, names: set[str], path: str | os.PathLike[str]) -> None:
    if names and policy is not None and policy not in names:
        raise unknown(f"policy in {path}:", policy, sorted(names)[:20])


def trajectories_of(record: GameRecord, batch: GameBatch, mode: str, seats: list[int]) -> Iterator[Trajectory]:
    """Yield these seats' trajectories in a record that is known to be right. `batch` holds its opening."""
    steps: dict[int, list[_Step]] = {seat: [] for seat in seats}
    earned = np.zeros(batch.players)
    for seat, move in record.moves:
        if seat in steps:
            steps[seat] += _take_steps(batch, mode, seat, move, earned[seat])
        if seat not in steps or steps[seat][-1].action == NO_ACTION:
            play_move(batch, 0, seat, move)
        earned += batch.collect_rewards()[0]
    for seat in filter(steps.get, seats):
        observations, masks, taken, before = zip(*steps[seat], strict=True)
        yield Trajectory(
            observations=_stacked(observations),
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


def trajectories_of_transcript(
    game: Transcript, options: dict[str, Any], mode: str, seats: list[int]
) -> Iterator[Trajectory]:
    """Yield a trajectory for each of these seats that has a turn whose rack is known."""
    batch = GameBatch(game.env, **game.options | options)
    for seat in seats:
        turns = [turn for turn in game.turns if turn.seat == seat]
        steps = [step for turn in turns if turn.rack_known for step in _steps_of_turn(batch, mode, turn)]
        if not steps:
            continue
        observations, masks, taken, before = zip(*steps, strict=True)
        assert batch.game.transcripts is not None
        last = batch.game.transcripts.complete_view(batch.parts.rules, game.last_views[seat])
        batch.restore([0], last | {"truncated": not last["over"]}, [0])
        # As in an env, the first reward includes what came before the seat's first turn. A skipped turn's is left out.
        start = 0.0 if turns[0].rack_known else before[0]
        yield Trajectory(
            observations=_stacked(observations),
            action_masks=np.stack(masks),
            actions=np.array(taken),
            rewards=np.diff([start, *before[1:], batch.total_rewards(batch.options.reward)[0, seat]]),
            last_observation=batch.continued([0], [seat]).observe(0, seat, mode).row(0),
            terminated=bool(batch.paid_in_full[0]),
            env=game.env,
            policy=game.players[seat],
            seat=seat,
            seed=NO_SEED,
        )


def _steps_of_turn(batch: GameBatch, mode: str, turn: Turn) -> Iterator[_Step]:
    batch.restore([0], turn.view, [0])
    earned = batch.total_rewards(batch.options.reward)[0, turn.seat]
    return _take_steps(batch, mode, turn.seat, FORFEIT if turn.withdrawn else turn.move, earned)


def _take_steps(batch: GameBatch, mode: str, seat: int, move: str, earned: float) -> Iterator[_Step]:
    """Play a move action by action. One that has no actions is a single step, and is left unplayed."""
    for action in _actions_for(batch, mode, seat, move):
        observed = batch.observe(0, seat, mode)
        yield _Step(observed.row(0), observed.action_mask[0], action, earned)
        if action != NO_ACTION:
            batch.step(0, seat, [action], mode)


def _stacked(observations: Sequence[dict[str, Array]]) -> dict[str, Array]:
    return {key: np.stack([each[key] for each in observations]) for key in observations[0]}


def _actions_for(batch: GameBatch, mode: str, seat: int, move: str) -> list[int]:
    if move.strip().lower() == FORFEIT:
        return [NO_ACTION]
    try:
        return batch.observed_mode(mode).actions_for(0, seat, move)
    except InputError:  # the move is not on the menu, or it is a transcript's and not legal here
        return [NO_ACTION]
