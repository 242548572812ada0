"""Each operator of examples/onnxruntime against the one that it replaces."""

import ctypes
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from onnx import helper, parser

LIBRARY = str(Path(sys.argv[1]).resolve())
elements = ctypes.CDLL(LIBRARY).simdact_onnxruntime_elements


def run(op: str, inputs: dict[str, Any], attributes: dict[str, float], replaced: bool) -> Any:
    element = helper.np_dtype_to_tensor_dtype(inputs["x"].dtype)
    values = [helper.make_tensor_value_info(name, element, None) for name in [*inputs, "y"]]
    node = helper.make_node(op, list(inputs), ["y"], domain="com.microsoft", **attributes)
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    graph = helper.make_graph([node], op, values[:-1], values[-1:])
    return infer(helper.make_model(graph, opset_imports=opsets, ir_version=9), inputs, replaced)


def infer(model: Any, inputs: dict[str, Any], replaced: bool) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 2
    if replaced:
        options.register_custom_ops_library(LIBRARY)
    return onnxruntime.InferenceSession(model.SerializeToString(), options).run(None, inputs)[0]


random = np.random.default_rng(1)
CASES: list[tuple[str, bool, dict[str, float]]] = [
    ("Gelu", False, {}),
    ("BiasGelu", True, {}),
    ("FastGelu", False, {}),
    ("FastGelu", True, {}),
    ("QuickGelu", False, {}),
    ("QuickGelu", False, {"alpha": 1.0}),
]
for op, biased, attributes in CASES:
    for shape in [(3, 71, 301), (2, 20000), (1,), (0, 4)]:
        inputs = {"x": random.normal(0, 2, shape).astype(np.float32)}
        if biased:
            inputs["bias"] = random.normal(size=shape[-1]).astype(np.float32)
        before = elements()
        got, wanted = (run(op, inputs, attributes, replaced) for replaced in (True, False))
        np.testing.assert_allclose(got, wanted, rtol=1e-5, atol=3e-6, err_msg=op)
        assert elements() - before == inputs["x"].size, f"simdact did not run {op}"

with np.testing.assert_raises_regex(Exception, "as long as the last axis"):
    run("BiasGelu", {"x": np.ones((2, 3), np.float32), "bias": np.ones(2, np.float32)}, {}, True)

# A model that does not import com.microsoft, in which the engine finds more than QuickGelu to fuse.
PLAIN = """<ir_version: 9, opset_import: ["" : 17]>
layers (float[1, 1, 4, 4] x, float[4, 4] w, float[4] g) => (float[1, 4, 4] y) {
    kernel = Constant <value = float[1, 1, 1, 1] {0.5}> ()
    eight = Constant <value = float {8}> ()
    flat = Constant <value = int64[2] {4, 4}> ()
    deep = Constant <value = int64[3] {1, 4, 4}> ()
    a = Conv(x, kernel)  b = Relu(a)  c = Reshape(b, flat)  d = Gemm(c, w)  e = Tanh(d)
    f = MatMul(e, w)  h = Div(f, eight)  i = Sigmoid(h)  j = Mul(h, i)
    k = Reshape(j, deep)  l = Reshape(x, deep)  m = Add(k, l)  y = LayerNormalization(m, g, g)
}"""
shapes = {"x": (1, 1, 4, 4), "w": (4, 4), "g": (4,)}
inputs = {name: random.normal(size=shape).astype(np.float32) for name, shape in shapes.items()}
before = elements()
got, wanted = (infer(parser.parse_model(PLAIN), inputs, replaced) for replaced in (True, False))
np.testing.assert_allclose(got, wanted, atol=1e-5)
assert elements() - before == 16
