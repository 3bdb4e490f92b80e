"""The list of allowed operations, and the Numba type that stands for one.

In an author's code, each operator and built-in function is replaced by its `Operation` before
Numba gives anything a type. So none of Numba's own forms of them is reached by accident.
"""

import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from numba import TypingError, types
from numba.extending import lower_cast, models, register_model, typeof_impl

from ..extension.compounds import Closure, Either, by_option
from ..extension.unifying import unify_all
from .emitter import Emitter, Value
from .kinds import ANY, Kind, described, kind_of, present

F = TypeVar("F")

SYMBOLS: dict[Any, str] = {
    **{operator.add: "+", operator.sub: "-", operator.mul: "*", operator.truediv: "/"},
    **{operator.floordiv: "//", operator.mod: "%", operator.pow: "**", operator.neg: "-"},
    **{operator.lshift: "<<", operator.rshift: ">>", operator.and_: "&", operator.or_: "|"},
    **{operator.xor: "^", operator.invert: "~", operator.pos: "+", operator.not_: "not"},
    **{operator.lt: "<", operator.le: "<=", operator.gt: ">", operator.ge: ">="},
    **{operator.eq: "==", operator.ne: "!=", operator.is_: "is", operator.is_not: "is not"},
    **{operator.contains: "in", operator.getitem: "[]", operator.matmul: "@", iter: "for"},
    **{operator.setitem: "[] =", operator.delitem: "del", operator.call: "()"},
}
# Each operator that changes a list or a set in place, and the one that it stands for on a number
IN_PLACE = {
    getattr(operator, f"i{name.rstrip('_')}"): getattr(operator, name)
    for name in ("add", "sub", "mul", "or_", "and_", "xor")
}


class RefusedCode(TypingError):
    """An error of our own, whose cause is in plain words already."""

    def __init__(self, cause: str, loc: Any = None) -> None:
        super().__init__(cause, loc)
        self.cause = cause


class OperationForm(NamedTuple):
    """One way to use an operation: on arguments of these kinds, it gives a value of that type."""

    takes: tuple[Any, ...]  # a Kind for each argument; after `...`, any more are like the last
    gives: Any  # a Numba type; a function from the arguments' types to one; or why it is refused
    emit: Any = None  # (emitter, the Python function, *values) -> LLVM's value
    when: Callable[..., bool] | None = None  # a further test of the arguments' types
    is_python: bool = False  # if so, it is a call, which takes keywords and checks its arguments

    def kinds_for(self, count: int) -> list[Kind]:
        """The kind that it takes for each of so many arguments."""
        takes = list(self.takes)
        if takes[-1:] == [...]:
            takes[-1:] = takes[-2:-1] * (count - len(takes) + 1)
        return takes + [ANY] * (count - len(takes)) if self.is_python else takes

    def fits(self, given: Sequence[Any]) -> bool:
        """Whether arguments of these types are of the kinds that it takes."""
        takes = self.kinds_for(len(given))
        return (
            len(takes) == len(given)
            and all(kind_of(own) in kinds for own, kinds in zip(given, takes, strict=True))
            and (not self.when or self.when(*self.as_taken(given)))
        )

    def as_taken(self, given: Sequence[Any]) -> list[Any]:
        """The types that its arguments get. Unless it takes any kind, None is a failure."""
        pairs = zip(given, self.kinds_for(len(given)), strict=True)
        return [
            present(own) if isinstance(own, types.Optional) and kinds is not ANY else own
            for own, kinds in pairs
        ]


# By Python's function, or by a method's name. The first form that fits is used.
ALLOWED: dict[Any, list[OperationForm]] = {}


def allow(*functions: Any, takes: tuple[Any, ...], gives: Any, **more: Any) -> Callable[[F], F]:
    """Put a form of these functions on the list, with the decorated function to emit it."""

    def add(emit: F) -> F:
        for function in functions:
            ALLOWED.setdefault(function, []).append(OperationForm(takes, gives, emit, **more))
        return emit

    return add


def explain(*functions: Any, takes: tuple[Any, ...], why: str, **more: Any) -> None:
    """Give the refusal of a form its own words, in which {0} is the first argument's kind."""
    allow(*functions, takes=takes, gives=why, **more)(None)


class Operation(types.Opaque):
    """Numba's type for an operator, a built-in function or a method, as the list allows it.

    On an `Either` that no form takes whole, it is done for each of the types that it may have.
    """

    is_built_in = True

    def __init__(self, function: Any) -> None:
        self.function = function
        name = SYMBOLS.get(IN_PLACE.get(function, function)) or getattr(
            function, "__name__", function
        )
        super().__init__(f"`{name}`")

    @property
    def key(self) -> Any:
        """What Numba tells it from other types by."""
        return self.function

    def form(self, given: Sequence[Any]) -> tuple[Any, OperationForm | None]:
        """The function that it stands for on arguments of these types, and its form, if any."""
        for function in self.function, IN_PLACE.get(self.function):
            for form in ALLOWED.get(function, ()):
                if form.fits(given):
                    return function, form
        return self.function, None

    def result_type(self, given: Sequence[Any], keywords: Mapping[str, Any] = {}) -> Any:
        """The type of its result for arguments of these types; or else a refusal."""
        form = self.form(given)[1]
        if (place := _place_to_split(form, given)) is not None:
            cases = (
                [*given[:place], own, *given[place + 1 :]] for own in present(given[place]).inner
            )
            return one_type([self.result_type(each, keywords) for each in cases])
        if keywords and not (form and form.is_python):
            raise RefusedCode(f"{self} cannot take `{next(iter(keywords))}=` in compiled rules")
        gives = form and form.gives
        if form and not isinstance(gives, types.Type | str):
            gives = form.gives(*form.as_taken(given), **keywords)
        if not isinstance(gives, types.Type):
            names = list(map(described, given))
            usual = f"{self} cannot be used on {' and '.join(names) or 'nothing'}"
            raise RefusedCode(gives.format(*names) if gives else usual)
        return gives

    def emit(
        self, out: Emitter, values: Sequence[Value], keywords: Mapping[str, Value] = {}
    ) -> Value:
        """Emit it for these arguments."""
        given = [each.type for each in values]
        gives = self.result_type(given, {name: each.type for name, each in keywords.items()})
        function, form = self.form(given)
        if (place := _place_to_split(form, given)) is not None:

            def emit_case(own: Value) -> Value:
                return self.emit(out, [*values[:place], own, *values[place + 1 :]], keywords)

            return emit_for_each_option(out, values[place], gives, emit_case)
        assert form
        taken = [
            Value(own, out.cast(each, own), each.is_float)
            for each, own in zip(values, form.as_taken(given), strict=True)
        ]
        code = form.emit(out, function, *taken, **keywords)
        return Value(gives, out.context.get_dummy_value() if code is None else code)


def _place_to_split(form: OperationForm | None, given: Sequence[Any]) -> int | None:
    """The first argument that is an `Either` and that the form does not take whole, if any."""
    takes = form.kinds_for(len(given)) if form and form.emit else [Kind(0)] * len(given)
    eithers = (n for n, own in enumerate(given) if kind_of(own) is Kind.EITHER)
    return next((n for n in eithers if Kind.EITHER not in takes[n]), None)


def one_type(kinds: Sequence[Any]) -> Any:
    """The type that holds a value of any of these types; or else a refusal."""
    if (whole := unify_all(kinds)) is None:
        names = " and ".join(dict.fromkeys(map(described, kinds)))
        raise RefusedCode(f"this needs values of one kind, not {names}")
    return whole


def emit_for_each_option(
    out: Emitter, value: Value, gives: Any, emit: Callable[[Value], Value]
) -> Value:
    """Emit something for each type that an `Either` may have, with a result of the type `gives`."""
    either: Either = present(value.type)

    def emit_case(own: Any, code: Any) -> Any:
        return out.cast(emit(Value(own, code)), gives)

    code = out.cast(value, either)
    return Value(gives, by_option(out.context, out.builder, either, code, gives, emit_case))


def primitive(function: F) -> F:
    """Mark a function with no body as the name of an operation, for the compiler's own Python."""
    ALLOWED[function] = []
    return function


def is_kind(value: Value, kinds: Kind) -> bool:
    """Whether a value is of one of these kinds."""
    return kind_of(value.type) in kinds


register_model(Operation)(models.OpaqueModel)
typeof_impl.register(Operation)(lambda operation, context: operation)


@lower_cast(Operation, Closure)
@lower_cast(Operation, Either)
def _as_function(context: Any, builder: Any, source: Operation, target: Any, code: Any) -> Any:
    own = Closure(source)
    return context.cast(builder, context.get_constant_null(own), own, target)
