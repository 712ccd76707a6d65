"""The BiLSTM's forward pass in eight-bit arithmetic, on ONNX Runtime.

The runtime scales inputs and states by their extremes over the whole batch, which would make a
text's result depend on its neighbours. So every row gets two anchor inputs and two anchor units,
held at the lowest and highest value possible and wired to nothing. They fix the scales.
"""

import operator
from collections.abc import Sequence
from typing import Any

import numpy
from numpy.typing import NDArray

from ..errors import require

_ANCHORS = numpy.array([-1, 1], dtype="float32")
_SATURATING = 20.0
# Seven bits, since processors without VNNI saturate when they sum two full products.
_WEIGHT_LEVELS = 63
# From PyTorch's input, forget, cell, output to ONNX's input, output, forget, cell.
_GATE_ORDER = [0, 3, 1, 2]


def build_graph(width: int, input_width: int) -> bytes:
    """An ONNX model whose weights are left for `Kernel` to supply."""
    onnx: Any = require("onnx", extra="train")
    units, inputs = width + len(_ANCHORS), input_width + len(_ANCHORS)
    model = onnx.parser.parse_model(
        f"""
        <ir_version: 8, opset_import: ["": 14, "com.microsoft": 1]>
        bilstm (float[T, N, {inputs}] X, int32[N] lengths,
                float[2, N, {units}] h, float[2, N, {units}] c) => (float[T, 2, N, {units}] Y) {{
            Y = com.microsoft.DynamicQuantizeLSTM
                <direction = "bidirectional", hidden_size = {units}>
                (X, W, R, B, lengths, h, c, , W_scale, zero, R_scale, zero)
        }}"""
    )
    shapes = [(2, 4 * width, input_width), (2, 4 * width, width), (2, 4 * width)]
    for name, value in _quantize(*map(numpy.zeros, shapes)).items():
        tensor = onnx.numpy_helper.from_array(value, name)
        onnx.external_data_helper.set_external_data(tensor, location="supplied")
        tensor.ClearField("raw_data")
        model.graph.initializer.append(tensor)
    return model.SerializeToString()


def _quantize(W: NDArray, R: NDArray, b: NDArray) -> dict[str, NDArray]:
    width, extra = R.shape[-1], (0, len(_ANCHORS))
    bias = numpy.pad(b.reshape(2, 4, width)[:, _GATE_ORDER], [(0, 0), (0, 0), extra])
    bias[:, :3, width:] = _SATURATING
    bias[:, 3, width:] = _SATURATING * _ANCHORS
    bias = bias.reshape(2, -1).astype("float32")
    arrays = {"B": numpy.hstack([bias, 0 * bias]), "zero": numpy.zeros_like(bias, dtype="int8")}
    for name, weights in (("W", W), ("R", R)):
        gates = weights.reshape(2, 4, width, -1)[:, _GATE_ORDER]
        gates = numpy.pad(gates, [(0, 0), (0, 0), extra, extra]).reshape(*bias.shape, -1)
        scale = abs(gates).max(axis=2).clip(min=1e-9) / _WEIGHT_LEVELS
        levels = (gates / scale[..., None]).round().transpose(0, 2, 1)
        arrays[name] = numpy.ascontiguousarray(levels, dtype="int8")
        arrays[f"{name}_scale"] = scale.astype("float32")
    return arrays


class Kernel:
    """A session for one layer's current weights. Copies and pickles start empty."""

    def __init__(self) -> None:
        self._params: Sequence[NDArray] = []
        self._bias = b""

    def __reduce__(self) -> tuple[type, tuple]:
        return Kernel, ()

    def prepare(self, graph: bytes, params: Sequence[Any]) -> "Kernel":
        # Loading replaces the arrays. An optimizer changes them in place, the bias included.
        bias = params[-1].tobytes()
        if bias == self._bias and all(map(operator.is_, params, self._params)):
            return self
        import onnxruntime

        options = onnxruntime.SessionOptions()
        # No thread pool, so the session survives a fork. More cores are better spent on processes.
        options.intra_op_num_threads = 1
        arrays = _quantize(*params)
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in arrays.values()]
        options.add_external_initializers(list(arrays), values)
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        self._params, self._bias = params, bias
        return self

    def __call__(self, rows: Any, lengths: Any, input_limit: float) -> NDArray:
        """The states of concatenated sequences, none of them empty."""
        count, width, input_width = len(lengths), self._params[1].shape[-1], rows.shape[1]
        longest = lengths.max()
        sequence, step = (numpy.arange(longest) < lengths[:, None]).nonzero()
        X = numpy.zeros((longest, count, input_width + len(_ANCHORS)), dtype="float32")
        X[step, sequence, :input_width] = rows
        X.clip(-input_limit, input_limit, out=X)
        X[0, :, input_width:] = input_limit * _ANCHORS
        h = numpy.zeros((2, count, width + len(_ANCHORS)), dtype="float32")
        h[..., width:] = _ANCHORS
        (Y,) = self._session.run(None, {"X": X, "lengths": lengths, "h": h, "c": _SATURATING * h})
        return Y[step, :, sequence, :width].reshape(len(rows), 2 * width)
