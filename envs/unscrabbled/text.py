"""Unscrabbled in words."""

import functools
import re
from collections.abc import Callable
from typing import Any

from wordzoo.envs.arrays import Record, indices
from wordzoo.envs.core import wording
from wordzoo.envs.core.records import PLAYS, WAITS
from wordzoo.envs.core.text import Text
from wordzoo.envs.core.views import FORFEIT, by_seat, checked_seat
from wordzoo.envs.errors import InputError
from wordzoo.envs.unscrabbled import notation
from wordzoo.envs.unscrabbled.options import DuelOptions, UnscrabbledOptions
from wordzoo.envs.unscrabbled.state import Arrays
from wordzoo.envs.unscrabbled.stepping import UnscrabbledRules
from wordzoo.envs.unscrabbled.views import DuelView, UnscrabbledView

_CELL = r"\b[a-h][1-8]\b"
_GAP = r"[\s,:;()=>\u2192\u2013\u2014-]{1,8}"
_LINKS = rf"(?:(?:at|on|via|using|with|path|tiles){_GAP}){{0,2}}"


class UnscrabbledText(Text[UnscrabbledRules]):
    def read_move(self, arrays: Arrays, game: int, seat: int, text: str) -> Record:
        player, rules = arrays.players[game, seat], self.rules
        return notation.read_move(player["grid"], rules.lexicon, rules.settings["values"], player["vocabulary"], text)

    def move_writer(self, arrays: Arrays, game: int, seat: int) -> Callable[[Record], str]:
        return functools.partial(notation.write_move, arrays.players["grid"][game, seat].copy(), self.rules.lexicon)

    def view(self, arrays: Arrays, game: int, seat: int) -> dict[str, Any]:
        players, player = arrays.players[game], arrays.players[game, seat]
        view = {key: players[key].tolist() for key in ("turns", "words", "finished")}
        view["grid"] = notation.write_grid(player["grid"], self.rules.options.size, self.rules.alphabet)
        if self.rules.settings["shared_grid"]:
            return {**view, "mover": int(arrays.states["mover"][game])}
        if player["outcome"] == PLAYS:
            return {**view, "chosen": [self.move_writer(arrays, game, seat)(player["chosen"])]}
        return {**view, "chosen": [] if player["outcome"] == WAITS else [FORFEIT]}

    def restore(self, arrays: Arrays, view: UnscrabbledView) -> None:
        players, options = arrays.players[0], self.rules.options
        if len(view.grid) != options.size:
            raise InputError(f"The view: the grid has {len(view.grid)} rows, but the size is {options.size}.")
        players["grid"][view.seat] = notation.read_grid(view.grid, self.rules.alphabet)
        players["turns"] = by_seat("turns", view.turns, options.turns, options.players)
        players["words"] = by_seat("words", view.words, 0, options.players)
        players["finished"] = by_seat("finished", view.finished, False, options.players)
        arrays.states["over"] = view.over
        if isinstance(view, DuelView):
            mover = view.seat if view.mover is None else view.mover
            arrays.states["mover"] = checked_seat("mover", mover, options.players)
        self.rules.resample(arrays, indices(0), indices(view.seat))

    def read_position(self, text: str) -> dict[str, Any]:
        rows = text if "\n" in text.strip() or "/" in text else text.replace(",", " ").split()
        return {"grid": notation.checked_rows(rows, self.rules.alphabet)}

    def describe(self, view: dict[str, Any]) -> str:
        grid = view["grid"]
        return "\n".join(
            [
                f"Unscrabbled. {wording.stage(view)}.",
                "   " + " ".join("abcdefgh"[: len(grid)]),
                *(f"{number}  {' '.join(row)}" for number, row in enumerate(grid, 1)),
                *wording.score_lines(view, functools.partial(progress, view, self.rules.options)),
                wording.prompt(view, "Your move: a word, then its touching tiles in order, as in CAT a1 b2 b3."),
            ]
        )

    def explain_rules(self) -> list[str]:
        return _rules_in_words(self.rules.options)

    def find_moves(self, reply: str) -> list[str]:
        pattern = rf"\b([{self.rules.alphabet.lower_case}]{{2,}}){_GAP}{_LINKS}({_CELL}(?:{_GAP}{_CELL})+)"
        found = re.findall(pattern, reply, re.IGNORECASE)
        return [" ".join([word.upper(), *re.findall(_CELL, cells.lower())]) for word, cells in found]

    def short_forms(self, move: str) -> list[str]:
        """A word may be named without its path."""
        return move.split()[:1]


def progress(view: dict[str, Any], options: UnscrabbledOptions, seat: int) -> str:
    """Return a seat's turns left and words played, for its line of the scores."""
    words = view["words"][seat]
    played = f"{words} of {options.max_words} words" if options.max_words else wording.counted(words, "word")
    left = "finished" if view["finished"][seat] else f"{wording.counted(view['turns'][seat], 'turn')} left"
    return f"{left}, {played}"


def _rules_in_words(options: UnscrabbledOptions) -> list[str]:
    table = "Each player has their own copy of the grid." if options.players > 1 else "You play alone."
    gain = "costs none" if options.turn_bonus == "one" else "earns its length minus 4 turns"
    return [
        "You are playing Unscrabbled. "
        + ("The players take turns on one shared grid." if isinstance(options, DuelOptions) else table),
        "A move is a word of 2 letters or more, traced through different tiles. Each tile must touch the one before, "
        "across, down or diagonally. The tiles vanish, those above fall, and random letters fill the columns.",
        "A word scores the mean value of its letters times a base: 4 for 2 letters, 8 for 3, 32 for 4, and twice as "
        "much for each further letter. That is rounded, then doubled if its first and last letters are the same.",
        wording.letter_values(options.letter_values),
        f"You start with {options.turns} turns. A word of up to 4 letters costs a turn, and a longer one {gain}.",
        "You are finished when you have no turn left"
        + (f", after {options.max_words} words," if options.max_words else "")
        + " or when the grid holds no word. There is no pass. An illegal move costs a turn.",
    ]
