"""After the snippet, a model's Gelu runs on simdact. Needs the peers."""

import ctypes
import runpy
import sys
from pathlib import Path

import numpy as np
import onnxruntime
from onnx import parser

MODEL = """<ir_version: 9, opset_import: ["" : 17, "com.microsoft" : 1]>
gelu (float[3] x) => (float[3] y) { y = com.microsoft.Gelu(x) }"""

# The snippet names the build directory that examples/onnxruntime/run uses.
Path("build").mkdir()
Path("build/onnxruntime").symlink_to(Path(sys.argv[2]).parent.parent)
options = onnxruntime.SessionOptions()
runpy.run_path(sys.argv[1], {"options": options})

session = onnxruntime.InferenceSession(parser.parse_model(MODEL).SerializeToString(), options)
got = session.run(None, {"x": np.array([-1, 0, 1], np.float32)})[0]
np.testing.assert_allclose(got, [-0.158655, 0, 0.841345], atol=1e-6)
operators = ctypes.CDLL("build/onnxruntime/examples/libsimdact_onnxruntime.so")
assert operators.simdact_onnxruntime_elements() == 3
