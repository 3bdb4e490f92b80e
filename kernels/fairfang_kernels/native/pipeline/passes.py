"""The passes that take one function through Numba's compiler, with ours among them."""

import operator
from collections import Counter
from typing import Any

from numba import ForceLiteralArg, TypingError, types
from numba.core import ir, ir_utils
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.interpreter import Interpreter
from numba.core.typed_passes import NativeLowering, NopythonRewrites, NopythonTypeInference
from numba.core.untyped_passes import (
    FixupArgs,
    InlineClosureLikes,
    RewriteDynamicRaises,
    TranslateByteCode,
)

from ...support.faults import Line
from ...support.inputs import did_you_mean
from ..extension.records import Reference
from ..extension.text import ConstantText, TextType
from .aliasing import STORES, stale_stores
from .calls import function_to_compile
from .diagnostics import RefusedCode, constant_value, described, refusal_of
from .library import RawLibrary
from .lowering import CheckedLower, FastLower

SKIPPED = InlineClosureLikes, NopythonRewrites  # slow, and only for code that we refuse


class _Pass(FunctionPass):
    """The base of our passes. Numba insists that each kind has an `__init__`."""

    def __init__(self) -> None:
        FunctionPass.__init__(self)


class BytecodeReader(Interpreter):
    """Numba's reader of Python's bytecode, without one faulty clean-up."""

    def _remove_unused_temporaries(self) -> None:
        """Keep them all: Numba removes one that `if (roll := dice.roll(6)) > 3` still needs."""


@register_pass(mutates_CFG=True, analysis_only=False)
class ReadBytecode(_Pass):
    """The pass that turns a function's bytecode into Numba's IR."""

    _name = "fairfang_read"

    def run_pass(self, state: Any) -> bool:
        """Read the function with our `BytecodeReader`."""
        state.func_ir = BytecodeReader(state.func_id).interpret(state.bc)
        return True


@register_pass(mutates_CFG=False, analysis_only=False)
class RefuseUnsupported(_Pass):
    """The pass that refuses what cannot compile, while it still looks as the author wrote it."""

    _name = "fairfang_unsupported"

    def run_pass(self, state: Any) -> bool:
        """Strip each `raise` of its message, and then check every assignment."""
        blocks = state.func_ir.blocks
        for block in blocks.values():
            if isinstance(block.terminator, ir.Raise):  # the message is Python's to give
                kept = [a for a in block.find_insts(ir.Assign) if isinstance(a.value, ir.Arg)]
                block.body = [*kept, ir.StaticRaise(ValueError, None, block.terminator.loc)]
        state.func_ir._definitions = ir_utils.build_definitions(blocks)
        for block in blocks.values():
            for assignment in block.find_insts(ir.Assign):
                if cause := refusal_of(assignment.value, state.func_ir):
                    raise RefusedCode(cause, assignment.loc)
        return True


@register_pass(mutates_CFG=False, analysis_only=False)
class TranslateConstants(_Pass):
    """The pass that gives constants in a function, such as text, the form that globals get."""

    _name = "fairfang_constants"

    def run_pass(self, state: Any) -> bool:
        """Work out `float("inf")` and the like, and then translate every constant."""
        func_ir, translate = state.func_ir, state.func_id.func.build.constant
        assignments = [a for block in func_ir.blocks.values() for a in block.find_insts(ir.Assign)]
        for each in assignments:
            call = each.value
            if getattr(call, "op", "") == "call" and constant_value(func_ir, call.func) is float:
                text = constant_value(func_ir, call.args[0]) if call.args else None
                if isinstance(text, str):  # float("inf")
                    each.value = ir.Const(float(text), each.loc)
        for each in assignments:
            if isinstance(each.value, ir.Const):
                each.value.value = translate(each.value.value)
        func_ir._definitions = ir_utils.build_definitions(func_ir.blocks)
        return True


@register_pass(mutates_CFG=False, analysis_only=True)
class RefuseUnlikePython(_Pass):
    """The pass that refuses what would compile, and then do harm or behave unlike Python."""

    _name = "fairfang_unlike_python"

    def run_pass(self, state: Any) -> bool:
        """Check the typed function's stores, new records, comparisons of text, and calls."""
        flow = compute_cfg_from_blocks(state.func_ir.blocks)
        gives = state.return_type
        gives_record = any(isinstance(t, Reference) for t in (gives, *getattr(gives, "types", ())))
        for label, block in state.func_ir.blocks.items():
            for store in block.find_insts(STORES):
                self._check_store(store, state)
            for call in block.find_exprs("call"):
                is_new = hasattr(constant_value(state.func_ir, call.func), "makes_a_record")
                if is_new and (gives_record or flow.in_loops(label)):
                    cause = (
                        "make or copy a record outside any loop, in a function that returns none"
                    )
                    raise RefusedCode(cause, call.loc)
            for comparison in block.find_exprs("binop"):
                self._check_spelling(comparison, state)
        for store in stale_stores(state.func_ir, state.typemap):
            cause = "what this stores may have been written over; keep a `copy`, or use `swap`"
            raise RefusedCode(cause, store.loc)
        self._check_calls(state)
        return False

    def _check_calls(self, state: Any) -> None:
        steps = [step for block in state.func_ir.blocks.values() for step in block.body]
        mentions = Counter(variable.name for step in steps for variable in step.list_vars())
        for step in steps:
            if isinstance(step, ir.Assign) and mentions[name := step.target.name] == 1:
                is_method = isinstance(state.typemap[name], types.BoundFunction)
                if is_method and getattr(step.value, "op", "") == "getattr":
                    raise RefusedCode(f"`{step.value.attr}` does nothing without its ()", step.loc)

    def _check_store(self, store: Any, state: Any) -> None:
        target, value = state.typemap[store.target.name], state.typemap[store.value.name]
        if not isinstance(target, Reference):
            return
        if target.frozen:
            raise RefusedCode(
                "this changes what may only be read: the rules and constants never change, and "
                "`legal` and strategies leave the state as it is (they may change a `copy` of it)",
                store.loc,
            )
        field = state.calltypes[store].args[-1]
        if isinstance(value, types.Float) and isinstance(field, types.Integer):
            raise RefusedCode("this field holds whole numbers; use //, `round` or `int`", store.loc)
        if not state.typingctx.can_convert(value, field):
            cause = f"this field holds {described(field)}, not {described(value)}"
            raise RefusedCode(cause, store.loc)
        self._check_choice(field, store.value, state)

    def _check_spelling(self, comparison: Any, state: Any) -> None:
        if comparison.fn in (operator.eq, operator.ne, operator.contains):
            for one, other in (comparison.lhs, comparison.rhs), (comparison.rhs, comparison.lhs):
                self._check_choice(state.typemap[one.name], other, state)

    def _check_choice(self, kind: Any, variable: Any, state: Any) -> None:
        value = constant_value(state.func_ir, variable)
        for word in value if isinstance(value, tuple) else [value]:
            is_known = not isinstance(kind, TextType) or not kind.choices
            if not is_known and isinstance(word, ConstantText) and word.text not in kind.choices:
                hint = did_you_mean(word.text, kind.choices)
                raise RefusedCode(f'this is never "{word.text}"; {hint}', variable.loc)


@register_pass(mutates_CFG=True, analysis_only=False)
class FastLowering(NativeLowering):
    """The pass that lowers the core's own code to LLVM's."""

    _name = "fairfang_lowering"
    lowering_class = FastLower


@register_pass(mutates_CFG=True, analysis_only=False)
class CheckedLowering(NativeLowering):
    """The pass that lowers an author's code to LLVM's, with more checks."""

    _name = "fairfang_checked_lowering"
    lowering_class = CheckedLower


class Pipeline(CompilerBase):
    """Numba's compiler for one function, with our passes, our library and our errors."""

    def define_pipelines(self) -> list[Any]:
        """Numba's usual passes, with ours added or put in their place."""
        passes = DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.add_pass_after(RefuseUnsupported, FixupArgs)
        passes.add_pass_after(TranslateConstants, RewriteDynamicRaises)
        passes.add_pass_after(RefuseUnlikePython, NopythonTypeInference)
        lowering = CheckedLowering if Line.of(self.state.func_id.func).is_authors else FastLowering
        ours = {TranslateByteCode: ReadBytecode, NativeLowering: lowering}
        passes.passes = [(ours.get(s, s), about) for s, about in passes.passes if s not in SKIPPED]
        passes.finalize()
        return [passes]

    def compile_extra(self, function: Any) -> Any:
        """Compile one of a `Build`'s clones, and hand any error to that build's `Explainer`."""
        build = function.build
        try:
            self.state.library = RawLibrary(self.state.targetctx.codegen(), function.__qualname__)
            with build.refusing_recursion(function):
                return super().compile_extra(function_to_compile(function, self.state.args))
        except ForceLiteralArg:
            raise
        except Exception as error:
            # Numba may yet try other types, so it must take this for an error of its own.
            raise TypingError(build.explainer.note(error, function, self.state.args)) from error
