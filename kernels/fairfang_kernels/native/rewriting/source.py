"""Finding the syntax tree of a loaded function, and making a function from a changed one."""

import ast
import linecache
import warnings
from collections.abc import Iterator
from copy import deepcopy
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

from .trees import FUNCTIONS, as_def, end_of, start_of


def tree_of(function: FunctionType) -> ast.FunctionDef | None:
    """A fresh tree of a function as a `def`; None if no source gives the code that is loaded."""
    code = function.__code__
    linecache.checkcache(code.co_filename)
    codes, nodes = _contents("".join(linecache.getlines(code.co_filename)))
    if code not in codes:
        return None
    found = [node for node in nodes if _opening(node) == (code.co_name, code.co_firstlineno)]
    if code.co_name != "<lambda>":
        return deepcopy(found[0]) if found else None
    spans = [span for span in code.co_positions() if span[2:] != (0, 0) and None not in span]
    inner = [node for node in found if all(_covers(node, *span) for span in spans)]  # type: ignore[arg-type]
    return as_def(deepcopy(inner[-1]), "_lambda_") if inner and spans else None


def _opening(node: Any) -> tuple[str, int]:
    lines = [node.lineno, *(each.lineno for each in getattr(node, "decorator_list", ()))]
    return getattr(node, "name", "<lambda>"), min(lines)


def _covers(node: Any, line: int, last_line: int, column: int, last_column: int) -> bool:
    return start_of(node.body) <= (line, column) and (last_line, last_column) <= end_of(node.body)


def function_from(tree: ast.FunctionDef, like: FunctionType, scope: dict[str, Any]) -> FunctionType:
    """The function for a `def`, with these globals, and the file and closure of another."""
    cells = dict(zip(like.__code__.co_freevars, like.__closure__ or (), strict=True))
    outer: Any = ast.parse(f"def _outer_({', '.join(cells)}): pass")
    outer.body[0].body = [ast.Global([tree.name]), tree] if tree.name not in cells else [tree]
    module = _compiled(ast.fix_missing_locations(outer), like.__code__.co_filename)
    code = next(each for each in codes_in(module) if each.co_name == tree.name)
    return FunctionType(code, scope, closure=tuple(cells[name] for name in code.co_freevars))


def _compiled(source: Any, file: str, flags: int = 0) -> Any:
    with warnings.catch_warnings(action="ignore"):  # Python gave them when it loaded the file
        return compile(source, file, "exec", flags, dont_inherit=True)


@lru_cache(maxsize=64)
def _contents(text: str) -> tuple[frozenset[CodeType], list[Any]]:
    """The code and the tree of each function in a file, outer ones first."""
    try:
        tree = _compiled(text, "", ast.PyCF_ONLY_AST)
        codes = frozenset(codes_in(_compiled(tree, "")))
    except SyntaxError:  # it has been edited since it was loaded
        return frozenset(), []
    return codes, [node for node in ast.walk(tree) if isinstance(node, FUNCTIONS)]


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """The code of each function and comprehension that lies anywhere inside some code."""
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield inner
            yield from codes_in(inner)
