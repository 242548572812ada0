"""examples/attention against PyTorch's scaled_dot_product_attention in f64."""

import ctypes
import itertools
import math
import sys
from pathlib import Path
from typing import Any

import torch
from torch.nn.functional import scaled_dot_product_attention

library = ctypes.CDLL(str(Path(sys.argv[1]).resolve()))
SIZE = 16
SCALE = 1 / math.sqrt(SIZE)
LOWEST = torch.finfo(torch.float32).min


class Head(ctypes.Structure):
    _fields_ = [
        *((name, ctypes.c_size_t) for name in ("queries", "keys", "size")),
        *((name, ctypes.c_void_p) for name in ("q", "k", "v", "mask")),
        ("mask_stride", ctypes.c_size_t),
        *((name, ctypes.c_double) for name in ("scale", "softcap", "slope", "sink")),
        ("window", ctypes.c_size_t),
        ("causal", ctypes.c_int),
    ]


def peer(head: Head, q: Any, k: Any, v: Any, mask: Any, ahead: Any) -> Any:
    """PyTorch takes only a mask. So the cap joins that, and the sink is one more key, of zeros."""
    q, k, v = q.double(), k.double(), v.double()
    bias = torch.zeros_like(ahead, dtype=torch.float64)
    if mask is not None:
        bias += (head.slope or 1) * mask.double()
    if head.softcap:
        scores = SCALE * q @ k.T
        bias += head.softcap * torch.tanh(scores / head.softcap) - scores
    if head.causal:
        bias[ahead > 0] = -math.inf
    if head.window:
        bias[ahead.abs() >= head.window] = -math.inf
    bias = torch.cat([bias, torch.full_like(bias[:, :1], head.sink)], dim=1)
    k, v = (torch.cat([t, torch.zeros_like(t[:1])]) for t in (k, v))
    return scaled_dot_product_attention(q[None], k[None], v[None], bias[None], scale=SCALE)[0]


def compare(queries: int, keys: int, masking: str, **options: float) -> None:
    q, k, v = 3 * torch.randn(queries, SIZE), torch.randn(keys, SIZE), torch.randn(keys, SIZE)
    ahead = torch.arange(keys) - torch.arange(keys - queries, keys)[:, None]
    head = Head(
        queries, keys, SIZE, q.data_ptr(), k.data_ptr(), v.data_ptr(), scale=SCALE, **options
    )
    mask = None
    if masking == "alibi":
        mask, head.slope, head.mask_stride = -ahead.abs().float(), 2**-3.5, keys
    elif masking != "none":
        # The padding is on the left, and fills whole tiles of the longer heads.
        mask = torch.zeros(keys)
        mask[: min(keys // 2, keys - queries) if masking == "lowest" else keys // 2] = (
            LOWEST if masking == "lowest" else -math.inf
        )
    head.mask = None if mask is None else mask.data_ptr()
    out = torch.full((queries, SIZE), math.nan)
    status = library.tiled_attention(ctypes.byref(head), ctypes.c_void_p(out.data_ptr()))
    assert status == 0, status
    torch.testing.assert_close(out.double(), peer(head, q, k, v, mask, ahead), rtol=0, atol=2e-5)


torch.manual_seed(1)
for (queries, keys), masking, causal, window, softcap, sink in itertools.product(
    [(1, 1), (1, 300), (7, 7), (70, 333), (290, 290)],
    ["none", "padding", "lowest", "alibi"],
    [0, 1],
    [0, 50],
    [0, 5],
    [-math.inf, 2.5],
):
    compare(queries, keys, masking, causal=causal, window=window, softcap=softcap, sink=sink)
