"""Plain Python functions over records, turned into cached machine code.

All use of Numba is in this package, and waits until a kernel is needed.
"""

import ctypes
from collections.abc import Callable, Mapping, Sequence
from types import CodeType
from typing import Any

from ..faults import Fault, Line
from . import cache
from .errors import CompileError, KernelFault, read_site
from .interrupts import interruptible, off_the_main_thread
from .reach import reach

__all__ = ["CompileError", "KernelFault", "cache", "load", "reach"]

_loaded: dict[str, int] = {}


@interruptible()
def load(
    function: Any,
    records: Sequence[type],
    on_compile: Callable[[], object],
    spellings: Mapping[type, tuple[str, ...]] | None = None,
) -> Callable[..., None]:
    """`function`, which takes these records, as machine code that runs without the GIL.

    `spellings` has the only texts that some kinds of field may be compared with.
    """
    from . import linker

    known = dict(spellings or {})
    key, codes = reach(function, *records, known, linker.toolchain())
    if key not in _loaded:
        code = cache.read(key)
        if code is None:
            on_compile()
            from .compiler import Build

            code = linker.pack(*Build(key, codes, known).compile(function, records))
            cache.write(key, code)
        _loaded[key] = linker.link(code)
    return _callable(_loaded[key], records, codes)


def _callable(address: int, kinds: Sequence[type], codes: list[CodeType]) -> Callable[..., None]:
    # Numba's convention: a status comes back, and two slots come first, for a result and an error.
    entry = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * (2 + len(kinds)))(address)

    def call(*records: Any) -> None:
        if list(map(type, records)) != list(kinds):
            raise Fault("the rules must be of one Record class, whatever the settings")
        slots = ctypes.c_void_p(), ctypes.c_void_p()
        status = off_the_main_thread(lambda: entry(*map(ctypes.byref, (*slots, *records))))
        if site := read_site(status):
            code, line, cause = codes[site[0]], *site[1:]
            raise Fault(cause, Line(code.co_filename, code.co_firstlineno + line))
        if status not in (0, -2):  # -2: it returned None
            raise KernelFault

    return call
