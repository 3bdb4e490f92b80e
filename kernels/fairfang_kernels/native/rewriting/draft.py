"""One function while it is being rewritten, with the helpers and the globals that it gains."""

import ast
import builtins
from itertools import count
from types import FunctionType
from typing import Any

from ..language.constants import RefusedValue
from ..language.operations import Operation
from .trees import at, bound_in, called, named


class Draft:
    """The syntax tree of a function, and all that its rewriting steps share."""

    def __init__(self, function: FunctionType, tree: ast.FunctionDef) -> None:
        self.function, self.tree = function, tree
        self.owners: dict[str, Any] = dict.fromkeys(bound_in(tree), tree)  # each variable's scope
        self.lifted: list[ast.FunctionDef] = []  # its inner functions, which now stand alone
        self.loops: list[ast.FunctionDef] = []  # helpers, whose bodies are put in for their calls
        self.globals: dict[str, Any] = {}
        self._serials = count(1)

    def new_name(self, stem: str) -> str:
        """A name that nothing else has."""
        return f"{stem}_{next(self._serials)}_"

    def global_for(self, place: ast.AST, value: Any) -> ast.expr:
        """An expression that gives this value."""
        self.globals[name := self.new_name("_global")] = value
        return at(place, named(name))

    def operation(self, place: ast.AST, function: Any, *arguments: ast.expr) -> ast.expr:
        """A call of one of the allowed operations, which no name of the author's can hide."""
        return at(place, called(self.global_for(place, Operation(function)), *arguments))

    def refusal(self, place: ast.AST, cause: str) -> ast.expr:
        """An expression that is refused for this cause, along with all else that is."""
        return self.global_for(place, RefusedValue(cause))

    def value_of(self, node: ast.expr) -> Any:
        """What a name outside the function stands for, or a name in a module; else None."""
        if isinstance(node, ast.Attribute):
            owner = self.value_of(node.value)
            return getattr(owner, node.attr, None) if isinstance(owner, type(ast)) else None
        code = self.function.__code__
        if not isinstance(node, ast.Name) or node.id in (*self.owners, *code.co_freevars):
            return None
        return self.function.__globals__.get(node.id, getattr(builtins, node.id, None))
