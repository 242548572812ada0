"""Finds Snake, and then the instance norm before it."""

from typing import Any

from matching import (
    DOMAIN,
    LEFT,
    RIGHT,
    LeftAlone,
    Match,
    Rule,
    X,
    any_of,
    both_orders,
    simdact,
    squared,
    standard,
    times,
)
from onnxscript.rewriter.pattern import Var
from values import is_per_channel

SINE_SQUARED = squared(standard.Sin(standard.Mul(LEFT, RIGHT)))
RIPPLE = any_of(times(SINE_SQUARED, Var("scale")), standard.Div(SINE_SQUARED, Var("divisor")))
NORM = simdact.InstanceNorm(X, Var("weight"), Var("bias"), epsilon=Var("epsilon"))


def snake(op: Any, match: Match) -> Any:
    x, frequency, divisor = match["x"], match.factor_of_x(), match["divisor"]
    scale = match["scale"] if divisor is None else divisor
    if not (is_per_channel(frequency, x) and is_per_channel(scale, x)):
        raise LeftAlone("its parameters may not be one for each channel")
    return op.Snake(
        x, frequency, scale if divisor is None else op.Reciprocal(scale), _domain=DOMAIN
    )


def absorb_norm(op: Any, match: Match) -> Any:
    inputs = [match[name] for name in ("x", "weight", "bias", "frequency", "scale")]
    return op.InstanceNorm(*inputs, epsilon=match["epsilon"], _domain=DOMAIN)


RULES = [
    Rule("Snake", both_orders(standard.Add, X, RIPPLE), snake),
    Rule("Snake", [simdact.Snake(NORM, Var("frequency"), Var("scale"))], absorb_norm),
]
