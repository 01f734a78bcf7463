"""Unscrabbled in words."""

import functools
import itertools
import re
from collections.abc import Callable
from typing import Any

from wordzoo.envs.arrays import Record, indices
from wordzoo.envs.core import wording
from wordzoo.envs.core.records import PLAYS, WAITS
from wordzoo.envs.core.text import Text
from wordzoo.envs.core.views import FORFEIT, by_seat, checked_seat, split_rows
from wordzoo.envs.errors import InputError
from wordzoo.envs.lexicon.alphabet import composed
from wordzoo.envs.unscrabbled import notation
from wordzoo.envs.unscrabbled.marks import KINDS, SIGNS
from wordzoo.envs.unscrabbled.options import SHORTEST_WORD, DuelOptions, UnscrabbledOptions
from wordzoo.envs.unscrabbled.prospects.explaining import PROSPECT_KEYS, draw_prospect
from wordzoo.envs.unscrabbled.state import SIDE, Arrays
from wordzoo.envs.unscrabbled.stepping import UnscrabbledRules
from wordzoo.envs.unscrabbled.views import DuelView, UnscrabbledView

_CELL = r"\b[a-h][1-8]\b"
_GAP = r"[\s,:;()=>\u2192\u2013\u2014-]{1,8}"
_LINKS = rf"(?:(?:at|on|via|using|with|path|tiles){_GAP}){{0,2}}"


class UnscrabbledText(Text[UnscrabbledRules]):
    def read_move(self, arrays: Arrays, game: int, seat: int, text: str) -> Record:
        return notation.read_move(self.rules.settings, self.rules.lexicon, arrays.players[game, seat], text)

    def move_writer(self, arrays: Arrays, game: int, seat: int) -> Callable[[Record], str]:
        return functools.partial(notation.write_move, arrays.players["grid"][game, seat].copy(), self.rules.lexicon)

    def view(self, arrays: Arrays, game: int, seat: int) -> dict[str, Any]:
        players, player = arrays.players[game], arrays.players[game, seat]
        view = {key: players[key].tolist() for key in ("turns", "words", "finished")}
        view["grid"] = notation.write_grid(player["grid"], self.rules.options.size, self.rules.alphabet)
        if self.rules.options.special_tiles:
            view["marks"] = notation.write_marks(player["marks"], self.rules.options.size)
        if self.rules.settings["shared_grid"]:
            return {**view, "mover": int(arrays.states["mover"][game])}
        if player["outcome"] == PLAYS:
            return {**view, "chosen": [self.move_writer(arrays, game, seat)(player["chosen"])]}
        return {**view, "chosen": [] if player["outcome"] == WAITS else [FORFEIT]}

    def restore(self, arrays: Arrays, view: UnscrabbledView) -> None:
        players, options = arrays.players[0], self.rules.options
        rows = notation.checked_size(view.grid, options.size, "The view: the grid")
        marks = notation.read_marks(view.marks or [])
        if marks.any() and not options.special_tiles:
            raise InputError("The view has marks, but the option special_tiles is not set.")
        players["grid"][view.seat], players["marks"][view.seat] = notation.read_grid(rows, self.rules.alphabet), marks
        players["turns"] = by_seat("turns", view.turns, options.turns, options.players)
        players["words"] = by_seat("words", view.words, 0, options.players)
        players["finished"] = by_seat("finished", view.finished, False, options.players)
        arrays.states["over"] = view.over
        if isinstance(view, DuelView):
            mover = view.seat if view.mover is None else view.mover
            arrays.states["mover"] = checked_seat("mover", mover, options.players)
        self.rules.resample(arrays, indices(0), indices(view.seat))

    def read_position(self, text: str) -> dict[str, Any]:
        """The rows of the marks may follow those of the grid."""
        typed = text if "\n" in text.strip() or "/" in text else text.replace(",", " ").split()
        rows = split_rows(typed, "A grid")
        size = len(composed(rows[0])) if rows else 0
        if len(rows) <= size or not any(set(row) <= set(SIGNS) for row in rows[size:]):
            return {"grid": notation.checked_rows(rows, self.rules.alphabet)}
        grid = notation.checked_rows(rows[:size], self.rules.alphabet)
        return {"grid": grid, "marks": notation.checked_marks(rows[size:], size)}

    def describe(self, view: dict[str, Any]) -> str:
        grid = view["grid"]
        return "\n".join(
            [
                f"Unscrabbled. {wording.stage(view)}.",
                "   " + " ".join("abcdefgh"[: len(grid)]),
                *(f"{number}  {' '.join(row)}" for number, row in enumerate(grid, 1)),
                *_marks_in_words(view.get("marks", [])),
                *wording.score_lines(view, functools.partial(progress, view, self.rules.options)),
                wording.prompt(view, "Your move: a word, then its touching tiles in order, as in CAT a1 b2 b3."),
            ]
        )

    def draw_candidate(self, view: dict[str, Any], candidate: dict[str, Any]) -> list[str]:
        # A user's policy may give the key "prospect" a meaning of its own.
        drawable = isinstance(prospect := candidate.get("prospect"), dict) and prospect.keys() >= PROSPECT_KEYS
        return draw_prospect(view["grid"], candidate["prospect"]) if drawable else []

    def explain_rules(self) -> list[str]:
        return _rules_in_words(self.rules.options)

    def find_moves(self, reply: str) -> list[str]:
        pattern = rf"\b([{self.rules.alphabet.lower_case}]{{2,}}){_GAP}{_LINKS}({_CELL}(?:{_GAP}{_CELL})+)"
        found = re.findall(pattern, composed(reply), re.IGNORECASE)
        return [" ".join([word.upper(), *re.findall(_CELL, cells.lower())]) for word, cells in found]

    def words_in(self, move: str) -> list[str]:
        """A word may stand alone."""
        return [move] if move.isalpha() else [found.split()[0] for found in self.find_moves(move)]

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
    return [
        "You are playing Unscrabbled. "
        + ("The players take turns on one shared grid." if isinstance(options, DuelOptions) else table),
        f"A move is a word of {options.min_letters} letters or more, traced through different tiles. "
        "Each tile must touch the one before, across, down or diagonally. "
        "The tiles vanish, those above fall, and random letters fill the columns.",
        _scoring_in_words(options),
        wording.letter_values(options.letter_values),
        f"You start with {options.turns} turns. {_turns_in_words(options)}",
        *([_kinds_in_words(options)] if options.special_tiles else []),
        "You are finished when you have no turn left"
        + (f", after {options.max_words} words," if options.max_words else "")
        + " or when the grid holds no word. There is no pass. An illegal move costs a turn.",
    ]


def _scoring_in_words(options: UnscrabbledOptions) -> str:
    bases, shortest = options.bases(), options.min_letters
    last = min(max(SHORTEST_WORD + len(options.length_scores), shortest + 1), len(bases))
    listed = []
    for base, run in itertools.groupby(range(shortest, last), bases.__getitem__):
        first, *others = run
        listed.append(f"{base} for {first}{f' to {others[-1]}' if others else ''}{' letters' * (first == shortest)}")
    if last < len(bases):
        listed.append("and twice as much for each further letter")
    multiplied = "doubled" if options.same_ends == 2 else f"multiplied by {options.same_ends}"
    ends = f", then {multiplied} if its first and last letters are the same" if options.same_ends > 1 else ""
    return f"A word scores the mean value of its letters times a base: {', '.join(listed)}. That is rounded{ends}."


def _turns_in_words(options: UnscrabbledOptions) -> str:
    short = options.long_word - 1
    gain = "costs none" if options.turn_bonus == "one" else f"earns its length minus {short} turns"
    if short < options.min_letters:
        return f"Any word {gain}."
    return f"A word of up to {short} letters costs a turn, and a longer one {gain}."


def _kinds_in_words(options: UnscrabbledOptions) -> str:
    kinds = (
        f"With {kind}, on {100 * chance:g}% of new tiles, {KINDS[kind].effect}."
        for kind, chance in options.special_tiles.items()
    )
    return " ".join(["A tile may carry one mark, which falls with it, and acts if the tile is in your word.", *kinds])


def _marks_in_words(marks: list[str]) -> list[str]:
    signs, lines = "".join(row.ljust(SIDE) for row in marks), []
    for name, kind in KINDS.items():
        if cells := [cell for cell, sign in zip(notation.CELL_NAMES, signs, strict=False) if sign == kind.sign]:
            lines.append(f"Marked {name}: {' '.join(cells)}.")
    return lines
