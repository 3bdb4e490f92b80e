"""Plain Python functions over records, turned into cached machine code.

All use of Numba is in this package, and waits until a kernel is needed.
"""

import ctypes
from collections.abc import Callable, Mapping, Sequence
from types import CodeType
from typing import Any

from ..faults import Fault, Line
from . import cache
from .errors import SUCCESS, CompileError, KernelFault, read_site
from .interrupts import interruptible, off_the_main_thread
from .reach import reach

__all__ = ["CompileError", "KernelFault", "cache", "load", "reach", "to_ptx"]

Spellings = Mapping[type, tuple[str, ...]]  # the only texts that such a field may be compared with

_loaded: dict[str, int] = {}


@interruptible()
def load(
    function: Any,
    kinds: Sequence[type],
    on_compile: Callable[[], object] = lambda: None,
    spellings: Spellings | None = None,
) -> "Native":
    """`function`, which takes records and ints, as machine code that runs without the GIL."""
    from . import linker

    key, codes = reach(function, *kinds, dict(spellings or {}), linker.toolchain())
    if key not in _loaded:
        code = cache.read(key)
        if code is None:
            on_compile()
            from .compiler import Build

            code = linker.pack(*Build(key, codes, spellings or {}).compile(function, kinds))
            cache.write(key, code)
        _loaded[key] = linker.link(code)
    return Native(_loaded[key], kinds, codes)


@interruptible()
def to_ptx(
    function: Any,
    kinds: Sequence[type],
    on_compile: Callable[[], object] = lambda: None,
    spellings: Spellings | None = None,
) -> str:
    """The same for NVIDIA's GPUs, with the same checks. It needs no GPU."""
    from . import linker

    key, codes = reach(function, *kinds, dict(spellings or {}), linker.toolchain(), "ptx")
    code = cache.read(key, "ptx")
    if code is None:
        on_compile()
        from .compiler import Build
        from .ptx import translate

        build = Build(key, codes, spellings or {})
        code = translate(*build.compile(function, kinds), build.functions()).encode()
        cache.write(key, code, "ptx")
    return code.decode()


class Native:
    def __init__(self, address: int, kinds: Sequence[type], codes: list[CodeType]) -> None:
        self.kinds, self.codes = list(kinds), codes
        # Numba's convention: a status comes back, and two slots, for a result and an error, lead.
        self.entry = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * (2 + len(kinds)))(
            address
        )

    def __call__(self, *values: Any) -> None:
        if list(map(type, values)) != self.kinds:
            raise Fault("the rules must be of one Record class, whatever the settings")
        slots = ctypes.c_void_p(), ctypes.c_void_p()
        passed = [each if type(each) is int else ctypes.byref(each) for each in (*slots, *values)]
        status = off_the_main_thread(lambda: self.entry(*passed))
        if site := read_site(status):
            code, line, cause = self.codes[site[0]], *site[1:]
            raise Fault(cause, Line(code.co_filename, code.co_firstlineno + line))
        if status not in SUCCESS:
            raise KernelFault
