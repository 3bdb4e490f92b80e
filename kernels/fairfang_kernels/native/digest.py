"""Everything that a kernel can reach, and a digest that changes when any of it does.

It reads loaded code and values, not files, so it sees edits to helpers and in notebooks too.
"""

import dis
import hashlib
import sys
from collections.abc import Callable, Sequence
from enum import Enum
from functools import cache, lru_cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from ..primitives.coded import EnumField, OptionalField
from ..primitives.moves import cheapest
from ..primitives.records import INT_RANGES, Record, Row, fields, methods
from ..primitives.text import TextField
from ..primitives.text import code as code_of_text
from ..support.chance import has_no_order
from ..support.faults import CORE, Line
from ..support.importer import is_standard

LOAD_GLOBAL = dis.opmap["LOAD_GLOBAL"]
# Modules of primitives/ that extension/ mirrors, so that no kernel reaches all their code
REWRITTEN_FOR_NUMBA = "records.py", "words.py", "coded.py", "text.py", "callbacks.py"


def is_ours_to_compile(value: object) -> bool:
    """Whether this is a function or a module for us to compile, and not one that Numba knows."""
    if not isinstance(value, FunctionType | ModuleType):
        return False
    scope = vars(value) if isinstance(value, ModuleType) else value.__globals__
    module = str(scope.get("__name__"))
    return module.partition(".")[0] != "numpy" and not is_standard(module, scope.get("__file__"))


def own_methods(kind: Any) -> dict[str, Any]:
    """The methods and properties that an author has written for a named tuple or an enum."""
    members = {
        name: m for base in reversed(getattr(kind, "__mro__", ())) for name, m in vars(base).items()
    }
    functions = {name: m.fget if isinstance(m, property) else m for name, m in members.items()}
    return {
        name: members[name]
        for name, own in functions.items()
        if isinstance(own, FunctionType)
        and is_ours_to_compile(own)
        and not own.__module__.startswith("namedtuple_")
    }


def is_fixed(function: Any) -> bool:
    """Whether it is a function of the core's that never changes, and calls none of an author's."""
    if not isinstance(function, FunctionType) or "<" in function.__qualname__:
        return False
    module = sys.modules.get(function.__module__)
    is_own = module is not None and function.__globals__ is vars(module)
    return is_own and not Line.of(function).is_authors and function is not cheapest


@lru_cache(maxsize=2**12)
def names_in(code: CodeType) -> list[str]:
    """The names of the globals and attributes that some code mentions, inner functions included."""
    inner = [names_in(const) for const in code.co_consts if isinstance(const, CodeType)]
    return sorted(set(code.co_names).union(*inner))


@lru_cache(maxsize=2**12)
def globals_in(code: CodeType) -> list[str]:
    """Those of `names_in` that it reads as globals: `pile.show` is not a global `show`."""
    found, argument = set[str](), 0
    for operation, low in zip(code.co_code[::2], code.co_code[1::2], strict=True):  # `dis` is slow
        argument |= low
        if operation == LOAD_GLOBAL:
            found.add(code.co_names[argument >> 1])
        argument = argument << 8 if operation == dis.EXTENDED_ARG else 0
    inner = [globals_in(const) for const in code.co_consts if isinstance(const, CodeType)]
    return sorted(found.union(*inner))


def entries_named(namespace: dict[str, Any], among: Sequence[str]) -> dict[str, Any]:
    """The entries of a namespace that have one of these names."""
    return {name: namespace[name] for name in among if name in namespace}


KeyOf = Callable[[FunctionType], object]


def functions_reached(*values: object) -> list[FunctionType]:
    """The functions that these values lead to."""
    return _described(values, lambda function: None, _summary)[1]


def digest_of(*values: object, key_of: KeyOf = lambda function: None) -> tuple[str, list[CodeType]]:
    """A digest of all that these values lead to, and the code of each function that they lead to.

    The digest fixes the order of that code. Where `key_of` gives a function a key, the key stands
    for it, and the search goes no further there.
    """
    described, functions = _described(values, key_of, _summary)
    digest = hashlib.sha256(_compiler() + repr(described).encode()).hexdigest()[:32]
    return digest, [each.__code__ for each in functions]


@cache
def _summary(function: FunctionType) -> tuple[str, list[FunctionType]]:
    """The digest of a function that `is_fixed`, and all the functions that it leads to."""
    described, functions = _described(function, lambda function: None, None)
    return hashlib.sha256(repr(described).encode()).hexdigest(), functions


def _described(
    values: object, key_of: KeyOf, summary: Any
) -> tuple[list[object], list[FunctionType]]:
    described, seen = list[object](), dict[object, int]()

    def visit(value: Any, among: Sequence[str]) -> None:
        """Describe a value. `among` holds the names that its user could look up in a module."""
        if type(value) is str:
            code_of_text(value)  # so that Python can read a text that only machine code has written
        if type(value) in (int, str):
            return described.append(value)
        if isinstance(value, FunctionType) and (own_key := key_of(value)):
            return described.append((own_key, value.__defaults__, value.__kwdefaults__))
        if summary and is_fixed(value):
            digest, functions = summary(value)
            seen.update({each: -1 for each in functions if each not in seen})
            return described.append(digest)
        if isinstance(value, FunctionType | ModuleType | type | list | dict):
            key = _identity(value, among)
            if key in seen:
                return described.append(("again", seen[key]))
            seen[key] = len(seen)
        if isinstance(value, FunctionType) and is_ours_to_compile(value):
            among = names_in(value.__code__)
        label, contents = _unpack(value, among)
        described.append([label, len(contents)])
        for content in contents:
            visit(content, among)
        return None

    visit(values, ())
    return described, [each for each in seen if isinstance(each, FunctionType)]


@cache
def _compiler() -> bytes:
    """A digest of the compiler's own source."""
    rewritten = (CORE / "primitives" / name for name in REWRITTEN_FOR_NUMBA)
    sources = *sorted(Path(__file__).parent.rglob("*.py"), key=Path.as_posix), *rewritten
    return hashlib.sha256(
        "".join(source.read_text("utf-8") for source in sources).encode()
    ).digest()


def _identity(value: Any, among: Sequence[str]) -> object:
    if isinstance(value, ModuleType):
        return value, tuple(among)
    return id(value) if isinstance(value, list | dict) else value


def _unpack(value: Any, among: Sequence[str]) -> tuple[object, Sequence[Any]]:
    """A label that says what a value is, and the values inside it."""
    if isinstance(value, FunctionType) and is_ours_to_compile(value):
        cells = tuple(cell.cell_contents for cell in value.__closure__ or ())
        reads = entries_named(value.__globals__, globals_in(value.__code__))
        defaults = value.__defaults__, *(value.__kwdefaults__ or {}).items()
        return ("function", hasattr(value, "out_of_line")), (
            value.__code__,
            defaults,
            cells,
            *reads.items(),
        )
    if isinstance(value, property):
        return "property", (value.fget,)
    if isinstance(value, CodeType):
        shape = value.co_argcount, value.co_flags, value.co_names, value.co_varnames
        lines = [line and line - value.co_firstlineno for *_, line in value.co_lines()]
        return (value.co_code, value.co_exceptiontable, shape, lines), value.co_consts
    if isinstance(value, ModuleType):
        if is_ours_to_compile(value):
            return "module", list(entries_named(vars(value), among).items())
        return value.__name__, ()
    if isinstance(value, type):
        return _unpack_class(value)
    if isinstance(value, Enum):
        return "member", (type(value), value.name)
    if isinstance(value, tuple):
        return "tuple", (type(value) if hasattr(value, "_fields") else None, *value)
    if isinstance(value, list):
        return "list", value
    if isinstance(value, dict):
        return type(value).__name__, list(value.items())
    if isinstance(value, Record):
        return "a record", (type(value), *(repr(getattr(value, f)) for f in fields(type(value))))
    if isinstance(value, np.ndarray):
        return (value.dtype, value.shape, value.tobytes()), ()
    if isinstance(value, set | frozenset):
        items = sorted(value, key=repr) if has_no_order(value) else list(value)
        return ("set", has_no_order(value) or sys.getsizeof(value)), items
    if callable(value):
        return (getattr(value, "__module__", ""), getattr(value, "__name__", repr(value))), ()
    return (type(value).__name__, value), ()


def _unpack_class(kind: Any) -> tuple[object, Sequence[Any]]:
    if issubclass(kind, Record):
        return ("record", kind.__name__), (*fields(kind).items(), *methods(kind).items())
    if issubclass(kind, Row):
        items: Any = kind
        return "items", (getattr(kind, "_length_", None), getattr(items, "_type_", None))
    if issubclass(kind, TextField):
        return kind.__name__, kind.choices
    if issubclass(kind, EnumField | OptionalField):
        return kind.__name__, (kind.enum if issubclass(kind, EnumField) else kind.inner,)
    if issubclass(kind, Enum):
        values = ((name, member.value) for name, member in kind.__members__.items())
        return "enum", (*values, *own_methods(kind).items())
    if kind in INT_RANGES:  # whose names differ from one system to another
        return INT_RANGES[kind], ()
    if hasattr(kind, "_fields"):
        return kind.__name__, (
            kind._fields,
            *kind._field_defaults.items(),
            *own_methods(kind).items(),
        )
    return kind.__name__, ()
