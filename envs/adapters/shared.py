"""What every adapter does alike: rendering, reset options and infos."""

import copy
import logging
import warnings
from typing import Any

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.batch import GameBatch
from wordzoo.envs.errors import InputError, quoted, suggestion, unknown
from wordzoo.envs.registry import find_game

RENDER_MODES = ["ansi", "rgb_array", "human"]
METADATA: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 2}

_log = logging.getLogger("wordzoo")


def metadata(**more: Any) -> dict[str, Any]:
    """Return an env's own metadata. Some of Gymnasium's vector envs write into that of their first env."""
    return copy.deepcopy(METADATA) | more


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise unknown("render_mode", mode, RENDER_MODES)
    return mode


def check_keywords(game: str, options: dict[str, Any], *own: str) -> None:
    """Suggest from the adapter's own keywords too, which the game's options know nothing of."""
    known = [*find_game(game).options_model.model_fields, "render_mode", *own]
    for name in options.keys() - known:
        raise InputError(f"{game}: unknown option {name!r}. {suggestion(name, known)}")


def render(batch: GameBatch, game: int, seat: int, mode: str | None) -> Any:
    """Show one seat's view of a game, so that a picture gives away no more than an observation."""
    if mode is None:
        choices = ", ".join(RENDER_MODES)
        warnings.warn(f"Nothing is rendered, as the env has no render_mode. Choose from: {choices}.", stacklevel=3)
        return None
    view = batch.view(game, seat)
    if mode == "rgb_array":
        return np.array(batch.draw(view))
    if mode == "human":
        print(batch.describe(view), end="\n\n")
        return None
    return batch.describe(view)


def start_games(batch: GameBatch, games: Array, seeds: Array, options: dict[str, Any] | None) -> int | None:
    """Deal or take up games as the reset options say. Returns the seat whose view was taken up, if one was."""
    if options is None:
        batch.reset_checked(games, seeds)
        return None
    if not isinstance(options, dict):
        raise InputError(f"Reset options must be a dict, not {quoted(options)}.")
    known = ("view", *batch.parts.rules.deal_options)
    for name in options.keys() - known:
        _log.warning("Ignoring the unknown reset option %r. %s", name, suggestion(name, known))
    given = {name: options[name] for name in known if name in options}
    if "view" not in given:
        batch.reset(seeds, games, **given)
        return None
    if len(given) > 1:
        raise InputError(f"The reset options {' and '.join(given)} cannot be used together.")
    batch.restore(games, given["view"], seeds)
    return int(given["view"].get("seat", 0))
