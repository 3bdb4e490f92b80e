"""Numba's types for a function as a value, and for a value that is one of several types."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_constant
from numba.extending import lower_cast, models, register_model

from .heap import WORD


class Closure(types.Type):
    """A function with its first arguments, which are a method's owner or captured variables.

    `function` is a `Compilable` or an `Operation`. The value is the tuple of those arguments.
    """

    def __init__(self, function: Any, inner: Sequence[Any] = ()) -> None:
        self.function, self.inner = function, tuple(inner)
        self.captured = types.Tuple(self.inner)
        super().__init__("a function")

    @property
    def key(self) -> Any:
        """What Numba tells it from other types by."""
        return self.function, self.inner

    def rebuilt(self, inner: Sequence[Any]) -> "Closure":
        """The same, with other types inside."""
        return Closure(self.function, inner)


@register_model(Closure)
class _ClosureModel(models.ProxyModel):
    def __init__(self, manager: Any, kind: Closure) -> None:
        super().__init__(manager, kind)
        self._proxied_model = manager.lookup(kind.captured)

    def traverse(self, builder: Any) -> list[Any]:
        """No parts, for Numba's counting of references."""
        return []


@lower_constant(Closure)
def _function(context: Any, builder: Any, kind: Closure, value: Any) -> Any:
    return context.get_constant_null(kind)


@lower_cast(Closure, Closure)
def _cast_captured(context: Any, builder: Any, source: Closure, target: Closure, code: Any) -> Any:
    return context.cast(builder, code, source.captured, target.captured)


class Either(types.Type):
    """A value that is of one of several types, such as a list in one branch and a set in another.

    It holds the number of the type that it has, and a place for a value of each.
    """

    def __init__(self, inner: Sequence[Any]) -> None:
        self.inner = tuple(inner)
        super().__init__(" or ".join(dict.fromkeys(map(str, inner))))

    @property
    def key(self) -> Any:
        """What Numba tells it from other types by."""
        return self.inner

    def rebuilt(self, inner: Sequence[Any]) -> "Either":
        """The same, with other types inside."""
        return type(self)(inner)


@register_model(Either)
class EitherModel(models.StructModel):
    """How an `Either` is held."""

    def __init__(self, manager: Any, kind: Either) -> None:
        places = [(f"option{number}", each) for number, each in enumerate(kind.inner)]
        super().__init__(manager, kind, [("number", types.int64), *places])


def options_of(kind: Any) -> tuple[Any, ...]:
    """The types that a value of this type may have."""
    return kind.inner if isinstance(kind, Either) else (kind,)


def as_option(context: Any, builder: Any, either: Either, number: int, code: Any) -> Any:
    """Emit an `Either` that holds a value of the type with this number."""
    numbered = builder.insert_value(context.get_constant_null(either), WORD(number), 0)
    return builder.insert_value(numbered, code, 1 + number)


def by_option(
    context: Any, builder: Any, either: Either, code: Any, gives: Any, emit: Callable[..., Any]
) -> Any:
    """Emit a branch for each type that a value may have, in which `emit(type, value)` is called."""
    result = cgutils.alloca_once(builder, context.get_value_type(gives))
    for number in _cases(builder, builder.extract_value(code, 0), len(either.inner)):
        builder.store(emit(either.inner[number], builder.extract_value(code, 1 + number)), result)
    return builder.load(result)


def _cases(builder: Any, number: Any, count: int) -> Iterator[int]:
    *blocks, end = (builder.append_basic_block() for _ in range(count + 1))
    switch = builder.switch(number, blocks[0])
    for case, block in enumerate(blocks):
        switch.add_case(WORD(case), block)
        builder.position_at_end(block)
        yield case
        builder.branch(end)
    builder.position_at_end(end)
