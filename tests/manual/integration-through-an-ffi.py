"""The ctypes snippet applies the tanh form of GELU in place."""

import runpy
import sys

got = runpy.run_path(sys.argv[1])["x"]
assert all(abs(a - b) < 1e-6 for a, b in zip(got, [-0.158808, 0, 0.841192], strict=True)), list(got)
