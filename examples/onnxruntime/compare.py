"""Rewrites real models, checks their results against the stock engine's, and times both."""

import argparse
import json
import math
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import numpy as np
import onnx
import onnxruntime
from matching import DOMAIN
from models import MODELS, Model
from rewrite import rewrite_file

TOLERANCE = 2e-5
FEWEST_PAIRS = 3
Inputs = dict[str, Any]


def open_session(model: Any, arguments: Any, profile: Path | None = None) -> Any:
    """The library is loaded only for a model that needs it."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = arguments.threads
    # Two sessions take turns, and one's idle threads must not spin on the other's cores.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    if any(opset.domain == DOMAIN for opset in model.opset_import):
        options.register_custom_ops_library(str(arguments.library.resolve()))
        options.add_session_config_entry("simdact.fast", str(int(arguments.fast)))
    if profile:
        options.enable_profiling = True
        options.profile_file_prefix = str(profile)
    return onnxruntime.InferenceSession(model.SerializeToString(), options)


def largest_error(results: list[Any], references: list[Any]) -> float:
    """The largest relative error of any result, in the 2-norm. NaN if any result holds one."""
    errors: list[Any] = [
        np.linalg.norm(got - wanted) / np.linalg.norm(wanted)
        if got.shape == wanted.shape
        else math.inf
        for got, wanted in zip(results, references)
    ]
    return float(np.max(errors))


def operator_error(stock: Any, rewritten: Any, inputs: Inputs, arguments: Any) -> float:
    """Gives each operator the stock model's own activations, so that no error is carried on."""
    stock, rewritten = (onnx.load_from_string(m.SerializeToString()) for m in (stock, rewritten))
    names = []
    for node in rewritten.graph.node:
        if node.domain == DOMAIN:
            names += node.output
            node.output[:] = [f"{name} by simdact" for name in node.output]

    def tensors(suffix: str) -> list[Any]:
        f32 = onnx.TensorProto.FLOAT
        return [onnx.helper.make_tensor_value_info(name + suffix, f32, None) for name in names]

    for model, suffix in (stock, ""), (rewritten, " by simdact"):
        del model.graph.output[:]
        model.graph.output.extend(tensors(suffix))
    rewritten.graph.input.extend(tensors(""))
    references = open_session(stock, arguments).run(None, inputs)
    results = open_session(rewritten, arguments).run(None, inputs | dict(zip(names, references)))
    return largest_error(results, references)


def time_pairs(sessions: list[Any], inputs: Inputs, seconds: float) -> list[list[float]]:
    """Each session's times in milliseconds. They take turns, and take turns to go first."""
    times: list[list[float]] = [[], []]
    end = time.perf_counter() + seconds
    while len(times[0]) < FEWEST_PAIRS or time.perf_counter() < end:
        for which in (1, 0) if len(times[0]) % 2 else (0, 1):
            start = time.perf_counter()
            sessions[which].run(None, inputs)
            times[which].append(1e3 * (time.perf_counter() - start))
    return times


def print_times(stock: list[float], rewritten: list[float]) -> None:
    low, middle, high = quantiles([a / b for a, b in zip(stock, rewritten)], method="inclusive")
    print(
        f"Time: {median(stock):.1f} ms, and {median(rewritten):.1f} ms with simdact: {middle:.3f}x"
        f" (quartiles {low:.3f} and {high:.3f}, from {len(stock)} pairs of runs)"
    )


def print_profile(label: str, session: Any) -> None:
    """Sums each node's median time, from the engine's profiler, by operator."""
    nodes = defaultdict(list)
    for event in json.loads(Path(session.end_profiling()).read_text()):
        if "op_name" in event.get("args", {}):
            nodes[event["args"]["op_name"], event["name"]].append(event["dur"])
    totals: Counter[str] = Counter()
    for (operator, _), microseconds in nodes.items():
        totals[operator] += round(median(microseconds))
    print(f"{label}, in ms:", ", ".join(f"{o} {t / 1e3:.2f}" for o, t in totals.most_common(12)))


def compare(model: Model, arguments: Any, scratch: Path) -> bool:
    """Returns whether the results agree."""
    print(f"\n{model.repository}, {model.file}, on {arguments.threads} thread(s)")
    print(rewrite_file(model.path(), scratch / "model.onnx"))
    stock, rewritten = onnx.load(model.path()), onnx.load(scratch / "model.onnx")
    inputs = model.inputs()
    each = operator_error(stock, rewritten, inputs, arguments)

    prefixes = [scratch / name if arguments.profile else None for name in ("stock", "simdact")]
    sessions = [open_session(m, arguments, p) for m, p in zip((stock, rewritten), prefixes)]
    references, results = (session.run(None, inputs) for session in sessions)
    whole = largest_error(results, references)
    print(f"Relative error: at most {each:.1e} in an operator, and {whole:.1e} in the outputs")
    if math.isinf(whole):
        print(f"The outputs' shapes differ: {references[0].shape}, and {results[0].shape}")
    del references, results

    print_times(*time_pairs(sessions, inputs, arguments.seconds))
    if arguments.profile:
        print_profile("Stock", sessions[0])
        print_profile("With simdact", sessions[1])
    return each <= TOLERANCE and (whole <= TOLERANCE or not model.is_stable)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, help="libsimdact_onnxruntime.so")
    parser.add_argument("--models", nargs="+", choices=MODELS, default=list(MODELS))
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=20, help="how long to time each model")
    parser.add_argument("--fast", action="store_true", help="use the SIMDACT_FAST tier")
    parser.add_argument("--profile", action="store_true", help="print the time by operator")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        wrong = [m for m in arguments.models if not compare(MODELS[m], arguments, Path(scratch))]
    if wrong:
        sys.exit(f"The error is above {TOLERANCE} in: {', '.join(wrong)}")


if __name__ == "__main__":
    main()
