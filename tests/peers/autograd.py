"""Values and gradients against PyTorch's autograd in f64, kinks included."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
from binding import activation, activation_names, along, call
from norm_binding import CENTERED, CHANNELS_LAST, apply_norm, group_norm


def xielu(x: Any) -> Any:
    left = 0.8 * (torch.expm1(x.clamp(max=-1e-6)) - x)
    return torch.where(x > 0, 0.8 * x * x, left) + x / 2


# Where PyTorch has no function of simdact's name, or gives it other defaults.
SPELLED_OUT: dict[str, Callable[[Any], Any]] = {
    "identity": lambda x: x + 0,
    "relu2": lambda x: F.relu(x) ** 2,
    "clip": F.hardtanh,
    "thresholded_relu": lambda x: F.threshold(x, 1, 0),
    "log_sigmoid": F.logsigmoid,
    "softplus": lambda x: F.softplus(x, threshold=100),
    "scaled_tanh": torch.tanh,
    "exp": torch.exp,
    "xielu": xielu,
    "swish": F.silu,
    "gelu_erf": F.gelu,
    "gelu_tanh": lambda x: F.gelu(x, approximate="tanh"),
    "sqrt_softplus": lambda x: F.softplus(x, threshold=100).sqrt(),
}
random = np.random.default_rng(1)


def differentiate(function: Callable[..., Any], dy: Any, *inputs: Any) -> list[Any]:
    tensors = [torch.tensor(array, requires_grad=True) for array in inputs]
    y = function(*tensors)
    y.backward(torch.tensor(dy))
    return [y.detach().numpy(), *(tensor.grad.numpy() for tensor in tensors)]


def expect(what: str, got: Any, wanted: Any, relative: float = 1e-12) -> None:
    np.testing.assert_allclose(got, wanted, rtol=relative, atol=1e-13, err_msg=what)


def check_activations() -> None:
    x = np.concatenate([random.normal(0, 3, 4000), [0, 0.5, -0.5, 1, -1, 3, -3]])
    dy = random.normal(size=x.size)
    for name in activation_names():
        y, dx = differentiate(SPELLED_OUT.get(name) or getattr(F, name), dy, x)
        expect(name, call("forward", activation(name), x), y)
        # PyTorch rounds hardsigmoid's slope to f32.
        relative = 1e-7 if name == "hardsigmoid" else 1e-12
        expect(f"{name}'", call("backward", activation(name), x, dy), dx, relative)


def check_axis_forms() -> None:
    x, dy = random.normal(0, 3, (2, 4, 21, 9))
    for axis in range(x.ndim):
        for name in ("softmax", "log_softmax"):
            y, dx = differentiate(lambda t, n=name, a=axis: getattr(F, n)(t, a), dy, x)
            expect(name, call(name, along(x, axis), x), y)
            expect(f"{name}'", call(f"{name}_backward", along(x, axis), y, dy), dx)
    slope, dslope = random.normal(size=(2, 21))
    y, dx, wanted_dslope = differentiate(F.prelu, dy, x, slope)
    expect("prelu", call("prelu", along(x, 1), x, slope), y)
    outputs = [np.empty_like(x), dslope]
    expect("prelu'", call("prelu_backward", along(x, 1), x, slope, dy, outputs=outputs), dx)
    expect("dslope", dslope, wanted_dslope)


def check_snake() -> None:
    def snake(x: Any, frequency: Any, scale: Any) -> Any:
        return x + scale[:, None] * torch.sin(frequency[:, None] * x) ** 2

    x, dy = random.normal(0, 1, (2, 3, 21, 5))
    frequency, scale = random.normal(size=(2, 21))
    y, *wanted = differentiate(snake, dy, x, frequency, scale)
    expect("snake", call("snake", along(x, 1), x, frequency, scale), y)
    outputs = [np.empty_like(gradient) for gradient in wanted]
    call("snake_backward", along(x, 1), x, frequency, scale, dy, outputs=outputs)
    for name, got, gradient in zip(("snake'", "dfrequency", "dscale"), outputs, wanted):
        expect(name, got, gradient)


def check_norms() -> None:
    arrays = [*random.normal(1, 3, (3, 4, 12, 12)), *random.normal(size=(2, 12))]
    x, residual, gate, weight, bias = arrays
    tx, tresidual, tgate, tweight, tbias = (torch.tensor(array) for array in arrays)
    common = {"weight": weight, "epsilon": 1e-5}
    expect(
        "BERT's norm",
        apply_norm("identity", x, -1, residual=residual, bias=bias, flags=CENTERED, **common),
        F.layer_norm(tx + tresidual, [12], tweight, tbias),
    )
    expect(
        "Gemma's norm",
        apply_norm("identity", x, -1, weight_offset=1, **common),
        F.rms_norm(tx, [12], 1 + tweight, 1e-5),
    )
    expect(
        "Qwen3-Next's gated norm",
        apply_norm("silu", x, -1, gate=gate, **common),
        F.rms_norm(tx, [12], tweight, 1e-5) * F.silu(tgate),
    )
    last = np.ascontiguousarray(x.swapaxes(1, 2)).swapaxes(1, 2)
    for groups in (1, 3, 12):
        wanted = F.silu(F.group_norm(tx, groups, tweight, tbias))
        expect("group norm", group_norm("silu", x, groups, 1e-5, weight, bias), wanted)
        got = group_norm("silu", last, groups, 1e-5, weight, bias, CHANNELS_LAST)
        expect("group norm with channels last", got, wanted)


check_activations()
check_axis_forms()
check_snake()
check_norms()
print(
    f"{len(activation_names())} activations, PReLU, softmax, Snake and the norms agree with PyTorch"
)
