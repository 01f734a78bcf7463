"""The shared-rack games in words."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from wordzoo.envs.arrays import Record
from wordzoo.envs.core import wording
from wordzoo.envs.core.text import Text
from wordzoo.envs.core.views import FORFEIT
from wordzoo.envs.crossword.board import notation, positions
from wordzoo.envs.crossword.board.drawing import board_lines, placement_rules
from wordzoo.envs.crossword.board.records import MOVE
from wordzoo.envs.crossword.shared_rack import views
from wordzoo.envs.crossword.shared_rack.options import DreamOptions, SharedRackOptions
from wordzoo.envs.crossword.shared_rack.stepping import Arrays, SharedRackRules
from wordzoo.envs.errors import IllegalMoveError


class SharedRackText(Text[SharedRackRules]):
    pass_move = notation.PASS

    def read_move(self, arrays: Arrays, game: int, seat: int, text: str) -> Record:
        if text.strip().lower() == notation.PASS:
            return np.zeros(1, MOVE)[0]
        rules, state, player = self.rules, arrays.states[game], arrays.players[game, seat]
        move, word, _ = placement = notation.read_placement(rules.board_settings, state["board"], rules.alphabet, text)
        notation.check_rack(state["rack"], rules.alphabet, move)
        move["word"] = rules.lexicon.playable_id(word, player["vocabulary"])
        notation.check_cross_words(rules.lexicon, placement)
        letters, points = rules.settings["min_letters"], rules.settings["min_points"]
        if len(word) < letters and move["score"] < points:
            raise IllegalMoveError(f"{word} for {move['score']} has neither {letters} letters nor {points} points.")
        if move["word"] in arrays.lists["word"][game, seat, : player["listed"]]:
            raise IllegalMoveError(f"{word} is already on the list.")
        return move

    def cross_words(self, arrays: Arrays, game: int, text: str) -> list[str]:
        board = arrays.states["board"][game]
        return notation.cross_words_of(self.rules.board_settings, board, self.rules.alphabet, text)

    def move_writer(self, arrays: Arrays, game: int, seat: int) -> Callable[[Record], str]:
        return functools.partial(notation.write_move, arrays.states["board"][game].copy(), self.rules.alphabet)

    def view(self, arrays: Arrays, game: int, seat: int) -> dict[str, Any]:
        state, player = arrays.states[game], arrays.players[game, seat]
        chosen = list(map(self.move_writer(arrays, game, seat), arrays.lists[game, seat, : player["listed"]]))
        if not (player["to_act"] or state["over"] or state["truncated"] or len(chosen) == self.rules.longest_list):
            chosen.append(FORFEIT if player["forfeited"] else notation.PASS)
        return {**views.view_keys(state, self.rules.alphabet), "chosen": chosen}

    def restore(self, arrays: Arrays, view: views.SharedRackView) -> None:
        views.restore_tiles(view, self.rules.alphabet, self.rules.settings["tiles"], arrays.states[0])
        arrays.players["score_residue"][0] = views.score_residues(arrays.players["score"][0])

    def read_position(self, text: str) -> dict[str, Any]:
        return positions.read_position(text)

    def describe(self, view: dict[str, Any]) -> str:
        options = self.rules.options
        how = "Your move: 8H WORD across or H8 WORD down, the whole word, with a blank in lower case; or pass."
        if isinstance(options, DreamOptions):
            how += f" Each word on your list needs {options.min_letters} letters or {options.min_points} points."
        return "\n".join(
            [
                f"{options.title}. {wording.stage(view)}.",
                *board_lines(view["board"], options.premiums),
                f"Rack: {view['rack']} (? is a blank). Bag: {wording.counted(len(view['bag']), 'tile')}.",
                *([f"You have chosen: {', '.join(view['chosen'])}"] if view["chosen"] else []),
                *wording.score_lines(view, lambda _: ""),
                wording.prompt(view, how),
            ]
        )

    def explain_rules(self) -> list[str]:
        return _rules_in_words(self.rules.options)

    def find_moves(self, reply: str) -> list[str]:
        return notation.find_moves(reply, self.rules.alphabet)

    def words_in(self, move: str) -> list[str]:
        return notation.words_in(move, self.rules.alphabet)


def _rules_in_words(options: SharedRackOptions) -> list[str]:
    if isinstance(options, DreamOptions):
        limit = f"up to {options.words_per_turn}" if options.words_per_turn else "any number of"
        payment = [
            f"You are playing DreamOriginal. Each turn, you list {limit} moves in private, one in each reply and no "
            "word twice. A pass closes your list.",
            f"Each needs a word of {options.min_letters} letters or more, or {options.min_points} points or more.",
            "All lists are then revealed. Every listed move is paid, but players who list the same word for the same "
            "score divide that score. The top move is placed on the board.",
        ]
    else:
        payment = [
            "You are playing 1% Scrabble. Each turn, every player names one move in private, or passes.",
            "Those whose move scores the most divide that score, and the others get nothing. A top move is placed.",
        ]
    rack = "refilled" if options.rack == "refill" else "drawn afresh"
    return [
        *payment,
        *placement_rules(options.bonus, options.letter_values, "All players share one board and one rack. "),
        f"After a word is placed, the rack is {rack}. The game ends when the bag has fewer than 7 tiles, or after "
        f"{options.max_idle_turns} turns in a row with no word. An illegal move counts as a pass.",
    ]
