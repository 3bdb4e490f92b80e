"""Saying why some code does not compile, in words that a game's author knows."""

import dis
import inspect
import re
from types import ModuleType
from typing import Any

from numba import TypingError, types
from numba.core import ir, ir_utils

from ...primitives.records import methods, public_fields
from ...support.faults import Line
from ...support.inputs import did_you_mean
from ..errors import RECURSION, CompileError

NO_LISTS = "keep things in an Array or a Pile, which is a field of the state or of a Record"
NO_TEXT = "text can only be stored and compared, not built or taken apart"
NO_LOOP = "a comprehension or a generator cannot be compiled; write a `for` loop"
NO_SEED = "`random` and `np.random` ignore the seed; draw from `dice`, as in dice.roll(6)"
NO_PRINT = "`print` and `breakpoint` work only with --interpreted"
NO_GLOBALS = "a variable outside any function cannot change; make it a field of the state"

BUILTIN_MODULES = "builtins", "numba.core.unsafe.eh"  # the second holds what `try` becomes
BUILTINS = {
    **dict.fromkeys(["print", "breakpoint", "input"], NO_PRINT),
    **dict.fromkeys(["list", "dict", "set"], f"this cannot be made here; {NO_LISTS}"),
    **dict.fromkeys(["str", "repr", "format"], NO_TEXT),
    **dict.fromkeys(["map", "filter"], NO_LOOP),
    "pow": "write a power with **",
    "sorted": "`sorted` makes a list; a Pile can `sort` itself",
    "reversed": "`reversed` cannot be compiled; count down, as in range(len(row) - 1, -1, -1)",
    "exception_check": "`try` cannot be compiled; test with `if` first",
    "mark_try_block": "`try` cannot be compiled; test with `if` first",
}
CONTAINERS = {
    "build_list": f"a list cannot be made here; use a tuple, `moves.add` in `legal`, or {NO_LISTS}",
    "build_map": f"a dict cannot be made here; make it outside any function, or {NO_LISTS}",
    "build_set": f"a set cannot be made here; use a tuple, or {NO_LISTS}",
}
# Patterns in Numba's messages, and what we say instead. The first that fits is used.
PATTERNS = {
    r"opcode \((STORE|DELETE)_GLOBAL\)": NO_GLOBALS,
    r"context manager": "`with` cannot be compiled",
    r"opcode \(IMPORT_NAME\)": "move this import to the top of the file",
    r"format spec|FORMAT_|CONVERT_VALUE": f"{NO_TEXT}; in a message, write plain {{{{braces}}}}",
    r"Cannot unify (.+?) and (.+?) for '(\w+)": "`{2}` holds {0} in one place, and {1} in another",
    r"Can't unify return type from the following types: (.+), (.+)": (
        "it returns {0} in one place, and {1} in another"
    ),
    r"attribute '(append|extend|insert|pop|remove|sort|clear)' of type (Uni)?Tuple": NO_GLOBALS,
    r"Unknown attribute '(\w+)' of type (.+)": ("{1} has no `{0}` that can be compiled"),
    r"(missing a required argument: .*|too many positional arguments|got an unexpected .*)": (
        "the call does not match the function: {0}"
    ),
    r"setitem\((?:readonly )?(?:UniTuple|Tuple|array|dict_)": NO_GLOBALS,
    r"getitem\(Tuple": "this needs items of one kind, and inner lists of one length",
    r"etitem\(.*slice": "a slice cannot be compiled; loop over a range of places",
    r"[gs]etitem\(\w+, (Uni)?Tuple": "give each index its own brackets, as in grid[row][column]",
    r"getiter with parameters \(dict_": "loop over this dict's .keys()",
    r">>> bool\((.*)\)": "{0} is neither True nor False; test one of its fields",
    r"[gs]etitem\((\w+), (float64)": "an index must be a whole number; use // or `int`",
    r"[gs]etitem\(([^,]+), ([^,)]+)": "{0} cannot take {1} in brackets",
    r"Invalid use of getiter with parameters \((.+)\)": "`for` cannot loop over {0}",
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
# Numba's names for types, and ours
PLAIN_TYPES = {
    r"Literal\[\w+\]\((.*?)\)": r"\1",
    r"(Uni)?Tuple\(.*\)|(readonly )?array\(.*\)": "a list of constants",
    r"OptionalType\((.*?)\)( i\.e.*)?": r"\1 or None",
    r"Module\(<module '([\w.]+)'.*": r"\1",
    r"\b(\w+?)_\d+_[0-9a-f]{32}(_frozen)?": r"\1",
    r"\btext(\[[-\d, ]*\])?": "text",
    r"\bu?int\d+\b": "a whole number",
    r"\bfloat\d+\b": "a fraction",
    r"\bbool\b": "True or False",
    r"\bnone\b": "None",
}
OPERATORS = dict(
    zip(
        "add sub mul truediv floordiv mod lt le gt ge eq ne and_ or_ contains".split(),  # noqa: SIM905
        "+ - * / // % < <= > >= == != & | in".split(),  # noqa: SIM905
        strict=True,
    )
)


class RefusedCode(TypingError):
    """An error of our own passes, whose `cause` is in plain words already."""

    def __init__(self, cause: str, loc: Any = None) -> None:
        super().__init__(cause, loc)
        self.cause = cause


class RefusedValue:
    """What the compiler sees in place of a global that it cannot take. Using it is the error."""

    def __init__(self, cause: str) -> None:
        self.cause = cause


def constant_value(func_ir: Any, variable: Any) -> Any:
    """The value of a variable in Numba's IR, if it is a constant or a global, or else None."""
    found = ir_utils.guard(ir_utils.get_definition, func_ir, variable)
    if getattr(found, "op", "") == "getattr":
        return getattr(constant_value(func_ir, found.value), found.attr, None)
    return found.value if isinstance(found, ir.Const | ir.Global | ir.FreeVar) else None


def refusal_of(value: Any, func_ir: Any) -> str | None:
    """Why the right side of an assignment cannot compile, if that is plain to see."""
    op = getattr(value, "op", "")
    if isinstance(value, ir.Yield):
        return NO_LOOP
    if op == "make_function":
        name = getattr(value.code, "co_name", "")
        inner = "define this function at the top level of the file, and pass it what it needs"
        return NO_LOOP if name.endswith(("comp>", "expr>")) else inner
    if op in CONTAINERS:
        return CONTAINERS[op]
    if op == "getattr" and isinstance(module := constant_value(func_ir, value.value), ModuleType):
        return _refusal_of_global(value.attr, getattr(module, value.attr, ir.UNDEFINED))
    if isinstance(value, ir.Global | ir.FreeVar):
        return _refusal_of_global(value.name, value.value)
    return None


def _refusal_of_global(name: str, value: Any) -> str | None:
    if value is ir.UNDEFINED:
        return f"`{name}` is not defined"
    if isinstance(value, RefusedValue):
        return f"`{name}` {value.cause}"
    if getattr(value, "is_compiling", False):
        return RECURSION
    owner = getattr(value, "__self__", value)  # of a method, or the module of a built-in
    home = getattr(owner, "__name__" if isinstance(owner, ModuleType) else "__module__", "")
    if re.match(r"numpy\.random|(_?random|secrets)$", home or type(owner).__module__):
        return NO_SEED
    return BUILTINS.get(getattr(value, "__name__", "")) if home in BUILTIN_MODULES else None


def described(kind: object) -> str:
    """A Numba type, or any text that names some, in plain words."""
    text = str(kind).strip()
    for pattern, plain in PLAIN_TYPES.items():
        text = re.sub(pattern, plain, text)
    return text


class Explainer:
    """Turns Numba's errors into `CompileError`s.

    Numba buries the error of a call in its caller's. So each is kept here, and Numba is handed only
    a numbered ticket for it.
    """

    def __init__(self, references: dict[Any, Any]) -> None:
        self.references = references
        self.noted: list[CompileError] = []

    def note(self, error: Exception, function: Any, arguments: Any) -> str:
        """Keep the error that a function met with these arguments' types, and give its ticket."""
        line = Line.of(function)
        for step in reversed(list(dis.get_instructions(function))):
            if f"opcode ({step.opname})" in str(error) and step.positions:
                line = line._replace(number=step.positions.lineno or line.number)
        if (loc := getattr(error, "loc", None)) and loc.filename == line.file:
            line = line._replace(number=loc.line)
        self.noted.append(self.explained(error))
        fault = self.noted[-1]
        if line.is_authors:
            fault.line = fault.line or line
        elif not fault.line and not isinstance(fault.__cause__, RefusedCode):
            # The author sees only the call, so what failed inside would mean nothing.
            given = [described(kind) for kind in arguments if not isinstance(kind, types.Omitted)]
            names = list(inspect.signature(function).parameters)
            own = slice(1 if names[0] == "self" else 0, None)
            call = f"{function.__name__}({', '.join(names[own])})"
            fault.args = (f"`{call}` cannot take {', '.join(given[own])}{HINTS.get(call, '')}",)
        return f"<ticket {len(self.noted) - 1}>"

    def explained(self, error: Exception) -> CompileError:
        """The error whose ticket this one holds, or else this one put in plain words."""
        if ticket := re.search(r"<ticket (\d+)>", str(error)):
            return self.noted[int(ticket[1])]
        made = CompileError(self._cause(error))
        made.__cause__ = error
        return made

    def _cause(self, error: Exception) -> str:
        if isinstance(error, RefusedCode):
            return error.cause
        message = re.sub(r"\x1b\[[\d;]*m|Failed in \w+ mode pipeline.*\n", "", str(error))
        if missing := self._missing_field(message):
            return missing
        for pattern, cause in PATTERNS.items():
            if found := re.search(pattern, message):
                parts = [OPERATORS.get(p.removeprefix("i"), p) for p in found.groups() if p]
                return cause.format(*map(described, parts))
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
