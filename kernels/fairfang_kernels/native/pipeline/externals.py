"""Finding out whether optimised code needs a function that lies outside it."""

import re
from typing import Any

from ..units import symbol

# IEEE 754 fixes every bit of these. Of other functions, each library's last digits are its own.
EXACT_IN_C = "fabs", "sqrt", "floor", "ceil", "trunc", "rint"
EXACT = *EXACT_IN_C, "copysign", "minnum", "maxnum"


def external_need(module: Any) -> str | None:
    """The first thing that an LLVM module needs from a maths library or from Numba, if any.

    Our own units do not count, nor does arithmetic that comes out alike on every system.
    """
    for each in *module.functions, *module.global_variables:
        if each.is_declaration and _is_external(each.name):
            return str(each.name)
    return "frem" if " frem " in str(module) else None  # an instruction that becomes `fmod`


def _is_external(name: str) -> bool:
    if on_floats := re.fullmatch(r"llvm\.(\w+)\.(v\d+)?f\d+", name):
        return on_floats[1] not in EXACT
    return name not in EXACT_IN_C and not name.startswith(("llvm.", symbol("")))
