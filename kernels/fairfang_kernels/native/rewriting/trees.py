"""Small helpers for reading and making Python's syntax trees."""

import ast
from collections.abc import Iterable
from typing import Any, TypeVar

Node = TypeVar("Node", bound=ast.AST)
FUNCTIONS = ast.FunctionDef, ast.Lambda
COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp


def at(place: ast.AST, tree: Node, is_whole: bool = False) -> Node:
    """Put the new nodes of a tree at another's place in the file; or with `is_whole`, all."""
    for node in ast.walk(tree):
        if is_whole or not hasattr(node, "lineno"):
            ast.copy_location(node, place)
    return tree


def parsed(place: ast.AST, text: str) -> list[Any]:
    """The statements in some text, as if they stood at a node's place."""
    return [at(place, statement, is_whole=True) for statement in ast.parse(text).body]


def named(name: str) -> ast.Name:
    """The expression that reads a variable."""
    return ast.Name(name, ast.Load())


def assigned(name: str, value: ast.expr) -> ast.stmt:
    """The statement that sets a variable."""
    return ast.Assign([ast.Name(name, ast.Store())], value)


def called(function: ast.expr, *arguments: ast.expr) -> ast.Call:
    """The expression that calls a function."""
    return ast.Call(function, list(arguments), [])


def as_def(function: Any, name: str) -> Any:
    """A `def` or a lambda as a plain `def` with this name."""
    (made,) = parsed(function, f"def {name}(): pass")
    is_lambda = isinstance(function, ast.Lambda)
    made.args = function.args
    made.body = [at(function.body, ast.Return(function.body))] if is_lambda else function.body
    return made


def nodes_in(trees: ast.AST | Iterable[ast.AST], kind: Any) -> list[Any]:
    """The nodes of this kind that lie anywhere in a tree, or in several."""
    roots = [trees] if isinstance(trees, ast.AST) else trees
    return [node for root in roots for node in ast.walk(root) if isinstance(node, kind)]


def name_bound_by(node: ast.AST) -> str | None:
    """The variable that a node gives a value, if any."""
    match node:
        case ast.Name(name, ast.Store()) | ast.arg(name) | ast.MatchAs(name=str(name)):
            return name
    return node.name if isinstance(node, ast.FunctionDef) else None


def bound_in(scope: ast.AST) -> set[str]:
    """The variables of a function or a comprehension, without those of any inside it."""
    found = set()
    for node in ast.iter_child_nodes(scope):
        found |= {name} if (name := name_bound_by(node)) else set()
        found |= set() if isinstance(node, FUNCTIONS + COMPREHENSIONS) else bound_in(node)
    return found


def start_of(node: Any) -> tuple[int, int]:
    """The line and the column at which a node starts."""
    return node.lineno, node.col_offset


def end_of(node: Any) -> tuple[int, int]:
    """The line and the column at which a node ends."""
    return node.end_lineno, node.end_col_offset
