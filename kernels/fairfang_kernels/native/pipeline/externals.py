"""Finding out what LLVM's code calls: a function that lies outside it, or itself."""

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


def recursive_functions(module_text: str) -> dict[str, str]:
    """The text of each function in a module that may call itself, by name."""
    if "heap's depth" not in module_text:  # which each recursive call counts
        return {}
    texts = {
        found[1]: found[0]
        for found in re.finditer(r'(?ms)^define [^@]*@("[^"]+"|[^(]+).*?^}', module_text)
    }
    callees = {
        name: [n for n in texts if f"@{n}(" in text.partition("\n")[2]]
        for name, text in texts.items()
    }

    def leads_to_itself(name: str) -> bool:
        reached = list(callees[name])
        for each in reached:
            reached += [callee for callee in callees[each] if callee not in reached]
        return name in reached

    return {name.strip('"'): text for name, text in texts.items() if leads_to_itself(name)}
