"""Finds Snake."""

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
    squared,
    standard,
    times,
)
from onnxscript.rewriter.pattern import Var
from values import is_per_channel

SINE_SQUARED = squared(standard.Sin(standard.Mul(LEFT, RIGHT)))
RIPPLE = any_of(times(SINE_SQUARED, Var("scale")), standard.Div(SINE_SQUARED, Var("divisor")))


def snake(op: Any, match: Match) -> Any:
    x, frequency, divisor = match["x"], match.factor_of_x(), match["divisor"]
    scale = match["scale"] if divisor is None else divisor
    if not (is_per_channel(frequency, x) and is_per_channel(scale, x)):
        raise LeftAlone("its parameters may not be one for each channel")
    return op.Snake(
        x, frequency, scale if divisor is None else op.Reciprocal(scale), _domain=DOMAIN
    )


RULES = [Rule("Snake", both_orders(standard.Add, X, RIPPLE), snake)]
