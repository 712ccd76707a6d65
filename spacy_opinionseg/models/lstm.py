"""A BiLSTM layer that owns its parameters, trains on PyTorch and predicts on ONNX Runtime."""

from collections.abc import Callable
from typing import Any

import numpy
from thinc.api import Model, torch2xp, xp2torch
from thinc.types import Ragged

from ..errors import require
from .lstm_kernel import Kernel, build_graph

PARAMS = ("W", "R", "b")


def BiLSTM(
    nO: int, nI: int, *, input_limit: float, mixed_precision: bool = False, dropout: float = 0.0
) -> Model:
    """Maps each row to its forward state followed by its backward state, `nO` values in all.

    Inputs are clipped to ±`input_limit`, the range that prediction spreads its eight bits over.
    In training, `dropout` falls on inputs and outputs, but not on the recurrent state.
    The parameters are indexed by direction, then by gate in PyTorch's order.
    """
    return Model(
        "bilstm",
        _forward,
        init=_init,
        dims={"nO": nO, "nI": nI},
        params=dict.fromkeys(PARAMS),
        attrs={
            "input_limit": input_limit,
            "mixed_precision": mixed_precision,
            "dropout": dropout,
            # Kept with the weights, since the library that builds it is slow to import.
            "graph": b"",
            "kernel": Kernel(),
        },
    )


def cpu_has_bfloat16() -> bool:
    """Without the instructions, PyTorch emulates them far more slowly than float32."""
    return bool(require("torch", extra="train").cpu.get_capabilities().get("avx512_bf16"))


def _init(model: Model, X: Any = None, Y: Any = None) -> None:
    width, input_width = model.get_dim("nO") // 2, model.get_dim("nI")
    bias = numpy.zeros((2, 4 * width))
    bias[:, width : 2 * width] = 1  # forget gates start open
    values = (
        numpy.random.uniform(-1, 1, (2, 4 * width, input_width)) * (3 / input_width) ** 0.5,
        numpy.random.uniform(-1, 1, (2, 4 * width, width)) / width**0.5,
        bias,
    )
    for name, value in zip(PARAMS, values, strict=True):
        model.set_param(name, model.ops.xp.asarray(value, dtype="float32"))
    model.attrs["graph"] = build_graph(width, input_width)


def _forward(model: Model, X: Ragged, is_train: bool) -> tuple[Ragged, Callable]:
    if is_train or model.ops.device_type != "cpu":
        return _forward_on_torch(model, X, model.attrs["dropout"] * is_train)
    params = [model.get_param(name) for name in PARAMS]
    kernel = model.attrs["kernel"].prepare(model.attrs["graph"], params)
    states = kernel(X.data, X.lengths, model.attrs["input_limit"])
    return Ragged(states, X.lengths), lambda d_states: d_states


def _forward_on_torch(model: Model, X: Ragged, dropout: float) -> tuple[Ragged, Callable]:
    torch: Any = require("torch", extra="train")
    inputs = xp2torch(X.data, requires_grad=True)
    params = [xp2torch(model.get_param(name), requires_grad=True) for name in PARAMS]
    is_mixed = model.attrs["mixed_precision"] and inputs.is_cpu and cpu_has_bfloat16()
    dtype = torch.bfloat16 if is_mixed else torch.float32
    lengths = xp2torch(X.lengths)
    # Rounded up, since PyTorch compiles a kernel for each shape that it hasn't seen lately.
    longest, count = (-(-size // 8) * 8 for size in (int(lengths.max()), len(lengths)))
    width = model.get_dim("nO") // 2
    sequence, step = (torch.arange(longest).to(lengths) < lengths[:, None]).nonzero(as_tuple=True)
    limit, drop = model.attrs["input_limit"], torch.nn.Dropout(dropout)
    with torch.enable_grad():
        rows = drop(inputs.clamp(-limit, limit)).to(dtype)
        start = rows.new_zeros(1, count, width)
        directions = []
        # Each direction runs alone with its padding last, where it can't reach the states.
        for direction, time in enumerate((step, lengths[sequence] - 1 - step)):
            cells = time * count + sequence
            padded = rows.new_zeros(longest * count, rows.shape[1]).index_copy(0, cells, rows)
            W, R, b = (param[direction].to(dtype) for param in params)
            output, _, _ = torch.lstm(
                padded.view(longest, count, -1),
                (start, start),
                (W, R, b, torch.zeros_like(b)),
                has_biases=True,
                num_layers=1,
                dropout=0.0,
                train=True,
                bidirectional=False,
                batch_first=False,
            )
            directions.append(output.view(-1, width).gather(0, cells[:, None].expand(-1, width)))
        states = drop(torch.cat(directions, dim=1).float())

    def backprop(d_states: Ragged) -> Ragged:
        d_inputs, *d_params = torch.autograd.grad(
            states, [inputs, *params], xp2torch(d_states.data)
        )
        for name, gradient in zip(PARAMS, d_params, strict=True):
            model.inc_grad(name, torch2xp(gradient, ops=model.ops))  # type: ignore[arg-type]
        return Ragged(torch2xp(d_inputs, ops=model.ops), X.lengths)

    return Ragged(torch2xp(states, ops=model.ops), X.lengths), backprop
