"""LLVM's portable code to this processor's, as bytes, and back into this process."""

import marshal
import sys
from types import SimpleNamespace
from typing import Any

import llvmlite
import llvmlite.binding as llvm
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

    def finalize(self) -> None:
        """Numba would copy in all that it calls, which takes time at every level."""
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        """With all that it calls, each part once."""
        module, libraries = llvm.parse_assembly(""), [self]
        for each in libraries:
            if isinstance(each, Part):
                module.link_in(each._final_module, preserve=True)
                libraries += [
                    o for o in dict.fromkeys(each._linking_libraries) if o not in libraries
                ]
            else:
                module.link_in(each._get_module_for_linking(), preserve=True)
        for function in module.functions:
            if not function.is_declaration:
                function.linkage = "linkonce_odr"
        return module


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
    return marshal.dumps(library.serialize_using_object_code())


@global_compiler_lock
def link(code: bytes, symbol: str) -> int:
    """The address of the packed function. Code that is linked later can call it by name."""
    library = cpu_target.target_context.codegen().unserialize_library(marshal.loads(code))
    _libraries.append(library)
    return int(library.get_pointer_to_function(symbol))
