"""Turning LLVM's portable code into object code for this processor: quick code, or the best."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import llvmlite.binding as llvm

from ..errors import MAX_DEPTH
from ..pieces import Order
from ..units import ASK_RELAY, symbol
from .externals import external_need, recursive_functions
from .host import this_host
from .linker import with_header

SAVED_REGISTERS = 2048  # bytes that a call may take on the stack besides its records
SPILLED = 16  # bytes for each line of quick code, which keeps its values on the stack
FEWER_BRANCHES = {"bonus-inst-threshold": (12, 1), "predictable-branch-threshold": (100, 99)}
MOST_INLINED_LINES = 5000  # of LLVM's code, over all the calls of the relay for questions


@contextmanager
def _with_fewer_branches() -> Iterator[None]:
    """Have LLVM join the tests of an `and` into one branch: in a game, chance decides most of them.

    Its options hold for the whole process, so they are put back for any other user of Numba.
    """
    for name, (ours, _) in FEWER_BRANCHES.items():
        llvm.set_option("", f"-{name}={ours}")
    try:
        yield
    finally:
        for name, (_, usual) in FEWER_BRANCHES.items():
            llvm.set_option("", f"-{name}={usual}")


@_with_fewer_branches()
def object_code(order: Order) -> bytes:
    """Merge and optimise a piece's units, and give its code in the form that `link` takes."""
    module, machine = _merged(order), this_host().target_machine(1 if order.is_quick else 3)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    if order.is_quick:
        _tidy(module, machine)
    else:
        optimise(module, machine, order.is_large)
    module.verify()
    text = str(module)

    def frames(functions: str) -> int:
        spilled = SPILLED * functions.count("\n") if order.is_quick else 0
        return _stack_bytes(functions, text, machine) + spilled

    recursive = (frames(each) + SAVED_REGISTERS for each in recursive_functions(text).values())
    stack = frames(text) + MAX_DEPTH * sum(recursive)
    return with_header(bool(external_need(module)), stack, bytes(machine.emit_object(module)))


def _merged(order: Order) -> Any:
    """One module with all of a piece's units, which shows only the piece's symbol."""
    whole, *others = modules = [llvm.parse_bitcode(each.bitcode) for each in order.sources]
    for module, source in zip(modules, order.sources, strict=True):
        for function in module.functions:
            if function.name in source.symbols:
                function.name = source.symbols[function.name]
    for module in others:
        whole.link_in(module)
    for function in whole.functions:
        if not function.is_declaration and function.name != symbol(order.key):
            function.linkage = "internal"
    return whole


def optimise(module: Any, machine: Any, is_large: bool) -> None:
    """Make a module as fast as LLVM can."""
    if not is_large:  # Numba optimises twice, but the first round gains a large game nothing
        _inline_and_tidy(module, machine)
        _inline_a_small_relay(module)
    builder = _pass_builder(machine, level=3)
    builder.getModulePassManager().run(module, builder)


def _tidy(module: Any, machine: Any) -> None:
    """Do only what pays for itself at once: inline, and keep variables out of memory."""
    builder, passes = _pass_builder(machine, level=0), llvm.create_new_module_pass_manager()
    for _ in range(2):
        passes.add_sroa_pass()
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
        passes.add_always_inliner_pass()
    passes.add_global_dead_code_eliminate_pass()
    passes.run(module, builder)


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
