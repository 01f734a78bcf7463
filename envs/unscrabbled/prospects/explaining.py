"""How a prospect stands after a move, as data and as a drawing. Tiles are named by where they lie before the move."""

from typing import Any

import numpy as np

from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import stack_array
from wordzoo.envs.compiled.jit import kernel
from wordzoo.envs.lexicon.lexicon import Lexicon
from wordzoo.envs.unscrabbled.marks import cleared_by
from wordzoo.envs.unscrabbled.notation import CELL_NAMES
from wordzoo.envs.unscrabbled.prospects.columns import set_board
from wordzoo.envs.unscrabbled.prospects.describing import lay_out_cheapest
from wordzoo.envs.unscrabbled.prospects.reach import LAYOUT, log_points_of
from wordzoo.envs.unscrabbled.prospects.records import BOARD, Knowledge
from wordzoo.envs.unscrabbled.state import CELLS, SIDE

PROSPECT_KEYS = {"word", "points", "path", "keeps", "digs", "waits_for", "cleared"}
_COLUMNS = "abcdefgh"


def prospect_after(
    known: Knowledge, lexicon: Lexicon, grid: Array, marks: Array, move: Record, prospect: Array
) -> dict[str, Any]:
    """Describe the cheapest path that a move leaves to a prospect, which is given as an array of one."""
    layouts, size = np.zeros(1, LAYOUT), int(known.setup.settings[0]["size"])
    way, cleared, log_points = _lay_out(known, grid, marks, int(move["tiles"]), prospect, layouts)
    word, layout, origins = lexicon[prospect[0]["word"]], layouts[0], _origins(cleared, size)
    path = prospect[0]["cells"][way, : len(word)].tolist()
    # In each column, the kept tiles are the path's lowest letters, in the same order.
    tiles, kept = _cells(layout["letters"]), dict[int, str]()
    for cell in sorted(path, reverse=True):
        if (tile := max((each for each in tiles if each % SIDE == cell % SIDE), default=None)) is not None:
            tiles.remove(tile)
            kept[cell] = origins[tile]
    waiting = [
        {"letter": letter, "cell": CELL_NAMES[cell]}
        for letter, cell in zip(word, path, strict=True)
        if cell not in kept
    ]
    gaps = zip(layout["gap_tiles"][: layout["gaps"]], layout["gap_buried"].tolist(), strict=False)
    return {
        "word": word,
        "points": round(float(np.expm1(log_points))),
        "path": [CELL_NAMES[cell] for cell in path],
        "keeps": [kept[cell] for cell in path if cell in kept],
        "digs": [{"count": count, "among": [origins[cell] for cell in _cells(gap)]} for gap, count in gaps],
        "waits_for": waiting,
        "cleared": [CELL_NAMES[cell] for cell in _cells(cleared)],
    }


def draw_prospect(grid: list[str], prospect: dict[str, Any]) -> list[str]:
    """Return the grid as it is and the word where it would end up, side by side, with a key."""
    word, size, to_dig = prospect["word"], len(grid), sum(gap["count"] for gap in prospect["digs"])
    awaited = {each["cell"]: each["letter"] for each in prospect["waits_for"]}
    frames = {cell: "-{}-" for gap in prospect["digs"] for cell in gap["among"]}
    frames |= dict.fromkeys(prospect["keeps"], "[{}]") | dict.fromkeys(prospect["cleared"], "({})")
    goal = {
        cell: f"<{letter}>" if cell in awaited else f"[{letter}]"
        for letter, cell in zip(word, prospect["path"], strict=True)
    }
    heading = "   " + "".join(f" {column} " for column in _COLUMNS[:size])
    lines = [f"{heading}    {heading}"]
    for number, letters in enumerate(grid, 1):
        cells = [f"{column}{number}" for column in _COLUMNS[:size]]
        now = "".join(frames.get(cell, " {} ").format(letter) for cell, letter in zip(cells, letters, strict=True))
        lines.append(f"{number}  {now}    {number}  {''.join(goal.get(cell, ' . ') for cell in cells)}")
    needs = [f"{to_dig} more to clear"] * bool(to_dig)
    needs += [f"waits for {letter} on {cell}" for cell, letter in awaited.items()]
    key = [
        "(X) goes now",
        "[X] is kept",
        *["-X- is where to dig"] * bool(to_dig),
        *["<X> must fall in"] * bool(awaited),
    ]
    return [
        f"after {word}, for {prospect['points']:,} points: {', '.join(needs) or 'in place after this move'}.",
        *(line.rstrip() for line in lines),
        f"{', '.join(key)}.",
    ]


def _cells(tiles: int) -> list[int]:
    return [cell for cell in range(CELLS) if int(tiles) >> cell & 1]


def _origins(cleared: int, size: int) -> dict[int, str]:
    """Return the cell that each tile fell from, by the cell on which it lies once these are cleared."""
    origins, gone = dict[int, str](), _cells(cleared)
    for column in range(size):
        upwards = [row * SIDE + column for row in reversed(range(size))]
        origins |= dict(zip(upwards, (CELL_NAMES[cell] for cell in upwards if cell not in gone), strict=False))
    return origins


@kernel
def _lay_out(
    known: Knowledge, grid: Array, marks: Array, tiles: int, prospect: Array, layouts: Array
) -> tuple[int, int, float]:
    """Fill in the layout. Return which path it has, the tiles that the move clears, and the word's log points."""
    settings, board = known.setup.settings[0], stack_array(1, BOARD)[0]
    set_board(settings, grid, marks, tiles, board)
    path = lay_out_cheapest(known, board, prospect[0], layouts[0])
    return path, cleared_by(settings, marks, tiles), log_points_of(settings, board, prospect[0], layouts[0].letters)
