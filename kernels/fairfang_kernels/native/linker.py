"""LLVM's portable code to this processor's, as bytes, and back into this process."""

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
    """One function's code, left raw. Numba would optimise it, and then again inside each caller."""

    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class Whole(JITCodeLibrary):
    def _optimize_functions(self, module: Any) -> None:
        """They are all about to be inlined, and optimised as one."""


def toolchain() -> str:
    """What machine code depends on, besides its source."""
    processor = cpu_target.target_context.codegen().magic_tuple()
    versions = sys.version, numba.__version__, llvmlite.__version__, np.__version__
    return repr((processor, versions, int(numba.config.OPT)))


@global_compiler_lock
def pack(module: Any, symbol: str) -> bytes:
    library = Whole(cpu_target.target_context.codegen(), symbol)
    library.enable_object_caching()
    library.add_llvm_module(module)
    library.finalize()
    library.get_pointer_to_function(symbol)
    return marshal.dumps((symbol, library.serialize_using_object_code()))


@global_compiler_lock
def link(code: bytes) -> int:
    """The address of the packed function."""
    symbol, serialized = marshal.loads(code)
    library = cpu_target.target_context.codegen().unserialize_library(serialized)
    _libraries.append(library)
    return int(library.get_pointer_to_function(symbol))
