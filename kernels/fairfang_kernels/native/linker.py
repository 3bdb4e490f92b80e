"""Machine code to bytes, and back into this process."""

import marshal
import sys
from types import SimpleNamespace
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target

_libraries: list[Any] = []  # their code must outlive every call


class Part(JITCodeLibrary):
    """The code of a function that only other kernels call.

    Numba would optimise it and make machine code of it, and then again inside each caller.
    """

    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def toolchain() -> str:
    """What machine code depends on, besides its source."""
    processor = cpu_target.target_context.codegen().magic_tuple()
    versions = sys.version, numba.__version__, llvmlite.__version__, np.__version__
    return repr((processor, versions, int(numba.config.OPT)))


def pack(result: Any) -> bytes:
    return marshal.dumps((result.fndesc.mangled_name, result.library.serialize_using_object_code()))


def link(code: bytes) -> int:
    """The address of the packed function."""
    symbol, serialized = marshal.loads(code)
    with global_compiler_lock:
        library = cpu_target.target_context.codegen().unserialize_library(serialized)
        _libraries.append(library)
        return int(library.get_pointer_to_function(symbol))
