"""Saying why some code does not compile, in words that a game's author knows."""

import inspect
import re
from collections.abc import Mapping, Sequence
from typing import Any

from numba import TypingError, types
from numba.core import ir, ir_utils

from ...primitives.records import methods, public_fields
from ...support.faults import HOW_TO_BREAK_A_TIE, Line
from ...support.inputs import did_you_mean
from ..errors import CompileError
from ..extension.records import Reference
from ..language.constants import NO_SOURCE
from ..language.kinds import Kind, described, kind_of
from ..language.operations import ALLOWED, RefusedCode
from ..language.storage import NO_GLOBALS

# The parts of Numba's IR that are allowed, besides assignments. Rewriting leaves no others.
STATEMENTS = ir.SetAttr, ir.SetItem, ir.Branch, ir.Jump, ir.Return, ir.StaticRaise, ir.PopBlock
EXPRESSIONS = {
    *("", "binop", "inplace_binop", "unary", "call", "getattr", "getitem", "cast", "null"),
    *("getiter", "iternext", "pair_first", "pair_second"),
    *("build_tuple", "exhaust_iter", "static_getitem"),
}
NO_WAY = "this cannot be compiled"
NO_STARS = "* and ** cannot be compiled here; make a list, as in [*items], or pass each by itself"
# Patterns in Numba's messages, and what we say instead. The first that fits is used.
PATTERNS = {
    r"list_extend|LIST_EXTEND|LIST_TO_TUPLE|DICT_MERGE|CALL_FUNCTION_EX|kwargs": NO_STARS,
    r"(missing a required argument: .*|too many positional arguments|got an unexpected .*)": (
        "the call does not match the function: {0}"
    ),
    r"getitem\((\w+), (float64)": "an index must be a whole number; use // or `int`",
    r"Invalid use of (\S+) with parameters": "{0} cannot be called",
    r">>> <?(\w+)>?\((.*)\)": "`{0}` cannot be used on {1}",
    r"(?:name|variable) '(\w+)[\w.]*' is not defined|analyze the (?:bytecode).*?'(\w+)": (
        "`{0}` is used before it has a value"
    ),
}
# More advice, for a call to one of these that has the wrong types
HINTS = {
    "add(move)": "; a move is a whole number, such as HOLD = 1 or card * 8 + seat",
    "win_highest(scores, ending)": f"; {HOW_TO_BREAK_A_TIE}",
    "roll(sides)": '; for "2d6", roll twice, or use a Die setting',
}
# What a list or Python's `random` calls it, and what we do
OUR_NAMES = {
    "pop": "draw",
    "append": "add",
    "randint": "roll",
    "random": "chance",
    "choice": "pick",
}


def definition(func_ir: Any, variable: Any) -> Any:
    """What gives a variable in Numba's IR its value, if only one thing does; or else None."""
    return ir_utils.guard(ir_utils.get_definition, func_ir, variable)


def constant_value(func_ir: Any, variable: Any) -> Any:
    """The value of a variable in Numba's IR, if it is a constant or a global, or else None."""
    found = definition(func_ir, variable)
    if getattr(found, "op", "") == "getattr":
        return getattr(constant_value(func_ir, found.value), found.attr, None)
    return found.value if isinstance(found, ir.Const | ir.Global | ir.FreeVar) else None


def refusal_of(step: Any) -> str | None:
    """Why a statement cannot compile, if its form is enough to tell."""
    if not isinstance(step, ir.Assign):
        return None if isinstance(step, STATEMENTS) else NO_WAY
    op = "yield" if isinstance(step.value, ir.Yield) else getattr(step.value, "op", "")
    return None if op in EXPRESSIONS else NO_STARS if op.startswith("build_") else NO_WAY


def as_written(variable: str) -> str:
    """How a message names a variable of Numba's IR: in backquotes, if the author named it."""
    name = re.sub(r"(_\d+_)?(\..*)?$", "", variable)
    return "this" if name.startswith(("$", "_")) else f"`{name}`"


def unknown_attribute(owner: Any, name: str, is_store: bool = False) -> str:
    """The cause to give where a value of this type has no such field or method."""
    if is_store and not isinstance(owner, Reference):
        return (
            NO_GLOBALS if kind_of(owner) is Kind.OTHER else f"{described(owner)} cannot be changed"
        )
    own = (
        [*public_fields(owner.ctype), *methods(owner.ctype)] if isinstance(owner, Reference) else []
    )
    own += [
        m for m, forms in ALLOWED.items() if isinstance(m, str) and kind_of(owner) in _owners(forms)
    ]
    known = [each for each in dict.fromkeys(own) if each[0] != "_"]
    if not isinstance(owner, Reference):
        hint = (
            f"; {did_you_mean(name, known)}" if known and kind_of(owner) is not Kind.OTHER else ""
        )
        return f"{described(owner)} has no `{name}` that can be compiled{hint}"
    hint = f"; {did_you_mean(OUR_NAMES.get(name, name), known)}" if known else ""
    return f"{owner.ctype.__name__} has no `{name}`{hint}"


def _owners(forms: Sequence[Any]) -> Kind:
    return Kind(sum({kind.value for form in forms for kind in form.takes[0]}))


class RefusedSteps(TypingError):
    """All the errors in one function, by statement; and what it `returns`, if that is known."""

    def __init__(self, errors: Mapping[Any, Exception], returns: Any = None) -> None:
        super().__init__("some statements are refused")
        self.errors, self.returns = errors, returns


class RefusedFunction(TypingError):
    """Why a function cannot compile, for its callers: its own `faults`, and its callees'."""

    def __init__(self, faults: Sequence[CompileError], returns: Any = None) -> None:
        super().__init__("a function is refused")
        self.faults, self.returns = faults, returns


def explained(error: Exception, function: Any, arguments: Sequence[Any]) -> RefusedFunction:
    """The error that a clone met with these arguments' types, in plain words and at its lines."""
    first = Line(function.source.co_filename, function.source.co_firstlineno)
    errors = error.errors if isinstance(error, RefusedSteps) else {None: error}
    faults = []
    for step, own in errors.items():
        loc = step.loc if step else getattr(own, "loc", None)
        line = first._replace(number=loc.line) if loc and loc.filename == first.file else first
        for fault in _faults_in(own, function.lacks_source):
            if line.is_authors:
                fault.line = fault.line or line
            elif not fault.line:
                _blame_the_call(fault, function, arguments)
            faults.append(fault)
    placed = [each for each in faults if each.line]
    return RefusedFunction(
        placed or faults[:1], None if function.is_library else getattr(error, "returns", None)
    )


def _faults_in(error: Exception, lacks_source: bool) -> list[CompileError]:
    if not isinstance(error, RefusedFunction):
        cause = _cause(error)
        needs_source = lacks_source and (
            cause in (NO_STARS, NO_WAY) or not isinstance(error, RefusedCode)
        )
        made = CompileError(NO_SOURCE if needs_source else cause)
        made.__cause__ = error
        return [made]
    copies = [
        CompileError(str(each), each.line) for each in error.faults
    ]  # as each caller adds to them
    for copy, earlier in zip(copies, error.faults, strict=True):
        copy.__cause__ = earlier.__cause__
    return copies


def _blame_the_call(fault: CompileError, function: Any, arguments: Sequence[Any]) -> None:
    """Name the call of a function of the core's, since what failed inside would mean nothing."""
    given = [described(kind) for kind in arguments if not isinstance(kind, types.Omitted)]
    names = list(inspect.signature(function).parameters)
    own = slice(1 if names[:1] == ["self"] else 0, None)
    call = f"{function.__name__}({', '.join(names[own])})"
    if call in HINTS or not isinstance(fault.__cause__, RefusedCode):
        fault.args = (f"`{call}` cannot take {', '.join(given[own])}{HINTS.get(call, '')}",)


def _cause(error: Exception) -> str:
    if isinstance(error, RefusedCode):
        return error.cause
    message = re.sub(r"\x1b\[[\d;]*m|Failed in \w+ mode pipeline.*\n", "", str(error))
    for pattern, cause in PATTERNS.items():
        if found := re.search(pattern, message):
            return cause.format(*map(described, filter(None, found.groups())))
    return f"this cannot be compiled ({described(message.strip().partition(chr(10))[0])})"
