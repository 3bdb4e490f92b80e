"""Plain Python functions over records, turned into cached machine code.

All use of Numba is in this package, and waits until a kernel is needed.
"""

import ctypes
import functools
from collections.abc import Callable, Sequence
from types import CodeType
from typing import Any

from ..support.faults import Fault, Line
from . import cache
from .digest import reach
from .errors import SUCCESS, CompileError, KernelFault, read_site
from .interrupts import interruptible, off_the_main_thread
from .units import Outline, Recipe, Unit, outline, symbol

__all__ = ["CompileError", "KernelFault", "Recipe", "Unit", "cache", "load", "reach", "to_ptx"]

PLAIN = Recipe()

_loaded: dict[str, int] = {}


@interruptible()
def load(
    function: Any,
    kinds: Sequence[type],
    on_compile: Callable[[], object] = lambda: None,
    recipe: Recipe = PLAIN,
) -> "Native":
    """`function`, which takes records and ints, as machine code that runs without the GIL."""
    from .pipeline import linker

    @functools.cache
    def build() -> Any:
        """One for all the units, so that Numba works through a shared helper once."""
        on_compile()
        from .pipeline.compiler import Build

        return Build(recipe, whole)

    def link(own: Outline) -> int:
        if own.linked not in _loaded:
            for callee in own.callees.values():
                link(callee)
            code = cache.read(own.key)
            if code is None:
                code = linker.emit(build().compile(own), recipe.is_large)
                cache.write(own.key, code)
            _loaded[own.linked] = linker.link(code, own)
        return _loaded[own.linked]

    whole = outline(Unit(function, kinds), recipe, linker.toolchain())
    return Native(link(whole), kinds, whole.codes)


@interruptible()
def to_ptx(
    function: Any,
    kinds: Sequence[type],
    on_compile: Callable[[], object] = lambda: None,
    recipe: Recipe = PLAIN,
) -> str:
    """The same for NVIDIA's GPUs, with the same checks, as one unit. It needs no GPU."""
    from .pipeline import linker

    whole = outline(Unit(function, kinds), recipe, linker.toolchain(), "ptx")
    code = cache.read(whole.key, "ptx")
    if code is None:
        on_compile()
        from .cuda.ptx import translate
        from .pipeline.compiler import Build

        build = Build(recipe, whole)
        code = translate(build.compile(whole), symbol(whole.key), build.functions()).encode()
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
