"""Gymnasium's spaces, mended where the stock ones fail on what the single-seat envs give them."""

import multiprocessing
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import utils

from wordzoo.envs.arrays import Array

_ENCODING = "utf-32-le"


class MaskedDiscrete(spaces.Discrete):
    """Its `sample` also takes the bools of `action_masks()`. The stock one insists on int8."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        return super().sample(None if mask is None else _as_int8(mask), probability)


class MaskedMultiDiscrete(spaces.MultiDiscrete):
    """Its `sample` also takes bools `(games, actions)`. The stock one insists on a tuple of int8 rows."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        return super().sample(None if mask is None else tuple(map(_as_int8, mask)), probability)


class SharedText(spaces.Text):
    """Text that can pass through the shared memory of `AsyncVectorEnv`.

    That env reads its memory once, before any worker has written, and expects a live view of it. The stock `Text`
    gives it finished strings, so every observation would be a string of zeros.
    """


def mended(space: spaces.Space[Any]) -> spaces.Space[Any]:
    """Return an equal space of one of the classes above, or the same space if it needs no mending."""
    if isinstance(space, spaces.Discrete):
        return MaskedDiscrete(space.n)
    if isinstance(space, spaces.Text):
        return SharedText(space.max_length, min_length=space.min_length, charset="".join(space.character_list))
    return space


def _as_int8(mask: Any) -> Any:
    return mask.astype(np.int8) if isinstance(mask, np.ndarray) and mask.dtype == bool else mask


@utils.batch_space.register(MaskedDiscrete)
def _batch_masked(space: MaskedDiscrete, n: int = 1) -> MaskedMultiDiscrete:
    stock: Any = utils.batch_space.dispatch(spaces.Discrete)(space, n)
    return MaskedMultiDiscrete(stock.nvec, stock.dtype, stock.np_random)


class _LiveTexts(Sequence[str]):
    """The strings that are in shared memory now. Each row holds a length and then that many code points."""

    def __init__(self, rows: Array) -> None:
        self._rows = rows

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return tuple(_LiveTexts(self._rows[index]))
        row = self._rows[index]
        return row[1 : 1 + row[0]].tobytes().decode(_ENCODING)

    def __deepcopy__(self, memo: dict[int, Any]) -> tuple[str, ...]:
        """`AsyncVectorEnv` returns a deep copy, which is then the tuple that `SyncVectorEnv` gives."""
        return tuple(self)


def _rows_of(space: SharedText, memory: Any) -> Array:
    return np.frombuffer(memory.get_obj(), "<u4").reshape(-1, 1 + space.max_length)


@utils.create_shared_memory.register(SharedText)
def _create_texts(space: SharedText, n: int = 1, ctx: Any = multiprocessing) -> Any:
    return ctx.Array(np.dtype(np.uint32).char, n * (1 + space.max_length))


@utils.read_from_shared_memory.register(SharedText)
def _read_texts(space: SharedText, shared_memory: Any, n: int = 1) -> Any:
    return _LiveTexts(_rows_of(space, shared_memory))


@utils.write_to_shared_memory.register(SharedText)
def _write_text(space: SharedText, index: int, value: str, shared_memory: Any) -> None:
    row = _rows_of(space, shared_memory)[index]
    row[0], row[1 : 1 + len(value)] = len(value), np.frombuffer(value.encode(_ENCODING), "<u4")
