"""How machine code fails."""

from ..support.faults import Fault

MAX_LAPS = 10_000_000
ENTRY = "fairfang_entry"  # a kernel's name in its PTX
SUCCESS = 0, -2  # as a status; Numba gives the second for None

# What only machine code minds. Python would go on, so it cannot be asked where these are.
RUNAWAY, NEGATIVE, TOO_BIG = range(3)
CAUSES = (
    f"this `while` loop never ends: it went round {MAX_LAPS:,} times",
    "an index is negative; none may be",
    "this sum does not fit a whole number of 64 bits, or has a negative shift or power",
)
RECURSION = "a function cannot call itself, even through others; write a loop"


class CompileError(Fault):
    """A function uses Python that cannot be compiled."""


class KernelFault(Exception):
    """Compiled code failed, and running it interpreted will tell why."""


def site(function: int, line: int, cause: int) -> int:
    """As a kernel's status. The line counts from the function's first; 1 is Numba's own."""
    return (function + 1) << 16 | min(line, 2**14 - 1) << 2 | cause


def read_site(status: int) -> tuple[int, int, str] | None:
    return ((status >> 16) - 1, status % 2**16 >> 2, CAUSES[status % 4]) if status > 1 else None
