"""A seat's view of a game: writing it, and taking a game up from it."""

from typing import Any

from wordzoo.envs.core.game import Game
from wordzoo.envs.core.parts import Parts
from wordzoo.envs.core.records import FORFEITS, PLAYS
from wordzoo.envs.core.rules import StateArrays
from wordzoo.envs.core.views import FORFEIT, VIEW_FORMAT, View, by_seat, checked_seat
from wordzoo.envs.errors import IllegalMoveError, InputError, quoted
from wordzoo.envs.lexicon.alphabet import Alphabet
from wordzoo.envs.validation import checked


def view_of(parts: Parts, arrays: StateArrays, game: int, seat: int) -> dict[str, Any]:
    state, player = arrays.states[game], arrays.players[game, seat]
    return {
        "format": VIEW_FORMAT,
        "game": parts.game.label,
        "seat": seat,
        "turn": int(state["turn"]),
        "scores": arrays.players["score"][game].tolist(),
        "to_act": bool(player["to_act"]),
        "over": bool(state["over"]),
        "truncated": bool(state["truncated"]),
        "vocabulary": int(player["vocabulary"]),
        "spelled": player["steps"][: player["spelled"]].tolist(),
        **parts.text.view(arrays, game, seat),
    }


def read_view(game: Game, alphabet: Alphabet, data: Any) -> View:
    """Check a view against its game's model. The model's validators find the alphabet as their context."""
    if isinstance(data, dict) and data.get("game") not in (None, game.label):
        raise InputError(f"The view is of {quoted(data['game'])}, not of {game.label}.")
    return checked(game.view_model, data, "The view", context=alphabet)


def take_up(parts: Parts, arrays: StateArrays, view: View) -> None:
    """Make a freshly dealt batch of one match the view, but for its unfinished spelling."""
    states, players = arrays.states, arrays.players
    seat = checked_seat("seat", view.seat, players.shape[1])
    states["turn"] = view.turn
    players["score"][0] = by_seat("scores", view.scores, 0.0, players.shape[1])
    if view.vocabulary is not None:
        players["vocabulary"][0, seat] = min(view.vocabulary, players["vocabulary"][0, seat])
    parts.text.restore(arrays, view)
    if view.over or view.truncated:
        states["over"], states["truncated"] = view.over, not view.over
        players["cut_short"] = players["to_act"] & (not view.over)
        players["to_act"] = False
    for text in view.chosen:
        _choose_again(parts, arrays, seat, text)


def _choose_again(parts: Parts, arrays: StateArrays, seat: int, text: str) -> None:
    if not parts.game.simultaneous or not arrays.players["to_act"][0, seat]:
        raise InputError(f"The view: the seat cannot have chosen {quoted(text)} this turn.")
    plan = parts.plan_of_one(0, seat, FORFEITS if text == FORFEIT else PLAYS)
    if text != FORFEIT:
        try:
            plan.moves[0] = parts.text.read_move(arrays, 0, seat, text)
        except IllegalMoveError as error:
            raise InputError(f"The view: chosen: {error}") from None
    parts.commit(arrays, plan)
    for counter in ("decisions", "moves", "illegal"):  # a game that is taken up counts from where it starts
        arrays.players[counter][0, seat] = 0
