"""The passes that take one function through Numba's compiler, with ours among them."""

import inspect
from functools import cache
from types import ModuleType
from typing import Any

from numba import types
from numba.core import bytecode, ir, ir_utils
from numba.core.compiler import CompilerBase, Flags
from numba.core.compiler_machinery import FunctionPass, PassManager, register_pass
from numba.core.interpreter import Interpreter, peep_hole_delete_with_exit
from numba.core.registry import cpu_target
from numba.core.ssa import reconstruct_ssa
from numba.core.transforms import canonicalize_cfg
from numba.core.typed_passes import NativeLowering, NoPythonBackend, PreLowerStripPhis

from ..extension.unifying import settled
from ..language.calls import Version
from ..language.constants import is_allowed_function, refusal_of_constant
from ..language.operations import RefusedCode
from .after_errors import drop_what_follows_from_errors, errors_in_unreached
from .attempt import Attempt, WrongGuess
from .branches import drop_dead_branches, narrow_after_tests_for_none
from .diagnostics import RefusedSteps, constant_value, refusal_of
from .inference import CONSTANTS, Inference
from .inlining import inline_loops
from .library import RawLibrary
from .lowering import CheckedLower, FastLower
from .substitution import use_operations
from .typed_checks import refusals_by_type, stale_uses
from .unset import guard_unset_variables

OPTIONS = {
    "nopython": True,
    "_nrt": False,  # Numba allocates nothing, so it counts no references
    "boundscheck": True,
    "error_model": "python",  # under "numpy", 7 // 0 is 0
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}


def _attempt(state: Any) -> Attempt:
    attempt: Attempt = state.metadata["attempt"]
    return attempt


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
    """Numba's reader of Python's bytecode, without two of its faults."""

    def get(self, name: str) -> Any:
        """A variable. In a loop, one may be read on an earlier line than any that sets it."""
        if name in self.code_locals and name not in self.current_scope.localvars:
            self.current_scope.define(name, self.loc)
        return super().get(name)

    def _remove_unused_temporaries(self) -> None:
        """Keep them all: Numba removes one that `if (roll := dice.roll(6)) > 3` still needs."""

    def post_process(self, peepholes: list[Any], func_ir: Any) -> Any:
        """Tidy the IR, but for `with`, which is refused, and takes long to look for."""
        needed = [each for each in peepholes if each is not peep_hole_delete_with_exit]
        return super().post_process(needed, func_ir)


@register_pass(mutates_CFG=True, analysis_only=False)
class ReadBytecode(_Pass):
    """The pass that turns a function's bytecode into Numba's IR."""

    _name = "fairfang_read"

    def run_pass(self, state: Any) -> bool:
        """Read the function with our `BytecodeReader`, and its comprehensions' loops too."""
        state.func_ir = BytecodeReader(state.func_id).interpret(state.bc)
        inline_loops(state.func_ir, _read)
        return _redefine(state.func_ir)


def _read(function: Any) -> Any:
    identity = bytecode.FunctionIdentity.from_function(function)
    return BytecodeReader(identity).interpret(bytecode.ByteCode(identity))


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
                    raise RefusedCode(cause, step.loc)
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
        own = inspect.signature(function).parameters.values()
        defaults = {each.name: each.default for each in own if each.default is not each.empty}
        for each in _assignments(func_ir):
            value, cause = each.value, None
            if isinstance(value, CONSTANTS) and not is_allowed_function(value.value):
                cause = refusal_of_constant(getattr(value, "name", "this"), value.value)
            elif isinstance(value, ir.Arg):
                cause = refusal_of_constant(value.name, defaults.get(value.name))
            if cause:
                _attempt(state).refused[each] = RefusedCode(cause)
        guard_unset_variables(func_ir.blocks)
        return _redefine(func_ir)


@register_pass(mutates_CFG=True, analysis_only=False)
class AssignOnce(_Pass):
    """The pass that gives each assignment a variable of its own, with phis where paths meet.

    Numba's own passes for this, and for `StripPhis`, also work out lifetimes, which we never read.
    """

    _name = "fairfang_assign_once"

    def run_pass(self, state: Any) -> bool:
        """Give each loop one way back first. Done later, that would hide edges that a phi names."""
        state.func_ir.blocks = canonicalize_cfg(state.func_ir.blocks)
        return _redefine(reconstruct_ssa(state.func_ir))


@register_pass(mutates_CFG=True, analysis_only=False)
class StripPhis(PreLowerStripPhis):
    """The pass that turns each phi back into assignments."""

    _name = "fairfang_strip_phis"

    def run_pass(self, state: Any) -> bool:
        """Put them at the ends of the blocks that lead to it."""
        return _redefine(self._strip_phi_nodes(state.func_ir))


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
        narrow_after_tests_for_none(state.func_ir)
        _redefine(state.func_ir)
        use_operations(state.func_ir)
        return _redefine(state.func_ir)


@register_pass(mutates_CFG=False, analysis_only=False)
class InferTypes(_Pass):
    """The pass that gives each variable a type, and refuses all that cannot compile."""

    _name = "fairfang_types"

    def run_pass(self, state: Any) -> bool:
        """Work out the types, and check what they show."""
        attempt = _attempt(state)
        steps = {step for block in state.func_ir.blocks.values() for step in block.body}
        refused = {step: error for step, error in attempt.refused.items() if step in steps}
        inference = attempt.inference = Inference(state.func_ir, state.args, refused)
        inference.run()
        found = inference.returns()
        if (
            attempt.guess is not None
            and found is not None
            and settled(found) != settled(attempt.guess)
        ):
            raise WrongGuess(found)
        returns = next(
            (each for each in (attempt.returns, attempt.guess) if each is not None), found
        )
        if inference.errors:
            drop_what_follows_from_errors(inference)
        state.typemap, state.calltypes = inference.typemap, inference.calltypes
        errors = refusals_by_type(state, inference) | inference.errors
        if errors or types.unknown in state.args:
            raise RefusedSteps(errors_in_unreached(inference) | errors, inference.returns())
        inference.close(returns)
        state.typemap, state.return_type = inference.typemap, returns
        return True


@register_pass(mutates_CFG=False, analysis_only=True)
class RefuseStaleNames(_Pass):
    """The pass that refuses an old name for a record, after another was put in its place."""

    _name = "fairfang_stale_names"

    def run_pass(self, state: Any) -> bool:
        """Check the typed function."""
        if errors := stale_uses(state, _attempt(state).inference.sites):
            raise RefusedSteps(errors, state.return_type)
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


AUTHORS_PASSES = (
    *(ReadBytecode, RefuseUnsupported, TranslateConstants, CheckNames, AssignOnce),
    *(DropDeadBranches, UseOperations, InferTypes, StripPhis),
    *(RefuseStaleNames, CheckedLowering, NoPythonBackend),
)
CORES_PASSES = tuple(
    FastLowering if each is CheckedLowering else each
    for each in AUTHORS_PASSES
    if each not in (CheckNames, UseOperations)
)


class Pipeline(CompilerBase):
    """Numba's compiler for one function, with our passes."""

    def define_pipelines(self) -> list[Any]:
        """Our passes, and only those of Numba's that we need."""
        passes = PassManager("nopython")
        for each in AUTHORS_PASSES if self.state.func_id.func.is_checked else CORES_PASSES:
            passes.add_pass(each)
        passes.finalize()
        return [passes]


@cache
def _flags() -> Any:
    flags = Flags()
    cpu_target.options.parse_as_flags(flags, OPTIONS)
    flags.no_compile = True
    return flags


def compile_function(attempt: Attempt) -> Version:
    """Take a function through the passes, to LLVM's code. Hold Numba's lock."""
    contexts = cpu_target.typing_context, cpu_target.target_context
    attempt.library = RawLibrary(contexts[1].codegen(), attempt.symbol)
    pipeline = Pipeline(*contexts, attempt.library, attempt.takes, None, _flags().copy(), {})
    pipeline.state.metadata["attempt"] = attempt
    pipeline.compile_extra(attempt.clone)
    returns = pipeline.state.return_type
    return Version(attempt.symbol, attempt.takes, returns, attempt.library, attempt.leaves_memory)
