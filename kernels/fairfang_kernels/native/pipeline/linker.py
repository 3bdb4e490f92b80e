"""LLVM's portable code to this processor's, as bytes, and back into this process."""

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

from ..units import Outline, symbol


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


def toolchain() -> str:
    """What machine code depends on, besides its source."""
    processor = cpu_target.target_context.codegen().magic_tuple()
    versions = sys.version, numba.__version__, llvmlite.__version__, np.__version__
    return repr((processor, versions, int(numba.config.OPT)))


@global_compiler_lock
def pack(module: Any, is_large: bool) -> bytes:
    """As an object file. Numba optimises twice; the first round gains a large game nothing."""
    codegen = cpu_target.target_context.codegen()
    module.triple, module.data_layout = codegen._tm.triple, codegen._data_layout
    first = {"loop_vectorize": codegen._loopvect, "slp_vectorize": False, "opt": codegen._opt_level}
    for options in [{**first, "cost": "cheap"}] * (not is_large) + [{}]:
        passes, builder = codegen._module_pass_manager(**options)
        passes.run(module, builder)
    module.verify()
    return bytes(codegen._tm.emit_object(module))


@global_compiler_lock
def link(code: bytes, outline: Outline) -> int:
    """The address of the packed unit, whose callees have been linked.

    One piece of machine code may be joined to several plugs, so each copy gets names of its own.
    """
    names = {each.called: each.linked for each in outline.callees.values()}
    for key, linked in (names | {outline.key: outline.linked}).items():
        code = code.replace(symbol(key).encode(), symbol(linked).encode())
    engine = cpu_target.target_context.codegen()._engine._ee
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return int(engine.get_function_address(symbol(outline.linked)))
