"""Writes a real model's feed-forward pre-activations, on real sentences, as raw f32."""

import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "examples" / "onnxruntime"))
from minilm import model_inputs, model_path


def main() -> None:
    model = onnx.load(model_path())
    names = [n.output[0] for n in model.graph.node if n.name.endswith("intermediate/dense/Add")]
    model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
    inputs = model_inputs()
    layers = onnxruntime.InferenceSession(model.SerializeToString()).run(names, inputs)
    # Token by token, so that any stretch of the file has every layer. Padding is left out.
    np.stack(layers, axis=2)[inputs["attention_mask"] == 1].tofile(sys.argv[1])


if __name__ == "__main__":
    main()
