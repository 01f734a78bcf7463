"""Between actions and notation."""

from typing import Any

import numpy as np

from wordzoo.envs.arrays import indices
from wordzoo.envs.batch import GameBatch
from wordzoo.envs.core.modes import LONGEST_TEXT_ACTION, WAIT
from wordzoo.envs.core.records import FORFEITS, PLAYS, WAITS, Plan
from wordzoo.envs.core.views import FORFEIT
from wordzoo.envs.errors import IllegalMoveError


def actions_to_move(batch: GameBatch, game: int, seat: int, action: Any, mode: str) -> str:
    """Return the move that an action or a list of them makes. An unfinished one is its steps so far, then "..."."""
    actions = list(action) if isinstance(action, list | tuple) or np.ndim(action) else [action]
    trial = batch.clone([game]) if mode == "spell" else batch
    game = 0 if mode == "spell" else game
    for taken, action in enumerate(actions, 1):
        plan = trial.mode(mode).plan(indices(game), indices(seat), [action])
        outcome = plan.outcomes[0]
        if outcome == FORFEITS:
            raise IllegalMoveError(f"Illegal action by player_{seat}: {trial.mode(mode).refusal(game, seat, action)}.")
        if outcome > FORFEITS:
            raise IllegalMoveError(f"player_{seat} has no decision to make, so its one action is wait.")
        if outcome in (PLAYS, WAITS):
            if taken < len(actions):
                raise IllegalMoveError(f"The move is complete after {taken} of the {len(actions)} actions.")
            return trial.write_move(game, seat, plan.moves[0]) if outcome == PLAYS else WAIT
        trial.commit(plan)
    names = trial.parts.observer.step_names
    return " ".join([*(names[step] for step in trial.view(game, seat)["spelled"]), "..."])


def play_move(batch: GameBatch, game: int, seat: int, text: str) -> str:
    """Play a move in notation, or "forfeit", and return it as it is properly written. An illegal one raises."""
    if not 0 <= seat < batch.players or not batch.arrays.players["to_act"][game, seat]:
        over = not batch.arrays.players["to_act"][game].any()
        raise IllegalMoveError("The game is over." if over else f"player_{seat} has no move to make now.")
    if len(text) > LONGEST_TEXT_ACTION:
        raise IllegalMoveError("It is longer than any move.")
    plan = batch.parts.plan_of_one(game, seat, FORFEITS)
    if text.strip().lower() != FORFEIT:
        plan.moves[0], plan.outcomes[0] = batch.read_move(game, seat, text), PLAYS
    ((_, _, written),) = planned_moves(batch, plan)
    batch.commit(plan)
    return written


def planned_moves(batch: GameBatch, plan: Plan) -> list[tuple[int, int, str]]:
    """Return the game, seat and notation of each move that a plan would finish. Ask before it is committed."""
    rows = zip(plan.games.tolist(), plan.seats.tolist(), plan.outcomes.tolist(), plan.moves, strict=True)
    return [
        (game, seat, batch.write_move(game, seat, move) if outcome == PLAYS else FORFEIT)
        for game, seat, outcome, move in rows
        if outcome in (PLAYS, FORFEITS)
    ]
