"""Draw docs/digging.png: the moves by which `search` reaches its best word in one game of Unscrabbled."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pettingzoo

from wordzoo import policies
from wordzoo.envs.arrays import Array
from wordzoo.envs.core import painting

SEED, SIZE, PANELS = 0, 8, 4
PITCH, MARGIN = 32, 20


class Step(NamedTuple):
    grid: list[str]
    tiles: Array
    """A number for each square's tile, which it keeps as it falls."""
    word: str
    cleared: list[int]
    points: float


def play() -> list[Step]:
    env = pettingzoo.make("aec", "wordzoo/unscrabbled-v0", actions="text").unwrapped
    env.reset(seed=SEED)
    bot, tiles, steps = policies.load("search", "unscrabbled"), np.arange(SIZE**2).reshape(SIZE, SIZE), []
    while not (view := env.view("player_0"))["over"]:
        env.step(move := bot.move(view))
        word, *squares = move.split()
        cleared = [tiles[int(square[1]) - 1, ord(square[0]) - ord("a")] for square in squares]
        steps.append(Step(view["grid"], tiles, word, cleared, env.view("player_0")["scores"][0] - view["scores"][0]))
        gone = np.isin(tiles, cleared)
        refilled = np.where(gone, tiles + len(steps) * 2**20, tiles)
        tiles = np.take_along_axis(refilled, np.argsort(~gone, axis=0, kind="stable"), axis=0)
    return steps


def draw(steps: list[Step], path: Path) -> None:
    side, target = SIZE * PITCH, steps[-1].cleared
    canvas = painting.Canvas(len(steps) * (side + MARGIN) + MARGIN, side + 2 * MARGIN + 30)
    for place, step in enumerate(steps):
        left, last = MARGIN + place * (side + MARGIN), step is steps[-1]
        canvas.label(left, MARGIN + 6, f"{place + 1}. {step.word}", 16, painting.MINT if last else painting.CORAL)
        canvas.label(left + side - 4, MARGIN + 6, f"{step.points:,.0f}", 16, anchor="rm")
        for (row, column), tile in np.ndenumerate(step.tiles):
            colour = painting.MINT if tile in target else painting.CORAL if tile in step.cleared else painting.IVORY
            canvas.tile(left + column * PITCH, MARGIN + 30 + row * PITCH, PITCH - 4, step.grid[row][column], "", colour)
    canvas.finish().quantize(64).save(path)


if __name__ == "__main__":
    game = play()
    best = max(range(PANELS - 1, len(game)), key=lambda number: game[number].points)
    draw(game[best - PANELS + 1 : best + 1], Path(__file__).parents[1] / "docs" / "digging.png")
