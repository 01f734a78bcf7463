"""The classic game in words."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from wordzoo.envs.arrays import Record, indices
from wordzoo.envs.core import wording
from wordzoo.envs.core.text import Text
from wordzoo.envs.crossword.board import notation as placements
from wordzoo.envs.crossword.board.drawing import board_lines, placement_rules
from wordzoo.envs.crossword.board.records import MOVE
from wordzoo.envs.crossword.classic import notation, views
from wordzoo.envs.crossword.classic.state import Arrays
from wordzoo.envs.crossword.classic.stepping import ClassicRules
from wordzoo.envs.errors import IllegalMoveError
from wordzoo.envs.lexicon.graph import NO_WORD

TITLE = "Classic"


class ClassicText(Text[ClassicRules]):
    pass_move = placements.PASS

    def read_move(self, arrays: Arrays, game: int, seat: int, text: str) -> Record:
        return self._read(arrays, game, seat, text, looks_up=True)

    def read_any_word(self, arrays: Arrays, game: int, seat: int, text: str) -> Record:
        return self._read(arrays, game, seat, text, looks_up=False)

    def _read(self, arrays: Arrays, game: int, seat: int, text: str, looks_up: bool) -> Record:
        if text.strip().lower() == placements.PASS:
            return np.zeros(1, MOVE)[0]
        rules, state, player = self.rules, arrays.states[game], arrays.players[game, seat]
        if (move := notation.read_exchange(text, rules.alphabet)) is not None:
            if state["bag_size"] < (needed := max(rules.options.exchange_limit, int(move["count"]))):
                tiles = wording.counted(needed, "tile")
                raise IllegalMoveError(f"This exchange needs {tiles} in the bag, which has {state['bag_size']}.")
            placements.check_rack(player["rack"], rules.alphabet, move)
            return move
        placement = placements.read_placement(rules.settings["board"], state["board"], rules.alphabet, text)
        placements.check_rack(player["rack"], rules.alphabet, placement.move)
        if looks_up:
            rules.lexicon.playable_id(placement.word, player["vocabulary"])
            placements.check_cross_words(rules.lexicon, placement)
        placement.move["word"] = NO_WORD
        return placement.move

    def cross_words(self, arrays: Arrays, game: int, text: str) -> list[str]:
        board = arrays.states["board"][game]
        return placements.cross_words_of(self.rules.settings["board"], board, self.rules.alphabet, text)

    def move_writer(self, arrays: Arrays, game: int, seat: int) -> Callable[[Record], str]:
        return functools.partial(notation.write_move, arrays.states["board"][game].copy(), self.rules.alphabet)

    def write_move_for(self, viewer: int, arrays: Arrays, game: int, seat: int, move: Record) -> str:
        if viewer != seat and notation.is_exchange(move):
            return f"{notation.EXCHANGE} {move['count']}"
        return super().write_move_for(viewer, arrays, game, seat, move)

    def view(self, arrays: Arrays, game: int, seat: int) -> dict[str, Any]:
        return views.view_keys(self.rules.alphabet, arrays, game, seat)

    def restore(self, arrays: Arrays, view: views.ClassicView) -> None:
        views.restore(self.rules.settings, self.rules.alphabet, arrays, view)
        self.rules.resample(arrays, indices(0), indices(view.seat))

    def read_position(self, text: str) -> dict[str, Any]:
        return views.read_position(text)

    def describe(self, view: dict[str, Any]) -> str:
        rules = self.rules
        exchange = " exchange TILES;" * (view["bag_size"] >= rules.options.exchange_limit)
        how = (
            f"Your move: 8H WORD across or H8 WORD down, the whole word, with a blank in lower case;{exchange} or pass."
        )
        idle = f"Turns in a row with no word: {view['idle_turns']}. The game ends at {rules.options.idle_limit}."
        return "\n".join(
            [
                f"{TITLE}. {wording.stage(view)}.",
                *board_lines(view["board"], rules.options.premiums),
                f"Rack: {view['rack'] or 'empty'} (? is a blank). Bag: {wording.counted(view['bag_size'], 'tile')}.",
                f"Unseen tiles: {views.unseen_tiles(view, rules.alphabet, rules.settings['tiles']) or 'none'}.",
                *[idle] * bool(view["idle_turns"]),
                *wording.score_lines(view, functools.partial(holding, view)),
                wording.prompt(view, how),
            ]
        )

    def explain_rules(self) -> list[str]:
        options = self.rules.options
        reward = {
            "double": "gains twice the value of the others' tiles",
            "transfer": "gains the value of the others' tiles, and each of them loses the value of their own",
        }[options.going_out]
        return [
            "You are playing the classic crossword game. Players take turns on one board, each with a private rack of "
            "7 tiles, which is refilled from the bag after a word.",
            *placement_rules(options.bonus, options.letter_values),
            f"In place of a word you may `pass`, or `exchange TILES` (? for a blank) while the bag holds "
            f"{wording.counted(options.exchange_limit, 'tile')} or more, and as many as you give up. "
            "The others learn only how many you exchanged.",
            f"The game ends when the bag is empty and a player lays their last tile. That player {reward}.",
            f"It also ends after {wording.counted(options.idle_limit, 'turn')} in a row with no word, and each player "
            "then loses the value of their own rack. An illegal move counts as a pass.",
        ]

    def find_moves(self, reply: str) -> list[str]:
        return notation.find_moves(reply, self.rules.alphabet)

    def words_in(self, move: str) -> list[str]:
        return placements.words_in(move, self.rules.alphabet)


def holding(view: dict[str, Any], seat: int) -> str:
    return wording.counted(view["rack_sizes"][seat], "tile")
