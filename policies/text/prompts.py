"""What a text agent is asked. A change to any of its wording, or to the rules' wording, is a new `PROMPT_VERSION`."""

import numpy as np

from wordzoo.envs.seats import Seats
from wordzoo.policies.text.rules import rules_of

PROMPT_VERSION = 1
_ANSWER = "Think if you wish. Then end your reply with one line of this form:\nMOVE: <your move>"


def write_prompt(seats: Seats, row: int, list_moves: bool | int) -> str:
    """Each prompt stands alone: it holds the rules, and all that the seat can see."""
    parts = [f"RULES\n{rules_of(seats.game, seats.options)}", f"POSITION\n{seats.observed.row(row)}"]
    if list_moves:
        parts.append(_listed(seats, row, list_moves))
    return "\n\n".join([*parts, _ANSWER])


def _listed(seats: Seats, row: int, most: bool | int) -> str:
    """In alphabetical order, which gives no score away."""
    moves = sorted(seats.legal_moves(row))
    if most is True or len(moves) <= most:
        return "\n".join(["LEGAL MOVES", *moves])
    sample = [moves[place] for place in np.linspace(0, len(moves) - 1, most).astype(int)]
    return "\n".join([f"LEGAL MOVES ({most} of the {len(moves)}; you may play the others too)", *sample])
