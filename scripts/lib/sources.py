"""Reads the library's C sources: what they include, and the names that they define."""

import re
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
KERNELS = ROOT / "kernels"
INCLUDE = re.compile(r'^#include "(.+)"\n', re.MULTILINE)
DECLARATIONS = [
    r"^(?:INLINE|OUTLINE|static)\b[^(=;]*?\b([a-z]\w*)\(",
    r"^static const [\w ]*?(\w+)(?:\[\w*\])* =",
    r"^(?:VALUE|GRADIENT|FROM_OUTPUT|FIRST_PASS|SECOND_PASS)\((\w+)",
    r"^(?:TABLE|CELLS) (\w+)",
    r"^(?:typedef [^(\n]*|\}) (\w+);",
    r"^typedef \w+ (?:\(\*)?(\w+)\)?\(",
]


def uncommented(text: str) -> str:
    return re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)


def declared_names(text: str) -> set[str]:
    """The functions, types, tables and enumerators at file scope."""
    code = uncommented(text)
    names = {name for pattern in DECLARATIONS for name in re.findall(pattern, code, re.MULTILINE)}
    for members in re.findall(r"^(?:typedef )?enum \{(.*?)\}", code, re.MULTILINE | re.DOTALL):
        names.update(re.findall(r"(?:^|,)\s*(\w+)", members))
    return names


def macro_names(text: str) -> set[str]:
    return set(re.findall(r"^#define (\w+)", text, re.MULTILINE))


def includes(path: Path) -> Iterator[Path]:
    return ((path.parent / name).resolve() for name in INCLUDE.findall(path.read_text()))


def reachable(start: Path) -> set[Path]:
    """The file, and every header of the project that it may include."""
    found, waiting = set(), [start]
    while waiting:
        if (path := waiting.pop()) not in found and path.exists():
            found.add(path)
            waiting += includes(path)
    return found


def write_coefficients(stem: str, script: str, tables: list[str]) -> None:
    guard = f"LANES_MATH_COEFFICIENTS_{stem.upper()}_H"
    heading = (
        f"/* Written by scripts/{script}. */\n#ifndef {guard}\n#define {guard}\n\n"
        '#include "../../attributes.h"\n'
    )
    path = KERNELS / "lanes" / "math" / "coefficients" / f"{stem}.h"
    path.write_text("\n".join([heading, *tables, "#endif\n"]))
