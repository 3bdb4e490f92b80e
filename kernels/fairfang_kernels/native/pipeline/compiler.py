"""Compiling a kernel, and all that it calls, to LLVM's portable code.

Numba gets clones of the functions, whose globals are each other's compiled forms. The originals
stay plain Python, and no build inherits an author's global from an earlier one.
"""

import functools
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from types import CellType, FunctionType, ModuleType
from typing import Any, cast
from uuid import uuid4

from numba import typeof, types
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import models, register_model

from ...primitives import intrinsics, menus, records, text, vectors, words
from ...primitives.coded import EnumField, OptionalField, numbered
from ...primitives.records import Record, Row, methods, parts
from ...primitives.text import TextField
from ...support.faults import Line
from ...support.garbage import few_collections
from .. import language
from ..digest import entries_named, globals_in, is_ours_to_compile, names_in
from ..errors import CompileError
from ..extension import rows
from ..extension.atomics import add_to, claim, raise_to
from ..extension.records import (
    NUMBERS,
    Reference,
    constructor,
    copy,
    read_only,
    set_word,
    word_at,
)
from ..extension.rows import RowReference
from ..extension.text import TextType, text_of
from ..extension.vectors import add_vector, blend, clamp_vector, dot
from ..language.calls import Compilable
from ..language.constants import is_allowed_function
from ..language.operations import Operation
from ..rewriting import rewritten
from ..units import CompileOptions, Unit, UnitPlan
from .diagnostics import RefusedFunction
from .sharing import SHARED
from .statuses import unit_module
from .translation import ConstantTranslator
from .versions import Function

# Python functions for which compiled code has a form of its own
BUILT_IN: dict[object, Any] = {
    records.copy: copy,
    records.read_only: read_only,
    words.word_at: word_at,
    words.set_word: set_word,
    text.text_of: text_of,
    words.keep: rows.keep,
    words.restore: rows.restore,
    intrinsics.add_to: add_to,
    intrinsics.raise_to: raise_to,
    intrinsics.claim: claim,
    vectors.add_vector: add_vector,
    vectors.clamp_vector: clamp_vector,
    vectors.dot: dot,
    vectors.blend: blend,
    menus.lend: rows.lend,
}
LONGEST_INLINED = 450  # bytes of bytecode; in a large game, LLVM judges the longer functions
LIBRARY = str(Path(language.__file__).parent)  # the folder of the language's own Python


class Build(ConstantTranslator):
    """One run of the compiler, for a kernel and any units that it calls."""

    def __init__(self, recipe: CompileOptions, whole: UnitPlan) -> None:
        self.recipe = recipe
        self.tag = uuid4().hex  # ends every name, since Numba tells types apart by their names
        self.units, self.shared = whole.all_callees(), SHARED[recipe.is_large]
        earlier = {f: made for f, made in self.shared.translated.items() if f not in self.units}
        self.translated: dict[object, Any] = BUILT_IN | earlier  # by the function or module
        self.references = dict(self.shared.references)  # by ctype, and whether frozen
        self.serials = count()
        self.rewritten = functools.cache(_as_compiled)

    def compile(self, plan: UnitPlan) -> Any:
        """Compile one unit to an LLVM module, which suits any processor and is not optimised."""
        signature = self._signature(plan.unit)
        entry = self._clone(_forwarder(plan.unit))
        entry.__globals__["callee"] = self._unit_itself(plan.unit.function)
        self._share()
        try:
            with global_compiler_lock, few_collections():  # Numba makes millions of objects
                version = Function(entry).version(signature.args, signature.return_type)
        except RefusedFunction as error:
            fault = CompileError.of_all(error.faults)
            raise fault from fault.__cause__
        return unit_module(version.library, version.symbol, plan)

    def refusals_in(self, plans: Iterable[UnitPlan]) -> list[CompileError]:
        """Why each of these units cannot compile, for those that cannot."""
        found = []
        for plan in plans:
            try:
                self.compile(plan)
            except CompileError as error:
                found.append(error)
        return found

    def functions(self) -> dict[str, FunctionType]:
        """The original functions, each under a name that is part of its symbol."""
        ours = (each for each in self.translated.items() if isinstance(each[1], Function))
        return {made.clone.__qualname__: cast(Any, original) for original, made in ours}

    def translate(self, value: Any, among: Sequence[str]) -> Any:
        """What compiled code sees in place of a global.

        `among` holds the names that the code could look up in it, if it is a module.
        """
        if isinstance(value, type) and issubclass(value, Record):
            return constructor(self.type_of(value))
        if not is_ours_to_compile(value):
            return self.constant(value)
        if isinstance(value, ModuleType):
            return self._module(value, among)
        if is_allowed_function(value):
            return Operation(value)
        return self._function(value, self.units.get(value) if self.recipe.is_large else None)

    def _function(self, function: FunctionType, unit: UnitPlan | None) -> Any:
        """A function's compiled form: a call to its `unit`, or with none its own body."""
        key = (function, "as a unit") if unit else function
        if key not in self.translated:
            self.translated[key] = Function(clone := self._clone(function))
            if unit:
                clone.unit, clone.signature = unit, self._signature(unit.unit)
                clone.unit_replaces = functools.cache(lambda: self._replaced_in(unit.unit))
            self._fill_scope(clone, function)
        return self.translated[key]

    def type_of(self, ctype: Any, frozen: bool = False) -> Any:
        """The Numba type of a ctype. For a record or a row, a `frozen` one can only be read."""
        if ctype in NUMBERS:
            return NUMBERS[ctype][0]
        if issubclass(ctype, TextField):
            return TextType(self.recipe.spellings.get(ctype, ctype.choices))
        if issubclass(ctype, EnumField):
            return typeof(next(iter(numbered(ctype.enum))))
        if issubclass(ctype, OptionalField):
            return types.Optional(self.type_of(ctype.inner))
        if (ctype, frozen) not in self.references:
            name = f"{ctype.__name__}_{len(self.references)}_{self.tag}"
            base = RowReference if issubclass(ctype, Row) else Reference
            kind: Any = type(name, (base,), {"functions": {}})
            register_model(kind)(models.OpaqueModel)
            for each in False, True:
                self.references[ctype, each] = kind(name, ctype, each, self.type_of)
            for method_name, method in methods(ctype).items():
                kind.functions[method_name] = self.translate(getattr(method, "fget", method), ())
            # Now, so that later builds which share this type need nothing more of this one.
            for part in parts(ctype):
                self.type_of(part)
        return self.references[ctype, frozen]

    def _signature(self, unit: Unit) -> Any:
        kinds = enumerate(records.PLAIN.get(kind, kind) for kind in unit.takes)
        takes = (self.type_of(kind, index < unit.read_only) for index, kind in kinds)
        return (types.int64 if unit.returns_int else types.none)(*takes)

    def _unit_itself(self, function: FunctionType) -> Any:
        """The compiled form of a unit's own body, where its callers get only a call to it."""
        self._fill_scope(clone := self._clone(function), function)
        return Function(clone)

    def _share(self) -> None:
        """Offer later builds the core's part of this one, unless another thread's came first."""
        if SHARED[self.recipe.is_large] is self.shared:
            own = {f: made for f, made in self.translated.items() if f not in self.units}
            self.shared = SHARED[self.recipe.is_large] = self.shared.joined(own, self.references)

    def _replaced_in(self, unit: Unit) -> Any:
        """The records that another unit replaces. Finding that out means compiling it again."""
        function = self._unit_itself(unit.function)
        with suppress(RefusedFunction):  # which that unit will tell itself
            function.version(self._signature(unit).args)
        return function.clone.replaces

    def _clone(self, function: FunctionType) -> Any:
        """A copy of a function with no globals yet, which carries what our passes need to know.

        That is its `build`, its original's code as `source`, LLVM's attribute for its `inlining`,
        whether it `is_checked` as an author's, `is_library` code of the language's own, `is_a_loop`
        to put in its caller or `lacks_source` to rewrite, the records that it `replaces`, and its
        `unit` if it is compiled apart.
        """
        shown = self.rewritten(function) or function
        cells = tuple(CellType() for _ in shown.__closure__ or ())
        scope = {"__name__": __name__, "__builtins__": __builtins__}
        code, defaults = shown.__code__, function.__defaults__ or ()
        clone: Any = FunctionType(
            code, scope, function.__name__, tuple(map(self.constant, defaults)), cells
        )
        named = function.__kwdefaults__ or {}
        clone.__kwdefaults__ = {name: self.constant(value) for name, value in named.items()}
        clone.__qualname__ = f"{function.__name__}_{next(self.serials)}_{self.tag}"
        clone.source = getattr(function, "part_of", function.__code__)
        clone.is_library, clone.is_checked = (
            code.co_filename.startswith(LIBRARY),
            _is_checked(function),
        )
        is_long = clone.is_library or (self.recipe.is_large and len(code.co_code) > LONGEST_INLINED)
        clone.inlining = (
            "noinline" if hasattr(function, "out_of_line") else "" if is_long else "alwaysinline"
        )
        clone.build, clone.unit, clone.is_a_loop = self, None, getattr(function, "is_a_loop", False)
        clone.replaces, clone.lacks_source = set(), not self.rewritten(function)
        return clone

    def _fill_scope(self, clone: Any, function: FunctionType) -> None:
        """Give a clone the translated globals and closure of its original.

        A unit's result is a plain number or nothing. So in a small game, only the core calls units.
        """
        function = self.rewritten(function) or function
        among = names_in(function.__code__)

        def translated(value: Any) -> Any:
            if isinstance(value, FunctionType) and value in self.units and not clone.is_checked:
                return self._function(value, self.units[value])
            return self.translate(value, among)

        read = entries_named(function.__globals__, globals_in(function.__code__))
        for name, value in read.items():
            clone.__globals__[name] = translated(value)
        for ours, theirs in zip(clone.__closure__ or (), function.__closure__ or (), strict=True):
            ours.cell_contents = translated(theirs.cell_contents)

    def _module(self, module: ModuleType, among: Sequence[str]) -> Any:
        key = module, tuple(among)
        if key not in self.translated:
            clone = self.translated[key] = ModuleType(module.__name__)
            for name, value in entries_named(vars(module), among).items():
                setattr(clone, name, self.translate(value, among))
        return self.translated[key]


def _is_checked(function: FunctionType) -> bool:
    line = Line.of(function)
    return (
        line.is_authors or line.file.startswith(LIBRARY) or hasattr(function, "checked_like_rules")
    )


def _as_compiled(function: FunctionType) -> FunctionType | None:
    """The form of a function that Numba is shown; None if that needs source which is not there."""
    return (
        rewritten(function)
        if _is_checked(function) and not hasattr(function, "part_of")
        else function
    )


def _forwarder(unit: Unit) -> FunctionType:
    """A function that hands its arguments on to its global `callee`, with a unit's result."""
    names, scope = ", ".join(f"a{place}" for place in range(len(unit.takes))), dict[str, Any]()
    source = f"def made({names}): {'return' if unit.returns_int else ''} callee({names})"
    exec(compile(source, __file__, "exec"), scope)
    made: FunctionType = scope["made"]
    return made


@functools.cache
def _library() -> Build:
    """The build of the language's own Python, which every other uses."""
    return Build(CompileOptions(), UnitPlan(Unit(None, ())))


Compilable.of_library = staticmethod(lambda function: _library().translate(function, ()))
