"""What the rules need to know about the values in a graph."""

from typing import Any

import onnx_ir as ir
from onnx_ir.passes.common import ShapeInferencePass

CONVOLUTIONS = ("Conv", "ConvInteger", "ConvTranspose")
QUANTIZED_PRODUCTS = ("DynamicQuantizeMatMul", "MatMulIntegerToFloat", "MatMulNBits")


def all_nodes(model: ir.Model) -> list[ir.Node]:
    """Those in branches and loops too."""
    return list(ir.traversal.RecursiveGraphIterator(model.graph))


def overlooked_rank(node: ir.Node) -> int | None:
    """A rank that ONNX's inference misses: a convolution's weight or a Reshape's shape gives it."""
    if node.domain == "" and node.op_type in CONVOLUTIONS:
        return rank(node.inputs[1])
    if node.domain == "" and node.op_type == "Reshape" and rank(node.inputs[-1]) == 1:
        length = node.inputs[-1].shape[0]
        return length if len(node.inputs) == 2 and isinstance(length, int) else None
    return None


def infer_shapes(model: ir.Model) -> None:
    supplied_a_rank = True
    while supplied_a_rank:
        ShapeInferencePass(check_type=False, strict_mode=False)(model)
        supplied_a_rank = False
        for node in all_nodes(model):
            axes = overlooked_rank(node)
            if axes is not None and node.outputs[0].dtype and node.outputs[0].shape is None:
                node.outputs[0].shape = ir.Shape([None] * axes)
                supplied_a_rank = True


def mark_foldable(model: ir.Model) -> None:
    """Marks what is computed from constants alone, which the engine does once, when it loads."""
    for node in all_nodes(model):
        inputs = [value for value in node.inputs if value is not None]
        # A branch or a loop may also read values that are not among its inputs.
        if inputs and all(map(is_foldable, inputs)) and node.op_type not in ("If", "Loop", "Scan"):
            for value in node.outputs:
                value.meta["foldable"] = True


def is_foldable(value: ir.Value) -> bool:
    return "foldable" in value.meta or is_constant(value)


def is_constant(value: ir.Value) -> bool:
    """An initializer that is also an input is not, because a caller may override it."""
    return value.const_value is not None and not value.is_graph_input()


def rank(value: ir.Value) -> int | None:
    return None if value.shape is None else len(value.shape)


def constant(value: ir.Value) -> Any:
    return value.const_value.numpy() if is_constant(value) else None


def made_by(value: ir.Value | None, *op_types: str) -> bool:
    node = None if value is None else value.producer()
    return node is not None and node.op_type in op_types


def is_last_axis(axis: int, x: ir.Value) -> bool:
    return axis == -1 or axis + 1 == rank(x)


def is_per_column(parameter: ir.Value) -> bool:
    """Whether the parameter can vary along the last axis only."""
    return parameter.shape is not None and all(length == 1 for length in parameter.shape[:-1])


def is_per_channel(parameter: ir.Value, x: ir.Value) -> bool:
    """Whether the parameter can vary only along the N and C of an x that is [N, C, ...]."""
    axes, own_axes = rank(x), rank(parameter)
    if axes is None or own_axes is None or axes < 3 or own_axes > axes:
        return False
    return all(length == 1 for length in parameter.shape[2 - axes :])


def is_repeated(value: ir.Value, other: ir.Value) -> bool:
    """Whether the shapes show that adding the two would broadcast the first."""
    if value.shape is None or other.shape is None:
        return rank(value) in (0, 1)
    lengths = [1] * (len(other.shape) - len(value.shape)) + list(value.shape)
    return any(own == 1 and full != 1 for own, full in zip(lengths[::-1], other.shape[::-1]))


def is_quantized_product(value: ir.Value) -> bool:
    """Whether the value is a quantised matrix product, into which the engine fuses a bias."""
    operands = value.producer().inputs if value.producer() else []
    if made_by(value, "MatMul"):
        return any(made_by(operand, "DequantizeLinear") for operand in operands)
    if made_by(value, "Mul"):
        casts = [operand.producer() for operand in operands if made_by(operand, "Cast")]
        return any(made_by(cast.inputs[0], "MatMulInteger") for cast in casts)
    return made_by(value, *QUANTIZED_PRODUCTS)
