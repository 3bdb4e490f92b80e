"""Plain Python functions over records, turned into cached machine code.

All use of Numba is in this package, and waits until a kernel is needed.
"""

import ctypes
from collections.abc import Callable, Sequence
from typing import Any

from . import cache
from .errors import CompileError, KernelFault
from .interrupts import interruptible
from .reach import digest

__all__ = ["CompileError", "KernelFault", "load"]

_loaded: dict[str, Callable[..., None]] = {}


@interruptible()
def load(
    function: Any, records: Sequence[type], on_compile: Callable[[], object]
) -> Callable[..., None]:
    """`function`, which takes these records, as machine code that runs without the GIL."""
    from . import linker

    key = digest(function, records, linker.toolchain())
    if key not in _loaded:
        code = cache.read(key)
        if code is None:
            on_compile()
            from .compiler import compile_kernel

            code = compile_kernel(function, records, key)
            cache.write(key, code)
        _loaded[key] = _callable(linker.link(code), len(records))
    return _loaded[key]


def _callable(address: int, arguments: int) -> Callable[..., None]:
    # Numba's convention: a status comes back, and two slots come first, for a result and an error.
    entry = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * (2 + arguments))(address)

    def call(*records: Any) -> None:
        slots = ctypes.c_void_p(), ctypes.c_void_p()
        if entry(*map(ctypes.byref, (*slots, *records))) not in (0, -2):  # -2: it returned None
            raise KernelFault

    return call
