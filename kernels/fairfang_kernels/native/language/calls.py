"""Calls of compiled functions, and operations that are written in Python."""

import inspect
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any, ClassVar, NamedTuple, TypeVar

from llvmlite import ir
from numba import TypingError, types
from numba.core import cgutils
from numba.core.imputils import fix_returning_optional
from numba.extending import typeof_impl

from ..errors import SUCCESS
from ..extension.compounds import Closure
from ..extension.containers import DICTS, Container, ItemType, new_container
from ..extension.heap import heap_of, one_call_deeper
from ..extension.unifying import closed, has_container, settled, types_in, unify, with_containers
from .emitter import Emitter, Value
from .kinds import ANY, Kind, described, kind_of
from .operations import (
    Operation,
    RefusedCode,
    allow,
    explain,
    primitive,
)

F = TypeVar("F")
STATUS = ir.IntType(32)


class Version(NamedTuple):
    """A function as it is compiled for arguments of certain types."""

    symbol: str
    takes: Sequence[Any]
    returns: Any
    library: Any = None  # which holds its code; None if that is in another unit
    leaves_memory: bool = False  # whether its caller must free what it takes from the heap
    is_under_way: bool = False  # so that a call of it now is a recursive one


class Compilable:
    """What the compiler sees in place of a Python function. The pipeline has the subclass."""

    of_library: ClassVar[Callable[[Any], "Compilable"]]  # for one of the language's own functions
    clone: Any
    parameters: inspect.Signature

    def version(self, takes: Sequence[Any]) -> Version:
        """Compile it for arguments of these closed types, unless that has been done."""
        raise NotImplementedError


@typeof_impl.register(Compilable)
def _type_of(function: Compilable, context: Any) -> Closure:
    return Closure(function)


class NeedsWiderArguments(TypingError):
    """Raised where a function puts in a list what the list's type cannot hold, for its caller."""

    def __init__(self, wider: Sequence[Any]) -> None:
        super().__init__("its arguments need wider types")
        self.wider = wider


class Site:
    """What the compiler keeps for one statement: the containers that it makes, and its callees."""

    present: ClassVar["Site"]  # the one that is being typed or emitted

    def __init__(self, build: Any) -> None:
        self.build = build  # which translates the functions and constants that it leads to
        self.made: dict[type, Container] = {}  # by flavour
        self.callees: dict[Any, None] = {}  # their clones

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Make this the present one for a while."""
        outer, Site.present = getattr(Site, "present", self), self
        try:
            yield
        finally:
            Site.present = outer


def new_type(flavour: type) -> Container:
    """The type of a container that the present statement makes."""
    parts = [ItemType() for _ in range(2 if flavour in DICTS else 1)]
    return Site.present.made.setdefault(flavour, Container(flavour, parts))


def _in_order(
    function: Compilable, given: Sequence[Any], keywords: Mapping[str, Any], default: Any, pack: Any
) -> list[Any]:
    """A call's arguments, one for each parameter. `default` and `pack` make the missing ones."""
    try:
        bound = function.parameters.bind(*given, **keywords).arguments
    except TypeError as error:
        raise RefusedCode(f"the call does not match the function: {error}") from None
    return [
        pack(bound.get(name, ()))
        if own.kind is own.VAR_POSITIONAL
        else bound[name]
        if name in bound
        else default(own.default)
        for name, own in function.parameters.parameters.items()
    ]


def _version_for(
    function: Compilable, given: Sequence[Any], keywords: Mapping[str, Any]
) -> Version:
    """The version that takes these arguments, once any open containers have widened to suit it."""
    Site.present.callees[function.clone] = None
    arguments = _in_order(function, given, keywords, types.Omitted, types.Tuple)
    arguments = list(map(types.unliteral, arguments))
    takes = list(map(closed, arguments))
    try:
        return function.version(takes)
    except NeedsWiderArguments as asked:
        for own, wider in zip(arguments, asked.wider, strict=True):
            if has_container(own):
                unify(own, with_containers(_reopened(wider, arguments, owner=own), _unfixed))
        if list(map(closed, arguments)) == takes:
            return _version_as_it_is(function, takes)
    return _version_for(function, given, keywords)


def _version_as_it_is(function: Compilable, takes: Sequence[Any]) -> Version:
    """The version for containers that cannot widen, as those that another function has made."""
    try:
        return function.version(list(map(settled, takes)))
    except NeedsWiderArguments as asked:
        raise RefusedCode(_cannot_hold(takes, asked.wider)) from None


def _unfixed(own: Container) -> Container:
    """The same container, but that it has no say on the parts that nothing was put in."""
    return Container(
        own.flavour, [ItemType() if part is None else part for part in own.parts], own.frozen
    )


def _cannot_hold(containers: Sequence[Any], wider: Sequence[Any]) -> str:
    """Why these containers cannot be given the items that the wider ones hold."""
    pairs = zip(
        *(types_in(settled(types.Tuple(each))) for each in (containers, wider)), strict=False
    )
    differing = ((a, b) for a, b in pairs if kind_of(a) is not kind_of(b) or type(a) is not type(b))
    old, new = map(described, next(differing, ("other items", "this")))
    return f"a container that holds {old} cannot take {new} here; make a copy of it first"


def _reopened(kind: Any, arguments: Sequence[Any], owner: Any = None) -> Any:
    """A closed type, with each container that looks like one in the arguments taken to be that.

    So the result of `lists.get(key)` can widen as the lists themselves can. If the type is that of
    an argument, its `owner`, only its items are looked at.
    """
    inside = (own for each in arguments for own in types_in(each))
    alike = {settled(own): own for own in inside if isinstance(own, Container) and own != owner}

    def with_open_items(own: Container) -> Container:
        parts = (None if part is None else with_containers(part, reopen) for part in own.parts)
        return Container(own.flavour, list(parts), own.frozen)

    def reopen(own: Container) -> Container:
        return alike.get(settled(own)) or with_open_items(own)

    return with_containers(kind, reopen if owner is None else with_open_items)


def call_type(function: Compilable, given: Sequence[Any], keywords: Mapping[str, Any] = {}) -> Any:
    """The type of a function's result, for arguments of these types."""
    returns = _version_for(function, given, keywords).returns
    return _reopened(returns, [*given, *keywords.values()]) if has_container(returns) else returns


def emit_call(
    out: Emitter,
    function: Compilable,
    values: Sequence[Value],
    keywords: Mapping[str, Value] = {},
    heap: Any = None,
) -> Value:
    """Emit a call of a function. It is handed the `heap`, and its failure is its caller's."""
    context, builder = out.context, out.builder
    given = [each.type for each in values], {name: each.type for name, each in keywords.items()}
    version = _version_for(function, *given)
    arguments = _in_order(function, values, keywords, out.constant, out.tuple_of)
    codes = [
        context.get_dummy_value() if isinstance(wanted, types.Omitted) else out.cast(own, wanted)
        for own, wanted in zip(arguments, version.takes, strict=True)
    ]
    shape = context.call_conv.get_function_type(version.returns, version.takes)
    callee = cgutils.get_or_insert_function(builder.module, shape, version.symbol)
    context.add_linking_libs([version.library] if version.library else [])
    context.uses_heap |= version.leaves_memory
    result = cgutils.alloca_once(builder, shape.args[0].pointee, zfill=True)
    passed = context.get_arg_packer(version.takes).as_arguments(builder, codes)
    with one_call_deeper(context, builder) if version.is_under_way else nullcontext():
        status = builder.call(callee, [result, heap or heap_of(builder), *passed])
    is_none = builder.icmp_signed("==", status, STATUS(SUCCESS[1]))
    has_failed = builder.not_(
        builder.or_(builder.icmp_signed("==", status, STATUS(SUCCESS[0])), is_none)
    )
    with builder.if_then(has_failed, likely=False):
        builder.ret(context.status_after(function, version, status))
    code = context.get_returned_value(builder, version.returns, builder.load(result))
    code = fix_returning_optional(context, builder, version.returns(), _Outcome(is_none), code)
    gives = call_type(function, *given)
    return Value(gives, out.cast(Value(version.returns, code), gives))


class _Outcome(NamedTuple):
    is_none: Any


def _closure_call_type(closure: Closure, /, *given: Any, **keywords: Any) -> Any:
    if isinstance(closure.function, Operation):
        return closure.function.result_type([*closure.inner, *given], keywords)
    return call_type(closure.function, [*closure.inner, *given], keywords)


@allow(operator.call, takes=(Kind.FUNCTION,), gives=_closure_call_type, is_python=True)
def _call(out: Emitter, _: Any, closure: Value, /, *values: Value, **keywords: Value) -> Any:
    function, captured = (
        closure.type.function,
        out.parts(Value(closure.type.captured, closure.code)),
    )
    if isinstance(function, Operation):
        return function.emit(out, [*captured, *values], keywords).code
    return emit_call(out, function, [*captured, *values], keywords).code


explain(
    operator.call,
    takes=(~(Kind.ENUM | Kind.NAMED_TUPLE_CLASS),),
    why="{0} cannot be called",
    is_python=True,
)


@primitive
def with_captured(function: Any, *captured: Any) -> Any:
    """An inner function as a value, given the variables around it that it uses."""


def _closure_type(function: Closure, *captured: Any) -> Closure:
    return Closure(function.function, list(map(types.unliteral, captured)))


@allow(with_captured, takes=(ANY, ...), gives=_closure_type)
def _closure(out: Emitter, _: Any, function: Value, *captured: Value) -> Any:
    own = _closure_type(function.type, *(each.type for each in captured))
    return out.cast(out.tuple_of(captured), own.captured)


def written(
    *functions: Any, takes: tuple[Any, ...], makes: Any = None, **more: Any
) -> Callable[[F], F]:
    """Put a form of these functions on the list, which calls the decorated Python function.

    That is compiled as an author's code is. If the form `makes` a container, given by its flavour
    or by a function of the first argument's type, the Python gets that first, empty, to fill.
    """

    def made(given: Sequence[Any]) -> list[Any]:
        return [new_type(makes if isinstance(makes, type) else makes(given[0]))] if makes else []

    def add(python: F) -> F:
        def gives(*given: Any, **keywords: Any) -> Any:
            returns = call_type(Compilable.of_library(python), [*made(given), *given], keywords)
            return [*made(given), returns][0]

        def emit(out: Emitter, _: Any, /, *values: Value, **keywords: Value) -> Any:
            kinds = made([each.type for each in values])
            new = [Value(own, new_container(out.context, out.builder, own)) for own in kinds]
            result = emit_call(out, Compilable.of_library(python), [*new, *values], keywords)
            return [*new, result][0].code

        allow(*functions, takes=takes, gives=gives, is_python=True, **more)(emit)
        return python

    return add
