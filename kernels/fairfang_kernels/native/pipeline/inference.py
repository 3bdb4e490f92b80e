"""Working out the type of each variable in one function.

Each statement is typed from its variables, again and again until nothing changes. One that cannot
be typed leaves the others to go on, so that all refusals are found at once.
"""

import operator
from collections.abc import Iterator, Sequence
from typing import Any

from numba import TypingError, types
from numba.core import ir
from numba.core.registry import cpu_target

from ..extension.compounds import Closure, Either
from ..extension.containers import Container, ItemType
from ..extension.records import Reference
from ..extension.rows import RowReference
from ..extension.unifying import closed, has_container, opened, unify
from ..language.calls import NeedsWiderArguments, Site
from ..language.kinds import described, present
from ..language.lists import assign
from ..language.members import member_type
from ..language.operations import Operation, RefusedCode
from .diagnostics import RefusedFunction, as_written, unknown_attribute
from .unset import reads_of

MOST_ROUNDS = 60
CONSTANTS = ir.Const, ir.Global, ir.FreeVar
UNSETTLED = "a value here keeps changing its type, as a tuple does that grows; use a list"
NOTHING = object()
UNNAMED_OPERATORS = {"getiter": "getiter", "iternext": "iternext", "getitem": operator.getitem}


def operation_for(called: Any) -> tuple[Operation | None, bool]:
    """The `Operation` that calls a value of this type, if any; and whether it takes the value."""
    if isinstance(called, Operation):
        return called, False
    is_ours = isinstance(
        present(called),
        Closure
        | Either
        | types.EnumClass
        | types.NamedTupleClass
        | types.NoneType
        | Reference
        | Container,
    )
    return Operation(operator.call) if is_ours else None, is_ours


def place_type(store: Any, target: Any) -> Any:
    """The type of the field or the item that a store is to; None if that is in no record or row."""
    target = present(target)
    if isinstance(store, ir.SetItem):
        return target.item_type if isinstance(target, RowReference) else None
    return (
        cpu_target.typing_context.resolve_getattr(target, store.attr)
        if isinstance(target, Reference)
        else None
    )


def is_filled_by_items(place: Any, value: Any) -> bool:
    """Whether a store to a place of this type copies a value item by item, as from a list."""
    return isinstance(place, RowReference) and type(present(value)) is not type(place)


class Inference:
    """The types in one function. `run` puts them in `typemap`, and any refusals in `errors`."""

    def __init__(
        self, func_ir: Any, arguments: Sequence[Any], refused: dict[Any, Exception]
    ) -> None:
        blocks, self.given, self.refused = func_ir.blocks, list(arguments), refused
        self.context, self.argument_names = cpu_target.typing_context, func_ir.arg_names
        steps = [step for block in _in_reading_order(blocks) for step in block.body]
        self.results = [each.value.name for each in steps if isinstance(each, ir.Return)]
        typed = (
            s
            for s in steps
            if isinstance(s, ir.Assign | ir.SetItem | ir.SetAttr) and s not in refused
        )
        self.steps = sorted(typed, key=lambda step: not isinstance(step.value, CONSTANTS))
        self.reads = {step: _reads_of(step) for step in self.steps}
        self.sites = {step: Site(func_ir.func_id.func.build) for step in self.steps}
        self.returned = {
            s.target.name: s for s in self.steps if getattr(s.value, "op", "") == "cast"
        }
        self.arguments = list(map(opened, arguments))
        self.typemap: dict[str, Any] = {}
        self._members: dict[Any, bool] = {}
        self.calltypes: dict[Any, Any] = {}  # for what Numba lowers
        self.errors: dict[Any, Exception] = {}  # by statement

    def run(self) -> None:
        """Type every statement that can be typed."""
        self._settle()
        kept: set[ItemType] = set()
        # An empty list was taken to hold whole numbers, which may have misled what follows it.
        while self.errors and (
            surprises := {t for t in self._item_types() if _is_a_surprise(t)} - kept
        ):
            kept |= surprises
            for each in set(self._item_types()) - kept:
                each.become(None)
            self._settle()
        self.errors = self.refused | self.errors
        for step in () if self.errors or types.unknown in self.given else self.steps:
            for name in (name for name in reads_of(step) if name not in self.typemap):
                self.errors[step] = RefusedCode(f"{as_written(name)} is used before it has a value")
                return

    def is_member(self, attribute: Any) -> bool:
        """Whether an attribute that has been typed is a method or a property, and not Numba's."""
        return self._members[attribute]

    def returns(self) -> Any:
        """The type of what it returns, as far as that is known; or None."""
        whole = None
        for step in self.returned.values():
            if (own := self.typemap.get(step.value.value.name)) is not None:
                both = types.unliteral(own) if whole is None else unify(whole, own)
                if both is None:
                    self.errors[step] = RefusedCode(f"it returns {_clash(whole, own)}")
                    return None
                whole = both
        return (None if self.returned else types.none) if whole is None else closed(whole)

    def close(self, returns: Any) -> None:
        """Make every type final, for lowering."""
        self.arguments = self.given
        self.typemap = {name: closed(own) for name, own in self.typemap.items()}
        for step, site in self.sites.items():
            site.made = {flavour: closed(own) for flavour, own in site.made.items()}
            if self.calltypes.get(step.value) and any(
                has_container(self.typemap[n]) for n in self.reads[step]
            ):
                self._type_of(step)  # for its signature
        self.typemap |= dict.fromkeys(self.results, returns)
        self.typemap |= {
            f"arg.{name}": own for name, own in zip(self.argument_names, self.given, strict=True)
        }

    def _item_types(self) -> Iterator[ItemType]:
        for site in self.sites.values():
            yield from (part for own in site.made.values() for part in own.parts)

    def _settle(self) -> None:
        self.typemap, self.errors, last = {}, {}, dict[Any, Any]()
        for _ in range(MOST_ROUNDS):
            before, changed = ItemType.changes, None
            for step in self.steps:
                given = [self.typemap.get(name) for name in self.reads[step]]
                is_open = self.sites[step].made or any(
                    own is not None and has_container(own) for own in given
                )
                if last.get(step, NOTHING) != (seen := (given, is_open and ItemType.changes)):
                    last[step] = seen
                    changed = step if self._type(step, given) else changed
            self.returns()
            if (wider := list(map(closed, self.arguments))) != self.given:
                raise NeedsWiderArguments(wider)
            if not changed and before == ItemType.changes:
                return
        self.errors = {changed or self.steps[-1]: RefusedCode(UNSETTLED)}

    def _type(self, step: Any, given: list[Any]) -> bool:
        """Type a statement if its variables have types. True if that changes its own variable's."""
        is_phi = getattr(step.value, "op", "") == "phi"
        if all(own is None for own in given) if is_phi else any(own is None for own in given):
            return False
        self.errors.pop(step, None)
        try:
            with self.sites[step].entered():
                own = self._type_of(step)
        except RecursionError:
            own, self.errors[step] = None, RefusedCode(UNSETTLED)
        except TypingError as error:
            own, self.errors[step] = (
                error.returns if isinstance(error, RefusedFunction) else None,
                error,
            )
        if (
            own is None
            or not isinstance(step, ir.Assign)
            or self.typemap.get(step.target.name) == own
        ):
            return False
        self.typemap[step.target.name] = own
        return True

    def _type_of(self, step: Any) -> Any:
        value, typemap = step.value, self.typemap
        if not isinstance(step, ir.Assign):
            return self._store(step, typemap[step.target.name], typemap[value.name])
        if isinstance(value, ir.Var):
            return typemap[value.name]
        if isinstance(value, CONSTANTS):
            return self._constant(value.value)
        if isinstance(value, ir.Arg):
            own = self.arguments[value.index]
            own = None if own is types.unknown else own
            return self._constant(own.value) if isinstance(own, types.Omitted) else own
        if value.op == "phi":
            return self._either_of(
                step.target.name, [typemap[n] for n in self.reads[step] if n in typemap]
            )
        return (
            self._call(value)
            if value.op == "call"
            else self._expression(value, [typemap[n] for n in self.reads[step]])
        )

    def _constant(self, value: Any) -> Any:
        try:
            return self.context.resolve_value_type_prefer_literal(value)
        except ValueError:
            raise RefusedCode("this cannot be compiled; use numbers, text and records") from None

    def _either_of(self, name: str, kinds: list[Any]) -> Any:
        whole = kinds[0]
        for own in kinds[1:]:
            if (both := unify(whole, own)) is None:
                raise RefusedCode(f"{as_written(name)} holds {_clash(whole, own)}")
            whole = both
        return whole

    def _expression(self, value: Any, given: list[Any]) -> Any:
        first: Any = next(iter(given), None)
        match value.op:
            case "cast":
                return first
            case "build_tuple":
                return types.Tuple(given)
            case "pair_first":
                return first.first_type
            case "pair_second":
                return first.second_type
            case "static_getitem":  # which only unpacking makes
                self.calltypes[value] = None
                return first[value.index]
            case "exhaust_iter":
                return _unpacked(
                    first.type if isinstance(first, types.Optional) else first, value.count
                )
            case "getattr":
                own = member_type(first, value.attr)
                self._members[value] = own is not None
                own = self.context.resolve_getattr(first, value.attr) if own is None else own
                if own is None:
                    raise RefusedCode(unknown_attribute(present(first), value.attr))
                return own
        function = UNNAMED_OPERATORS.get(value.op) or value.fn
        if isinstance(function, Operation):
            return function.result_type(given)
        own = function if isinstance(function, str) else self.context.resolve_value_type(function)
        return self._numbas(value, own, given, {})

    def _call(self, call: Any) -> Any:
        called, given = (
            self.typemap[call.func.name],
            [self.typemap[each.name] for each in call.args],
        )
        keywords = {name: self.typemap[each.name] for name, each in call.kws}
        if call.vararg:
            if not isinstance(more := self.typemap[call.vararg.name], types.BaseTuple):
                raise RefusedCode(
                    f"* in a call takes a tuple, not {described(more)}; pass it whole"
                )
            given += more
        operation, takes_it = operation_for(called)
        if operation:
            return operation.result_type([called, *given] if takes_it else given, keywords)
        return self._numbas(call, called, given, keywords)

    def _numbas(
        self, expression: Any, function: Any, given: list[Any], keywords: dict[str, Any]
    ) -> Any:
        signature = self.context.resolve_function_type(function, tuple(given), keywords)
        if signature is None:
            raise TypingError(
                f"Invalid use of {function} with parameters ({', '.join(map(str, given))})"
            )
        self.calltypes[expression] = signature
        return signature.return_type

    def _store(self, step: Any, target: Any, value: Any) -> None:
        index = [self.typemap[step.index.name]] if isinstance(step, ir.SetItem) else []
        if (place := place_type(step, target)) is None:
            if not index:
                raise RefusedCode(unknown_attribute(present(target), step.attr, is_store=True))
            Operation(operator.setitem).result_type([target, *index, value])
            return
        if is_filled_by_items(place, value):
            Operation(assign).result_type([place, value])
        if index:
            Operation(operator.getitem).result_type([target, *index])
        self.calltypes[step] = types.none(
            present(target) if index else target, *[types.int64] * len(index), place
        )


def _in_reading_order(blocks: dict[int, Any]) -> list[Any]:
    """The blocks with each after those that lead to it, and a loop's body ahead of what follows."""
    finished, seen, path = [], {min(blocks)}, [min(blocks)]
    while path:
        targets = reversed(blocks[path[-1]].terminator.get_targets())
        if (label := next((each for each in targets if each not in seen), None)) is None:
            finished.append(blocks[path.pop()])
        else:
            seen.add(label)
            path.append(label)
    return finished[::-1]


def _reads_of(step: Any) -> list[str]:
    """The variables that a statement reads, in the order in which it takes them."""
    value = step.value
    match getattr(value, "op", ""):
        case "binop" | "inplace_binop":
            return [value.lhs.name, value.rhs.name]
        case "getitem":
            return [value.value.name, value.index.name]
    return reads_of(step)


def _clash(one: Any, other: Any) -> str:
    return f"{described(one)} in one place, and {described(other)} in another"


def _unpacked(items: Any, count: int) -> Any:
    if not isinstance(items, types.BaseTuple):
        return types.UniTuple(items.iterator_type.yield_type, count)
    if len(items) != count:
        raise RefusedCode(f"this has {len(items)} items, and cannot fill {count} variables")
    return items


def _is_a_surprise(item: ItemType) -> bool:
    return item.was_guessed and item.known not in (None, types.int64)
