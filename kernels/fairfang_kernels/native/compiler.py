"""Compiling a kernel and all that it calls.

Numba gets copies of the functions, which look up compiled copies of each other. The originals stay
plain Python, and no build inherits a frozen global from an earlier one.
"""

import functools
from collections.abc import Sequence
from types import CellType, FunctionType, ModuleType
from typing import Any

from numba import types
from numba.core import errors, ir
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import AnalysisPass, register_pass
from numba.core.registry import CPUDispatcher
from numba.core.typed_passes import NopythonTypeInference
from numba.extending import models, overload_method, register_model

from ..records import Record, methods
from . import linker
from .errors import CompileError
from .places import NUMBERS, Place, constructor, loses_fraction
from .reach import is_ours, mentioned, names

OPTIONS = {
    "nopython": True,
    "_nrt": False,  # no allocation, so no reference counting
    "boundscheck": True,
    "error_model": "python",  # under "numpy", 7 // 0 is 0
    "forceinline": True,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}


def compile_kernel(function: FunctionType, records: Sequence[type], key: str) -> bytes:
    build = Build(key)
    kernel = build.translate(function, ())
    signature = tuple(map(build.type_of, records))
    try:
        kernel.compile(signature)
    except (errors.NumbaError, errors.UnsupportedBytecodeError) as error:
        raise CompileError(str(error)) from error
    return linker.pack(kernel.overloads[signature])


class Build:
    """Every symbol carries the digest: two versions of a game must never share machine code."""

    def __init__(self, key: str) -> None:
        self.key = key
        self.made: dict[object, Any] = {}
        self.places: dict[object, Place] = {}

    def translate(self, value: Any, among: Sequence[str]) -> Any:
        """What compiled code sees in place of a global."""
        if isinstance(value, type) and issubclass(value, Record):
            return constructor(self.type_of(value))
        if not is_ours(value):
            return value
        if isinstance(value, ModuleType):
            return self._module(value, among)
        if value not in self.made:
            twin = self._twin(value)
            self.made[value] = Kernel(twin, targetoptions=OPTIONS, pipeline_class=Pipeline)
            self._fill(twin, value)
        return self.made[value]

    def type_of(self, ctype: Any) -> Any:
        if ctype in NUMBERS:
            return NUMBERS[ctype][0]
        if ctype not in self.places:
            name = f"{ctype.__name__}_{len(self.places)}_{self.key}"
            kind = type(name, (Place,), {})  # Numba attaches methods to a class of types
            register_model(kind)(models.OpaqueModel)
            self.places[ctype] = kind(name, ctype, self.type_of)
            for method_name, method in methods(ctype).items():
                self._attach(kind, method_name, self.translate(method, ()).py_func)
        return self.places[ctype]

    def _attach(self, kind: type, name: str, twin: FunctionType) -> None:
        options = {**OPTIONS, "pipeline_class": Pipeline}
        implement = functools.wraps(twin)(lambda *args, **keywords: twin)
        overload_method(kind, name, jit_options=options, strict=False)(implement)

    def _twin(self, function: FunctionType) -> FunctionType:
        cells = tuple(CellType() for _ in function.__closure__ or ())
        scope = {"__name__": __name__, "__builtins__": __builtins__}
        twin = FunctionType(function.__code__, scope, None, function.__defaults__, cells)
        twin.__qualname__ = f"{function.__name__}_{len(self.made)}_{self.key}"
        return twin

    def _fill(self, twin: FunctionType, function: FunctionType) -> None:
        among = names(function.__code__)
        for name, value in mentioned(function.__globals__, among).items():
            twin.__globals__[name] = self.translate(value, among)
        for ours, theirs in zip(twin.__closure__ or (), function.__closure__ or (), strict=True):
            ours.cell_contents = self.translate(theirs.cell_contents, among)

    def _module(self, module: ModuleType, among: Sequence[str]) -> Any:
        key = module, tuple(among)
        if key not in self.made:
            twin = self.made[key] = ModuleType(module.__name__)
            for name, value in mentioned(vars(module), among).items():
                setattr(twin, name, self.translate(value, among))
        return self.made[key]


class Kernel(CPUDispatcher):
    def get_call_template(self, args: Any, keywords: Any) -> Any:
        # Numba would compile a function again for each constant that it is called with.
        return super().get_call_template(tuple(map(types.unliteral, args)), keywords)


@register_pass(mutates_CFG=False, analysis_only=True)
class SameAsPython(AnalysisPass):
    """Refuse the few things that would compile, and then behave unlike Python."""

    _name = "fairfang_same_as_python"

    def __init__(self) -> None:
        AnalysisPass.__init__(self)

    def run_pass(self, state: Any) -> bool:
        flow = compute_cfg_from_blocks(state.func_ir.blocks)
        gives = state.return_type
        gives_place = any(isinstance(t, Place) for t in (gives, *getattr(gives, "types", ())))
        for label, block in state.func_ir.blocks.items():
            for store in block.find_insts(ir.SetAttr):
                if loses_fraction(state.typemap[store.value.name], state.calltypes[store].args[1]):
                    raise errors.TypingError(f"`{store.attr}` holds whole numbers", store.loc)
            for call in block.find_exprs("call"):
                signature = state.calltypes[call]
                new = isinstance(signature.return_type, Place) and not signature.args
                if new and (gives_place or flow.in_loops(label)):
                    problem = "make a record outside any loop, in a function that returns none"
                    raise errors.TypingError(problem, call.loc)
        return False


class Pipeline(CompilerBase):
    def define_pipelines(self) -> list[Any]:
        passes = DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.add_pass_after(SameAsPython, NopythonTypeInference)
        passes.finalize()
        return [passes]
