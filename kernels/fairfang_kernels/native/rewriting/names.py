"""Giving each variable of an inner function or a comprehension a name that no other has."""

import ast
from typing import Any

from .draft import Draft
from .trees import COMPREHENSIONS, FUNCTIONS, bound_in, name_bound_by, nodes_in

NO_LEAK = "a variable that := sets in a comprehension cannot be used outside it; write a `for` loop"


class Renamer(ast.NodeTransformer):
    """Renames them, notes their `owners` in the draft, and finds those that are `nonlocal`."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.names = {name: name for name in draft.owners}  # for those in scope
        self.shared: set[str] = set()
        inside = nodes_in(nodes_in(draft.tree, COMPREHENSIONS), ast.Name)
        self.outside = {node.id for node in set(nodes_in(draft.tree, ast.Name)) - set(inside)}

    def visit(self, node: Any) -> Any:
        """Rename a node's variables, and all inside it."""
        if isinstance(node, ast.Nonlocal):
            self.shared |= {self.names[name] for name in node.names if name in self.names}
            return ast.copy_location(ast.Pass(), node)
        if isinstance(node, ast.Name):
            node.id = self.names.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            vars(node)["as_written"], node.arg, node.annotation = (
                node.arg,
                self.names[node.arg],
                None,
            )
        elif name := name_bound_by(node):
            node.name = self.names[name]
        if isinstance(node, FUNCTIONS):
            return self._function(node)
        return (
            self._comprehension(node)
            if isinstance(node, COMPREHENSIONS)
            else self.generic_visit(node)
        )

    def _function(self, node: Any) -> Any:
        own = node.args
        defaults = (
            list(map(self.visit, own.defaults)),
            [d and self.visit(d) for d in own.kw_defaults],
        )
        own.defaults, own.kw_defaults = [], []
        inner = nodes_in(nodes_in(node.body, FUNCTIONS), ast.Nonlocal)
        declared = (each.names for each in nodes_in(node, ast.Nonlocal) if each not in inner)
        self._visit_scope(node, bound_in(node).difference(*declared))
        own.defaults, own.kw_defaults = defaults
        return node

    def _comprehension(self, node: Any) -> Any:
        set_inside = {each.target.id for each in nodes_in(node, ast.NamedExpr)}
        if set_inside & (self.outside | self.names.keys()):
            return self.draft.refusal(node, NO_LEAK)
        first = node.generators[0]
        outside, first.iter = self.visit(first.iter), ast.Constant(None)
        self._visit_scope(node, bound_in(node))
        first.iter = outside
        return node

    def _visit_scope(self, node: ast.AST, variables: set[str]) -> None:
        outer, own = self.names, {name: self.draft.new_name(name) for name in sorted(variables)}
        self.names = outer | own
        self.draft.owners |= dict.fromkeys(own.values(), node)
        self.generic_visit(node)
        self.names = outer
