"""A recorded game as a GIF."""

import io
from collections.abc import Iterable
from typing import Any

from PIL import Image

from wordzoo.envs import GameBatch

MOST_FRAMES = 400
_MILLISECONDS, _LAST_MILLISECONDS = 900, 4000


def as_gif(positions: Iterable[GameBatch], seat: int) -> bytes:
    """Draw one seat's view after each move, or after each turn where seats move at once. Long games are thinned."""
    views: list[dict[str, Any]] = []
    for batch in positions:
        view = batch.view(0, seat)
        if not (views and batch.game.simultaneous and view["turn"] == views[-1]["turn"] and not view["over"]):
            views.append(view)
    return views_as_gif(batch, views)


def views_as_gif(batch: GameBatch, views: list[dict[str, Any]]) -> bytes:
    """Draw these views under the batch's options."""
    kept = [*views[: -1 : -(-len(views) // (MOST_FRAMES - 1))], views[-1]]
    frames = [batch.draw(view).quantize(dither=Image.Dither.NONE) for view in kept]
    size = max(frame.width for frame in frames), max(frame.height for frame in frames)
    first, *others = (_padded(frame, size) for frame in frames)
    gif, durations = io.BytesIO(), [_MILLISECONDS] * len(others) + [_LAST_MILLISECONDS]
    first.save(gif, "GIF", save_all=True, append_images=others, duration=durations if others else 0, loop=0)
    return gif.getvalue()


def _padded(frame: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Pad a frame to a common size with its background colour, since LUCKY's picture grows as words are laid."""
    padded = frame.crop((0, 0, 1, 1)).resize(size)
    padded.paste(frame)
    return padded
