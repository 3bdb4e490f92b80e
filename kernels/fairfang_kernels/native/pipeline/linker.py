"""Turning LLVM's portable code into object code for this processor, and loading that code.

It needs only llvmlite's public API, so a run from a warm cache seldom has to import Numba.
"""

import functools
import re
import sys
import threading
from importlib.metadata import version
from typing import Any

import llvmlite
import llvmlite.binding as llvm
import numpy as np

from ..errors import MAX_DEPTH
from ..units import ASK_RELAY, UnitPlan, symbol
from .externals import external_need, recursive_functions
from .host import this_host

STANDS_ALONE, CALLS_OUT = b"-", b"+"  # a unit's first byte: has it an external need?
HEADER_BYTES = 9  # ahead of its object file: that byte, and the size of its stack
SAVED_REGISTERS = 2048  # bytes that a call may take on the stack besides its records
MOST_INLINED_LINES = 5000  # of LLVM's code, over all the calls of the relay for questions

_loading = threading.Lock()


@functools.cache
def toolchain() -> str:
    """All that machine code depends on besides its source: the processor, and the versions."""
    versions = sys.version, version("numba"), llvmlite.__version__, np.__version__
    return repr((this_host(), versions))


def emit(module: Any, is_large: bool) -> bytes:
    """Optimise an LLVM module, and give its object code in the form that `link` takes."""
    machine = this_host().target_machine()
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    if not is_large:  # Numba optimises twice, but the first round gains a large game nothing
        _inline_and_tidy(module, machine)
        _inline_a_small_relay(module)
    builder = _pass_builder(machine, level=3)
    builder.getModulePassManager().run(module, builder)
    module.verify()
    mark = CALLS_OUT if external_need(module) else STANDS_ALONE
    stack = _stack_bytes(text := str(module), text, machine)
    for function in recursive_functions(text).values():
        stack += MAX_DEPTH * (_stack_bytes(function, text, machine) + SAVED_REGISTERS)
    return mark + stack.to_bytes(HEADER_BYTES - 1) + bytes(machine.emit_object(module))


def _stack_bytes(functions: str, text: str, machine: Any) -> int:
    """The size of all that some functions keep on the stack, from their text and their module's.

    Each sets its space aside just once, so no call needs more unless it is recursive.
    """
    found = re.findall(r" = alloca (.+?)(?:, i\d+ (\d+))?, align (\d+)", functions)
    named_types = re.findall(r"(?m)^%.* = type .*", text)
    samples = [f"@s{n} = external global {kind}" for n, (kind, _, _) in enumerate(found)]
    module = llvm.parse_assembly("\n".join([*named_types, *samples]))
    sizes = (machine.target_data.get_abi_size(s.global_value_type) for s in module.global_variables)
    return sum(
        size * int(count or 1) + int(alignment)
        for size, (_, count, alignment) in zip(sizes, found, strict=True)
    )


def stack_of(emitted: bytes) -> int:
    """The most bytes that a unit's own records take on the stack, given what `emit` made of it."""
    return int.from_bytes(emitted[1:HEADER_BYTES])


def _inline_and_tidy(module: Any, machine: Any) -> None:
    builder = _pass_builder(machine, level=0)
    passes = builder.getModulePassManager()
    passes.add_loop_rotate_pass()
    passes.add_instruction_combine_pass()
    passes.add_jump_threading_pass()
    passes.add_sroa_pass()  # our own addition, which gains the Vampire a fortieth
    passes.run(module, builder)


def _inline_a_small_relay(module: Any) -> None:
    """Have a game that asks in few places do so in line, to keep its state in registers."""
    for relay in (each for each in module.functions if each.name == ASK_RELAY):
        calls = str(module).count(f"@{ASK_RELAY}(") - 1
        if calls * str(relay).count("\n") <= MOST_INLINED_LINES:
            relay.add_function_attribute("alwaysinline")


def _pass_builder(machine: Any, level: int) -> Any:
    options = llvm.create_pipeline_tuning_options(level)
    options.loop_vectorization, options.slp_vectorization = level > 0, False
    return llvm.create_pass_builder(machine, options)


def link(emitted: bytes, plan: UnitPlan) -> int:
    """Load a unit whose callees are loaded already, and give the address of its function.

    One piece of object code may be joined to different swappable units, so each copy of it gets
    symbols of its own.
    """
    mark, code = emitted[:1], emitted[HEADER_BYTES:]
    if mark == CALLS_OUT:
        _bind_numbas_c_functions()
    names = {each.call_key: each.linked_key for each in plan.callees.values()}
    for key, linked_key in (names | {plan.key: plan.linked_key}).items():
        code = code.replace(symbol(key).encode(), symbol(linked_key).encode())
    with _loading:
        engine = _engine()
        engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        engine.finalize_object()
        return int(engine.get_function_address(symbol(plan.linked_key)))


@functools.cache
def _engine() -> Any:
    """The one execution engine. It owns all the machine code in this process, so it must last."""
    llvm.check_jit_execution()
    host, empty = this_host(), llvm.parse_assembly("")
    empty.triple = host.triple
    return llvm.create_mcjit_compiler(empty, host.target_machine())


def _bind_numbas_c_functions() -> None:
    """Have Numba tell LLVM where its C helpers lie, and the maths library that Python uses."""
    from numba.core.registry import cpu_target

    cpu_target.target_context  # noqa: B018 (it does so when this is first read)
