"""Runs a sentence-embedding model with and without simdact's operators, and compares the two."""

import argparse
import ctypes
import json
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import onnxruntime
from minilm import REPOSITORY, model_inputs, model_path

OPERATORS = ("Gelu", "BiasGelu", "FastGelu", "QuickGelu")
LARGEST_DIFFERENCE = 1e-5


def open_session(library: Path | None, arguments: Any, profile: Path | None = None) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = arguments.threads
    options.add_session_config_entry("simdact.fast", str(int(arguments.fast)))
    # Two sessions take turns, and one's idle threads must not spin on the other's cores.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    if library:
        options.register_custom_ops_library(str(library))
    if profile:
        options.enable_profiling = True
        options.profile_file_prefix = str(profile)
    return onnxruntime.InferenceSession(model_path(), options)


def embed(session: Any, inputs: dict[str, Any]) -> Any:
    """The mean over each sentence's tokens, at unit length."""
    sums = (session.run(None, inputs)[0] * inputs["attention_mask"][..., None]).sum(axis=1)
    return sums / np.linalg.norm(sums, axis=1, keepdims=True)


def median_milliseconds(sessions: list[Any], inputs: dict[str, Any], runs: int) -> list[float]:
    times: list[list[float]] = [[] for _ in sessions]
    for _ in range(runs):
        for session, own in zip(sessions, times):
            start = time.perf_counter()
            session.run(None, inputs)
            own.append(1e3 * (time.perf_counter() - start))
    return [median(own) for own in times]


def operator_milliseconds(session: Any) -> float:
    """The sum over the activation nodes of each one's median time, from the engine's profiler."""
    nodes: dict[str, list[int]] = {}
    for event in json.loads(Path(session.end_profiling()).read_text()):
        if event.get("args", {}).get("op_name") in OPERATORS:
            nodes.setdefault(event["name"], []).append(event["dur"])
    return sum(median(times) for times in nodes.values()) / 1e3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--runs", type=int, default=30)
    parser.add_argument("--fast", action="store_true", help="use the SIMDACT_FAST tier")
    arguments = parser.parse_args()
    library, threads, inputs = arguments.library.resolve(), arguments.threads, model_inputs()
    elements = ctypes.CDLL(str(library)).simdact_onnxruntime_elements
    elements.restype = ctypes.c_uint64

    sessions = [open_session(None, arguments), open_session(library, arguments)]
    difference = abs(embed(sessions[0], inputs) - embed(sessions[1], inputs)).max()
    computed = elements()
    times = {"whole model": median_milliseconds(sessions, inputs, arguments.runs)}
    with tempfile.TemporaryDirectory() as directory:
        profiled = [
            open_session(None, arguments, Path(directory, "own")),
            open_session(library, arguments, Path(directory, "simdact")),
        ]
        median_milliseconds(profiled, inputs, arguments.runs)
        times["activations"] = [operator_milliseconds(session) for session in profiled]

    sentences, tokens = inputs["input_ids"].shape
    print(f"{REPOSITORY}: {sentences} sentences of {tokens} tokens, {threads} thread(s)")
    print(f"simdact computed {computed:,} elements in one run")
    print(f"largest difference between the embeddings: {difference:.1e}")
    for part, (own, replaced) in times.items():
        print(f"{part}: {own:.2f} ms, with simdact {replaced:.2f} ms, {own / replaced:.2f}x")
    sys.exit(not (computed and difference <= LARGEST_DIFFERENCE))


if __name__ == "__main__":
    main()
