"""Loading object code into this process.

It needs only llvmlite's public API, so a run from a warm cache seldom has to import Numba.
"""

import functools
import sys
from importlib.metadata import version
from typing import Any

import llvmlite
import llvmlite.binding as llvm
import numpy as np

from ..units import symbol
from .host import this_host

STANDS_ALONE, CALLS_OUT = b"-", b"+"  # a piece's first byte: has it an external need?
HEADER_BYTES = 9  # ahead of its object file: that byte, and the size of its stack


@functools.cache
def toolchain() -> str:
    """All that machine code depends on besides its source: the processor, and the versions."""
    versions = sys.version, version("numba"), llvmlite.__version__, np.__version__
    return repr((this_host(), versions))


def with_header(calls_out: bool, stack: int, code: bytes) -> bytes:
    """An object file as it is cached: behind whether it has an external need, and its stack."""
    return (CALLS_OUT if calls_out else STANDS_ALONE) + stack.to_bytes(HEADER_BYTES - 1) + code


def stack_of(emitted: bytes) -> int:
    """The most bytes that a piece takes on the stack, not counting the pieces that it calls."""
    return int.from_bytes(emitted[1:HEADER_BYTES])


def link(emitted: bytes, key: str) -> int:
    """Load a piece whose callees are loaded already, and give the address of its function."""
    if emitted[:1] == CALLS_OUT:
        _bind_numbas_c_functions()
    engine = _engine()
    engine.add_object_file(llvm.ObjectFileRef.from_data(emitted[HEADER_BYTES:]))
    engine.finalize_object()
    return int(engine.get_function_address(symbol(key)))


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
