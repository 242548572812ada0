"""The models that compare.py runs, and inputs for them."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import minilm
import numpy as np
from huggingface_hub import hf_hub_download

KOKORO = "onnx-community/Kokoro-82M-v1.0-ONNX"
WHISPER = "Xenova/whisper-tiny"
PHONEMES = "ðə fˈɛɹi lˈivz æt sˈɛvən."  # The ferry leaves at seven.


def kokoro_inputs() -> dict[str, Any]:
    tokenizer = json.loads(Path(hf_hub_download(KOKORO, "tokenizer.json")).read_bytes())
    ids = [tokenizer["model"]["vocab"][phoneme] for phoneme in f"${PHONEMES}$"]
    return {
        "input_ids": np.array([ids], np.int64),
        # A made-up voice costs as much as a real one for each second of speech.
        "style": np.random.default_rng(0).normal(0, 0.1, (1, 256)).astype(np.float32),
        "speed": np.ones(1, np.float32),
    }


def whisper_inputs() -> dict[str, Any]:
    """Noise in the range of a log-mel spectrogram, for the 30 seconds that whisper always takes."""
    return {"input_features": np.random.default_rng(0).normal(0, 0.5, (1, 80, 3000)).astype("f")}


@dataclass
class Model:
    repository: str
    file: str
    inputs: Callable[[], dict[str, Any]]
    # Whether a rounding error stays small. Quantising magnifies one, and so do Kokoro's phases.
    is_stable: bool = False

    def path(self) -> Path:
        return Path(hf_hub_download(self.repository, self.file))


MODELS = {
    "minilm": Model(minilm.REPOSITORY, "onnx/model.onnx", minilm.model_inputs, is_stable=True),
    "minilm-int8": Model(minilm.REPOSITORY, "onnx/model_quantized.onnx", minilm.model_inputs),
    "whisper": Model(WHISPER, "onnx/encoder_model.onnx", whisper_inputs, is_stable=True),
    "whisper-int8": Model(WHISPER, "onnx/encoder_model_quantized.onnx", whisper_inputs),
    "kokoro": Model(KOKORO, "onnx/model.onnx", kokoro_inputs),
    "kokoro-int8": Model(KOKORO, "onnx/model_quantized.onnx", kokoro_inputs),
}
