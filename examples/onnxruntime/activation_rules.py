"""Finds GELU and swish in their spellings, and then the bias before them."""

import math
from typing import Any

import onnx_ir as ir
from matching import (
    DOMAIN,
    LEFT,
    RIGHT,
    LeftAlone,
    Match,
    Mismatch,
    Rule,
    X,
    any_of,
    both_orders,
    microsoft,
    optional,
    plus,
    simdact,
    standard,
    times,
)
from values import is_per_column

CUBIC = 0.044715
TANH_SLOPE = math.sqrt(2 / math.pi)
# simdact.h gives this range for swish's alpha.
SMALLEST_ALPHA, LARGEST_ALPHA = 2.0**-10, 2.0**10

ERF = standard.Erf(any_of(standard.Div(X, math.sqrt(2)), times(X, math.sqrt(0.5))))
CUBE = any_of(standard.Pow(X, 3), times(X, standard.Mul(X, X)))
CUBIC_TERM = any_of(times(CUBIC, CUBE), times(times(times(CUBIC, X), X), X))
TANH = standard.Tanh(
    any_of(
        times(TANH_SLOPE, plus(X, CUBIC_TERM)),
        times(times(TANH_SLOPE, X), plus(1, times(times(CUBIC, X), X))),
    )
)


def gelu_spellings(curve: Any) -> list[Any]:
    """x (1 + curve) / 2, wherever the half is taken."""
    gate = plus(1, curve)
    return [
        *both_orders(standard.Mul, times(X, gate), 0.5),
        *both_orders(standard.Mul, times(X, 0.5), gate),
        *both_orders(standard.Mul, X, any_of(times(0.5, gate), plus(0.5, times(0.5, curve)))),
        standard.Div(times(X, gate), 2),
    ]


def activation(op: Any, x: ir.Value, bias: ir.Value | None, **attributes: Any) -> Any:
    return op.Activation(*([x] if bias is None else [x, bias]), _domain=DOMAIN, **attributes)


def gelu_erf(op: Any, match: Match) -> Any:
    return activation(op, match["x"], match["bias"], function="gelu_erf")


def gelu_tanh(op: Any, match: Match) -> Any:
    return activation(op, match["x"], match["bias"], function="gelu_tanh")


def standard_gelu(op: Any, match: Match) -> Any:
    forms = {"none": gelu_erf, "tanh": gelu_tanh}
    approximate = match.attribute("approximate", "none")
    if approximate not in forms:
        raise LeftAlone(f"its approximation, {approximate}, is unknown")
    return forms[approximate](op, match)


def swish(op: Any, x: ir.Value, alpha: float) -> Any:
    if not SMALLEST_ALPHA <= alpha <= LARGEST_ALPHA:
        raise LeftAlone(f"its factor, {alpha:g}, is not between 1/1024 and 1024")
    if alpha == 1:
        return activation(op, x, None, function="silu")
    return activation(op, x, None, function="swish", alpha=alpha)


def absorb_bias(op: Any, match: Match) -> Any:
    x, bias = match.addends()
    if not is_per_column(bias):
        raise Mismatch
    return activation(op, x, bias, **match.last.attributes)


RULES = [
    Rule(
        "GELU",
        [*gelu_spellings(ERF), microsoft.Gelu(X), microsoft.BiasGelu(X, optional("bias"))],
        gelu_erf,
    ),
    Rule("GELU", [*gelu_spellings(TANH), microsoft.FastGelu(X, optional("bias"))], gelu_tanh),
    Rule("GELU", [standard.Gelu(X)], standard_gelu),
    Rule(
        "swish",
        both_orders(standard.Mul, X, standard.Sigmoid(X)),
        lambda op, match: swish(op, match["x"], 1),
    ),
    Rule(
        "swish",
        both_orders(standard.Mul, X, standard.Sigmoid(standard.Mul(LEFT, RIGHT))),
        lambda op, match: swish(op, match["x"], match.number(match.factor_of_x())),
    ),
    Rule(
        "swish",
        [microsoft.QuickGelu(X)],
        lambda op, match: swish(op, match["x"], match.attribute("alpha", 1.702)),
    ),
    Rule("an activation's bias", [simdact.Activation(standard.Add(LEFT, RIGHT))], absorb_bias),
]
