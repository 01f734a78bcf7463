"""A seat's view of the classic game: writing it, checking that it could be real, and taking it up."""

import re
import warnings
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.core.views import Count, View, by_seat, checked_seat, impossible
from wordzoo.envs.core.wording import counted
from wordzoo.envs.crossword.board import positions
from wordzoo.envs.crossword.board.positions import Board
from wordzoo.envs.crossword.board.reading import read_board, read_rack, read_tiles, tiles_left, write_board, write_tiles
from wordzoo.envs.crossword.board.records import RACK_SIZE
from wordzoo.envs.crossword.classic.state import Arrays
from wordzoo.envs.errors import InputError, quoted
from wordzoo.envs.lexicon.alphabet import Alphabet
from wordzoo.envs.validation import Whole

_CGP_SCORES = re.compile(r"[-+]?[0-9]{1,9}(?:/[-+]?[0-9]{1,9})+")
_CGP_RULES = re.compile(r"\b(?:bb|bdn|etl|ld|mcnz|var) [^;\s]+")


class ClassicView(View):
    board: Board
    rack: str
    mover: Count | None = None
    idle_turns: Count = 0
    rack_sizes: list[Annotated[Whole, Field(ge=0, le=RACK_SIZE)]] | None = None
    bag_size: Count | None = None
    seat_lists = ("scores", "rack_sizes")

    def options_over(self, defaults: dict[str, Any]) -> dict[str, Any]:
        return super().options_over({"players": 2} | defaults)


def view_keys(alphabet: Alphabet, arrays: Arrays, game: int, seat: int) -> dict[str, Any]:
    state, players = arrays.states[game], arrays.players[game]
    return {
        "board": write_board(state["board"], alphabet),
        "rack": write_tiles(players["rack"][seat], alphabet),
        "rack_sizes": players["rack_size"].tolist(),
        **{key: int(state[key]) for key in ("mover", "idle_turns", "bag_size")},
    }


def unseen_tiles(view: dict[str, Any], alphabet: Alphabet, tile_set: Array) -> str:
    """Return the tiles of the bag and the other racks together."""
    rack = read_tiles(view["rack"], alphabet, "The rack")
    return write_tiles(tiles_left(read_board(view["board"], alphabet), rack, tile_set, alphabet), alphabet)


def restore(settings: Record, alphabet: Alphabet, arrays: Arrays, view: ClassicView) -> None:
    """Set all that the view shows in game 0, with the unseen tiles in the bag. The other racks are yet to be drawn."""
    state, players, board = arrays.states[0], arrays.players[0], read_board(view.board, alphabet)
    rack = read_tiles("", alphabet, "") if view.over and not view.rack else read_rack(view.rack, alphabet)
    unseen = tiles_left(board, rack, settings["tiles"], alphabet)
    players["rack_size"] = _rack_sizes(view, len(players), int(rack.sum()), int(unseen.sum()))
    if view.idle_turns >= settings["max_idle_turns"] and not view.over:
        raise impossible(f"{counted(int(settings['max_idle_turns']), 'idle turn')} would have ended the game")
    players["rack"], players["rack"][view.seat] = 0, rack
    state["board"], state["bag"], state["bag_size"], state["idle_turns"] = board, unseen, unseen.sum(), view.idle_turns
    state["mover"] = checked_seat("mover", view.seat if view.mover is None else view.mover, len(players))
    players["to_act"] = np.arange(len(players)) == state["mover"]


def _rack_sizes(view: ClassicView, seats: int, own: int, unseen: int) -> list[int]:
    sizes = list(by_seat("rack_sizes", view.rack_sizes, own, seats))
    if sizes[view.seat] != own:
        raise impossible(f"the rack has {counted(own, 'tile')}, but rack_sizes gives it {sizes[view.seat]}")
    if view.rack_sizes is None:
        left = max(unseen - (view.bag_size or 0), 0)
        for later_seats, seat in zip(range(seats - 2, -1, -1), range(view.seat + 1, view.seat + seats), strict=True):
            sizes[seat % seats] = max(min(RACK_SIZE, left - later_seats), 0)  # no rack may be left empty
            left -= sizes[seat % seats]
    in_bag = unseen + own - sum(sizes)
    if in_bag < 0 or view.bag_size not in (None, in_bag):
        placed = sum(sizes) - own + (view.bag_size or 0)
        raise impossible(f"the bag and the other racks hold {counted(placed, 'tile')}, but {unseen} are unseen")
    if not (view.over or all(sizes)):
        raise impossible("a rack is empty, so the game would be over")
    if in_bag and any(size < RACK_SIZE for seat, size in enumerate(sizes) if seat != view.seat):
        raise impossible(f"another rack has fewer than {RACK_SIZE} tiles, which happens only once the bag is empty")
    return sizes


def read_position(text: str) -> dict[str, Any]:
    """Return a view from 15 rows and a rack, or from a CGP string with its scores and its count of idle turns.

    The seat is the one to move, which CGP lists first. It is not shown the other racks, even if the string has them.
    """
    view, fields = positions.read_position(text), positions.cgp_fields(text)[1:]
    racks, numbers = fields[:1], []
    for field in fields[1:3]:
        if field[0].isalpha():  # the operations have begun, such as `lex`
            break
        numbers.append(field.rstrip(";"))
    if numbers and not _CGP_SCORES.fullmatch(numbers[0]):
        raise InputError(f"The CGP scores {quoted(numbers[0])} must be a number for each seat, as in 120/98.")
    if numbers[1:] and not re.fullmatch("[0-9]{1,9}", numbers[1]):
        raise InputError(f"The CGP count of turns with no score, {quoted(numbers[1])}, must be a whole number.")
    if numbers:
        view["scores"] = [int(score) for score in numbers[0].split("/")]
    elif racks and racks[0].count("/") > 1:
        view["scores"] = [0] * (racks[0].count("/") + 1)
    if rules := _CGP_RULES.findall(" ".join(fields)):
        message = f"The CGP string's own rules ({quoted('; '.join(rules))}) are not applied. Set them as options."
        warnings.warn(message, stacklevel=1)
    return view | ({"idle_turns": int(numbers[1])} if numbers[1:] else {})
