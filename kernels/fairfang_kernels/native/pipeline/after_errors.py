"""Making the list of a function's refusals right: with none that only follow, and none hidden."""

from collections.abc import Sequence
from typing import Any

from numba import types
from numba.core import ir

from ..extension.compounds import Closure
from ..extension.containers import Container, ItemType
from ..extension.unifying import types_in
from ..language.operations import Operation
from .diagnostics import RefusedFunction
from .inference import CONSTANTS, Inference


def drop_what_follows_from_errors(inference: Inference) -> None:
    """Forget all that rests on a list's type, if what is put in the list could not be typed."""

    def unknown_in(name: str) -> set[Any]:
        inside = [t for t in types_in(inference.typemap.get(name)) if isinstance(t, Container)]
        return {
            part
            for own in inside
            for part in own.parts
            if isinstance(part, ItemType) and part.known is None
        }

    untyped = (
        reads for reads in inference.reads.values() if not inference.typemap.keys() >= set(reads)
    )
    doubted = {part for reads in untyped for name in reads for part in unknown_in(name)}
    names, steps = {name for name in inference.typemap if unknown_in(name) & doubted}, set[Any]()
    while (
        more := {step for step in inference.steps if names.intersection(inference.reads[step])}
        - steps
    ):
        steps |= more
        names |= {step.target.name for step in more if isinstance(step, ir.Assign)}
    inference.errors = {
        step: error for step, error in inference.errors.items() if step not in steps
    } or inference.errors
    inference.typemap = {name: own for name, own in inference.typemap.items() if name not in names}


def errors_in_unreached(inference: Inference) -> dict[Any, Exception]:
    """What is refused, for any arguments, in the functions that errors kept from a call."""
    errors: dict[Any, Exception] = {}
    for step in (
        each
        for each in inference.steps
        if isinstance(each.value, CONSTANTS) and each not in inference.errors
    ):
        inside = types_in(inference.typemap.get(step.target.name))
        faults = [
            f
            for own in inside
            if isinstance(own, Closure)
            for f in _faults_of_unreached(own.function)
        ]
        errors |= {step: RefusedFunction(faults)} if faults else {}
    return errors


def _faults_of_unreached(function: Any) -> Sequence[Any]:
    if (
        isinstance(function, Operation)
        or function.known
        or function.under_way
        or function.clone.is_library
    ):
        return ()
    try:
        function.version([types.unknown] * len(function.parameters.parameters))
    except RefusedFunction as error:
        return [each for each in error.faults if each.line]
    return ()
