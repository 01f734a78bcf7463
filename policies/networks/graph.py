"""Any architecture, played from its ONNX graph. This needs neither torch nor the code that defined the network."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from wordzoo.envs import InputError
from wordzoo.envs.arrays import Array
from wordzoo.envs.compiled.threads import run_sliced

# Unless this is set before it starts, onnxruntime sends usage reports to its maker.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

_ROWS_AT_ONCE = 32
"""Rounding depends on the batch, so its size is fixed, whatever the number of threads."""
_ONLY_FATAL = 4
_FAULTY_OPTIMIZERS = {"GemmTransposeFusion"}
"""In many versions of onnxruntime, this swaps the axes of a matrix even where a transpose leaves them in place."""


class GraphNetwork:
    def __init__(self, graph: bytes) -> None:
        import onnxruntime  # most commands never need it

        settings = onnxruntime.SessionOptions()
        # Its own threads would not survive a fork, so batches are spread over ours.
        settings.intra_op_num_threads = settings.inter_op_num_threads = 1
        settings.log_severity_level = _ONLY_FATAL  # an error is raised as well as logged
        try:
            self._session = onnxruntime.InferenceSession(
                graph, settings, ["CPUExecutionProvider"], disabled_optimizers=_FAULTY_OPTIMIZERS
            )
        except Exception as error:  # its errors share no base class
            raise InputError(f"onnxruntime cannot load the network: {error}") from None
        self._graph = graph
        self.shapes: dict[str, tuple[int | None, ...]] = {
            each.name: tuple(size if isinstance(size, int) else None for size in each.shape[1:])
            for each in self._session.get_inputs()
        }
        """The shape of one row of each input, with None for an axis of any size."""
        batches = (each.shape[0] for each in self._session.get_inputs())
        self._fixed_rows = next((size for size in batches if isinstance(size, int)), None)
        """A module that takes `len` of a tensor is exported for one size of batch."""
        self.fits_any_menu = {shape[0] for key, shape in self.shapes.items() if key.startswith("menu")} == {None}

    def __reduce__(self) -> tuple[Any, ...]:
        return GraphNetwork, (self._graph,)

    def __call__(self, observation: Mapping[str, Array]) -> tuple[Array, Array]:
        count, at_once = len(next(iter(observation.values()))), self._fixed_rows or _ROWS_AT_ONCE
        rows = np.minimum(np.arange(-(-count // at_once) * at_once if self._fixed_rows else count), count - 1)
        chunks = [rows[start : start + at_once] for start in range(0, count, at_once)]

        def run(first: int, stop: int) -> list[list[Array]]:
            feeds = ({key: observation[key][chunk] for key in self.shapes} for chunk in chunks[first:stop])
            return [self._session.run(["logits", "values"], feed) for feed in feeds]

        outputs = [output for part in run_sliced(run, len(chunks), smallest=1) for output in part]
        logits, values = (np.concatenate(arrays)[:count] for arrays in zip(*outputs, strict=True))
        return logits, values
