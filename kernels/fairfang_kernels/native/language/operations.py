"""The list of allowed operations, and the Numba type that stands for one.

In an author's code, each operator and built-in function is replaced by its `Operation` before
Numba gives anything a type. So none of Numba's own forms of them is reached by accident.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from numba import TypingError, types
from numba.extending import models, register_model, typeof_impl

from .emitter import Emitter, Value
from .kinds import Kind, described, kind_of, present

F = TypeVar("F")

SYMBOLS: dict[Any, str] = {
    **{operator.add: "+", operator.sub: "-", operator.mul: "*", operator.truediv: "/"},
    **{operator.floordiv: "//", operator.mod: "%", operator.pow: "**", operator.neg: "-"},
    **{operator.lshift: "<<", operator.rshift: ">>", operator.and_: "&", operator.or_: "|"},
    **{operator.xor: "^", operator.invert: "~", operator.pos: "+", operator.not_: "not"},
    **{operator.lt: "<", operator.le: "<=", operator.gt: ">", operator.ge: ">="},
    **{operator.eq: "==", operator.ne: "!=", operator.is_: "is", operator.is_not: "is not"},
    **{operator.contains: "in", operator.getitem: "[]", operator.matmul: "@", iter: "for"},
}


class RefusedCode(TypingError):
    """An error of our own, whose cause is in plain words already.

    Numba may pass on only its message, so the cause stands there between marks.
    """

    def __init__(self, cause: str, loc: Any = None) -> None:
        super().__init__(f"<refused {cause}/>", loc)


class OperationForm(NamedTuple):
    """One way to use an operation: on arguments of these kinds, it gives a value of that type."""

    takes: tuple[Any, ...]  # a Kind for each argument; after `...`, any more are like the last
    gives: Any  # a Numba type; a function from the arguments' types to one; or why it is refused
    emit: Any = None  # (emitter, the Python function, *values) -> LLVM's value
    takes_none: bool = False  # or else an argument that turns out to be None is a failure

    def fits(self, given: Sequence[Any]) -> bool:
        """Whether arguments of these types are of the kinds that it takes."""
        takes = list(self.takes)
        if takes[-1] is ...:
            takes[-1:] = takes[-2:-1] * (len(given) - len(takes) + 1)
        return len(takes) == len(given) and all(map(operator.contains, takes, map(kind_of, given)))


ALLOWED: dict[
    Any, list[OperationForm]
] = {}  # by Python's function; the first form that fits is used


def allow(*functions: Any, takes: tuple[Any, ...], gives: Any, **more: bool) -> Callable[[F], F]:
    """Put a form of these functions on the list, with the decorated function to emit it."""

    def add(emit: F) -> F:
        for function in functions:
            ALLOWED.setdefault(function, []).append(OperationForm(takes, gives, emit, **more))
        return emit

    return add


def explain(*functions: Any, takes: tuple[Any, ...], why: str) -> None:
    """Give the refusal of a form its own words, in which {0} is the first argument's kind."""
    allow(*functions, takes=takes, gives=why)(None)


class Operation(types.Callable, types.Opaque):
    """Numba's type for an operator or a built-in function, as the list allows it."""

    def __init__(self, function: Any) -> None:
        self.function = function
        super().__init__(f"`{SYMBOLS.get(function) or function.__name__}`")

    @property
    def key(self) -> Any:
        """What Numba tells it from other types by."""
        return self.function

    def form(self, given: Sequence[Any]) -> tuple[OperationForm, Any]:
        """Its form for arguments of these types, and the type of the result; or else a refusal."""
        form = next((each for each in ALLOWED.get(self.function, ()) if each.fits(given)), None)
        gives = form and form.gives
        if form and not isinstance(gives, types.Type | str):
            gives = form.gives(*(_as_taken(each, form) for each in given))
        if not form or not isinstance(gives, types.Type):
            names = list(map(described, given))
            usual = f"{self} cannot be used on {' and '.join(names) or 'nothing'}"
            raise RefusedCode(gives.format(*names) if gives else usual)
        return form, gives

    def emit(self, out: Emitter, values: Sequence[Value]) -> Value:
        """Emit it for these arguments."""
        form, gives = self.form([each.type for each in values])
        wanted = [_as_taken(each.type, form) for each in values]
        taken = [
            Value(own, out.cast(each, own), each.is_float)
            for each, own in zip(values, wanted, strict=True)
        ]
        return Value(gives, form.emit(out, self.function, *taken))

    def get_call_type(self, context: Any, given: Any, keywords: Any) -> Any:
        """The signature of a call, for Numba."""
        if keywords:
            raise RefusedCode(f"{self} cannot take `{next(iter(keywords))}=` in compiled rules")
        return self.form(given)[1](*given)

    def get_call_signatures(self) -> Any:
        """No signatures, for Numba: `get_call_type` gives its own errors."""
        return [], True

    def get_impl_key(self, signature: Any) -> Any:
        """The Python function, for Numba. Our lowering calls `emit` instead."""
        return self.function


def _as_taken(given: Any, form: OperationForm) -> Any:
    is_unwrapped = isinstance(given, types.Optional) and not form.takes_none
    return present(given) if is_unwrapped else given


def is_kind(value: Value, kinds: Kind) -> bool:
    """Whether a value is of one of these kinds."""
    return kind_of(value.type) in kinds


register_model(Operation)(models.OpaqueModel)
typeof_impl.register(Operation)(lambda operation, context: operation)
