"""The compiler: it turns plain Python functions over records into cached machine code.

All use of Numba is in this package, and waits until a kernel is needed. See docs/compiler.md.
"""

import ctypes
import functools
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from types import CodeType
from typing import Any

from ..support.faults import Fault, Line
from ..support.threads import usable_cores
from . import cache
from .digest import digest_of, functions_reached, names_in
from .errors import SUCCESS, CompileError, KernelFault, read_status
from .interrupts import interruptible
from .units import CompileOptions, Unit, UnitPlan, plan_unit, symbol

__all__ = [
    "CompileError",
    "CompileOptions",
    "KernelFault",
    "Unit",
    "begin_elsewhere",
    "cache",
    "digest_of",
    "functions_reached",
    "load",
    "names_in",
    "only_the_best_code",
    "to_ptx",
]

ONE_UNIT = CompileOptions()
PORTABLE = "portable"  # the kind of cache entry that holds a unit as LLVM's bitcode


_loaded: dict[str, Any] = {}  # each kernel's `MachineCode` in this process, by its linked key
_elsewhere: dict[str, Any] = {}  # likewise, the `Workshop` of each that `begin_elsewhere` began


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
    from .machine_code import MachineCode
    from .pipeline import linker

    @functools.cache
    def build() -> Any:
        """One `Build` for all the units, so that Numba works through a shared helper once."""
        on_compile()
        from .pipeline.compiler import Build

        return Build(recipe, whole)

    def bitcode_of(plan: UnitPlan) -> bytes:
        if plan.key not in bitcodes:
            bitcodes[plan.key] = cache.read(plan.key, PORTABLE) or compiled(plan)
        return bitcodes[plan.key]

    def compiled(plan: UnitPlan) -> bytes:
        try:
            bitcode: bytes = build().compile(plan).as_bitcode()
        except CompileError as error:
            others = (each for each in whole.all_callees().values() if each is not plan)
            raise CompileError.of_all([error, *build().refusals_in(others)]) from error.__cause__
        cache.write(plan.key, bitcode, PORTABLE)
        return bitcode

    bitcodes: dict[str, bytes] = {}
    whole = plan_unit(Unit(function, kinds), recipe, linker.toolchain())
    if whole.linked_key in _elsewhere:
        _elsewhere.pop(whole.linked_key).collect()
    if whole.linked_key not in _loaded:
        for earlier in list(_loaded.values()):  # so that no finished process is left waiting
            earlier.take_delivery()
        _loaded[whole.linked_key] = MachineCode(whole, recipe.is_large, bitcode_of)
    return LoadedKernel(_loaded[whole.linked_key], kinds, whole.codes)


def begin_elsewhere(function: Any, kinds: Sequence[type]) -> None:
    """Have a spare core compile one of the core's own kernels, for `load` to find in the cache."""
    from .pipeline import linker
    from .workshop import Workshop

    whole = plan_unit(Unit(function, kinds), ONE_UNIT, linker.toolchain())
    is_begun = whole.linked_key in _loaded or whole.linked_key in _elsewhere
    if usable_cores() > 1 and not is_begun and not cache.read(whole.key, PORTABLE):
        _elsewhere[whole.linked_key] = Workshop([], functools.partial(load, function, kinds))


@contextmanager
def only_the_best_code() -> Iterator[None]:
    """Have each kernel that is loaded or called meanwhile wait for its best code, to be timed."""
    from . import machine_code

    usual, machine_code.PATIENCE = machine_code.PATIENCE, 0
    try:
        yield
    finally:
        machine_code.PATIENCE = usual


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

    def __init__(self, entry: Any, kinds: Sequence[type], codes: list[CodeType]) -> None:
        """`entry` is its `MachineCode`, which takes bare arguments and gives a status."""
        self.entry, self.kinds, self.codes = entry, list(kinds), codes

    def __call__(self, *values: Any) -> None:
        if list(map(type, values)) != self.kinds:
            raise Fault("the rules must be of one Record class, whatever the settings")
        status = self.entry(*(each if type(each) is int else ctypes.byref(each) for each in values))
        if fault := read_status(status):
            code, line, cause = self.codes[fault[0]], *fault[1:]
            raise Fault(cause, Line(code.co_filename, code.co_firstlineno + line))
        if status not in SUCCESS:
            raise KernelFault
