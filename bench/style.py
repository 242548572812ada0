"""The look of every chart."""

from pathlib import Path
from typing import Any

import matplotlib
from matplotlib import pyplot

matplotlib.use("Agg")
matplotlib.rcParams.update(
    {"font.size": 9, "axes.spines.top": False, "axes.spines.right": False, "legend.frameon": False}
)

COLOURS = {
    "simdact": "#0b5cad",
    "simdact fast": "#62b0f0",
    "oneDNN": "#2e9c5c",
    "PyTorch": "#d9541e",
    "XNNPACK": "#d9a400",
    "ONNX Runtime": "#8a56b0",
    "copy": "#999999",
}


def panels(rows: int, columns: int, width: float, height: float, **options: Any) -> tuple[Any, Any]:
    figure, axes = pyplot.subplots(
        rows, columns, figsize=(width, height), layout="constrained", squeeze=False, **options
    )
    return figure, list(axes.flat)


def save(figure: Any, path: Path) -> None:
    """With one legend for all the panels."""
    entries = {
        label: handle
        for axes in figure.axes
        for handle, label in zip(*axes.get_legend_handles_labels())
    }
    if entries:
        figure.legend(
            entries.values(), entries.keys(), loc="outside lower center", ncols=len(entries)
        )
    figure.savefig(path, dpi=100)
