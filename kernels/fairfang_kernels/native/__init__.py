"""Plain Python functions over records, turned into cached machine code.

All use of Numba is in this package, and waits until a kernel is needed.
"""

import ctypes
import functools
from collections.abc import Callable, Mapping, Sequence
from types import CodeType
from typing import Any

from ..faults import Fault, Line
from . import cache
from .errors import SUCCESS, CompileError, KernelFault, read_site
from .interrupts import interruptible, off_the_main_thread
from .reach import reach
from .units import Apart, Outline, Unit, outline

__all__ = ["CompileError", "KernelFault", "Unit", "cache", "load", "reach", "to_ptx"]

Spellings = Mapping[type, tuple[str, ...]]  # the only texts that such a field may be compared with

_loaded: dict[str, int] = {}


@interruptible()
def load(
    function: Any,
    kinds: Sequence[type],
    on_compile: Callable[[], object] = lambda: None,
    spellings: Spellings | None = None,
    apart: Apart | None = None,
) -> "Native":
    """`function`, which takes records and ints, as machine code that runs without the GIL."""
    from . import linker

    @functools.cache
    def build() -> Any:
        """One for all the units, so that Numba works through a shared helper once."""
        on_compile()
        from .compiler import Build

        return Build(spellings or {})

    def link(own: Outline) -> int:
        if own.key not in _loaded:
            for callee in own.callees.values():
                link(callee)
            code = cache.read(own.key)
            if code is None:
                code = linker.pack(build().compile(own), own.symbol)
                cache.write(own.key, code)
            _loaded[own.key] = linker.link(code, own.symbol)
        return _loaded[own.key]

    whole = outline(Unit(function, kinds), apart or {}, dict(spellings or {}), linker.toolchain())
    return Native(link(whole), kinds, whole.codes)


@interruptible()
def to_ptx(
    function: Any,
    kinds: Sequence[type],
    on_compile: Callable[[], object] = lambda: None,
    spellings: Spellings | None = None,
) -> str:
    """The same for NVIDIA's GPUs, with the same checks. It needs no GPU."""
    from . import linker

    whole = outline(Unit(function, kinds), {}, dict(spellings or {}), linker.toolchain(), "ptx")
    code = cache.read(whole.key, "ptx")
    if code is None:
        on_compile()
        from .compiler import Build
        from .ptx import translate

        build = Build(spellings or {})
        code = translate(build.compile(whole), whole.symbol, build.functions()).encode()
        cache.write(whole.key, code, "ptx")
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
