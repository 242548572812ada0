"""The model that the example and the benchmark run, and sentences for it."""

from typing import Any

import numpy as np
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
SENTENCES = [
    "The ferry leaves the harbour at seven, unless the fog has not lifted from the outer islands.",
    "Could you tell me whether the pharmacy on the corner is still open on Sunday afternoons?",
    "Stir the onions over a low flame until they turn golden, then add the rice and the stock.",
    "The central bank left interest rates unchanged, citing slower growth and falling prices.",
    "A cache miss costs a few hundred cycles, so the order of loops matters more than their sums.",
    "She had not played the cello for eleven years, but her hands remembered the opening bars.",
    "Patients who walked for half an hour each day recovered sooner than those who stayed in bed.",
    "The tenant shall return the keys, and leave the flat clean, by noon on the final day.",
    "Heavy snow closed both mountain passes overnight, and schools in the valley will open late.",
    "My order arrived with a cracked screen, and I would like a refund rather than a replacement.",
    "Bees that find a rich patch of clover dance on the comb to tell the others where it lies.",
    "The visitors equalised in the last minute with a header that went in off the far post.",
    "To reset the router, hold the small button at the back until the amber light starts to blink.",
    "Nobody in the village could say who had built the bridge, or why it led to an empty field.",
    "Light from the nearest galaxy of our own size set out before there were people to see it.",
    "We moved the meeting to Thursday so that the team in the other time zone could take part.",
]


def model_path() -> str:
    return str(hf_hub_download(REPOSITORY, "onnx/model.onnx"))


def model_inputs() -> dict[str, Any]:
    tokenizer = Tokenizer.from_file(hf_hub_download(REPOSITORY, "tokenizer.json"))
    tokenizer.enable_padding()
    batch = tokenizer.encode_batch(SENTENCES)
    fields = {"input_ids": "ids", "attention_mask": "attention_mask", "token_type_ids": "type_ids"}
    return {
        name: np.array([getattr(sentence, field) for sentence in batch], dtype=np.int64)
        for name, field in fields.items()
    }
