"""Finds LayerNorm with the residual before it, and instance norm with the Snake after it."""

import math
from typing import Any

import numpy as np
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
    both_orders,
    microsoft,
    optional,
    plus,
    simdact,
    squared,
    standard,
    times,
)
from onnxscript.rewriter.pattern import Var
from values import constant, is_last_axis, is_per_channel, is_per_column, is_repeated, rank

WEIGHT, BIAS, EPSILON = Var("weight"), Var("bias"), Var("epsilon")
GAIN, SHIFT = Var("gain"), Var("shift")
# On shorter rows, simdact's LayerNorm is slower than the engine's.
SHORTEST_ROW = 32


def mean(value: Any) -> Any:
    # From opset 18 on, the axes are a second input.
    return standard.ReduceMean(value, _allow_other_inputs=True)


CENTERED = standard.Sub(X, mean(X))
NORMALIZED = standard.Div(CENTERED, standard.Sqrt(plus(mean(squared(CENTERED)), EPSILON)))


def filled(op: Any, number: float) -> Any:
    return op.Constant(value=ir.tensor(np.full(1, number, np.float32)))


def checked_epsilon(epsilon: float) -> float:
    if not 0 <= epsilon < math.inf:
        raise LeftAlone(f"its epsilon is {epsilon:g}")
    return epsilon


def check_row_length(x: ir.Value) -> None:
    length = x.shape[-1] if rank(x) else None
    if isinstance(length, int) and length < SHORTEST_ROW:
        raise LeftAlone(f"the engine is faster on rows of fewer than {SHORTEST_ROW} elements")


def norm(op: Any, name: str, match: Match, epsilon: float) -> Any:
    weight = filled(op, 1) if match["weight"] is None else match["weight"]
    bias = filled(op, 0) if match["bias"] is None else match["bias"]
    return getattr(op, name)(match["x"], weight, bias, epsilon=epsilon, _domain=DOMAIN)


def reduced_axes(node: ir.Node, x: ir.Value) -> tuple[int, ...]:
    """A ReduceMean's axes, counted from the end."""
    given = node.inputs[1] if len(node.inputs) > 1 else None
    axes = node.attributes.get_ints("axes") if given is None else constant(given)
    if axes is None or not node.attributes.get_int("keepdims", 1):
        raise Mismatch
    if rank(x) is None and any(axis >= 0 for axis in axes):
        raise LeftAlone("its input's rank is unknown")
    return tuple(sorted(axis if axis < 0 else axis - len(x.shape) for axis in axes))


def decomposed_norm(op: Any, match: Match) -> Any:
    x = match["x"]
    axes, *others = {reduced_axes(node, x) for node in match.nodes if node.op_type == "ReduceMean"}
    if others:
        raise Mismatch
    epsilon = checked_epsilon(match.number(match["epsilon"]))
    parameters = [match[name] for name in ("weight", "bias") if match[name] is not None]
    if axes == (-1,) and all(map(is_per_column, parameters)):
        check_row_length(x)
        return norm(op, "LayerNorm", match, epsilon)
    is_spatial = axes and axes == tuple(range(2 - (rank(x) or 2), 0))
    if is_spatial and all(is_per_channel(each, x) for each in parameters):
        return norm(op, "InstanceNorm", match, epsilon)
    raise LeftAlone("its axes are not those of LayerNorm or of instance norm")


def layer_normalization(op: Any, match: Match) -> Any:
    if not is_last_axis(match.attribute("axis", -1), match["x"]):
        raise LeftAlone("it may span several axes")
    if not all(match[name] is None or is_per_column(match[name]) for name in ("weight", "bias")):
        raise LeftAlone("its weight or bias may differ between rows")
    check_row_length(match["x"])
    return norm(op, "LayerNorm", match, checked_epsilon(match.attribute("epsilon", 1e-5)))


def skip_layer_normalization(op: Any, match: Match) -> Any:
    """Splits off the sum, which the rules for the residual then absorb."""
    check_row_length(match["x"])
    epsilon = checked_epsilon(match.attribute("epsilon", 1e-12))
    x = match["x"] if match["x_bias"] is None else op.Add(match["x"], match["x_bias"])
    total = match.named["x"] = op.Add(x, match["skip"])
    y = norm(op, "LayerNorm", match, epsilon)
    return (y, total) if len(match.results) == 2 else y


def instance_normalization(op: Any, match: Match) -> Any:
    x, gain, shift = match["x"], match["gain"], match["shift"]
    axes = rank(x)
    if axes is None:
        raise LeftAlone("its input's rank is unknown")
    if gain is not None and not (is_per_channel(gain, x) and is_per_channel(shift, x)):
        raise Mismatch
    users = [(node.domain, node.op_type) for node in match.last.outputs[0].consumers()]
    if gain is None and users != [(DOMAIN, "Snake")]:
        raise LeftAlone("the engine's operator is as fast when nothing can be fused with it")
    node = next(node for node in match.nodes if node.op_type == "InstanceNormalization")
    epsilon = checked_epsilon(node.attributes.get_float("epsilon", 1e-5))
    column = op.Constant(value=ir.tensor(np.array([-1] + [1] * (axes - 2), np.int64)))
    weight, bias = op.Reshape(match["weight"], column), op.Reshape(match["bias"], column)
    if gain is not None:
        weight, bias = op.Mul(weight, gain), op.Add(op.Mul(bias, gain), shift)
    return op.InstanceNorm(x, weight, bias, epsilon=epsilon, _domain=DOMAIN)


def absorb_snake(op: Any, match: Match) -> Any:
    inputs = [match[name] for name in ("x", "weight", "bias", "frequency", "scale")]
    return op.InstanceNorm(*inputs, epsilon=match["epsilon"], _domain=DOMAIN)


def residual_inputs(match: Match) -> list[ir.Value]:
    x, residual = match.addends()
    if is_repeated(residual, x):
        raise Mismatch
    return [x, match["weight"], match["bias"], residual]


def absorb_residual(op: Any, match: Match) -> Any:
    return op.LayerNorm(*residual_inputs(match), **match.last.attributes, _domain=DOMAIN)


def absorb_shared_residual(op: Any, match: Match) -> Any:
    # A computed weight might come from the sum, which would make a cycle.
    makers = [match[name].producer() for name in ("weight", "bias")]
    if any(node is not None and node.op_type != "Constant" for node in makers):
        raise Mismatch
    inputs = residual_inputs(match)
    return op.LayerNormAndSum(*inputs, **match.last.attributes, _domain=DOMAIN, _outputs=2)


def skip_norm(outputs: int) -> Any:
    inputs = X, Var("skip"), WEIGHT, optional("bias"), optional("x_bias")
    return microsoft.SkipLayerNormalization(*inputs, _outputs=outputs)


INSTANCE_NORM = standard.InstanceNormalization(X, WEIGHT, BIAS)
SNAKE_OF_NORM = simdact.Snake(
    simdact.InstanceNorm(X, WEIGHT, BIAS, epsilon=EPSILON), Var("frequency"), Var("scale")
)
SKIP_NORM, _, _, SKIP_SUM = skip_norm(4)
SUM = standard.Add(LEFT, RIGHT)
NORM_OF_SUM = simdact.LayerNorm(SUM, WEIGHT, BIAS)

# Where one pattern is a part of another, the longer comes first.
RULES = [
    Rule("a norm", both_orders(standard.Add, times(NORMALIZED, WEIGHT), BIAS), decomposed_norm),
    Rule("a norm", both_orders(standard.Mul, NORMALIZED, WEIGHT), decomposed_norm),
    Rule("a norm", [NORMALIZED], decomposed_norm),
    Rule(
        "LayerNorm",
        [standard.LayerNormalization(X, WEIGHT, optional("bias"))],
        layer_normalization,
    ),
    Rule("LayerNorm", [(SKIP_NORM, SKIP_SUM), skip_norm(1)], skip_layer_normalization),
    Rule(
        "instance norm",
        both_orders(standard.Add, times(INSTANCE_NORM, GAIN), SHIFT),
        instance_normalization,
    ),
    Rule("instance norm", [INSTANCE_NORM], instance_normalization),
    Rule("instance norm", [SNAKE_OF_NORM], absorb_snake),
    Rule("a LayerNorm's input bias", [NORM_OF_SUM], absorb_residual),
    Rule("a LayerNorm's input bias", [(NORM_OF_SUM, SUM)], absorb_shared_residual),
]
