"""The Appraiser as kernels run it. `appraiser.py` has the same sums in torch, which learns the weights.

It values an afterstate: the margin that a seat can still expect once it has moved, before it draws. It has two parts.
The glance sees the leave, the unseen tiles and the bag, and is quick enough to value every leave of a rack. The judge
also sees what the board offers, and corrects the glance for the few best moves.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numba import int32, int64, uint64

from wordzoo.envs import Lexicon
from wordzoo.envs.arrays import Array, Record
from wordzoo.envs.compiled.intrinsics import clear, stack_array
from wordzoo.envs.compiled.jit import helper, inlined
from wordzoo.envs.crossword.classic import BLANK, KINDS, MOST_LEAVES, RACK_SIZE, rack_value
from wordzoo.envs.lexicon.alphabet import Alphabet
from wordzoo.policies.crossword.classic import openings

POINTS_A_UNIT = 20.0
GLANCE_WIDTH, JUDGE_WIDTH, VERDICT_WIDTH = 64, 96, 32

# The inputs, in order. Each kind of tile has a column for its first copy in the leave, its second, and all the others.
_COPIES, _LAST_DRAWS = 3, 15
_UNSEEN = _COPIES * KINDS
_ENDGAME = _UNSEEN + KINDS
_BAG = _ENDGAME + 3
GLANCE_INPUTS = _BAG + _LAST_DRAWS + 2
INPUTS = GLANCE_INPUTS + len(openings.COLUMNS)

SHAPES = {
    "glance.weight": (GLANCE_WIDTH, GLANCE_INPUTS),
    "glance.bias": (GLANCE_WIDTH,),
    "glance_value.weight": (1, GLANCE_WIDTH),
    "judge.weight": (JUDGE_WIDTH, INPUTS),
    "judge.bias": (JUDGE_WIDTH,),
    "verdict.weight": (VERDICT_WIDTH, JUDGE_WIDTH),
    "verdict.bias": (VERDICT_WIDTH,),
    "verdict_value.weight": (1, VERDICT_WIDTH),
    "shortcut.weight": (1, INPUTS - GLANCE_INPUTS),
}
_LEAVE_UNITS, _SIZE_UNITS = MOST_LEAVES * GLANCE_WIDTH, (RACK_SIZE + 1) * GLANCE_WIDTH
_FIXED_POINT = np.float32(2**14)


def input_names(alphabet: Alphabet) -> list[str]:
    kinds = [*alphabet.letters.ljust(BLANK, "-"), "?"]
    return [
        *(f"keeps_{copies}_{kind}" for kind in kinds for copies in range(1, _COPIES + 1)),
        *(f"unseen_{kind}" for kind in kinds),
        *("endgame", "endgame_tiles", "endgame_value"),
        *(f"bag_of_{size}" for size in range(_LAST_DRAWS)),
        *("bag_size", "tiles_drawn", *openings.COLUMNS),
    ]


class Network(NamedTuple):
    """A layer is float32 `(inputs + 1, units)`, with its bias last. The `_value` weights are in points."""

    learned: bool
    """If not, the weights are zeros, and the menu's rule of thumb stands in for them."""
    glance: Array
    glance_value: Array
    judge: Array
    verdict: Array
    verdict_value: Array
    shortcut: Array
    habits: Array


def network_of(weights: Mapping[str, Array] | None, lexicon: Lexicon) -> Network:
    given = weights or {name: np.zeros(shape) for name, shape in SHAPES.items()}

    def layer(name: str) -> Array:
        return np.ascontiguousarray(np.vstack([given[f"{name}.weight"].T, given[f"{name}.bias"]]), np.float32)

    def points(name: str) -> Array:
        return np.ascontiguousarray(given[f"{name}.weight"][0] * POINTS_A_UNIT, np.float32)

    glance, judge = (layer("glance"), points("glance_value")), (layer("judge"), layer("verdict"))
    last = points("verdict_value"), points("shortcut"), openings.letter_habits(lexicon)
    return Network(weights is not None, *glance, *judge, *last)


@helper
def write_unseen(settings: Record, bag_size: int, unseen: Array, inputs: Array) -> None:
    """Clear the inputs, and write those that are the same for all of a seat's moves."""
    clear(inputs)
    tiles = tiles_at_first = 0
    for kind in range(KINDS):
        tiles, tiles_at_first = tiles + unseen[kind], tiles_at_first + settings.tiles[kind]
    for kind in range(KINDS):
        inputs[_UNSEEN + kind] = 8 * (unseen[kind] / tiles - settings.tiles[kind] / tiles_at_first)
    if not bag_size:
        inputs[_ENDGAME], inputs[_ENDGAME + 1] = 1, min(tiles / RACK_SIZE, 1.0)
        inputs[_ENDGAME + 2] = min(rack_value(settings, unseen) / 15, 3.0)


@helper
def write_draw(bag_size: int, drawn: int, inputs: Array) -> None:
    """`bag_size` is what the bag holds after the draw."""
    for size in range(_LAST_DRAWS):
        inputs[_BAG + size] = size == bag_size
    inputs[_BAG + _LAST_DRAWS], inputs[_BAG + _LAST_DRAWS + 1] = min(bag_size / 50, 2.0), drawn / RACK_SIZE


@helper
def write_leave(leave: Array, inputs: Array) -> None:
    for kind in range(KINDS):
        inputs[_COPIES * kind], inputs[_COPIES * kind + 1] = leave[kind] > 0, leave[kind] > 1
        inputs[_COPIES * kind + 2] = max(leave[kind] - 2, 0)


@helper
def glance_at_leaves(network: Network, bag_size: int, leaves: Record, inputs: Array, worths: Array) -> None:
    """Value every leave of a rack, as if a word left it. A leave's units are its parent's, plus one tile's weights."""
    by_leave, by_size = stack_array(_LEAVE_UNITS, np.float32), stack_array(_SIZE_UNITS, np.float32)
    width = len(network.glance_value)
    _start_layer(network.glance, by_leave[:width])
    _add_inputs(network.glance, inputs, int64(_UNSEEN), int64(_BAG), by_leave[:width])
    clear(by_size)
    for size in range(leaves.sizes[leaves.whole] + 1):
        drawn = min(RACK_SIZE - size, bag_size)
        write_draw(bag_size - drawn, drawn, inputs)
        _add_inputs(network.glance, inputs, int64(_BAG), int64(GLANCE_INPUTS), by_size[size * width :][:width])
    for leave in range(leaves.whole + 1):
        own, parent = uint64(leave * width), uint64(leaves.parents[leave] * width)
        column = _COPIES * leaves.kinds[leave] + min(int64(leaves.copies[leave]), _COPIES) - 1
        for unit in range(uint64(width if leave else 0)):
            by_leave[own + unit] = by_leave[parent + unit] + network.glance[uint64(column), unit]
        worths[leave] = _output(network.glance_value, by_leave[own:], by_size[leaves.sizes[leave] * width :])


@helper
def judge(network: Network, inputs: Array) -> float:
    """Return an afterstate's value in points."""
    glance, units = stack_array(GLANCE_WIDTH, np.float32), stack_array(JUDGE_WIDTH, np.float32)
    verdict, nothing = stack_array(VERDICT_WIDTH, np.float32), stack_array(GLANCE_WIDTH, np.float32)
    clear(nothing)
    _start_layer(network.glance, glance)
    _add_inputs(network.glance, inputs, int64(0), int64(GLANCE_INPUTS), glance)
    _start_layer(network.judge, units)
    _add_inputs(network.judge, inputs, int64(0), int64(INPUTS), units)
    for unit in range(JUDGE_WIDTH):
        units[unit] = max(units[unit], np.float32(0))
    _start_layer(network.verdict, verdict)
    _add_inputs(network.verdict, units, int64(0), int64(JUDGE_WIDTH), verdict)
    value = _output(network.glance_value, glance, nothing) + _output(network.verdict_value, verdict, nothing)
    for column in range(GLANCE_INPUTS, INPUTS):
        value += network.shortcut[column - GLANCE_INPUTS] * inputs[column]
    return value


@inlined
def _start_layer(layer: Array, units: Array) -> None:
    for unit in range(uint64(layer.shape[1])):
        units[unit] = layer[uint64(len(layer) - 1), unit]


@helper
def _add_inputs(layer: Array, inputs: Array, first: int, end: int, units: Array) -> None:
    for column in range(uint64(first), uint64(end)):
        value = inputs[column]
        for unit in range(uint64(layer.shape[1] if value else 0)):
            units[unit] += value * layer[column, unit]


@inlined
def _output(weights: Array, units: Array, more: Array) -> float:
    """The terms are added as integers, because the compiler may not reorder a sum of floats to vectorise it."""
    output = int32(0)
    for unit in range(uint64(len(weights))):
        output = int32(output + int32(max(units[unit] + more[unit], np.float32(0)) * weights[unit] * _FIXED_POINT))
    return output / _FIXED_POINT  # type: ignore[no-any-return]
