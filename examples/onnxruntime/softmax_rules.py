"""Finds Softmax, and then the mask before it."""

from typing import Any

from matching import DOMAIN, LEFT, RIGHT, LeftAlone, Match, Rule, X, simdact, standard
from values import is_last_axis, made_by


def softmax(op: Any, match: Match) -> Any:
    x = match["x"]
    # Before opset 13, Softmax takes all the axes from this one on as one row.
    flattens = match.opset < 13
    axis = match.attribute("axis", 1 if flattens else -1)
    users = [node.op_type for node in match.last.outputs[0].consumers()]
    if made_by(x, "DequantizeLinear") and "QuantizeLinear" in users:
        raise LeftAlone("the engine runs it on the quantised values")
    if is_last_axis(axis, x):
        axis = -1
    elif flattens:
        raise LeftAlone("it may span several axes")
    return op.Softmax(x, axis=axis, _domain=DOMAIN)


def absorb_mask(op: Any, match: Match) -> Any:
    return op.MaskedSoftmax(*match.addends(), _domain=DOMAIN)


RULES = [
    Rule("Softmax", [standard.Softmax(X)], softmax),
    Rule("a Softmax's bias", [simdact.Softmax(standard.Add(LEFT, RIGHT), axis=-1)], absorb_mask),
]
