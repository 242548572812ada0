"""ONNX's own node tests, for every operator that simdact covers."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from binding import Shape, activation, along, call
from norm_binding import CENTERED, apply_norm, group_norm

SAME_NAME = (
    "Celu Elu Exp HardSwish Identity LeakyRelu Mish Relu Sigmoid Softplus Softsign Swish Tanh"
)
COVERED = {*SAME_NAME.split(), "ThresholdedRelu", "Clip", "Gelu", "HardSigmoid", "Selu", "Shrink"}
COVERED |= {"PRelu", "Softmax", "LogSoftmax"}
COVERED |= {f"{kind}Normalization" for kind in ("Layer", "RMS", "Group", "Instance")}


def run_norm(op: str, attributes: dict[str, Any], x: Any, weight: Any, bias: Any = None) -> Any:
    epsilon = attributes.get("epsilon", 1e-5)
    if op in ("GroupNormalization", "InstanceNormalization"):
        groups = attributes.get("num_groups", x.shape[1])
        return group_norm("identity", x, groups, epsilon, weight, bias)
    axis, flags = attributes.get("axis", -1), CENTERED if op == "LayerNormalization" else 0
    return apply_norm("identity", x, axis, weight=weight, bias=bias, epsilon=epsilon, flags=flags)


def run_node(op: str, attributes: dict[str, Any], x: Any, *others: Any) -> Any:
    alpha = attributes.get("alpha")
    if op in ("Softmax", "LogSoftmax"):
        name = "softmax" if op == "Softmax" else "log_softmax"
        return call(name, along(x, attributes.get("axis", -1)), x)
    if op.endswith("Normalization"):
        return run_norm(op, attributes, x, *others)
    if op == "PRelu":  # The tests' slopes span the last axes.
        return call("prelu", Shape(x.size // others[0].size, others[0].size, 1), x, others[0])
    if op == "Clip":
        given = [*others, None, None]
        low, high = (d if v is None else float(v) for v, d in zip(given, (-np.inf, np.inf)))
        act = activation(op, min(low, high), high)  # In ONNX, the upper limit wins.
    elif op == "Gelu":
        act = activation("gelu_tanh" if attributes.get("approximate") == b"tanh" else "gelu_erf")
    elif op == "HardSigmoid":
        act = activation(op, attributes.get("alpha", 0.2), attributes.get("beta"))
    elif op == "Shrink":
        limit, bias = attributes.get("lambd", 0.5), attributes.get("bias", 0)
        assert bias in (0, limit)
        act = activation("softshrink" if bias else "hardshrink", limit)
    else:
        act = activation(op, alpha, attributes.get("gamma"))
    return call("forward", act, x)


def tensor(path: Path) -> Any:
    return onnx.numpy_helper.to_array(onnx.load_tensor(path))


def main() -> None:
    passed: list[str] = []
    for case in sorted((Path(onnx.__file__).parent / "backend/test/data/node").iterdir()):
        graph = onnx.load(case / "model.onnx").graph
        if len(graph.node) != 1 or graph.node[0].op_type not in COVERED:
            continue
        node, data = graph.node[0], case / "test_data_set_0"
        if graph.input[0].type.tensor_type.elem_type != onnx.TensorProto.FLOAT:
            print(f"not a float tensor, so not covered: {case.name}")
            continue
        inputs = {v.name: tensor(data / f"input_{i}.pb") for i, v in enumerate(graph.input)}
        attributes = {a.name: onnx.helper.get_attribute_value(a) for a in node.attribute}
        got = run_node(node.op_type, attributes, *(inputs.get(name) for name in node.input))
        # The tolerances of ONNX's own runner.
        np.testing.assert_allclose(got, tensor(data / "output_0.pb"), 1e-3, 1e-7, err_msg=case.name)
        passed.append(node.op_type)
    assert set(passed) == COVERED, f"no test for {COVERED - set(passed)}"
    print(f"{len(passed)} node tests of {len(COVERED)} operators pass")


main()
