"""Each way of examples/lstm_cell.c against PyTorch's LSTMCell in f64, over a sequence."""

import ctypes
import sys
from pathlib import Path
from typing import Any

import torch

library = ctypes.CDLL(str(Path(sys.argv[1]).resolve()))


class Cell(ctypes.Structure):
    _fields_ = [
        ("inputs", ctypes.c_size_t),
        ("units", ctypes.c_size_t),
        ("weights", ctypes.c_void_p),
        ("bias", ctypes.c_void_p),
    ]


def address(tensor: Any) -> ctypes.c_void_p:
    return ctypes.c_void_p(tensor.data_ptr())


def compare(inputs: int, units: int, gates: Any) -> None:
    peer = torch.nn.LSTMCell(inputs, units)
    weights = torch.cat([peer.weight_ih.T, peer.weight_hh.T]).contiguous()
    bias = peer.bias_ih + peer.bias_hh
    cell = Cell(inputs, units, address(weights), address(bias))
    peer = peer.double()
    h, c, wanted = torch.zeros(units), torch.zeros(units), None
    # The loudest samples saturate the gates.
    for x in torch.randn(200, inputs) * torch.logspace(-3, 2, 200)[:, None]:
        library.lstm_step(ctypes.byref(cell), gates, address(h), address(c), address(x))
        wanted = peer(x.double(), wanted)
        torch.testing.assert_close((h.double(), c.double()), wanted, rtol=1e-5, atol=1e-5)


torch.manual_seed(1)
torch.set_grad_enabled(False)
for way in ["inline", "on_calls", "on_libm"]:
    for inputs, units in [(1, 8), (2, 16), (5, 24), (1, 32)]:
        compare(inputs, units, getattr(library, f"lstm_gates_{way}"))
