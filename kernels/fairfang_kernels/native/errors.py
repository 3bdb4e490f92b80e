"""How compiling and machine code fail: the errors, and the status that a kernel returns."""

from ..support.faults import Fault

MAX_LAPS = 10_000_000  # of one `while` loop
ENTRY = "fairfang_entry"  # a kernel's name in its PTX
SUCCESS = 0, -2  # the statuses of a call that went well; Numba gives the second for None

# Faults that only machine code meets. Python would go on, so it cannot be asked where these are.
RUNAWAY, NEGATIVE, TOO_BIG, INEXACT = range(4)
CAUSES = (
    f"this `while` loop never ends: it went round {MAX_LAPS:,} times",
    "an index is negative; none may be",
    "this sum does not fit a whole number of 64 bits, or it has a shift outside 0 to 63, or a "
    "power that is negative or has a negative base",
    "a fraction cannot hold this as exactly as Python would. Keep whole numbers past 2**53 apart "
    'from fractions, and for a bound that nothing reaches, write float("inf")',
)
RECURSION = "a function cannot call itself, even through others; write a loop"


class CompileError(Fault):
    """A function uses Python that cannot be compiled."""


class KernelFault(Exception):
    """Compiled code failed, and running it interpreted will tell why."""


def fault_status(function: int, line: int, cause: int) -> int:
    """The status with which a kernel reports one of `CAUSES`, in a numbered function, at a line.

    The line counts from the function's first. The status is never 1, which is Numba's own.
    """
    return (function + 1) << 16 | min(line, 2**14 - 1) << 2 | cause


def read_status(status: int) -> tuple[int, int, str] | None:
    """The function's number, the line and the cause's text, if `fault_status` made this status."""
    return ((status >> 16) - 1, status % 2**16 >> 2, CAUSES[status % 4]) if status > 1 else None
