"""`combinations`, `permutations` and `product`, from `itertools`. Each makes a list first."""

from itertools import combinations, permutations, product
from typing import Any

from .calls import written
from .emitter import Emitter, Value
from .iterators import LOOPABLE, iterator, iterator_type
from .operations import Operation, allow


def _allow_as_loop(function: Any) -> None:
    listing = Operation(f"_all_{function.__name__}")

    def gives(*given: Any, **keywords: Any) -> Any:
        return iterator_type(listing.result_type(given, keywords))

    @allow(function, takes=(LOOPABLE,), gives=gives, is_python=True)
    def emit(out: Emitter, _: Any, /, *values: Value, **keywords: Value) -> Any:
        return iterator(out, iter, listing.emit(out, values, keywords))


for _function in combinations, permutations, product:
    _allow_as_loop(_function)


@written("_all_combinations", takes=(LOOPABLE,), makes=list)
def _combinations(made: Any, items: Any, r: int) -> None:
    _pick(made, list(items), r, True)


@written("_all_permutations", takes=(LOOPABLE,), makes=list)
def _permutations(made: Any, items: Any, r: int | None = None) -> None:
    pool = list(items)
    _pick(made, pool, len(pool) if r is None else r, False)


def _pick(made: Any, pool: Any, count: int, is_rising: bool) -> None:
    """Add each tuple of so many items from different places, in the order of those places."""
    if count < 0:
        raise ValueError
    places: list[int] = []
    place = 0
    while count <= len(pool):
        if len(places) == count:
            made.append(tuple([pool[each] for each in places]))
            place = len(pool)
        if place >= len(pool):
            if not places:
                return
            place = places.pop() + 1
        elif place in places:
            place += 1
        else:
            places.append(place)
            place = place + 1 if is_rising else 0


@written("_all_product", takes=(LOOPABLE, LOOPABLE, LOOPABLE), makes=list)
def _triples(made: Any, first: Any, second: Any, third: Any) -> None:
    ones, twos, threes = list(first), list(second), list(third)
    made.extend((one, two, three) for one in ones for two in twos for three in threes)


@written("_all_product", takes=(LOOPABLE, LOOPABLE), makes=list)
def _pairs(made: Any, first: Any, second: Any) -> None:
    ones, twos = list(first), list(second)
    made.extend((one, two) for one in ones for two in twos)


@written("_all_product", takes=(LOOPABLE,), makes=list)
def _tuples(made: Any, items: Any, *, repeat: int = 1) -> None:
    pool = list(items)
    for number in range(len(pool) ** repeat):
        strides = [len(pool) ** (repeat - 1 - place) for place in range(repeat)]
        made.append(tuple([pool[number // stride % len(pool)] for stride in strides]))
