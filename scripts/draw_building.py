"""Draw docs/building.gif: the moves by which `trained` builds the first word of 18 letters or more in its games."""

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pettingzoo
from PIL import Image

from wordzoo import policies
from wordzoo.envs.arrays import Array
from wordzoo.envs.core import painting

LETTERS, MOST_MOVES = 18, 16
SIZE, PITCH, MARGIN, HEADING = 8, 44, 16, 78
FALLING_FRAMES = 3


class Step(NamedTuple):
    grid: list[str]
    tiles: Array
    """A number for each square's tile, which it keeps as it falls."""
    word: str
    cleared: list[int]
    points: float


def play(seed: int) -> list[Step]:
    """Return a game's moves, up to its first word that is long enough if it has one."""
    env = pettingzoo.make("aec", "wordzoo/unscrabbled-v0", actions="text").unwrapped
    env.reset(seed=seed)
    bot, tiles, steps = policies.load("trained", "unscrabbled"), np.arange(SIZE**2).reshape(SIZE, SIZE), list[Step]()
    while not (view := env.view("player_0"))["over"] and not (steps and len(steps[-1].word) >= LETTERS):
        env.step(move := bot.move(view))
        word, *squares = move.split()
        cleared = [tiles[int(square[1]) - 1, ord(square[0]) - ord("a")] for square in squares]
        steps.append(Step(view["grid"], tiles, word, cleared, env.view("player_0")["scores"][0] - view["scores"][0]))
        gone = np.isin(tiles, cleared)
        refilled = np.where(gone, tiles + len(steps) * 2**20, tiles)
        tiles = np.take_along_axis(refilled, np.argsort(~gone, axis=0, kind="stable"), axis=0)
    return steps


def draw(step: Step, goal: Step, shown: Step, marked: list[int], lifts: Array) -> Image.Image:
    """Draw the grid of `shown` under the caption of `step`, with each tile lifted by some rows."""
    side = SIZE * PITCH + 2 * MARGIN
    canvas = painting.Canvas(side, side + HEADING)
    for (row, column), tile in np.ndenumerate(shown.tiles):
        colour = painting.MINT if tile in goal.cleared else painting.IVORY
        if tile in marked:
            colour = painting.ACCENT if step is goal else painting.CORAL
        top = HEADING + MARGIN + (row - lifts[row, column]) * PITCH
        canvas.tile(MARGIN + column * PITCH + 2, top, PITCH - 5, shown.grid[row][column], "", colour)
    canvas.box(0, 0, side, HEADING + MARGIN - 4, painting.FELT, 0)
    canvas.label(MARGIN, 28, f"Building {goal.word}", 18, painting.MINT)
    caption = f"{len(step.word)} letters" if step is goal else step.word
    canvas.label(MARGIN, 62, caption, 18, painting.ACCENT if step is goal else painting.CORAL)
    canvas.label(side - MARGIN, 62, f"{step.points:,.0f} points", 18, anchor="rm")
    return canvas.finish()


def frames(steps: list[Step]) -> Iterator[tuple[Image.Image, int]]:
    """Yield each picture with its milliseconds."""
    goal, still = steps[-1], np.zeros((SIZE, SIZE))
    for step, after in itertools.pairwise(steps):
        yield draw(step, goal, step, step.cleared, still), 700
        gone = np.isin(step.tiles, step.cleared)
        rows_before = np.argsort(~gone, axis=0, kind="stable")
        falls = np.where(np.isin(after.tiles, step.tiles), np.arange(SIZE)[:, None] - rows_before, gone.sum(axis=0))
        for left in np.linspace(1, 0, FALLING_FRAMES + 1):
            yield draw(step, goal, after, [], falls * left), 70 if left else 250
    for traced in range(1, len(goal.cleared) + 1):
        yield draw(goal, goal, goal, goal.cleared[:traced], still), 110 if traced < len(goal.cleared) else 3500


if __name__ == "__main__":
    game = next(steps for steps in map(play, itertools.count()) if len(steps[-1].word) >= LETTERS)
    pictures, times = zip(*frames(game[-MOST_MOVES:]), strict=True)
    palette = Image.fromarray(np.vstack([pictures[0], pictures[-1]])).quantize(32)
    first, *others = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    path = Path(__file__).parents[1] / "docs" / "building.gif"
    first.save(path, save_all=True, append_images=others, duration=times, loop=0, optimize=True)
