"""The compiler: it turns plain Python functions over records into cached machine code.

All use of Numba is in this package, and waits until a kernel is needed. See docs/compiler.md.
"""

import ctypes
import functools
from collections.abc import Callable, Sequence
from types import CodeType
from typing import Any, NamedTuple

from ..support.faults import Fault, Line
from ..support.threads import MAX_ROOM
from . import cache
from .digest import digest_of, functions_reached, names_in
from .errors import SUCCESS, CompileError, KernelFault, read_status
from .heap import lent_heap
from .interrupts import interruptible, on_a_fit_thread
from .units import CompileOptions, Unit, UnitPlan, plan_unit, symbol

__all__ = [
    "CompileError",
    "CompileOptions",
    "KernelFault",
    "Unit",
    "cache",
    "digest_of",
    "functions_reached",
    "load",
    "names_in",
    "to_ptx",
]

ONE_UNIT = CompileOptions()


class _LinkedUnit(NamedTuple):
    address: int
    stack: int  # the most bytes that its records take there, with those of the units that it calls


_linked: dict[str, _LinkedUnit] = {}  # the units that this process has loaded, by linked key


@interruptible()
def load(
    function: Any,
    kinds: Sequence[type],
    on_compile: Callable[[], object] = lambda: None,
    recipe: CompileOptions = ONE_UNIT,
) -> "LoadedKernel":
    """Compile `function`, or fetch it from the cache, as machine code that runs without the GIL.

    `kinds` are the types of its arguments, each a record's class or `int`. `on_compile` is called
    once, and only if something has to be compiled.
    """
    from .pipeline import linker

    @functools.cache
    def build() -> Any:
        """One `Build` for all the units, so that Numba works through a shared helper once."""
        on_compile()
        from .pipeline.compiler import Build

        return Build(recipe, whole)

    def code_of(plan: UnitPlan) -> bytes:
        code = cache.read(plan.key)
        if code is None:
            try:
                module = build().compile(plan)
            except CompileError as error:
                others = (each for each in whole.all_callees().values() if each is not plan)
                raise CompileError.of_all(
                    [error, *build().refusals_in(others)]
                ) from error.__cause__
            code = linker.emit(module, recipe.is_large)
            cache.write(plan.key, code)
        return code

    def link(plan: UnitPlan) -> _LinkedUnit:
        if plan.linked_key not in _linked:
            deepest = max((link(callee).stack for callee in plan.callees.values()), default=0)
            code = code_of(plan)
            stack = linker.stack_of(code) + deepest
            _linked[plan.linked_key] = _LinkedUnit(linker.link(code, plan), stack)
        return _linked[plan.linked_key]

    whole = plan_unit(Unit(function, kinds), recipe, linker.toolchain())
    address, stack = link(whole)
    if stack > MAX_ROOM:
        raise CompileError(
            f"its copies and scratch records take {stack:,} bytes, over the limit of {MAX_ROOM:,}; "
            "make fewer, or make the state smaller"
        )
    return LoadedKernel(address, stack, kinds, whole.codes)


@interruptible()
def to_ptx(
    function: Any,
    kinds: Sequence[type],
    on_compile: Callable[[], object] = lambda: None,
    recipe: CompileOptions = ONE_UNIT,
) -> str:
    """Compile `function`, or fetch it from the cache, as PTX for NVIDIA's GPUs.

    It takes what `load` takes, and gives one unit with the same checks. It needs no GPU.
    """
    from .pipeline import linker

    whole = plan_unit(Unit(function, kinds), recipe, linker.toolchain(), "ptx")
    code = cache.read(whole.key, "ptx")
    if code is None:
        on_compile()
        from .cuda.ptx import translate
        from .pipeline.compiler import Build

        build = Build(recipe, whole)
        code = translate(build.compile(whole), symbol(whole.key), build.functions()).encode()
        cache.write(whole.key, code, "ptx")
    return code.decode()


class LoadedKernel:
    """Machine code in this process, to be called as its Python function would be."""

    def __init__(
        self, address: int, stack: int, kinds: Sequence[type], codes: list[CodeType]
    ) -> None:
        self.stack, self.kinds, self.codes = stack, list(kinds), codes
        # A status comes back, and the places for a result and the heap lead.
        signature = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * (2 + len(kinds)))
        self._function = signature(address)

    def entry(self, *passed: Any) -> int:
        """Call the machine code with its bare arguments, and give its status."""

        def call() -> int:
            with lent_heap() as heap:
                status: int = self._function(ctypes.byref(ctypes.c_int64()), heap, *passed)
            return status

        return on_a_fit_thread(call, self.stack)

    def __call__(self, *values: Any) -> None:
        if list(map(type, values)) != self.kinds:
            raise Fault("the rules must be of one Record class, whatever the settings")
        status = self.entry(*(each if type(each) is int else ctypes.byref(each) for each in values))
        if fault := read_status(status):
            code, line, cause = self.codes[fault[0]], *fault[1:]
            raise Fault(cause, Line(code.co_filename, code.co_firstlineno + line))
        if status not in SUCCESS:
            raise KernelFault
