"""A torch module as an ONNX graph, so that its checkpoint plays without torch and without the module's code."""

import contextlib
import copy
import io
import logging
import warnings
from collections.abc import Iterator

import onnx
import onnxscript.optimizer
import torch
from onnxscript import ir
from torch import Tensor, nn

from wordzoo.envs.arrays import Array

_PREFIX = "network."


class _WithListedInputs(nn.Module):
    def __init__(self, network: nn.Module, keys: list[str]) -> None:
        super().__init__()
        self.network, self._keys = network, keys

    def forward(self, arrays: list[Tensor]) -> tuple[Tensor, Tensor]:
        # onnxruntime lacks many operations on small integers.
        widened = [array.int() if array.dtype in (torch.int8, torch.int16) else array for array in arrays]
        logits, values = self.network(dict(zip(self._keys, widened, strict=True)))
        return logits.float(), values.float()


class Graph:
    """Exporting takes seconds, so it is done once. Each save only puts the latest weights into the graph."""

    def __init__(self, network: nn.Module, example: dict[str, Array], free_axes: dict[str, tuple[int, ...]]) -> None:
        """The batch may have any size when the graph plays, and so may each array's `free_axes`."""
        batch = torch.export.Dim("batch")
        axes = [{0: batch} | dict.fromkeys(free_axes.get(key, ()), torch.export.Dim.DYNAMIC) for key in example]
        with _quietly():
            program = torch.onnx.export(
                _WithListedInputs(copy.deepcopy(network).cpu(), list(example)).eval(),
                ([torch.from_numpy(array) for array in example.values()],),
                input_names=list(example),
                output_names=["logits", "values"],
                dynamic_shapes=(axes,),
                dynamo=True,
                optimize=False,  # it would fold the present weights into constants
                verbose=False,
            )
        assert program is not None
        onnxscript.optimizer.remove_unused_nodes(program.model)
        _drop_unread_inputs(program.model.graph)
        self._model = program.model_proto
        graph = self._model.graph
        for part in (graph, *graph.node, *graph.input, *graph.output, *graph.initializer):
            part.ClearField("metadata_props")  # these hold stack traces, with the paths of the user's files
        graph.ClearField("value_info")
        self.inputs = [each.name for each in graph.input]

    def with_weights(self, weights: dict[str, Array]) -> bytes:
        for tensor in self._model.graph.initializer:
            if (name := tensor.name.removeprefix(_PREFIX)) in weights:
                tensor.CopyFrom(onnx.numpy_helper.from_array(weights[name], tensor.name))
        return bytes(self._model.SerializeToString())


def _drop_unread_inputs(graph: ir.Graph) -> None:
    """The exporter may take the batch's size from an array that is otherwise unread. Any other can tell it that."""

    def takes_batch_size(node: ir.Node) -> bool:
        return node.op_type == "Shape" and not node.attributes.get_int("start") and node.attributes.get_int("end") == 1

    read = [each for each in graph.inputs if not all(map(takes_batch_size, each.consumers()))] or [graph.inputs[0]]
    for unread in [each for each in graph.inputs if each not in read]:
        for node in unread.consumers():
            node.replace_input_with(0, read[0])
        graph.inputs.remove(unread)


@contextlib.contextmanager
def _quietly() -> Iterator[None]:
    """The exporter prints advice that is meant for those who work on torch."""
    before = logging.root.manager.disable
    logging.disable(logging.ERROR)
    try:
        with warnings.catch_warnings(action="ignore"), contextlib.redirect_stderr(io.StringIO()):
            yield
    finally:
        logging.disable(before)
