"""Compiling a kernel and all that it calls.

Numba gets copies of the functions, which look up compiled copies of each other. The originals stay
plain Python, and no build inherits a frozen global from an earlier one.
"""

import functools
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import Enum
from itertools import count
from types import CellType, FunctionType, GenericAlias, ModuleType
from typing import Any, cast
from uuid import uuid4

import numpy as np
from numba import types
from numba.core import errors
from numba.core.registry import CPUDispatcher
from numba.extending import models, overload_attribute, overload_method, register_model

from ...primitives import intrinsics, menus, records
from ...primitives.lookup import Lookup
from ...primitives.records import Column, Record, Row, holds, methods, parts, storage
from ...primitives.text import Word
from ...support.garbage import few_collections
from ..digest import is_ours, mentioned, names
from ..errors import RECURSION
from ..extension import rows
from ..extension.atomics import add_to, claim, raise_to
from ..extension.records import NUMBERS, Fixed, Place, constructor, copy, read_only, word_at
from ..extension.rows import RowPlace
from ..extension.text import Spelt, Text
from ..units import Outline, Recipe, Unit
from . import calls, lowering
from .diagnostics import Explainer, Refusal, Refused
from .passes import Pipeline

OPTIONS = {
    "nopython": True,
    "_nrt": False,  # no allocation, so no reference counting
    "boundscheck": True,
    "error_model": "python",  # under "numpy", 7 // 0 is 0
    "forceinline": True,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}
BUILT_IN: dict[object, Any] = {
    records.copy: copy,
    records.read_only: read_only,
    records.word_at: word_at,
    intrinsics.add_to: add_to,
    intrinsics.raise_to: raise_to,
    intrinsics.claim: claim,
    menus.lend: rows.lend,
    intrinsics.seldom: lowering.seldom,
}
LONGEST_INLINED = 450  # bytes of bytecode; in a large game, LLVM judges the longer functions
LONGEST_TUPLE = 16  # of numbers; a longer one compiles faster as an array


class Build:
    """Of a kernel, and of any units that it calls."""

    def __init__(self, recipe: Recipe, whole: Outline) -> None:
        self.recipe, self.key = recipe, uuid4().hex  # Numba knows a type by its name
        self.made: dict[object, Any] = dict(BUILT_IN)
        self.places: dict[tuple[Any, bool], Place] = {}
        self.explainer = Explainer(self.places)
        self.under_way: list[FunctionType] = []
        self.apart = whole.all_callees()
        self.numbers = count()

    def compile(self, outline: Outline) -> Any:
        """LLVM's code for any processor, not yet optimised."""
        signature = self._signature(outline.unit)
        entry = self._kernel(self._relay(self._compiled(outline.unit.function), outline.unit))
        try:
            with few_collections():  # Numba makes millions of objects
                entry.compile(signature)
        except errors.NumbaError as error:
            fault = self.explainer.explained(error)
            raise fault from fault.__cause__
        result = entry.overloads[signature.args]
        return calls.finish(result.library, result.fndesc.mangled_name, outline)

    def functions(self) -> dict[str, FunctionType]:
        """The originals, by a name that is part of their symbols."""
        ours = (each for each in self.made.items() if isinstance(each[1], Kernel))
        return {kernel.py_func.__qualname__: cast(Any, original) for original, kernel in ours}

    @contextmanager
    def compiling(self, twin: FunctionType) -> Iterator[None]:
        if twin in self.under_way:
            raise Refusal(RECURSION)
        self.under_way.append(twin)
        try:
            yield
        finally:
            self.under_way.pop()

    def translate(self, value: Any, among: Sequence[str]) -> Any:
        """What compiled code sees in place of a global."""
        if isinstance(value, type) and issubclass(value, Record):
            return constructor(self.type_of(value))
        if not is_ours(value):
            return self.constant(value)
        if isinstance(value, ModuleType):
            return self._module(value, among)
        if value not in self.made:
            self.made[value] = self._kernel(twin := self._twin(value))
            if callee := self.apart.get(value):
                twin.signature = self._signature(callee.unit)
                twin.stand_in = self._relay(calls.by_symbol(callee, twin.signature), callee.unit)
            self._fill(twin, value)
        return self.made[value]

    def constant(self, value: Any) -> Any:
        if isinstance(value, str) and not isinstance(value, Enum):
            return Spelt(value)
        if isinstance(value, CPUDispatcher):  # an edit to it would go unseen
            return Refused("needs no decorator to be compiled; remove it")
        if isinstance(value, dict):
            return self._lookup(value)
        if isinstance(value, Record):
            if holds(type(value), Column):
                return Refused("holds a Column, so it must be part of the rules")
            return Fixed(self.type_of(type(value), True), bytes(value))  # type: ignore[call-overload]
        if isinstance(value, tuple) and hasattr(value, "_fields"):
            return type(value)(*map(self.constant, value))
        if isinstance(value, list | tuple | set | frozenset | range):
            return self._sequence(value)
        return value

    def _sequence(self, items: Any) -> Any:
        kinds = set(map(type, items))
        if len(items) > LONGEST_TUPLE and kinds in ({int}, {float}, {bool}, {int, float}):
            return np.array(list(items))
        made = tuple(map(float if kinds == {int, float} else self.constant, items))
        return next((each for each in made if isinstance(each, Refused)), made)

    def _lookup(self, entries: dict[Any, Any]) -> Any:
        keys, values = set(map(type, entries)), set(map(type, entries.values()))
        values = {float} if values == {int, float} else values
        if len(keys) > 1 or len(values) > 1 or not keys | values <= records.PLAIN.keys():
            return Refused(
                "needs keys of one kind and values of one kind, numbers or text; "
                "for lists, make it a setting such as dict[int, list[int]]"
            )
        try:
            kinds = next(iter(keys), int), next(iter(values), int), len(entries)
            return self.constant(storage(GenericAlias(Lookup, kinds)).of(entries))
        except (TypeError, OverflowError):
            return Refused("is too large for a constant")

    def type_of(self, ctype: Any, frozen: bool = False) -> Any:
        if ctype in NUMBERS:
            return NUMBERS[ctype][0]
        if issubclass(ctype, Word):
            return Text(self.recipe.spellings.get(ctype, ctype.choices))
        if (ctype, frozen) not in self.places:
            name = f"{ctype.__name__}_{len(self.places)}_{self.key}"
            # Numba attaches methods to a class of types.
            kind = type(name, (RowPlace if issubclass(ctype, Row) else Place,), {})
            register_model(kind)(models.OpaqueModel)
            for each in False, True:
                self.places[ctype, each] = kind(name, ctype, each, self.type_of)
            for method_name, method in methods(ctype).items():
                self._attach(kind, method_name, method)
            # Now, since Numba does not see methods that are attached while it is at work.
            for part in parts(ctype):
                self.type_of(part)
        return self.places[ctype, frozen]

    def _attach(self, kind: type, name: str, method: Any) -> None:
        twin = self.translate(getattr(method, "fget", method), ()).py_func
        offer = overload_attribute if isinstance(method, property) else overload_method
        options = {**OPTIONS, "pipeline_class": Pipeline}
        implement = functools.wraps(twin)(lambda *args, **keywords: twin)
        offer(kind, name, jit_options=options, strict=False)(implement)

    def _signature(self, unit: Unit) -> Any:
        kinds = enumerate(records.PLAIN.get(kind, kind) for kind in unit.takes)
        takes = (self.type_of(kind, place < unit.read_only) for place, kind in kinds)
        return (types.int64 if unit.gives_int else types.none)(*takes)

    def _kernel(self, twin: FunctionType) -> Any:
        return Kernel(twin, targetoptions=OPTIONS, pipeline_class=Pipeline)

    def _compiled(self, function: FunctionType) -> Any:
        """The function itself, even where its callers get a stand-in."""
        self._fill(twin := self._twin(function), function)
        return self._kernel(twin)

    def _relay(self, callee: Any, unit: Unit) -> Any:
        twin = self._twin(calls.relay(unit))
        twin.__globals__["callee"] = callee
        return twin

    def _twin(self, function: FunctionType) -> Any:
        cells = tuple(CellType() for _ in function.__closure__ or ())
        scope = {"__name__": __name__, "__builtins__": __builtins__}
        code, defaults = function.__code__, function.__defaults__ or ()
        if len(named := function.__kwdefaults__ or {}) == code.co_kwonlyargcount:
            # Numba cannot call with arguments that follow a bare *.
            code = code.replace(co_argcount=code.co_argcount + len(named), co_kwonlyargcount=0)
            defaults += tuple(named.values())
        twin: Any = FunctionType(code, scope, None, tuple(map(self.constant, defaults)), cells)
        twin.__qualname__ = f"{function.__name__}_{next(self.numbers)}_{self.key}"
        is_long = self.recipe.is_large and len(code.co_code) > LONGEST_INLINED
        twin.inlining = (
            "noinline" if hasattr(function, "out_of_line") else "" if is_long else "alwaysinline"
        )
        twin.build, twin.source, twin.stand_in = self, function.__code__, None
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
