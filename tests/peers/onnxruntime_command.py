"""The command examples/onnxruntime/rewrite.py: what it prints and writes, and what it refuses."""

import contextlib
import io
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import onnx
from onnxruntime_support import EXAMPLE, assert_close, build, normal, simdact_session, stock_session
from rewrite import main


def layer() -> Any:
    return build(
        "(float[2, 64] x, double[2] d) => (float[] y, double[] e)",
        "a = MatMul(x, w) y = Gelu(a) e = Softmax(d)",
        w=normal(64, 64) / 8,
    )


class Command(unittest.TestCase):
    def setUp(self) -> None:
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.directory = Path(directory.name)
        self.source, self.target = self.directory / "in.onnx", self.directory / "out.onnx"

    def files(self) -> dict[Path, bytes | None]:
        return {f: f.read_bytes() if f.is_file() else None for f in self.directory.rglob("*")}

    def run_command(self, target: Path) -> None:
        arguments = ["rewrite.py", str(self.source), str(target)]
        with mock.patch("sys.argv", arguments), contextlib.redirect_stdout(io.StringIO()):
            main()

    def check_refused(self, message: str, target: Path | None = None) -> None:
        before = self.files()
        with self.assertRaisesRegex(SystemExit, message):
            self.run_command(target or self.target)
        self.assertEqual(self.files(), before)

    def check_results(self, model: Any, target: Path) -> None:
        inputs = {"x": normal(2, 64), "d": normal(2).astype("d")}
        results = simdact_session(onnx.load(target)).run(None, inputs)
        assert_close(results, stock_session(model).run(None, inputs))

    def test_it_prints_what_it_did(self) -> None:
        model = layer()
        onnx.save(model, self.source)
        command = [sys.executable, str(EXAMPLE / "rewrite.py"), str(self.source), str(self.target)]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        self.assertEqual(
            done.stdout,
            "Replaced:\n    1 gelu_erf\nLeft alone:\n    1 Softmax, because its type is double\n",
        )
        self.assertEqual(done.stderr, "")
        self.assertEqual(set(self.files()), {self.source, self.target})
        self.assertEqual(onnx.load(self.source), model)
        self.check_results(model, self.target)

    def test_external_weights_follow_the_model(self) -> None:
        onnx.save(layer(), self.source, save_as_external_data=True, location="weights")
        target = self.directory / "elsewhere" / "out.onnx"
        target.parent.mkdir()
        self.run_command(target)
        self.assertEqual({f.name for f in target.parent.iterdir()}, {"out.onnx", "out.onnx.data"})
        self.check_results(onnx.load(self.source), target)

    def test_bad_models(self) -> None:
        self.check_refused("No such file")
        whole = layer().SerializeToString()
        dangling = build("(float[2] x) => (float[] y)", "y = Add(x, lost)").SerializeToString()
        self.target.write_text("an earlier result")
        for content in b"", b"<html>Not found</html>", whole[: len(whole) // 2], dangling:
            self.source.write_bytes(content)
            self.check_refused("in.onnx is not a valid ONNX model")

    def test_bad_external_weights(self) -> None:
        onnx.save(layer(), self.source, save_as_external_data=True, location="out.onnx.data")
        self.check_refused("a part of the original model")
        (self.directory / "out.onnx.data").write_bytes(b"short")
        self.check_refused("missing or too short")
        model = onnx.load(self.source, load_external_data=False)
        model.graph.initializer[0].external_data[0].value = "../out.onnx.data"
        self.source = self.directory / "inner" / "in.onnx"
        self.source.parent.mkdir()
        self.source.write_bytes(model.SerializeToString())
        self.check_refused("outside its directory")

    def test_small_external_tensors(self) -> None:
        body = "c = Constant<value = float[1] {0}>() a = Add(x, c) y = Mul(a, w)"
        for in_attribute in False, True:
            model = build("(float[1] x) => (float[] y)", body, w=[np.float32(3)])
            model.graph.node[0].attribute[0].t.CopyFrom(onnx.numpy_helper.from_array(normal(1)))
            external: Any = {"size_threshold": 0, "convert_attribute": in_attribute}
            onnx.save(model, self.source, save_as_external_data=True, **external)
            if in_attribute:
                self.check_refused("attribute in another file")
            else:
                self.run_command(self.target)
                (w,) = onnx.load(self.target).graph.initializer
                self.assertEqual(onnx.numpy_helper.to_array(w), [3])

    def test_bad_targets(self) -> None:
        onnx.save(layer(), self.source)
        self.check_refused("a part of the original model", self.source)
        self.check_refused("must name a file", self.directory)
        self.check_refused("must name a file", self.directory / "missing" / "out.onnx")


if __name__ == "__main__":
    unittest.main()
