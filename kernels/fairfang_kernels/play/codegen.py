"""Build a function from source lines, where compiled code cannot loop over the cases."""

from typing import Any


def define(lines: list[str], **namespace: Any) -> Any:
    """A function with each case written out, as compiled code cannot loop over functions."""
    name = lines[0].removeprefix("def ").partition("(")[0]
    namespace["__name__"] = __name__
    exec(compile("\n    ".join(lines), f"{__file__}:{name}", "exec"), namespace)
    return namespace[name]
