"""Where Numba puts the LLVM code that it makes for one function."""

from types import SimpleNamespace
from typing import Any

import llvmlite.binding as llvm
from numba.core.codegen import JITCodeLibrary


class RawLibrary(JITCodeLibrary):
    """One function's LLVM code, which is neither optimised nor loaded.

    Numba's own library would optimise it, and then again inside each of its callers.
    """

    codegen = SimpleNamespace(set_env=lambda name, environment: None)  # there is no code to patch

    def __init__(self, codegen: Any, name: str) -> None:
        super().__init__(codegen, name)
        self.modules: list[Any] = []
        self.callees: dict[Any, None] = {}  # their libraries, each once, in order

    def add_llvm_module(self, module: Any) -> None:
        """Keep some of the function's code, as it is."""
        self.modules.append(module)

    def add_linking_library(self, library: Any) -> None:
        """Note the library of a function that this one calls."""
        super().add_linking_library(library)
        self.callees[library] = None

    def finalize(self) -> None:
        """Do nothing. Numba would copy in all the callees, which takes time at every level."""

    def with_callees(self) -> Any:
        """A new LLVM module with this function and all that it calls, each once."""
        whole, libraries = llvm.parse_assembly(""), [self]
        for each in libraries:
            if isinstance(each, RawLibrary):
                for module in each.modules:
                    whole.link_in(module, preserve=True)
                libraries += [callee for callee in each.callees if callee not in libraries]
            else:
                whole.link_in(each._get_module_for_linking(), preserve=True)
        for function in whole.functions:
            if not function.is_declaration:
                function.linkage = "linkonce_odr"
        return whole
