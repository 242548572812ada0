#!/usr/bin/env python3
"""Writes the two headers that keep the register layer's names out of a user's file.

C has no namespaces, so simdact_inline.h borrows each short name as a macro and gives it back.
With --check, fails if the headers are out of date. scripts/lint runs this.
"""

import re
import sys
import textwrap

from lib.sources import KERNELS, declared_names, macro_names, reachable, uncommented

FOLDER = KERNELS / "lanes" / "inline"
BORROW, RETURN = FOLDER / "borrow_names.h", FOLDER / "return_names.h"
HEADING = "/* Written by scripts/list_inline_names.py. {} */\n/* clang-format off */\n"


def headers() -> tuple[str, str]:
    files = sorted(reachable(FOLDER / "tier.h") - {BORROW, RETURN})
    text = "".join(path.read_text() for path in files)
    conditions = " ".join(re.findall(r"^#(?:el)?if.*", uncommented(text), re.MULTILINE))
    # A macro that is only tested must not be the user's either.
    tested = set(re.findall(r"\b[A-Z]\w+", conditions)) - {"FLT_EVAL_METHOD"}
    renamed = declared_names(text)
    names = sorted(n for n in renamed | macro_names(text) | tested if not n.startswith("SIMDACT_"))
    listed = textwrap.wrap(" ".join(f'X("{name}")' for name in names), 92)
    borrow = (
        HEADING.format("Saves the user's macros, and renames the layer's.")
        + "#define SIMDACT_PRAGMA(text) _Pragma(#text)\n"
        + "#define SIMDACT_SAVE(name) SIMDACT_PRAGMA(push_macro(name))\n"
        + "#define SIMDACT_RESTORE(name) SIMDACT_PRAGMA(pop_macro(name))\n"
        + "#define SIMDACT_JOIN(name, lanes, tier) name##lanes##_##tier\n"
        + "#define SIMDACT_IN(name, lanes, tier) SIMDACT_JOIN(name, lanes, tier)\n"
        + "#define SIMDACT_OWN(name) SIMDACT_IN(simdact_##name##_, SIMDACT_LANES, SIMDACT_TIER)\n"
        + " \\\n    ".join(["#define SIMDACT_NAMES(X)", *listed])
        + "\nSIMDACT_NAMES(SIMDACT_SAVE)\n"
        + "".join(f"#undef {name}\n" for name in names)
        + "".join(f"#define {name} SIMDACT_OWN({name})\n" for name in sorted(renamed))
    )
    restore = "#ifdef SIMDACT_NAMES\nSIMDACT_NAMES(SIMDACT_RESTORE)\n#endif\n"
    return borrow, HEADING.format("Gives the user's macros back.") + restore


def main() -> None:
    for path, text in zip((BORROW, RETURN), headers()):
        if sys.argv[1:] != ["--check"]:
            path.write_text(text)
        elif path.read_text() != text:
            sys.exit(f"{path.name} is out of date: run scripts/lint --fix")


if __name__ == "__main__":
    main()
