"""The snippet's session runs a model that rewrite.py has rewritten. Needs the peers."""

import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx

MODEL = """<ir_version: 9, opset_import: ["" : 20]>
gelu (float[3] x) => (float[3] y) { y = Gelu(x) }"""
SCRIPT = Path(__file__).resolve().parents[2] / "examples" / "onnxruntime" / "rewrite.py"

onnx.save(onnx.parser.parse_model(MODEL), "model.onnx")
subprocess.run([sys.executable, SCRIPT, "model.onnx", "model.simdact.onnx"], check=True)
assert [node.domain for node in onnx.load("model.simdact.onnx").graph.node] == ["simdact"]

# The snippet names the build directory that examples/onnxruntime/run uses.
Path("build").mkdir()
Path("build/onnxruntime").symlink_to(Path(sys.argv[2]).parent.parent)
session = runpy.run_path(sys.argv[1])["session"]
got = session.run(None, {"x": np.array([-1, 0, 1], np.float32)})[0]
np.testing.assert_allclose(got, [-0.158655, 0, 0.841345], atol=1e-6)
