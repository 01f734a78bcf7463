"""From actions back to notation."""

from collections.abc import Sequence
from typing import Any

from wordzoo.envs.arrays import indices
from wordzoo.envs.batch import GameBatch
from wordzoo.envs.core.modes import WAIT
from wordzoo.envs.core.records import FORFEITS, PLAYS, WAITS
from wordzoo.envs.errors import IllegalMoveError


def actions_to_move(batch: GameBatch, game: int, seat: int, actions: Sequence[Any], mode: str) -> str:
    """The move that some actions make. If they leave it unfinished, the names of its steps so far, then "..."."""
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
            return trial.rules.write_move(game, seat, plan.moves[0]) if outcome == PLAYS else WAIT
        trial.commit(plan)
    names = trial.rules.step_names()
    return " ".join([*(names[step] for step in trial.view(game, seat)["spelled"]), "..."])
