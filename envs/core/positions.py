"""A seat's view of a game: writing it, and taking a game up from it."""

from typing import Any

import numpy as np

from wordzoo.envs.arrays import Array, indices
from wordzoo.envs.core.game import AnyGame
from wordzoo.envs.core.records import FORFEITS, PLAYS
from wordzoo.envs.core.views import VIEW_FORMAT, View, by_seat, checked_seat
from wordzoo.envs.errors import IllegalMoveError, InputError, quoted
from wordzoo.envs.validation import checked

FORFEIT = "forfeit"


def view_of(game: AnyGame, index: int, seat: int) -> dict[str, Any]:
    state, player = game.states[index], game.players[index, seat]
    return {
        "format": VIEW_FORMAT,
        "game": game.name,
        "seat": seat,
        "turn": int(state["turn"]),
        "scores": game.players["score"][index].tolist(),
        "to_act": bool(player["to_act"]),
        "over": bool(state["over"]),
        "truncated": bool(state["truncated"]),
        "vocabulary": int(player["vocabulary"]),
        "spelled": player["steps"][: player["spelled"]].tolist(),
        **game.view(index, seat),
    }


def read_view(kind: type[AnyGame], data: Any) -> View:
    if isinstance(data, dict) and data.get("game") not in (None, kind.name):
        raise InputError(f"The view is of {quoted(data['game'])}, not of {kind.name}.")
    view: View = checked(kind.view_model, data, "The view")
    return view


def take_up(game: AnyGame, view: View) -> None:
    """Make a freshly dealt batch of one match the view, but for its unfinished spelling."""
    players = game.options.players
    seat = checked_seat("seat", view.seat, players)
    game.states["turn"] = view.turn
    game.players["score"][0] = by_seat("scores", view.scores, 0.0, players)
    if view.vocabulary is not None:
        game.players["vocabulary"][0, seat] = min(view.vocabulary, game.players["vocabulary"][0, seat])
    game.restore(view)
    if view.over or view.truncated:
        game.states["over"], game.states["truncated"] = view.over, not view.over
        game.players["to_act"] = False
    for text in view.chosen:
        if not game.simultaneous or not game.players["to_act"][0, seat]:
            raise InputError(f"The view: the seat cannot have chosen {quoted(text)} this turn.")
        moves: Array = np.zeros(1, game.move_record)
        if text != FORFEIT:
            try:
                moves[0] = game.read_move(0, seat, text)
            except IllegalMoveError as error:
                raise InputError(f"The view: chosen: {error}") from None
        game.play(indices(0), indices(seat), moves, np.array([FORFEITS if text == FORFEIT else PLAYS], np.int8))
