"""Compiling a kernel, and all that it calls, to LLVM's portable code.

Numba gets clones of the functions, whose globals are each other's compiled forms. The originals
stay plain Python, and no build inherits an author's global from an earlier one.
"""

import functools
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import Enum
from itertools import count
from types import CellType, FunctionType, GenericAlias, ModuleType
from typing import Any, cast
from uuid import uuid4

import numpy as np
from numba import NumbaError, types
from numba.core.registry import CPUDispatcher
from numba.extending import is_jitted, models, overload_attribute, overload_method, register_model

from ...primitives import intrinsics, menus, records, vectors
from ...primitives.lookup import CountLookup, Lookup
from ...primitives.records import Column, Record, Row, ctype_of, holds, methods, parts
from ...primitives.text import TextField
from ...support.chance import has_no_order
from ...support.faults import Line
from ...support.garbage import few_collections
from ..digest import entries_named, is_ours_to_compile, names_in
from ..errors import RECURSION
from ..extension import rows
from ..extension.atomics import add_to, claim, raise_to
from ..extension.records import (
    NUMBERS,
    ConstantRecord,
    Reference,
    constructor,
    copy,
    read_only,
    word_at,
)
from ..extension.rows import RowReference
from ..extension.text import ConstantText, TextType
from ..extension.vectors import add_vector, blend, clamp_vector, dot
from ..language.constants import RefusedValue
from ..language.emitter import EXACT
from ..language.kinds import Kind, LongList, marked
from ..language.operations import Operation, RefusedCode
from ..units import CompileOptions, Unit, UnitPlan
from . import calls
from .diagnostics import Explainer
from .loops import with_loops
from .passes import Pipeline
from .sharing import SHARED

OPTIONS = {
    "nopython": True,
    "_nrt": False,  # no allocation, so no reference counting
    "boundscheck": True,
    "error_model": "python",  # under "numpy", 7 // 0 is 0
    "forceinline": True,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}
# Python functions for which compiled code has a form of its own
BUILT_IN: dict[object, Any] = {
    records.copy: copy,
    records.read_only: read_only,
    records.word_at: word_at,
    records.keep: rows.keep,
    records.restore: rows.restore,
    intrinsics.add_to: add_to,
    intrinsics.raise_to: raise_to,
    intrinsics.claim: claim,
    vectors.add_vector: add_vector,
    vectors.clamp_vector: clamp_vector,
    vectors.dot: dot,
    vectors.blend: blend,
    menus.lend: rows.lend,
    intrinsics.seldom: Operation(intrinsics.seldom),
}
LONGEST_INLINED = 450  # bytes of bytecode; in a large game, LLVM judges the longer functions
LONGEST_TUPLE = 16  # numbers; a longer list of them compiles faster as an array
MOST_ITEMS = 1000  # in any other constant, which is all that Numba takes


class Build:
    """One run of the compiler, for a kernel and any units that it calls."""

    def __init__(self, recipe: CompileOptions, whole: UnitPlan) -> None:
        self.recipe = recipe
        self.tag = uuid4().hex  # ends every name, since Numba tells types apart by their names
        self.units, self.shared = whole.all_callees(), SHARED[recipe.is_large]
        earlier = {f: made for f, made in self.shared.translated.items() if f not in self.units}
        self.translated: dict[object, Any] = BUILT_IN | earlier  # by the function or module
        self.references = dict(self.shared.references)  # by ctype, and whether frozen
        self.explainer = Explainer(self.references)
        self.under_way: list[FunctionType] = []  # the clones that Numba is in the middle of
        self.serials = count()
        self.rewritten = functools.cache(_as_compiled)

    def compile(self, plan: UnitPlan) -> Any:
        """Compile one unit to an LLVM module, which suits any processor and is not optimised."""
        signature = self._signature(plan.unit)
        entry = self._forwarder(self._unit_itself(plan.unit.function), plan.unit)
        dispatcher = self._dispatcher(entry)
        self._share()
        try:
            with few_collections():  # Numba makes millions of objects
                dispatcher.compile(signature)
        except NumbaError as error:
            fault = self.explainer.explained(error)
            raise fault from fault.__cause__
        compile_result = dispatcher.overloads[signature.args]
        return calls.unit_module(compile_result.library, compile_result.fndesc.mangled_name, plan)

    def functions(self) -> dict[str, FunctionType]:
        """The original functions, each under a name that is part of its symbol."""
        ours = (each for each in self.translated.items() if isinstance(each[1], _Dispatcher))
        return {made.py_func.__qualname__: cast(Any, original) for original, made in ours}

    @contextmanager
    def refusing_recursion(self, clone: FunctionType) -> Iterator[None]:
        """Note that a function is being compiled, and refuse it if it already is."""
        if clone in self.under_way:
            raise RefusedCode(RECURSION)
        self.under_way.append(clone)
        try:
            yield
        finally:
            self.under_way.pop()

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
        if value not in self.translated:
            self.translated[value] = self._dispatcher(clone := self._clone(value))
            if callee := self.units.get(value):
                clone.signature = self._signature(callee.unit)
                call = calls.call_by_symbol(callee, clone.signature)
                clone.call_to_unit = self._forwarder(call, callee.unit)
                clone.unit_replaces = functools.cache(lambda: self._replaced_in(callee.unit))
            self._fill_scope(clone, value)
        return self.translated[value]

    def constant(self, value: Any) -> Any:
        """What compiled code sees in place of a value, such as text, a list or a record."""
        if isinstance(value, str) and not isinstance(value, Enum):
            return ConstantText(value)
        if is_jitted(value) and not isinstance(value, _Dispatcher):  # an edit to it would go unseen
            return RefusedValue("needs no decorator to be compiled; remove it")
        if isinstance(value, dict):
            return self._lookup(value)
        if isinstance(value, Record):
            if holds(type(value), Column):
                return RefusedValue("holds a Column, so it must be part of the rules")
            return ConstantRecord(self.type_of(type(value), True), bytes(value))  # type: ignore[call-overload]
        if isinstance(value, tuple) and hasattr(value, "_fields"):
            return type(value)(*map(self.constant, value))
        if isinstance(value, list | tuple | set | frozenset | range):
            return self._sequence(value)
        return value

    def _sequence(self, items: Any) -> Any:
        is_set, kinds = isinstance(items, set | frozenset), set(map(type, items))
        if kinds == {int, float} and any(type(n) is int and abs(n) >= EXACT for n in items):
            return RefusedValue("mixes fractions with a whole number past 2**53")
        is_long = len(items) > LONGEST_TUPLE and not is_set
        if is_long and _is_table_of_numbers(items):
            return np.array(list(items)).view(LongList)
        if len(items) > MOST_ITEMS:
            return RefusedValue(f"has over {MOST_ITEMS:,} items; make it a setting, or a Column")
        if has_no_order(items):
            return marked(Kind.TEXT_SET, map(self.constant, sorted(items, key=repr)))
        if isinstance(items, tuple):
            return tuple(map(self.constant, items))
        return marked(Kind.SET if is_set else Kind.LIST, map(self.constant, items))

    def _lookup(self, entries: dict[Any, Any]) -> Any:
        lookup = CountLookup if type(entries) is Counter else Lookup
        if lookup is Lookup and hasattr(entries, "__missing__"):
            return RefusedValue(
                "changes when it is read; make it a dict, and use .get(key, default)"
            )
        keys, values = set(map(type, entries)), set(map(type, entries.values()))
        values = {float} if values == {int, float} else values
        if len(keys) > 1 or len(values) > 1 or not keys | values <= records.PLAIN.keys():
            return RefusedValue(
                "needs keys of one kind and values of one kind, numbers or text; "
                "for lists, make it a setting such as dict[int, list[int]]"
            )
        try:
            kinds = next(iter(keys), int), next(iter(values), int), len(entries)
            return self.constant(ctype_of(GenericAlias(lookup, kinds)).of(entries))
        except (TypeError, OverflowError):
            return RefusedValue("is too large for a constant")

    def type_of(self, ctype: Any, frozen: bool = False) -> Any:
        """The Numba type of a ctype. For a record or a row, a `frozen` one can only be read."""
        if ctype in NUMBERS:
            return NUMBERS[ctype][0]
        if issubclass(ctype, TextField):
            return TextType(self.recipe.spellings.get(ctype, ctype.choices))
        if (ctype, frozen) not in self.references:
            name = f"{ctype.__name__}_{len(self.references)}_{self.tag}"
            # Numba attaches methods to a class of types.
            base = RowReference if issubclass(ctype, Row) else Reference
            kind = type(name, (base,), {"clones": {}})
            register_model(kind)(models.OpaqueModel)
            for each in False, True:
                self.references[ctype, each] = kind(name, ctype, each, self.type_of)
            for method_name, method in methods(ctype).items():
                self._attach_method(kind, method_name, method)
            # Now, since Numba does not see methods that are attached while it is at work.
            for part in parts(ctype):
                self.type_of(part)
        return self.references[ctype, frozen]

    def _attach_method(self, kind: Any, name: str, method: Any) -> None:
        clone = kind.clones[name] = self.translate(getattr(method, "fget", method), ()).py_func
        overload = overload_attribute if isinstance(method, property) else overload_method
        options = {**OPTIONS, "pipeline_class": Pipeline}
        implement = functools.wraps(clone)(lambda *args, **keywords: clone)
        overload(kind, name, jit_options=options, strict=False)(implement)

    def _signature(self, unit: Unit) -> Any:
        kinds = enumerate(records.PLAIN.get(kind, kind) for kind in unit.takes)
        takes = (self.type_of(kind, index < unit.read_only) for index, kind in kinds)
        return (types.int64 if unit.returns_int else types.none)(*takes)

    def _dispatcher(self, clone: FunctionType) -> Any:
        return _Dispatcher(clone, targetoptions=OPTIONS, pipeline_class=Pipeline)

    def _unit_itself(self, function: FunctionType) -> Any:
        """The compiled form of a unit's own body, where its callers get only a call to it."""
        self._fill_scope(clone := self._clone(function), function)
        return self._dispatcher(clone)

    def _share(self) -> None:
        """Offer later builds the core's part of this one, unless another thread's came first."""
        if SHARED[self.recipe.is_large] is self.shared:
            own = {f: made for f, made in self.translated.items() if f not in self.units}
            self.shared = SHARED[self.recipe.is_large] = self.shared.joined(own, self.references)

    def _replaced_in(self, unit: Unit) -> Any:
        """The records that another unit replaces. Finding that out means compiling it again."""
        dispatcher = self._unit_itself(unit.function)
        dispatcher.compile(self._signature(unit).args)
        return dispatcher.py_func.replaces

    def _forwarder(self, callee: Any, unit: Unit) -> Any:
        clone = self._clone(calls.forwarder(unit))
        clone.__globals__["callee"] = callee
        return clone

    def _clone(self, function: FunctionType) -> Any:
        """A copy of a function with no globals yet, which carries what our passes need to know.

        That is its `build`, its original's code as `source`, LLVM's attribute for its `inlining`,
        whether it `is_checked` as an author's, the records that it `replaces`, whether it
        `lacks_source` to rewrite, and a `call_to_unit` if it is compiled apart.
        """
        shown = self.rewritten(function) or function
        cells = tuple(CellType() for _ in shown.__closure__ or ())
        scope = {"__name__": __name__, "__builtins__": __builtins__}
        code, defaults = shown.__code__, function.__defaults__ or ()
        if len(named := function.__kwdefaults__ or {}) == code.co_kwonlyargcount:
            # Numba cannot call with arguments that follow a bare *.
            code = code.replace(co_argcount=code.co_argcount + len(named), co_kwonlyargcount=0)
            defaults += tuple(named.values())
        clone: Any = FunctionType(code, scope, None, tuple(map(self.constant, defaults)), cells)
        clone.__qualname__ = f"{function.__name__}_{next(self.serials)}_{self.tag}"
        is_long = self.recipe.is_large and len(code.co_code) > LONGEST_INLINED
        clone.inlining = (
            "noinline" if hasattr(function, "out_of_line") else "" if is_long else "alwaysinline"
        )
        clone.build, clone.call_to_unit = self, None
        clone.source = getattr(function, "loop_in", function.__code__)
        clone.is_checked = Line.of(function).is_authors or hasattr(function, "checked_like_rules")
        clone.replaces, clone.lacks_source = set(), not self.rewritten(function)
        return clone

    def _fill_scope(self, clone: FunctionType, function: FunctionType) -> None:
        """Give a clone the translated globals and closure of its original."""
        function = self.rewritten(function) or function
        among = names_in(function.__code__)
        for name, value in entries_named(function.__globals__, among).items():
            clone.__globals__[name] = self.translate(value, among)
        for ours, theirs in zip(clone.__closure__ or (), function.__closure__ or (), strict=True):
            ours.cell_contents = self.translate(theirs.cell_contents, among)

    def _module(self, module: ModuleType, among: Sequence[str]) -> Any:
        key = module, tuple(among)
        if key not in self.translated:
            clone = self.translated[key] = ModuleType(module.__name__)
            for name, value in entries_named(vars(module), among).items():
                setattr(clone, name, self.translate(value, among))
        return self.translated[key]


def _as_compiled(function: FunctionType) -> FunctionType | None:
    """The form of a function that Numba is shown; None if that needs source which is not there."""
    is_original = Line.of(function).is_authors and not hasattr(function, "loop_in")
    return with_loops(function) if is_original else function


def _is_table_of_numbers(items: Any) -> bool:
    """Whether an array can hold these numbers, or these lists of one length, just as they are."""
    if {*map(type, items)} == {list} and len({*map(len, items)}) == 1:
        inner = [each for row in items for each in row]
        return len({*map(type, inner)}) == 1 and _is_table_of_numbers(inner)
    kinds = set(map(type, items))
    fits = kinds != {int} or -(2**63) <= min(items) <= max(items) < 2**63
    return fits and kinds in ({int}, {float}, {bool}, {int, float})


class _Dispatcher(CPUDispatcher):
    """Numba's wrapper for a function, which compiles it once for each set of argument types."""

    def get_call_template(self, args: Any, keywords: Any) -> Any:
        """Drop constants' values, or Numba would compile the function again for each one."""
        return super().get_call_template(tuple(map(types.unliteral, args)), keywords)
