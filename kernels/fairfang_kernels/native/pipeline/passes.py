"""The passes that take one function through Numba's compiler, with ours among them."""

import operator
from types import ModuleType
from typing import Any

from numba import ForceLiteralArg, TypingError
from numba.core import ir, ir_utils
from numba.core.compiler import CompilerBase
from numba.core.compiler_machinery import FunctionPass, PassManager, register_pass
from numba.core.interpreter import Interpreter
from numba.core.typed_passes import (
    InlineOverloads,
    NativeLowering,
    NoPythonBackend,
    NopythonTypeInference,
    PreLowerStripPhis,
)
from numba.core.untyped_passes import FixupArgs, IRProcessing, ReconstructSSA

from ..language.constants import NO_LOOP, NO_SOURCE, is_allowed_function, refusal_of_constant
from ..language.operations import Operation, RefusedCode
from .branches import drop_dead_branches
from .calls import function_to_compile
from .diagnostics import constant_value, refusal_of
from .library import RawLibrary
from .lowering import CheckedLower, FastLower
from .typed_checks import check_any_function, check_authors_function
from .unset import guard_unset_variables

CONSTANTS = ir.Const, ir.Global, ir.FreeVar
KEYWORDS = {round: "ndigits", enumerate: "start", sum: "start"}  # each is the second argument


def _assignments(func_ir: Any) -> list[Any]:
    return [step for block in func_ir.blocks.values() for step in block.find_insts(ir.Assign)]


def _redefine(func_ir: Any) -> bool:
    """Bring Numba's index of definitions up to date. A pass returns this, for "changed"."""
    func_ir._definitions = ir_utils.build_definitions(func_ir.blocks)
    return True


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
        """Strip each `raise` of its message, and then check every statement."""
        for block in state.func_ir.blocks.values():
            if isinstance(block.terminator, ir.Raise):  # the message is Python's to give
                kept = [a for a in block.find_insts(ir.Assign) if isinstance(a.value, ir.Arg)]
                block.body = [*kept, ir.StaticRaise(ValueError, None, block.terminator.loc)]
            for step in block.body:
                if cause := refusal_of(step):
                    is_unread = cause == NO_LOOP and state.func_id.func.lacks_source
                    raise RefusedCode(NO_SOURCE if is_unread else cause, step.loc)
        return _redefine(state.func_ir)


@register_pass(mutates_CFG=False, analysis_only=False)
class TranslateConstants(_Pass):
    """The pass that gives constants in a function, such as text, the form that globals get."""

    _name = "fairfang_constants"

    def run_pass(self, state: Any) -> bool:
        """Work out `float("inf")` and `math.pi`, and then translate every constant."""
        func_ir, translate = state.func_ir, state.func_id.func.build.constant
        found = []
        for each in _assignments(func_ir):
            value, op = each.value, getattr(each.value, "op", "")
            if op == "call" and constant_value(func_ir, value.func) is float:
                text = constant_value(func_ir, value.args[0]) if value.args else None
                if isinstance(text, str):
                    found.append((each, ir.Const(float(text), each.loc)))
            elif op == "getattr" and isinstance(
                module := constant_value(func_ir, value.value), ModuleType
            ):
                own = translate(getattr(module, value.attr, ir.UNDEFINED))
                found.append((each, ir.Global(value.attr, own, each.loc)))
            elif isinstance(value, ir.Const):
                found.append((each, ir.Const(translate(value.value), each.loc)))
        for each, value in found:
            each.value = value
        return _redefine(func_ir)


@register_pass(mutates_CFG=False, analysis_only=False)
class CheckNames(_Pass):
    """The pass that sees that each name in an author's code has a value that is allowed."""

    _name = "fairfang_names"

    def run_pass(self, state: Any) -> bool:
        """Refuse constants that are not on the list, and guard variables that may be unset."""
        func_ir, function = state.func_ir, state.func_id.func
        given = function.__defaults__ or ()
        defaults = dict(zip(reversed(func_ir.arg_names), reversed(given), strict=False))
        for each in _assignments(func_ir):
            value, cause = each.value, None
            if isinstance(value, CONSTANTS) and not is_allowed_function(value.value):
                cause = refusal_of_constant(getattr(value, "name", "this"), value.value)
            elif isinstance(value, ir.Arg):
                cause = refusal_of_constant(value.name, defaults.get(value.name))
            if cause:
                raise RefusedCode(cause, each.loc)
        guard_unset_variables(func_ir.blocks)
        return _redefine(func_ir)


@register_pass(mutates_CFG=True, analysis_only=False)
class DropDeadBranches(_Pass):
    """The pass that drops the branches that can never be taken."""

    _name = "fairfang_branches"

    def run_pass(self, state: Any) -> bool:
        """Drop them, by the function's constants and its arguments' types."""
        drop_dead_branches(state.func_ir, state.args)
        return True


@register_pass(mutates_CFG=False, analysis_only=False)
class UseOperations(_Pass):
    """The pass that puts our `Operation` in the place of each operator and built-in function."""

    _name = "fairfang_operations"

    def run_pass(self, state: Any) -> bool:
        """Replace them in every assignment, which is where Numba's IR has all its expressions."""
        steps = _assignments(state.func_ir)
        for call in (step.value for step in steps if getattr(step.value, "op", "") == "call"):
            called = constant_value(state.func_ir, call.func)
            keyword = KEYWORDS.get(called) if is_allowed_function(called) else None
            if len(call.args) == 1 and [name for name, _ in call.kws] == [keyword]:
                call.args, call.kws = [*call.args, call.kws[0][1]], []
        for step in steps:
            step.value = _as_operation(step.value)
        return _redefine(state.func_ir)


def _as_operation(value: Any) -> Any:
    if isinstance(value, CONSTANTS) and is_allowed_function(value.value):
        return ir.Global("operation", Operation(value.value), value.loc)
    if isinstance(value, CONSTANTS) and type(value.value) is int:
        return ir.Const(value.value, value.loc)  # a global's type is too narrow for its methods
    op = getattr(value, "op", "")
    if op in ("binop", "inplace_binop"):
        function = Operation(value.fn if op == "binop" else value.immutable_fn)
        return ir.Expr("binop", value.loc, fn=function, lhs=value.lhs, rhs=value.rhs)
    if op == "getitem":
        function = Operation(operator.getitem)
        return ir.Expr("binop", value.loc, fn=function, lhs=value.value, rhs=value.index)
    if op == "getiter" or (op == "unary" and not isinstance(value.fn, Operation)):
        function = Operation(value.fn if op == "unary" else iter)
        return ir.Expr("unary", value.loc, fn=function, value=value.value)
    return value


@register_pass(mutates_CFG=False, analysis_only=True)
class RefuseUnlikePython(_Pass):
    """The pass that refuses what would compile, and then do harm or behave unlike Python."""

    _name = "fairfang_unlike_python"

    def run_pass(self, state: Any) -> bool:
        """Check the typed function."""
        check_any_function(state)
        if state.func_id.func.is_checked:
            check_authors_function(state)
        return False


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


# IRProcessing gives each loop one way back. Done later, that would hide edges that a phi names.
AUTHORS_PASSES = (
    *(ReadBytecode, FixupArgs, RefuseUnsupported, TranslateConstants, CheckNames, IRProcessing),
    *(ReconstructSSA, DropDeadBranches, UseOperations, NopythonTypeInference, PreLowerStripPhis),
    *(RefuseUnlikePython, InlineOverloads, CheckedLowering, NoPythonBackend),
)
CORES_PASSES = tuple(
    FastLowering if each is CheckedLowering else each
    for each in AUTHORS_PASSES
    if each not in (CheckNames, UseOperations)
)


class Pipeline(CompilerBase):
    """Numba's compiler for one function, with our passes, our library and our errors."""

    def define_pipelines(self) -> list[Any]:
        """Our passes, and only those of Numba's that we need."""
        passes = PassManager("nopython")
        for each in AUTHORS_PASSES if self.state.func_id.func.is_checked else CORES_PASSES:
            passes.add_pass(each)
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
