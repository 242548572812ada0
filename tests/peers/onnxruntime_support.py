"""Builds and runs small models for the tests of examples/onnxruntime.

Each test program takes the path of the operator library as its first argument.
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "onnxruntime"
LIBRARY = str(Path(sys.argv.pop(1)).resolve())
sys.path.insert(0, str(EXAMPLE))
onnxruntime.set_default_logger_severity(4)
random = np.random.default_rng(1)


def normal(*shape: int) -> Any:
    return random.normal(0, 2, shape).astype(np.float32)


def build(signature: str, body: str, opset: int = 20, **constants: Any) -> Any:
    """A model in ONNX's text format. A constant that is a Python float becomes an f32 scalar."""
    imports = {"": opset} | {name: 1 for name in ("com.microsoft", "simdact") if name in body}
    opsets = ", ".join(f'"{name}": {version}' for name, version in imports.items())
    model = onnx.parser.parse_model(
        f"<ir_version: 9, opset_import: [{opsets}]> test {signature} {{ {body} }}"
    )
    for name, value in constants.items():
        array = np.array(value, np.float32 if type(value) is float else None)
        model.graph.initializer.append(onnx.numpy_helper.from_array(array, name))
    return model


def session_options(threads: int = 2, entries: dict[str, str] | None = None) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    for key, value in (entries or {}).items():
        options.add_session_config_entry(key, value)
    return options


def stock_session(model: Any, optimize: bool = True) -> Any:
    options = session_options()
    if not optimize:
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return onnxruntime.InferenceSession(model.SerializeToString(), options)


def simdact_session(model: Any, options: Any = None) -> Any:
    options = options or session_options()
    options.register_custom_ops_library(LIBRARY)
    return onnxruntime.InferenceSession(model.SerializeToString(), options)


def assert_close(results: list[Any], references: list[Any]) -> None:
    for got, wanted in zip(results, references, strict=True):
        assert got.shape == wanted.shape, f"{got.shape} should be {wanted.shape}"
        np.testing.assert_allclose(got, wanted, rtol=3e-5, atol=3e-5)
