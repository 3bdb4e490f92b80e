"""Saying why some code does not compile, in words that a game's author knows."""

import dis
import inspect
import re
from typing import Any, ClassVar

from numba import types
from numba.core import ir, ir_utils

from ...primitives.records import methods, public_fields
from ...support.faults import HOW_TO_BREAK_A_TIE, Line
from ...support.inputs import did_you_mean
from ..errors import CompileError
from ..language.constants import NO_LISTS, NO_LOOP, NO_TEXT
from ..language.kinds import described
from ..language.operations import RefusedCode

NO_GLOBALS = "a variable outside any function cannot change; make it a field of the state"
NO_STATEMENT = "`with` and `del` cannot be compiled"
SHARED_VARIABLE = "Unsupported use of cell variable"  # Numba's words, which come with no line

# The parts of Numba's IR that are allowed, besides assignments
STATEMENTS = ir.SetAttr, ir.SetItem, ir.Branch, ir.Jump, ir.Return, ir.StaticRaise, ir.PopBlock
EXPRESSIONS = {
    *("", "binop", "inplace_binop", "unary", "call", "getattr", "getitem", "cast", "null"),
    *("getiter", "iternext", "pair_first", "pair_second"),
    *("build_tuple", "exhaust_iter", "static_getitem"),
}
CONTAINERS = {
    "undef": NO_LOOP,  # how a comprehension begins, from Python 3.12 on
    "build_list": f"a list cannot be made here; use a tuple, `moves.add` in `legal`, or {NO_LISTS}",
    "build_map": f"a dict cannot be made here; make it outside any function, or {NO_LISTS}",
    "build_set": f"a set cannot be made here; use a tuple, or {NO_LISTS}",
}
# Patterns in Numba's messages, and what we say instead. The first that fits is used.
PATTERNS = {
    r"Illegal IR, del found": NO_STATEMENT,
    r"opcode \((STORE|DELETE)_GLOBAL\)": NO_GLOBALS,
    SHARED_VARIABLE: NO_LOOP,
    r"opcode \(IMPORT_NAME\)": "move this import to the top of the file",
    r"format spec|FORMAT_|CONVERT_VALUE": f"{NO_TEXT}; in a message, write plain {{{{braces}}}}",
    r"Cannot unify (.+?) and (.+?) for '(\w+)": "`{2}` holds {0} in one place, and {1} in another",
    r"Can't unify return type from the following types: (.+), (.+)": (
        "it returns {0} in one place, and {1} in another"
    ),
    r"attribute '(append|add|extend|insert|pop|remove|sort|clear)' of type (LIST|\w*SET)\(": (
        NO_GLOBALS
    ),
    r"Unknown attribute '(\w+)' of type (.+)": ("{1} has no `{0}` that can be compiled"),
    r"(missing a required argument: .*|too many positional arguments|got an unexpected .*)": (
        "the call does not match the function: {0}"
    ),
    r"setitem\((?:readonly )?(?:UniTuple|Tuple|LIST|array|dict_)": NO_GLOBALS,
    r"[gs]etitem\(\w+, (Uni)?Tuple": "give each index its own brackets, as in grid[row][column]",
    r"[gs]etitem\((\w+), (float64)": "an index must be a whole number; use // or `int`",
    r"[gs]etitem\(([^,]+), ([^,)]+)": "{0} cannot take {1} in brackets",
    r"Invalid use of (\S+) with parameters": "{0} cannot be called",
    r">>> <?(\w+)>?\((.*)\)": "`{0}` cannot be used on {1}",
    r"NRT required|requires the NRT|Only accept returning of array": (
        f"this needs new memory, which compiled rules do not get; {NO_LISTS}"
    ),
    r"(?:name|variable) '(\w+)[\w.]*' is not defined|analyze the (?:bytecode).*?'(\w+)": (
        "`{0}` is used before it has a value"
    ),
    r"Untyped global name '(\w+)'": "`{0}` cannot be compiled; use numbers, text and records",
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
    "items": "keys",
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
        return None if isinstance(step, STATEMENTS) else NO_STATEMENT
    value = step.value
    op = getattr(value, "op", "")
    if isinstance(value, ir.Yield):
        return NO_LOOP
    if op == "make_function":
        name = getattr(value.code, "co_name", "")
        inner = "define this function at the top level of the file, and pass it what it needs"
        return NO_LOOP if name.endswith(("comp>", "expr>")) else inner
    return None if op in EXPRESSIONS else CONTAINERS.get(op, "this cannot be compiled")


class Explainer:
    """Turns Numba's errors into `CompileError`s.

    Numba buries the error of a call in its caller's. So each is kept here, and Numba is handed only
    a numbered ticket for it.
    """

    noted: ClassVar[list[CompileError]] = []  # of all builds, since Numba remembers a failure

    def __init__(self, references: dict[Any, Any]) -> None:
        self.references = references

    def note(self, error: Exception, function: Any, arguments: Any) -> str:
        """Keep the error that a function met with these arguments' types, and give its ticket."""
        line = Line.of(function)
        for step in reversed(list(dis.get_instructions(function))):
            if f"opcode ({step.opname})" in str(error) and step.positions:
                line = line._replace(number=step.positions.lineno or line.number)
        inner = (code for code in function.__code__.co_consts if getattr(code, "co_freevars", ()))
        if SHARED_VARIABLE in str(error) and (closure := next(inner, None)):
            line = line._replace(number=closure.co_firstlineno)
        if (loc := getattr(error, "loc", None)) and loc.filename == line.file:
            line = line._replace(number=loc.line)
        self.noted.append(self.explained(error))
        fault = self.noted[-1]
        if line.is_authors:
            fault.line = fault.line or line
        elif not fault.line:
            # The author sees only the call, so what failed inside would mean nothing.
            given = [described(kind) for kind in arguments if not isinstance(kind, types.Omitted)]
            names = list(inspect.signature(function).parameters)
            own = slice(1 if names[:1] == ["self"] else 0, None)
            call = f"{function.__name__}({', '.join(names[own])})"
            if call in HINTS or not isinstance(fault.__cause__, RefusedCode):
                fault.args = (f"`{call}` cannot take {', '.join(given[own])}{HINTS.get(call, '')}",)
        return f"<ticket {len(self.noted) - 1}>"

    def explained(self, error: Exception) -> CompileError:
        """The error whose ticket this one holds, or else this one put in plain words."""
        if ticket := re.search(r"<ticket (\d+)>", str(error)):
            earlier = self.noted[int(ticket[1])]
            made = CompileError(str(earlier), earlier.line)  # a copy, as each caller adds to it
            made.__cause__ = earlier.__cause__
            return made
        made = CompileError(self._cause(error))
        made.__cause__ = error
        return made

    def _cause(self, error: Exception) -> str:
        if refused := re.search(r"<refused (.+?)/>", str(error)):
            return refused[1]
        message = re.sub(r"\x1b\[[\d;]*m|Failed in \w+ mode pipeline.*\n", "", str(error))
        if missing := self._missing_field(message):
            return missing
        for pattern, cause in PATTERNS.items():
            if found := re.search(pattern, message):
                return cause.format(*map(described, filter(None, found.groups())))
        return f"this cannot be compiled ({described(message.strip().splitlines()[0])})"

    def _missing_field(self, message: str) -> str | None:
        read = re.search(r"Unknown attribute '(?P<name>\w+)' of type (?P<owner>\w+)", message)
        found = read or re.search(r"setattr: \((?P<owner>\w+)\)\.(?P<name>\w+)", message)
        kinds = self.references.values()
        owners = [kind.ctype for kind in kinds if found and kind.name == found["owner"]]
        if not found or not owners:
            return None
        known = [
            name for name in (*public_fields(owners[0]), *methods(owners[0])) if name[0] != "_"
        ]
        meant = OUR_NAMES.get(found["name"], found["name"])
        hint = f"; {did_you_mean(meant, known)}" if known else ""
        return f"{owners[0].__name__} has no `{found['name']}`{hint}"
