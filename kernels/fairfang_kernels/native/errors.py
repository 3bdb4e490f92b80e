"""How compiling and machine code fail: the errors, and the status that a kernel returns."""

from collections.abc import Iterable, Sequence

from ..support.faults import Fault

MAX_LAPS = 10_000_000  # of one `while` loop
MAX_DEPTH = 500  # of recursion, which keeps it under Python's own limit
HEAP_BYTES = 32_000_000  # for all the lists, sets and dicts that one thread has at a time
GPU_HEAP_BYTES = 32_768  # the same, for each of a GPU's lanes
ENTRY = "fairfang_entry"  # a kernel's name in its PTX
SCRATCH_NOTE = "// bytes of scratch for each lane: "  # how PTX begins
SUCCESS = 0, -2  # the statuses of a call that went well; Numba gives the second for None

# Faults that only machine code meets. Python would go on, so it cannot be asked where these are.
RUNAWAY, NEGATIVE, TOO_BIG, INEXACT, HEAP_FULL, TOO_DEEP, TWO_NANS = range(7)
CAUSES = (
    f"this `while` loop never ends: it went round {MAX_LAPS:,} times",
    "an index is negative; in a constant or a tuple, only one that is written out may be, as [-1]",
    "this sum does not fit a whole number of 64 bits, or it has a shift outside 0 to 63, or a "
    "power that is negative or has a negative base",
    "a fraction cannot hold this as exactly as Python would. Keep whole numbers past 2**53 apart "
    'from fractions, and for a bound that nothing reaches, write float("inf")',
    f"the lists, sets, dicts and copies made so far take over {HEAP_BYTES // 10**6} MB. They are "
    "freed as a function returns, so move the body of a long loop into a function",
    f"this recursion goes over {MAX_DEPTH} calls deep; see that it ends, or write a loop",
    "NaN has no place in an order, and cannot be looked for among items",
)


class CompileError(Fault):
    """Some code cannot be compiled. This is the first cause, and `others` are any more."""

    others: Sequence["CompileError"] = ()

    @classmethod
    def of_all(cls, errors: Iterable["CompileError"]) -> "CompileError":
        """One error that lists all these and their own others, one for each line, in order."""
        every = [each for error in errors for each in (error, *error.others)]
        placed = [each for each in every if each.line] or every
        distinct = {each.line or (): each for each in reversed(placed)}
        first, *others = (distinct[key] for key in sorted(distinct))
        made = cls(str(first), first.line)
        made.__cause__, made.others = first.__cause__, [cls(str(e), e.line) for e in others]
        return made


class KernelFault(Exception):
    """Compiled code failed, and running it interpreted will tell why."""


def fault_status(function: int, line: int, cause: int) -> int:
    """The status with which a kernel reports one of `CAUSES`, in a numbered function, at a line.

    The line counts from the function's first. The status is never 1, which is Numba's own.
    """
    return (function + 1) << 16 | min(line, 2**13 - 1) << 3 | cause


def read_status(status: int) -> tuple[int, int, str] | None:
    """The function's number, the line and the cause's text, if `fault_status` made this status."""
    return ((status >> 16) - 1, status % 2**16 >> 3, CAUSES[status % 8]) if status > 1 else None
