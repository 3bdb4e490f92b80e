"""Finding the syntax tree of a loaded function, and making a function from a changed one."""

import ast
import linecache
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any


def tree_of(function: FunctionType) -> ast.FunctionDef | None:
    """A fresh tree of a function's `def`; None if no source gives the very code that is loaded."""
    code = function.__code__
    linecache.checkcache(code.co_filename)
    text = "".join(linecache.getlines(code.co_filename))
    if code not in _codes_of_file(text):
        return None
    nodes = ast.walk(_compiled(text, "", ast.PyCF_ONLY_AST))
    for node in (each for each in nodes if isinstance(each, ast.FunctionDef)):
        first_line = min([node.lineno, *(each.lineno for each in node.decorator_list)])
        if (node.name, first_line) == (code.co_name, code.co_firstlineno):
            return node
    return None


def function_from(tree: ast.FunctionDef, like: FunctionType, scope: dict[str, Any]) -> FunctionType:
    """The function for a `def`, with these globals, and the file and closure of another."""
    cells = dict(zip(like.__code__.co_freevars, like.__closure__ or (), strict=True))
    outer: Any = ast.parse(f"def _outer_({', '.join(cells)}): pass")
    outer.body[0].body = [ast.Global([tree.name]), tree] if tree.name not in cells else [tree]
    module = _compiled(ast.fix_missing_locations(outer), like.__code__.co_filename)
    code = next(each for each in _codes_in(module) if each.co_name == tree.name)
    return FunctionType(code, scope, closure=tuple(cells[name] for name in code.co_freevars))


def _compiled(source: Any, file: str, flags: int = 0) -> Any:
    with warnings.catch_warnings(action="ignore"):  # Python gave them when it loaded the file
        return compile(source, file, "exec", flags, dont_inherit=True)


@lru_cache(maxsize=16)
def _codes_of_file(text: str) -> frozenset[CodeType]:
    try:
        return frozenset(_codes_in(_compiled(text, "")))
    except SyntaxError:  # it has been edited since it was loaded
        return frozenset()


def _codes_in(code: CodeType) -> Iterator[CodeType]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield inner
            yield from _codes_in(inner)
